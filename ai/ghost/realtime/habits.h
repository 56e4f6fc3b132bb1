/* Counts of which action follows what, in a table of fixed size. */
#pragma once

#include "ghost/model.h"

enum { HABIT_ORDERS = 4, HABIT_SLOTS = 1 << 12, HABIT_COUNT_ONE = 16 };

/* What came before an action. Each order adds one of these to those before it; the first order has none. */
typedef struct habit_context {
    int32_t clues[HABIT_ORDERS - 1];
} habit_context;

/* Start from zeroes. */
typedef struct habits {
    uint16_t counts[HABIT_SLOTS]; /* by a hash of the context and the action, in HABIT_COUNT_ONEs */
} habits;

/* With `fades`, what was counted in the same context before counts for less. */
void habits_add(habits *table, habit_context context, int32_t action, int32_t actions, bool fades);

/* Gives each action's chance, in RBK_ONEs. One count of `left_out` is ignored, unless that is RBK_NOBODY. */
void habits_predict(const habits *table, habit_context context, int32_t actions, int32_t left_out, int32_t *chances);
