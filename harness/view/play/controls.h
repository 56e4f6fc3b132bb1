/* Keyboards and game controllers. */
#pragma once

#include "view/play/scheme.h"

typedef enum menu_key {
    MENU_NONE,
    MENU_UP,
    MENU_DOWN,
    MENU_LEFT,
    MENU_RIGHT,
    MENU_ACCEPT,
    MENU_BACK,
    MENU_PAUSE
} menu_key;

typedef struct pad {
    bool connected;
    uint32_t buttons, stick; /* a bit for each control held */
} pad;

typedef struct controls {
    scheme scheme;
    int32_t bindings[DEVICE_COUNT][RBK_MAX_BUTTONS]; /* keys, buttons or UNBOUND */
    pad pads[RBK_SIDES];
    uint32_t keys[RBK_SIDES];
    uint32_t tapped[RBK_SIDES]; /* pressed since the last frame took its input */
} controls;

/* controls.c */
void controls_handle(controls *self, const input_event *event);
/* A side's input for one frame. With one person playing, every device is theirs. */
rbk_input controls_take(controls *self, int32_t side, bool alone);
/* The part of that input which is new since the last was taken. */
rbk_input controls_pressed_since(const controls *self, int32_t side, bool alone);
bool controls_use_key(const controls *self, int32_t key);
void controls_forget_taps(controls *self);
menu_key controls_menu_key(const input_event *event);
/* What the event presses on this device, or RBK_NOBODY. */
int32_t controls_pressed(const input_event *event, device which);

/* bindings.c */
/* A control that had the code before gets this one's old code, so that none is left without. */
void bindings_set(controls *self, device which, int32_t bound, int32_t code);
/* "" for UNBOUND. */
const char *binding_name(device which, int32_t code);
/* They live under the user's configuration folder, in a file for each game. Loading needs the scheme. */
rbk_status bindings_load(controls *self, rbk_error *error);
rbk_status bindings_save(const controls *self, rbk_error *error);
