/* A game's discrete actions: its ways to move and guard, and then its own actions. */
#include "env/policy_private.h"

#include <runback/controls.h>
#include <runback/duel.h>

enum { MOST_COMBINED_BUTTONS = 8, MOST_INPUTS = 1 << MOST_COMBINED_BUTTONS };

typedef struct table {
    rbk_input *inputs;
    const char **names;
    int32_t count;
    const rbk_game_info *info;
    rbk_arena *arena;
} table;

/* Without a name it is called by its buttons. An input that is there already is left out. */
static void add(table *self, rbk_input input, const char *name) {
    for (int32_t i = 0; i < self->count; i++)
        if (self->inputs[i] == input)
            return;

    rbk_buffer buttons = {0};
    rbk_input_describe(self->info, input, &buttons);
    self->inputs[self->count] = input;
    self->names[self->count++] = name ? name : rbk_arena_print(self->arena, "%s", rbk_buffer_text(&buttons));
    self->arena->failed |= buttons.failed;
    rbk_buffer_free(&buttons);
}

static void add_duel_movement(table *self) {
    static const rbk_input inputs[] = {RBK_DUEL_FORWARD,
                                       RBK_DUEL_BACK,
                                       RBK_DUEL_LEFT,
                                       RBK_DUEL_RIGHT,
                                       RBK_DUEL_DOWN,
                                       RBK_DUEL_JUMP,
                                       RBK_DUEL_JUMP | RBK_DUEL_FORWARD,
                                       RBK_DUEL_JUMP | RBK_DUEL_BACK,
                                       RBK_DUEL_BLOCK,
                                       RBK_DUEL_BLOCK | RBK_DUEL_DOWN};
    for (int32_t i = 0; i < RBK_COUNT(inputs); i++)
        add(self, inputs[i], NULL);
}

static void add_controls(table *self, const rbk_controls *controls) {
    add(self, controls->right, "forward");
    add(self, controls->left, "back");
    add(self, controls->crouch, "crouch");
    add(self, controls->jump, "jump");
    add(self, controls->jump | controls->right, "jump forward");
    add(self, controls->jump | controls->left, "jump back");
    add(self, controls->guard, "guard");
    add(self, controls->guard_low, "guard low");
    add(self, controls->recover, "recover");
    if (controls->recover)
        add(self, rbk_controls_mirror(controls, controls->recover), "recover back");
}

static void add_buttons(table *self, bool combined) {
    int32_t buttons = self->info->buttons.count;
    for (int32_t button = 0; button < buttons; button++)
        add(self, 1 << button, NULL);
    for (rbk_input input = 0; combined && input < 1 << buttons; input++)
        add(self, input, NULL);
}

static void add_movement(table *self, const rbk_game *game) {
    add(self, 0, NULL);
    if (rbk_duel_facts_of(game))
        add_duel_movement(self);
    else if (game->info->controls)
        add_controls(self, game->info->controls);
    else
        add_buttons(self, game->info->buttons.count <= MOST_COMBINED_BUTTONS);
}

rbk_status rbk_action_table_make(rbk_policy_layout *layout, rbk_arena *arena, rbk_error *error) {
    const rbk_game *game = layout->game;
    int32_t own_count = game->api->perform ? game->info->actions.count : 0;
    table self = {.inputs = RBK_NEW(arena, rbk_input, MOST_INPUTS),
                  .names = RBK_NEW(arena, const char *, MOST_INPUTS + own_count),
                  .info = game->info,
                  .arena = arena};
    if (!self.inputs || !self.names)
        return rbk_fail_memory(error);

    if (!rbk_game_takes_turns(game))
        add_movement(&self, game);
    for (int32_t i = 0; i < own_count; i++)
        self.names[self.count + i] = game->info->actions.items[i];

    layout->inputs = self.inputs;
    layout->input_count = self.count;
    layout->spaces.action_names = self.names;
    layout->spaces.action_count = self.count + own_count;
    return rbk_arena_check(arena, error);
}

rbk_input rbk_action_table_input(const rbk_policy_layout *layout, int32_t seat, int32_t action, bool mirrored) {
    const rbk_game *game = layout->game;
    rbk_input input = action < layout->input_count
                          ? layout->inputs[action]
                          : game->api->perform(game->rules, seat, action - layout->input_count);
    return mirrored ? rbk_controls_mirror(game->info->controls, input) : input;
}
