/* Keyboards and game controllers. The first player is always on the left of the screen, so right is their forward. */
#pragma once

#include "view/input.h"

typedef enum control {
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_JUMP,
    CONTROL_DOWN,
    CONTROL_STEP_IN,
    CONTROL_STEP_OUT,
    CONTROL_PUNCH,
    CONTROL_KICK,
    CONTROL_BLOCK,
    CONTROL_HEAVY,
    CONTROL_COUNT
} control;

/* Two sets of keys, and the buttons that all controllers share. */
typedef enum device { FIRST_KEYS, SECOND_KEYS, PAD, DEVICE_COUNT } device;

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
    int32_t bindings[DEVICE_COUNT][CONTROL_COUNT]; /* keys, or buttons */
    pad pads[RBK_SIDES];
    uint32_t keys[RBK_SIDES];
    uint32_t tapped[RBK_SIDES]; /* pressed since the last frame took its input */
} controls;

/* controls.c */
void controls_handle(controls *self, const input_event *event);
/* A side's input for one frame. With one person playing, every device is theirs. */
rbk_input controls_take(controls *self, int32_t side, bool alone);
void controls_forget_taps(controls *self);
menu_key controls_menu_key(const input_event *event);
/* What the event presses on this device, or RBK_NOBODY. */
int32_t controls_pressed(const input_event *event, device which);

/* bindings.c */
/* A control that had the code before gets this one's old code, so that none is left without. */
void bindings_set(controls *self, device which, control bound, int32_t code);
const char *binding_name(device which, int32_t code);
/* They live in runback/controls.ini under the user's configuration folder. */
rbk_status bindings_load(controls *self, rbk_error *error);
rbk_status bindings_save(const controls *self, rbk_error *error);
