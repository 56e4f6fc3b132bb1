/* The steps that take a console from power-on to a fight: `wait`, `tap` and the like. */
#pragma once

#include "retro/emulator.h"
#include "retro/formula.h"

#define RBK_STEP_WORDS "wait tap hold poke random if"

enum { RBK_MAX_STEP_FRAMES = 10000 };

typedef enum rbk_step_kind {
    RBK_STEP_HOLD,
    RBK_STEP_WAIT_UNTIL,
    RBK_STEP_TAP,
    RBK_STEP_POKE,
    RBK_STEP_RANDOM
} rbk_step_kind;

typedef struct rbk_step {
    rbk_step_kind kind;
    int32_t line;
    const rbk_formula *condition; /* or NULL for always */
    const rbk_formula *amount;    /* frames, taps (NULL for one), the byte, or what is waited for */
    rbk_pad pads[RBK_PADS];
    int32_t address;
} rbk_step;

typedef struct rbk_step_player {
    rbk_emulator *emulator;
    rbk_formula_input input;
    void (*changed)(void *user); /* brings the input's values up to date, after each frame or poke */
    void *user;
    rbk_random *pad_random; /* one for each pad, if there are `random` steps */
} rbk_step_player;

rbk_status rbk_step_parse(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step, rbk_error *error);
/* Reads `continue BUTTON... when CONDITION`, as a tap with a condition. */
rbk_status rbk_step_parse_continue(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step,
                                   rbk_error *error);
/* Whether what it does depends on the seed. */
bool rbk_step_is_random(const rbk_step *step);
/* The caller puts the step's file and line before an error. */
rbk_status rbk_step_play(const rbk_step *step, const rbk_step_player *player, rbk_error *error);
