/* An action's recency rank: 0 if it repeats the last action, 1 if it goes back to the different one before that, and so
 * on. Habits such as repeating, alternating and cycling look the same in ranks whichever actions they are made of. */
#pragma once

#include <stdint.h>

enum {
    MIX_RANKS = 4,
    MIX_UNRANKED = MIX_RANKS /* the rank of every other action */
};

typedef struct mix_ranking {
    int32_t actions[MIX_RANKS], count;
} mix_ranking;

/* The ranking after a run of actions, latest first. Sets `ranks` to the rank that each had when it was taken, with the
 * last rank standing for the unranked too. */
mix_ranking mix_rank_run(const int32_t *latest, int32_t length, int32_t *ranks);
int32_t mix_rank_of(const mix_ranking *ranking, int32_t action);
