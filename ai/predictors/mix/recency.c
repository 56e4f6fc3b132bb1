#include "predictors/mix/recency.h"

#include <runback/game.h>

int32_t mix_rank_of(const mix_ranking *ranking, int32_t action) {
    for (int32_t rank = 0; rank < ranking->count; rank++)
        if (ranking->actions[rank] == action)
            return rank;
    return MIX_UNRANKED;
}

/* Puts the action first, and returns the place that it left. A new action pushes out the last. */
static int32_t move_to_front(mix_ranking *ranking, int32_t action) {
    int32_t moved = action;
    for (int32_t rank = 0; rank < ranking->count; rank++) {
        int32_t held = ranking->actions[rank];
        ranking->actions[rank] = moved;
        if (held == action)
            return rank;
        moved = held;
    }
    if (ranking->count < MIX_RANKS)
        ranking->actions[ranking->count++] = moved;
    return MIX_RANKS - 1;
}

mix_ranking mix_rank_run(const int32_t *latest, int32_t length, int32_t *ranks) {
    mix_ranking ranking = {0};
    for (int32_t i = length - 1; i >= 0; i--)
        ranks[i] = latest[i] == RBK_NOBODY ? MIX_RANKS - 1 : move_to_front(&ranking, latest[i]);
    return ranking;
}
