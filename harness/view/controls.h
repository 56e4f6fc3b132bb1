/* Keyboards and game controllers. The first player is always on the left of the screen, so right is their forward. */
#ifndef RUNBACK_VIEW_CONTROLS_H
#define RUNBACK_VIEW_CONTROLS_H

#include <runback/game.h>

#include <SDL.h>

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
    SDL_GameController *controller; /* or NULL */
    uint32_t buttons, stick;        /* a bit for each control held */
} pad;

typedef struct controls {
    int32_t bindings[DEVICE_COUNT][CONTROL_COUNT]; /* scancodes; or buttons, with the triggers after them */
    pad pads[RBK_SIDES];
    uint32_t keys[RBK_SIDES];
    uint32_t tapped[RBK_SIDES]; /* pressed since the last frame took its input */
} controls;

extern const rbk_names control_names;

/* controls.c */
void controls_close(controls *self);
void controls_handle(controls *self, const SDL_Event *event);
/* A side's input for one frame. With one person playing, every device is theirs. */
rbk_input controls_take(controls *self, int32_t side, bool alone);
void controls_forget_taps(controls *self);
menu_key controls_menu_key(const SDL_Event *event);
/* What the event presses on this device, or RBK_NOBODY. */
int32_t controls_pressed(const SDL_Event *event, device which);

/* bindings.c */
void bindings_reset(controls *self);
/* A control that had the code before gets this one's old code, so that none is left without. */
void bindings_set(controls *self, device which, control bound, int32_t code);
const char *binding_name(device which, int32_t code);
/* They live in runback/controls.ini under the user's configuration folder. */
rbk_status bindings_load(controls *self, rbk_error *error);
rbk_status bindings_save(const controls *self, rbk_error *error);

enum { LEFT_TRIGGER = SDL_CONTROLLER_BUTTON_MAX, RIGHT_TRIGGER };

#endif
