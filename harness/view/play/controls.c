#include "view/play/controls.h"

static uint32_t bound_to(const controls *self, device which, int32_t code) {
    uint32_t found = 0;
    for (int32_t i = 0; i < self->scheme.count; i++)
        found |= self->bindings[which][i] == code ? 1U << i : 0;
    return found;
}

static uint32_t held_by(const controls *self, int32_t side) {
    return self->keys[side] | self->pads[side].buttons | self->pads[side].stick;
}

static void hold(controls *self, int32_t side, uint32_t *held, uint32_t changed, bool down) {
    uint32_t pressed = down ? changed & ~*held : 0;
    if (pressed)
        self->tapped[side] |= pressed | (held_by(self, side) & self->scheme.aims);
    *held = down ? *held | changed : *held & ~changed;
}

static void handle_pad(controls *self, const input_event *event) {
    int32_t side = event->pad;
    pad *from = &self->pads[side];
    bool sideways = event->kind == INPUT_STICK_X;
    if (event->kind == INPUT_PAD_BUTTON) {
        hold(self, side, &from->buttons, bound_to(self, PAD, event->code), event->down);
    } else if (sideways || event->kind == INPUT_STICK_Y) {
        hold(self, side, &from->stick, self->scheme.stick[sideways ? TO_LEFT : TO_UP], event->amount < 0);
        hold(self, side, &from->stick, self->scheme.stick[sideways ? TO_RIGHT : TO_DOWN], event->amount > 0);
    } else if (event->kind == INPUT_PAD_ADDED || event->kind == INPUT_PAD_REMOVED) {
        *from = (pad){.connected = event->kind == INPUT_PAD_ADDED};
    }
}

void controls_handle(controls *self, const input_event *event) {
    if (event->kind == INPUT_KEY) {
        for (int32_t side = 0; side < RBK_SIDES; side++)
            hold(self, side, &self->keys[side], bound_to(self, (device)side, event->code), event->down);
    } else if (event->pad != RBK_NOBODY) {
        handle_pad(self, event);
    }
}

static rbk_input input_of(const controls *self, int32_t side, uint32_t held) {
    rbk_input input = 0;
    for (int32_t i = 0; i < self->scheme.count; i++)
        input |= held >> i & 1 ? self->scheme.controls[i].presses[side] : 0;
    return input;
}

rbk_input controls_take(controls *self, int32_t side, bool alone) {
    uint32_t held = 0;
    for (int32_t owner = 0; owner < RBK_SIDES; owner++)
        if (owner == side || alone) {
            held |= held_by(self, owner) | self->tapped[owner];
            self->tapped[owner] = 0;
        }
    return input_of(self, side, held);
}

rbk_input controls_pressed_since(const controls *self, int32_t side, bool alone) {
    return input_of(self, side, self->tapped[side] | (alone ? self->tapped[!side] : 0));
}

bool controls_use_key(const controls *self, int32_t key) {
    return bound_to(self, FIRST_KEYS, key) || bound_to(self, SECOND_KEYS, key);
}

void controls_forget_taps(controls *self) {
    self->tapped[0] = self->tapped[1] = 0;
}

menu_key controls_menu_key(const input_event *event) {
    static const struct {
        int32_t keys[2], button;
    } ways[] = {
        [MENU_UP] = {{KEY_UP, KEY_W}, PAD_UP},
        [MENU_DOWN] = {{KEY_DOWN, KEY_S}, PAD_DOWN},
        [MENU_LEFT] = {{KEY_LEFT, KEY_A}, PAD_LEFT},
        [MENU_RIGHT] = {{KEY_RIGHT, KEY_D}, PAD_RIGHT},
        [MENU_ACCEPT] = {{KEY_ENTER, KEY_NUMPAD_ENTER}, PAD_A},
        [MENU_BACK] = {{KEY_BACKSPACE}, PAD_B},
        [MENU_PAUSE] = {{KEY_ESCAPE}, PAD_START},
    };
    int32_t key = controls_pressed(event, FIRST_KEYS), button = controls_pressed(event, PAD);
    for (int32_t way = MENU_UP; way < RBK_COUNT(ways); way++)
        if (button == ways[way].button || (key > 0 && (key == ways[way].keys[0] || key == ways[way].keys[1])))
            return (menu_key)way;
    return MENU_NONE;
}

int32_t controls_pressed(const input_event *event, device which) {
    input_kind wanted = which == PAD ? INPUT_PAD_BUTTON : INPUT_KEY;
    return event->kind == wanted && event->down && !event->repeat ? event->code : RBK_NOBODY;
}
