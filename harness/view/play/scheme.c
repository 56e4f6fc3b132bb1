#include "view/play/scheme.h"

#include <runback/controls.h>
#include <runback/duel.h>

#include <string.h>

scheme scheme_of_duel(void) {
    return (scheme){.controls =
                        {
                            {"left", "Walk left", {RBK_DUEL_BACK, RBK_DUEL_FORWARD}, {KEY_A, KEY_LEFT, PAD_LEFT}},
                            {"right", "Walk right", {RBK_DUEL_FORWARD, RBK_DUEL_BACK}, {KEY_D, KEY_RIGHT, PAD_RIGHT}},
                            {"jump", "Jump", {RBK_DUEL_JUMP, RBK_DUEL_JUMP}, {KEY_W, KEY_UP, PAD_UP}},
                            {"down", "Crouch, or aim low", {RBK_DUEL_DOWN, RBK_DUEL_DOWN}, {KEY_S, KEY_DOWN, PAD_DOWN}},
                            {"step_in",
                             "Step away from you",
                             {RBK_DUEL_LEFT, RBK_DUEL_RIGHT},
                             {KEY_Q, KEY_NUMPAD_4, PAD_LEFT_SHOULDER}},
                            {"step_out",
                             "Step toward you",
                             {RBK_DUEL_RIGHT, RBK_DUEL_LEFT},
                             {KEY_E, KEY_NUMPAD_5, PAD_RIGHT_SHOULDER}},
                            {"punch", "Punch", {RBK_DUEL_PUNCH, RBK_DUEL_PUNCH}, {KEY_J, KEY_NUMPAD_1, PAD_X}},
                            {"kick", "Kick", {RBK_DUEL_KICK, RBK_DUEL_KICK}, {KEY_K, KEY_NUMPAD_2, PAD_A}},
                            {"block", "Block", {RBK_DUEL_BLOCK, RBK_DUEL_BLOCK}, {KEY_L, KEY_NUMPAD_3, PAD_B}},
                            {"heavy",
                             "Heavy (hold)",
                             {RBK_DUEL_HEAVY, RBK_DUEL_HEAVY},
                             {KEY_SPACE, KEY_NUMPAD_0, PAD_RIGHT_TRIGGER}},
                        },
                    .count = DUEL_CONTROL_COUNT,
                    .stick = {1U << CONTROL_LEFT, 1U << CONTROL_RIGHT, 1U << CONTROL_JUMP, 1U << CONTROL_DOWN},
                    .aims = 1U << CONTROL_DOWN | 1U << CONTROL_HEAVY};
}

/* The button that goes this way: by its name, or else by what the game's controls use it for; or RBK_NOBODY. */
static int32_t direction_button(const rbk_game_info *info, direction way) {
    static const char *const names[DIRECTION_COUNT][2] = {
        {"left", "back"}, {"right", "forward"}, {"up", "jump"}, {"down", "crouch"}};
    const rbk_controls *used = info->controls ? info->controls : &(rbk_controls){0};
    const rbk_input uses[DIRECTION_COUNT] = {used->left, used->right, used->jump, used->crouch};
    int32_t named = rbk_names_find(info->buttons, names[way][0]);
    if (named >= 0)
        return named;
    for (int32_t i = 0; i < info->buttons.count; i++)
        if (uses[way] == 1 << i)
            return i;
    return rbk_names_find(info->buttons, names[way][1]);
}

static control *add_control(scheme *self, const rbk_game_info *info, int32_t button) {
    const char *name = info->buttons.items[button];
    control *added = &self->controls[self->count++];
    *added = (control){name, name, {1 << button, 1 << button}, {UNBOUND, UNBOUND, UNBOUND}};
    return added;
}

/* Returns the buttons that it took. */
static rbk_input add_directions(scheme *self, const rbk_game_info *info) {
    static const int32_t usual[DIRECTION_COUNT][DEVICE_COUNT] = {{KEY_A, KEY_LEFT, PAD_LEFT},
                                                                 {KEY_D, KEY_RIGHT, PAD_RIGHT},
                                                                 {KEY_W, KEY_UP, PAD_UP},
                                                                 {KEY_S, KEY_DOWN, PAD_DOWN}};
    rbk_input taken = 0;
    for (direction way = 0; way < DIRECTION_COUNT; way++) {
        int32_t button = direction_button(info, way);
        if (button < 0 || taken >> button & 1)
            continue;
        taken |= 1 << button;
        self->stick[way] = 1U << self->count;
        memcpy(add_control(self, info, button)->usual, usual[way], sizeof usual[way]);
    }
    return taken;
}

static bool is_taken(const scheme *self, device which, int32_t code) {
    for (int32_t i = 0; i < self->count; i++)
        if (self->controls[i].usual[which] == code)
            return true;
    return false;
}

/* Gives each control that has nothing on the device the first of the codes that is free. */
static void share_out(scheme *self, device which, const int32_t *codes, int32_t count) {
    for (control *each = self->controls; each < self->controls + self->count; each++)
        for (int32_t i = 0; i < count && each->usual[which] == UNBOUND; i++)
            if (!is_taken(self, which, codes[i]))
                each->usual[which] = codes[i];
}

/* A console's buttons go on the controller's of the same names. */
static int32_t pad_button_called(const char *name) {
    static const int32_t buttons[] = {PAD_A, PAD_B, PAD_X, PAD_Y, PAD_LEFT_SHOULDER, PAD_RIGHT_SHOULDER};
    int32_t found = rbk_choices_find("a b x y l r", name);
    return found >= 0 ? buttons[found] : UNBOUND;
}

scheme scheme_of_game(const rbk_game *game) {
    static const int32_t first_keys[] = {KEY_J, KEY_K, KEY_L, KEY_U, KEY_I, KEY_O, KEY_SPACE,
                                         KEY_H, KEY_Y, KEY_N, KEY_M, KEY_P, KEY_Q, KEY_E};
    static const int32_t second_keys[] = {KEY_NUMPAD_1, KEY_NUMPAD_2, KEY_NUMPAD_3, KEY_NUMPAD_4, KEY_NUMPAD_5,
                                          KEY_NUMPAD_6, KEY_NUMPAD_0, KEY_NUMPAD_7, KEY_NUMPAD_8, KEY_NUMPAD_9};
    static const int32_t buttons[] = {
        PAD_X, PAD_A, PAD_B, PAD_Y, PAD_RIGHT_SHOULDER, PAD_LEFT_SHOULDER, PAD_RIGHT_TRIGGER, PAD_LEFT_TRIGGER};
    const rbk_game_info *info = game->info;
    scheme made = {.game = game->api->name};
    rbk_input directions = add_directions(&made, info);
    for (int32_t i = 0; i < info->buttons.count; i++)
        if (!(directions >> i & 1))
            add_control(&made, info, i)->usual[PAD] = pad_button_called(info->buttons.items[i]);

    share_out(&made, FIRST_KEYS, first_keys, RBK_COUNT(first_keys));
    share_out(&made, SECOND_KEYS, second_keys, RBK_COUNT(second_keys));
    share_out(&made, PAD, buttons, RBK_COUNT(buttons));
    return made;
}
