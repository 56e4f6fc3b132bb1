/* A bias is the logarithm of how often a player plays an action, drawn toward how often everybody does. */
#include "ghost/turns/fit.h"

#include <runback/fixed.h>

enum {
    POOL_TURNS = 1000, /* everybody's play counts for this many turns of a player's own */
    SHARE_BITS = 24
};

typedef struct action_counts {
    int32_t of[GHOST_MAX_ACTIONS], total;
} action_counts;

/* Play on one side tells of the other only if their payoffs are the same. */
static void count_session(const turn_history *history, const turn_session *session, int32_t side,
                          action_counts *counts) {
    if (session->side != side && !session->is_symmetric)
        return;
    const turn *turns = RBK_ITEMS(history->turns, turn) + session->first_turn;
    for (int32_t i = 0; i < session->turn_count; i++)
        counts->of[turns[i].own]++;
    counts->total += session->turn_count;
}

static int32_t bias_of(const action_counts *own, const action_counts *pool, int32_t action) {
    int64_t pool_share = ((int64_t)pool->of[action] << SHARE_BITS) / pool->total;
    int64_t share = (((int64_t)own->of[action] << SHARE_BITS) + POOL_TURNS * pool_share) / (own->total + POOL_TURNS);
    int32_t bits = rbk_log2((uint32_t)share + 1) - SHARE_BITS * RBK_ONE;
    return rbk_clamp(bits / (RBK_ONE / TURN_WEIGHT_ONE), TURN_LEAST_BIAS, 0);
}

static rbk_status fit_side(const turn_history *history, ghost_model *model, int32_t side, rbk_error *error) {
    const turn_session *session = history->sessions, *end = session + history->session_count;
    action_counts pool = {.total = history->action_count};
    for (int32_t action = 0; action < history->action_count; action++)
        pool.of[action] = 1;
    for (const turn_session *each = session; each < end; each++)
        count_session(history, each, side, &pool);

    turn_model *fitted = model->fitted;
    for (int32_t player = 0; player < model->player_count; player++) {
        action_counts own = {0};
        for (; session < end && session->player == player; session++)
            count_session(history, session, side, &own);
        int32_t *biases = fitted->players[player].biases[side] = RBK_NEW(&model->arena, int32_t, history->action_count);
        if (!biases)
            return rbk_fail_memory(error);
        for (int32_t action = 0; action < history->action_count; action++)
            biases[action] = bias_of(&own, &pool, action);
    }
    return RBK_OK;
}

rbk_status turn_fit_biases(const turn_history *history, ghost_model *model, rbk_error *error) {

    for (int32_t side = 0; side < RBK_SIDES; side++)
        RBK_TRY(fit_side(history, model, side, error));
    return RBK_OK;
}
