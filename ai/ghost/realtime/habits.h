/* Counts of which action follows what, in a table of fixed size. */
#pragma once

#include "ghost/model.h"

enum { HABIT_ORDERS = 5, HABIT_SLOTS = 1 << 13, MAX_HABIT_WEIGHT = 255 };

/* What came before an action. Each order adds one of these to those before it; the first order has none. */
typedef struct habit_context {
    int32_t clues[HABIT_ORDERS - 1];
} habit_context;

/* Start from zeroes. */
typedef struct habits {
    uint16_t counts[HABIT_SLOTS]; /* by a hash of the context and the action, in sixteenths */
} habits;

/* A player's habits in their recordings, and how much those count beside the habits of the session under way. */
typedef struct usual_habits {
    habits recorded;
    int32_t recorded_weight, session_weight; /* in sixteenths */
} usual_habits;

/* With `fades`, what was counted in the same context before counts for less. */
void habits_add(habits *table, habit_context context, int32_t action, int32_t actions, bool fades);

/* Gives each action's chance, in RBK_ONEs. `usual` may be NULL. One recorded count of `left_out` is ignored, unless
 * that is RBK_NOBODY. */
void habits_predict(const usual_habits *usual, const habits *session, habit_context context, int32_t actions,
                    int32_t left_out, int32_t *chances);

/* Makes an action the latest clue. */
void habit_context_add(habit_context *context, int32_t action);
