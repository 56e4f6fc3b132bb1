/* Shows the controls, and changes them. */
#include "view/play/play.h"

enum { SHOWN_ROWS = 10 };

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
    bindings_set(&self->controls, which, self->cursor, code);
    self->notice = bindings_save(&self->controls, &error) == RBK_OK
                       ? NULL
                       : rbk_arena_print(&self->arena, "Not saved: %s", error.message);
}

void controls_screen_handle(play *self, const input_event *event) {
    if (self->rebinding) {
        rebind(self, event);
        return;
    }
    int32_t count = self->controls.scheme.count;
    switch (controls_menu_key(event)) {
    case MENU_UP: self->cursor = (self->cursor + count - 1) % count; break;
    case MENU_DOWN: self->cursor = (self->cursor + 1) % count; break;
    case MENU_LEFT: self->column = (self->column + DEVICE_COUNT - 1) % DEVICE_COUNT; break;
    case MENU_RIGHT: self->column = (self->column + 1) % DEVICE_COUNT; break;
    case MENU_ACCEPT: self->rebinding = true; break;
    case MENU_BACK:
    case MENU_PAUSE: screen_go(self, self->before_controls); break;
    case MENU_NONE: break;
    }
}

static void draw_binding(const play *self, int32_t row, int32_t column, point2 at) {
    bool current = row == self->cursor && column == self->column;
    const char *name = binding_name((device)column, self->controls.bindings[column][row]);
    if (current && self->rebinding)
        name = "press one";
    if (current)
        canvas_box(self->surface, (rect){at.x - 100, at.y - 18, 200, 36}, paint(GOLD, 0.18F));
    canvas_text(self->surface, at.x, at.y, (text_style){TEXT_BODY, current ? GOLD : WHITE, FROM_CENTRE, 190}, "%s",
                *name ? name : "\xe2\x80\x94");
}

static void draw_footnote(const play *self) {
    text_style style = {TEXT_SMALL, self->notice ? RED : WHITE, FROM_CENTRE, 920};
    float x = CANVAS_WIDTH / 2.0F, y = 628;
    if (self->notice)
        canvas_text(self->surface, x, y, style, "%s", self->notice);
    else if (self->is_duel)
        canvas_text(
            self->surface, x, y, style,
            "Block stops high attacks; block while crouching stops low ones. A blocked heavy attack can be punished.");
    else if (self->controls.scheme.count > SHOWN_ROWS)
        canvas_text(self->surface, x, y, style, "Button %d of %d", self->cursor + 1, self->controls.scheme.count);
}

void controls_screen_draw(play *self) {
    static const char *const columns[DEVICE_COUNT] = {"Player 1", "Player 2", "Controller"};
    canvas *surface = self->surface;
    const scheme *shown = &self->controls.scheme;
    int32_t rows = rbk_min(shown->count, SHOWN_ROWS);
    int32_t first = rbk_clamp(self->cursor - SHOWN_ROWS / 2, 0, shown->count - rows);
    canvas_box(surface, (rect){160, 40, 960, 624}, paint(INK, 0.92F));
    canvas_text(surface, CANVAS_WIDTH / 2.0F, 84, (text_style){TEXT_LARGE, GOLD, FROM_CENTRE, 0}, "Controls");
    for (int32_t row = 0; row < rows; row++)
        canvas_text(surface, 190, 190 + 42 * (float)row, (text_style){TEXT_BODY, DIM, FROM_LEFT, 270}, "%s",
                    shown->controls[first + row].label);
    for (int32_t column = 0; column < DEVICE_COUNT; column++) {
        float x = 570 + 210 * (float)column;
        canvas_text(surface, x, 144, (text_style){TEXT_BODY, DIM, FROM_CENTRE, 0}, "%s", columns[column]);
        for (int32_t row = 0; row < rows; row++)
            draw_binding(self, first + row, column, (point2){x, 190 + 42 * (float)row});
    }
    draw_footnote(self);
    draw_hint(surface, 0, "Arrows or D-pad: choose      Enter or A: change      Esc or B: back");
}

static void describe_duel_keys(const controls *bound, device which, rbk_buffer *text) {
    const char *names[DUEL_CONTROL_COUNT];
    for (int32_t i = 0; i < DUEL_CONTROL_COUNT; i++)
        names[i] = binding_name(which, bound->bindings[which][i]);
    rbk_buffer_print(
        text,
        "%s / %s: walk    %s: jump    %s: low    %s / %s: sidestep    %s: punch    %s: kick    %s: block    "
        "hold %s: heavy",
        names[CONTROL_LEFT], names[CONTROL_RIGHT], names[CONTROL_JUMP], names[CONTROL_DOWN], names[CONTROL_STEP_IN],
        names[CONTROL_STEP_OUT], names[CONTROL_PUNCH], names[CONTROL_KICK], names[CONTROL_BLOCK], names[CONTROL_HEAVY]);
}

static void describe_game_keys(const controls *bound, device which, rbk_buffer *text) {
    for (int32_t i = 0; i < bound->scheme.count; i++)
        if (bound->bindings[which][i] != UNBOUND)
            rbk_buffer_print(text, "%s%s: %s", i > 0 ? "    " : "", binding_name(which, bound->bindings[which][i]),
                             bound->scheme.controls[i].name);
}

static void draw_device_hint(play *self, int32_t line, device which, const char *whose) {
    const rbk_agent *opponent = self->fights[self->part].agent;
    rbk_buffer text = {0};
    rbk_buffer_print(&text, "%s", whose);
    if (self->is_duel)
        describe_duel_keys(&self->controls, which, &text);
    else
        describe_game_keys(&self->controls, which, &text);
    if (which == FIRST_KEYS)
        rbk_buffer_print(&text, "    Esc: pause");
    if (which == FIRST_KEYS && opponent && opponent->api.explain && !play_is_blind(self))
        rbk_buffer_print(&text, "    Tab: the AI's thoughts");
    draw_hint(self->surface, line, rbk_buffer_text(&text));
    rbk_buffer_free(&text);
}

void draw_control_hints(play *self) {
    int32_t line = 0;
    if (self->controls.pads[0].connected || self->controls.pads[1].connected)
        draw_device_hint(self, line++, PAD, "");
    if (self->two_people)
        draw_device_hint(self, line++, SECOND_KEYS, "2:  ");
    draw_device_hint(self, line, FIRST_KEYS, self->two_people ? "1:  " : "");
}
