/* Shows the controls, and changes them. */
#include "view/play/play.h"

#include <stdio.h>

static void rebind(play *self, const input_event *event) {
    device which = (device)self->column;
    int32_t code = controls_pressed(event, which);
    bool cancelled = controls_menu_key(event) == MENU_PAUSE;
    bool reserved = which != PAD && (code == KEY_TAB || code == KEY_F11);
    if (!cancelled && (code == RBK_NOBODY || reserved || !*binding_name(which, code)))
        return;
    self->rebinding = false;
    if (cancelled)
        return;
    rbk_error error;
    bindings_set(&self->controls, which, (control)self->cursor, code);
    self->notice = bindings_save(&self->controls, &error) == RBK_OK
                       ? NULL
                       : rbk_arena_print(&self->arena, "Not saved: %s", error.message);
}

void controls_screen_handle(play *self, const input_event *event) {
    if (self->rebinding) {
        rebind(self, event);
        return;
    }
    switch (controls_menu_key(event)) {
    case MENU_UP: self->cursor = (self->cursor + CONTROL_COUNT - 1) % CONTROL_COUNT; break;
    case MENU_DOWN: self->cursor = (self->cursor + 1) % CONTROL_COUNT; break;
    case MENU_LEFT: self->column = (self->column + DEVICE_COUNT - 1) % DEVICE_COUNT; break;
    case MENU_RIGHT: self->column = (self->column + 1) % DEVICE_COUNT; break;
    case MENU_ACCEPT: self->rebinding = true; break;
    case MENU_BACK:
    case MENU_PAUSE: screen_go(self, self->before_controls); break;
    case MENU_NONE: break;
    }
}

void controls_screen_draw(play *self) {
    static const char *const rows[CONTROL_COUNT] = {
        "Walk left", "Walk right", "Jump",  "Crouch, or aim low", "Step away from you", "Step toward you",
        "Punch",     "Kick",       "Block", "Heavy (hold)"};
    static const char *const columns[DEVICE_COUNT] = {"Player 1", "Player 2", "Controller"};
    canvas *surface = self->surface;
    canvas_box(surface, (rect){160, 40, 960, 624}, paint(INK, 0.92F));
    canvas_text(surface, CANVAS_WIDTH / 2.0F, 84, (text_style){TEXT_LARGE, GOLD, FROM_CENTRE, 0}, "Controls");
    for (int32_t row = 0; row < CONTROL_COUNT; row++)
        canvas_text(surface, 190, 190 + 42 * (float)row, (text_style){TEXT_BODY, DIM, FROM_LEFT, 270}, "%s", rows[row]);
    for (int32_t column = 0; column < DEVICE_COUNT; column++) {
        float x = 570 + 210 * (float)column;
        canvas_text(surface, x, 144, (text_style){TEXT_BODY, DIM, FROM_CENTRE, 0}, "%s", columns[column]);
        for (int32_t row = 0; row < CONTROL_COUNT; row++) {
            float y = 190 + 42 * (float)row;
            bool current = row == self->cursor && column == self->column;
            if (current)
                canvas_box(surface, (rect){x - 100, y - 18, 200, 36}, paint(GOLD, 0.18F));
            canvas_text(surface, x, y, (text_style){TEXT_BODY, current ? GOLD : WHITE, FROM_CENTRE, 190}, "%s",
                        current && self->rebinding
                            ? "press one"
                            : binding_name((device)column, self->controls.bindings[column][row]));
        }
    }
    canvas_text(surface, CANVAS_WIDTH / 2.0F, 628,
                (text_style){TEXT_SMALL, self->notice ? RED : WHITE, FROM_CENTRE, 920}, "%s",
                self->notice ? self->notice
                             : "Block stops high attacks; block while crouching stops low ones. A blocked heavy attack "
                               "can be punished.");
    draw_hint(surface, 0, "Arrows or D-pad: choose      Enter or A: change      Esc or B: back");
}

static void draw_device_hint(play *self, int32_t line, device which, const char *whose) {
    const char *names[CONTROL_COUNT];
    for (int32_t i = 0; i < CONTROL_COUNT; i++)
        names[i] = binding_name(which, self->controls.bindings[which][i]);
    bool has_thoughts = !self->two_people && !play_is_blind(self);
    const char *other_keys = has_thoughts ? "    Esc: pause    Tab: the AI's thoughts" : "    Esc: pause";
    char text[400];
    snprintf(text, sizeof text,
             "%s%s / %s: walk    %s: jump    %s: low    %s / %s: sidestep    %s: punch    %s: kick    %s: block    "
             "hold %s: heavy%s",
             whose, names[CONTROL_LEFT], names[CONTROL_RIGHT], names[CONTROL_JUMP], names[CONTROL_DOWN],
             names[CONTROL_STEP_IN], names[CONTROL_STEP_OUT], names[CONTROL_PUNCH], names[CONTROL_KICK],
             names[CONTROL_BLOCK], names[CONTROL_HEAVY], which == FIRST_KEYS ? other_keys : "");
    draw_hint(self->surface, line, text);
}

void draw_control_hints(play *self) {
    int32_t line = 0;
    if (self->controls.pads[0].connected || self->controls.pads[1].connected)
        draw_device_hint(self, line++, PAD, "");
    if (self->two_people)
        draw_device_hint(self, line++, SECOND_KEYS, "2:  ");
    draw_device_hint(self, line, FIRST_KEYS, self->two_people ? "1:  " : "");
}
