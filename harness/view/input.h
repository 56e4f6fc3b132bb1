/* What the keyboard, the mouse and the game controllers do, as a back end reports it. */
#pragma once

#include "view/scene/canvas.h"

#include <runback/game.h>

// clang-format off
/* A key is its USB usage number, which names its place on a US keyboard. Those without a name here work too. */
enum {
    KEY_NONE = 0,
    KEY_A = 4, KEY_C = 6, KEY_D, KEY_E, KEY_F, KEY_H = 11, KEY_I, KEY_J, KEY_K, KEY_L, KEY_M, KEY_N, KEY_O,
    KEY_P, KEY_Q, KEY_S = 22, KEY_U = 24, KEY_V, KEY_W, KEY_Y = 28, KEY_Z,
    KEY_1 = 30, KEY_0 = 39, KEY_ENTER, KEY_ESCAPE, KEY_BACKSPACE, KEY_TAB, KEY_SPACE,
    KEY_F11 = 68, KEY_HOME = 74, KEY_PAGE_UP, KEY_END = 77, KEY_PAGE_DOWN, KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP,
    KEY_NUMPAD_ENTER = 88, KEY_NUMPAD_1, KEY_NUMPAD_2, KEY_NUMPAD_3, KEY_NUMPAD_4, KEY_NUMPAD_5, KEY_NUMPAD_6,
    KEY_NUMPAD_7, KEY_NUMPAD_8, KEY_NUMPAD_9, KEY_NUMPAD_0,
    KEY_COUNT = 512
};

/* A controller's buttons, by their places on an Xbox pad. Its triggers count as buttons. */
enum {
    PAD_A, PAD_B, PAD_X, PAD_Y, PAD_START = 6, PAD_LEFT_SHOULDER = 9, PAD_RIGHT_SHOULDER,
    PAD_UP, PAD_DOWN, PAD_LEFT, PAD_RIGHT,
    PAD_LEFT_TRIGGER = 32, PAD_RIGHT_TRIGGER, PAD_BUTTON_COUNT
};
// clang-format on

typedef enum input_kind {
    INPUT_NONE,
    INPUT_QUIT,
    INPUT_FOCUS_LOST,
    INPUT_KEY,
    INPUT_PAD_ADDED,
    INPUT_PAD_REMOVED,
    INPUT_PAD_BUTTON,
    INPUT_STICK_X,
    INPUT_STICK_Y,
    INPUT_MOUSE_BUTTON,
    INPUT_MOUSE_MOTION,
    INPUT_MOUSE_WHEEL
} input_kind;

typedef struct input_event {
    input_kind kind;
    int32_t code;     /* a key, or a controller's button */
    int32_t label;    /* the key that has this one's symbol on a US keyboard; or KEY_NONE */
    int32_t pad;      /* which side's controller; RBK_NOBODY for a spare one */
    int32_t amount;   /* a stick's lean, from -1 (left or up) to 1; or the wheel's notches */
    point2 at, moved; /* the mouse */
    bool down;        /* a key or a button is; for a motion, any mouse button */
    bool primary;     /* the left mouse button is the one, or among them */
    bool repeat, shift;
} input_event;

/* The controllers in use, one for each side. Those that are plugged in already arrive as events too. */
typedef struct gamepads gamepads;

/* NULL if there can be none. The other calls accept NULL. */
gamepads *gamepads_open(void);
void gamepads_close(gamepads *pads);

/* Takes the next event, if one is waiting. */
bool input_poll(gamepads *pads, input_event *event);

/* As they are shown and saved; "" for a number that names nothing. */
const char *key_name(int32_t key);
const char *pad_button_name(int32_t button);
