/* Tactics: short lists of steps, read from a text file. */
#pragma once

#include <runback/duel.h>

enum { MAX_TACTICS = 64, MAX_STEPS = 16, MIN_POINTS = 10, MAX_POINTS = 1000 };

#define TACTICS_FILES ((rbk_data_kind){"tactics", ".tactics"})

typedef enum step_kind {
    STEP_MOVE_TO_RANGE,
    STEP_ATTACK,
    STEP_PUNISH,
    STEP_BLOCK,
    STEP_DODGE,
    STEP_WAIT,
    STEP_WALK,
    STEP_JUMP,
    STEP_JUMP_ATTACK
} step_kind;

typedef struct tactic_step {
    step_kind kind;
    int32_t range, frames;
    rbk_input direction;
    const char *text; /* as the file has it */
} tactic_step;

typedef struct tactic {
    const char *name;
    bool counter;
    int32_t points; /* to start with */
    int32_t step_count;
    tactic_step steps[MAX_STEPS];
} tactic;

typedef struct tactic_book {
    tactic tactics[MAX_TACTICS];
    int32_t count;
} tactic_book;

/* The names go into the arena. */
rbk_status tactic_book_read(rbk_file file, int32_t frame_rate, rbk_arena *arena, tactic_book *book, rbk_error *error);

/* The tactic's number, or RBK_NOBODY. */
int32_t tactic_book_find(const tactic_book *book, const char *name);
