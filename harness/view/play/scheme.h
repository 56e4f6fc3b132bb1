/* A game's controls as a person sees them: what each is called, what it presses, and its usual keys. */
#pragma once

#include "view/input.h"

/* Two sets of keys, and the buttons that all controllers share. */
typedef enum device { FIRST_KEYS, SECOND_KEYS, PAD, DEVICE_COUNT } device;

typedef enum direction { TO_LEFT, TO_RIGHT, TO_UP, TO_DOWN, DIRECTION_COUNT } direction;

enum { UNBOUND = -1 };

typedef struct control {
    const char *name;             /* in the file */
    const char *label;            /* on the controls screen */
    rbk_input presses[RBK_SIDES]; /* for each side */
    int32_t usual[DEVICE_COUNT];  /* a key or a button, or UNBOUND */
} control;

typedef struct scheme {
    control controls[RBK_MAX_BUTTONS];
    int32_t count;
    uint32_t stick[DIRECTION_COUNT]; /* a bit for each control that a controller's stick holds */
    uint32_t aims;                   /* likewise for those that count with a tap, if they were held when it was made */
    const char *game;                /* whose file of bindings it has; NULL for the duel's */
} scheme;

/* The duel's, in order. */
enum {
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
    DUEL_CONTROL_COUNT
};

/* The first player is always on the left of the screen, so right is their forward. */
scheme scheme_of_duel(void);
/* A control for each of the game's buttons, directions first. It borrows the game's names. */
scheme scheme_of_game(const rbk_game *game);
