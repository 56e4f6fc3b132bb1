#include "ghost/turns/history.h"

#include <runback/fixed.h>

#include <string.h>

enum { MOST_TURNS = 1 << 24 }; /* keeps the fit's sums inside 64 bits */

typedef struct reading {
    turn_history *history;
    turn_session *session;
    turn_listener listener;
} reading;

/* Most recordings have the same rules, and a table of payoffs can be large. */
static rbk_status keep_payoffs(const reading *self, const ghost_translation *recorded, const turn_payoffs *payoffs,
                               rbk_error *error) {
    for (const turn_session *earlier = self->history->sessions; earlier < self->session; earlier++)
        if (turn_payoffs_equal(&earlier->payoffs, payoffs)) {
            self->session->payoffs = earlier->payoffs;
            return RBK_OK;
        }
    return turn_payoffs_make(recorded, self->session->side, &self->history->arena, &self->session->payoffs, error);
}

static rbk_status find_payoffs(const reading *self, const ghost_translation *recorded, rbk_arena *scratch,
                               rbk_error *error) {
    turn_payoffs payoffs[RBK_SIDES];
    for (int32_t side = 0; side < RBK_SIDES; side++)
        RBK_TRY(turn_payoffs_make(recorded, side, scratch, &payoffs[side], error));
    self->session->is_symmetric = turn_payoffs_equal(&payoffs[0], &payoffs[1]);
    return keep_payoffs(self, recorded, &payoffs[self->session->side], error);
}

static rbk_status begin(void *user, const ghost_translation *recorded, int32_t side, rbk_error *error) {
    const reading *self = user;
    self->session->side = side;
    rbk_arena scratch = {0};
    rbk_status status = find_payoffs(self, recorded, &scratch, error);
    rbk_arena_free(&scratch);
    return status;
}

static void notice(void *user, const rbk_notice *told, bool held_out) {
    reading *self = user;
    turn played;
    if (!turn_listen(&self->listener, told, &played) || held_out ||
        !turn_payoffs_offer(&self->session->payoffs, played.own))
        return;
    rbk_buffer_add(&self->history->turns, &played, sizeof played);
    self->session->turn_count++;
}

rbk_status turn_history_read(turn_history *history, const ghost_model *model, const ghost_training *training,
                             rbk_error *error) {
    *history = (turn_history){.session_count = training->recording_count, .action_count = model->action_names.count};
    history->sessions = RBK_NEW(&history->arena, turn_session, history->session_count);
    history->by_action = RBK_NEW(&history->arena, turn_traces, history->action_count);
    history->features = RBK_NEW(&history->arena, turn_features, history->action_count);
    RBK_TRY(rbk_arena_check(&history->arena, error));

    for (int32_t i = 0; i < history->session_count; i++) {
        const ghost_recording *recording = &training->recordings[i];
        reading self = {.history = history, .session = &history->sessions[i]};
        *self.session = (turn_session){.player = recording->player, .first_turn = RBK_LENGTH(history->turns, turn)};
        ghost_watcher watcher = {.user = &self, .begin = begin, .notice = notice};
        RBK_TRY(ghost_watch(model, training, recording, &watcher, error));
        RBK_TRY(rbk_buffer_check(&history->turns, error));
        if (history->turns.size / sizeof(turn) > MOST_TURNS)
            return rbk_fail(error, RBK_ERROR_LIMIT, "a ghost is fitted on at most %d turns; give it fewer recordings",
                            MOST_TURNS);
    }
    if (history->turns.size == 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the recordings hold no play to clone: no turn has an action by each side");
    return RBK_OK;
}

void turn_history_free(turn_history *history) {
    rbk_buffer_free(&history->turns);
    rbk_arena_free(&history->arena);
}

static void weigh(turn_choice *choice, int32_t *values) {
    int32_t odds[GHOST_MAX_ACTIONS], total = turn_odds(values, choice->count, odds);
    for (int32_t i = 0; i < choice->count; i++)
        choice->chances[i] = (int16_t)(((int64_t)odds[i] * TURN_CHANCE_ONE + total / 2) / total);
    choice->surprise = rbk_log2((uint32_t)total) - TURN_BEST_BITS * RBK_ONE - values[choice->chosen];
}

void turn_history_walk(const turn_history *history, const turn_session *session, const turn_weights *weights,
                       const int32_t *biases, turn_visit *visit, void *user) {
    const turn_payoffs *payoffs = &session->payoffs;
    const turn *turns = RBK_ITEMS(history->turns, turn) + session->first_turn;
    turn_learner learner = {0};
    turn_memory memory = {payoffs, &learner, history->by_action};
    memset(history->by_action, 0, (size_t)history->action_count * sizeof *history->by_action);

    turn_choice choice = {.count = payoffs->offered_count, .features = history->features};
    int32_t values[GHOST_MAX_ACTIONS] = {0};
    for (const turn *played = turns; played < turns + session->turn_count; played++) {
        for (int32_t i = 0; i < choice.count; i++) {
            int32_t action = payoffs->offered[i];
            turn_describe(&memory, action, &history->features[i]);
            values[i] = turn_value(weights, &history->features[i], biases[action]);
            choice.chosen = action == played->own ? i : choice.chosen;
        }
        weigh(&choice, values);
        visit(user, &choice);
        turn_learn(&memory, *played);
    }
}
