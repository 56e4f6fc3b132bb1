/* Plays a fitted model. */
#include "ghost/turns/turns.h"

#include <runback/fixed.h>

enum { SHOWN_ACTIONS = 5 };

typedef struct turn_state {
    int32_t has_weights;
    turn_weights weights; /* the player's */
    turn_listener listener;
    turn_learner learner;
    turn_traces by_action[];
} turn_state;

static rbk_status prepare(const ghost_translation *today, rbk_arena *arena, const void **prepared, rbk_error *error) {
    turn_payoffs *payoffs = RBK_NEW(arena, turn_payoffs, RBK_SIDES);
    if (!payoffs)
        return rbk_fail_memory(error);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        RBK_TRY(turn_payoffs_make(today, side, arena, &payoffs[side], error));
    *prepared = payoffs;
    return RBK_OK;
}

static size_t state_size(const ghost_model *model, int32_t seats) {
    (void)seats;
    return sizeof(turn_state) + (size_t)model->action_names.count * sizeof(turn_traces);
}

static turn_memory memory_of(const ghost_session *session) {
    turn_state *state = (turn_state *)session->state;
    const turn_payoffs *payoffs = session->prepared;
    return (turn_memory){&payoffs[session->side], &state->learner, state->by_action};
}

static turn_weights weights_of(const ghost_session *session) {
    const turn_model *fitted = session->model->fitted;
    return turn_weights_with_gain(&fitted->weights, fitted->players[session->player].gain);
}

static void notice(ghost_session *session, const rbk_notice *told) {
    turn played;
    if (!turn_listen(&((turn_state *)session->state)->listener, told, &played))
        return;
    turn_memory memory = memory_of(session);
    turn_learn(&memory, played);
}

/* For each action that is offered. Returns their sum. */
static int32_t find_odds(const ghost_session *session, const turn_weights *weights, int32_t *odds) {
    const turn_model *fitted = session->model->fitted;
    const int32_t *biases = fitted->players[session->player].biases[session->side];
    turn_memory memory = memory_of(session);
    int32_t values[GHOST_MAX_ACTIONS];
    for (int32_t i = 0; i < memory.payoffs->offered_count; i++) {
        int32_t action = memory.payoffs->offered[i];
        turn_features features;
        turn_describe(&memory, action, &features);
        values[i] = turn_value(weights, &features, biases[action]);
    }
    return turn_odds(values, memory.payoffs->offered_count, odds);
}

static ghost_move act(ghost_session *session, int32_t seat) {
    (void)seat;
    turn_state *state = (turn_state *)session->state;
    if (!state->has_weights)
        state->weights = weights_of(session);
    state->has_weights = true;

    const turn_payoffs *payoffs = memory_of(session).payoffs;
    int32_t odds[GHOST_MAX_ACTIONS];
    find_odds(session, &state->weights, odds);
    return (ghost_move){.action = payoffs->offered[rbk_random_pick(&session->random, odds, payoffs->offered_count)]};
}

static void explain(const ghost_session *session, int32_t seat, rbk_thoughts *thoughts) {
    (void)seat;
    const turn_payoffs *payoffs = memory_of(session).payoffs;
    turn_weights weights = weights_of(session);
    int32_t odds[GHOST_MAX_ACTIONS], total = find_odds(session, &weights, odds);
    for (int32_t line = 0; line < rbk_min(payoffs->offered_count, SHOWN_ACTIONS); line++) {
        int32_t best = 0;
        for (int32_t i = 1; i < payoffs->offered_count; i++)
            best = odds[i] > odds[best] ? i : best;
        const char *name = session->model->action_names.items[payoffs->offered[best]];
        rbk_think(thoughts, line == 0 ? "Next turn" : "", "%s", name)->percent = rbk_scale(100, odds[best], total);
        odds[best] = -1;
    }
}

const ghost_method ghost_turns_method = {.name = "turns",
                                         .fit = turn_fit,
                                         .unpack = turn_unpack,
                                         .pack = turn_pack,
                                         .prepare = prepare,
                                         .state_size = state_size,
                                         .notice = notice,
                                         .act = act,
                                         .explain = explain};
