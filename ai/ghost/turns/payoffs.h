/* All that a ghost knows of a game of turns: what one side gets for each pair of actions. */
#pragma once

#include "ghost/translation.h"

enum { TURN_UNIT = 1 << 12 }; /* the largest size of a payoff, a trace or a feature */

/* Actions are in the model's numbering. */
typedef struct turn_payoffs {
    int32_t action_count; /* the model's */
    int32_t *offered;     /* those that the side has in the game */
    int32_t offered_count;
    int16_t *table; /* their mean is 0, and the farthest from it is TURN_UNIT away, unless all are equal */
} turn_payoffs;

rbk_status turn_payoffs_make(const ghost_translation *translation, int32_t side, rbk_arena *arena, turn_payoffs *made,
                             rbk_error *error);
bool turn_payoffs_equal(const turn_payoffs *a, const turn_payoffs *b);
bool turn_payoffs_offer(const turn_payoffs *payoffs, int32_t action);

static inline int32_t turn_payoff(const turn_payoffs *payoffs, int32_t own, int32_t other) {
    return payoffs->table[own * payoffs->action_count + other];
}
