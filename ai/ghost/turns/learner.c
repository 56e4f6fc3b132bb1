#include "ghost/turns/learner.h"

#include <string.h>

enum { LOST, LEVEL, WON, SAME };

enum {
    TRACE_FEATURES = sizeof(turn_traces) / sizeof(int16_t),
    /* From here on features come in pairs, each of which compares the action with an earlier one. */
    OWN_LAST = TURN_VIEWS * TRACE_FEATURES, /* a pair for each last result */
    OTHER_LAST = OWN_LAST + 2 * TURN_RESULTS,
    OWN_BEFORE = OTHER_LAST + 2,
    OTHER_BEFORE = OWN_BEFORE + 2
};

_Static_assert(OTHER_BEFORE + 2 == TURN_FEATURES, "ghost files hold a weight for each feature");

static int32_t result_of(const turn_payoffs *payoffs, int32_t own, int32_t other) {
    int32_t payoff = turn_payoff(payoffs, own, other);
    return LEVEL + (payoff > 0) - (payoff < 0);
}

static int32_t relation(const turn_payoffs *payoffs, int32_t action, int32_t earlier) {
    return action == earlier ? SAME : result_of(payoffs, action, earlier);
}

static inline int16_t approach(int32_t trace, int32_t target, int32_t turns) {
    return (int16_t)(trace + (target - trace) / turns);
}

static inline void move_trace(int16_t *trace, int32_t target) {
    trace[0] = approach(trace[0], target, 2);
    trace[1] = approach(trace[1], target, 8);
    trace[2] = approach(trace[2], target, 32);
}

static void move_traces(turn_traces *traces, int32_t would_pay, bool was_played, int32_t paid) {
    move_trace(traces->would_pay, would_pay);
    move_trace(traces->did_pay, was_played * paid);
    move_trace(traces->played, was_played * TURN_UNIT);
    for (int32_t rate = 0; rate < TURN_RATES; rate++) {
        uint32_t gain = traces->would_pay[rate] > 0 ? (uint32_t)traces->would_pay[rate] : 0;
        traces->stands_out[rate] = (int16_t)(gain * gain / TURN_UNIT);
    }
}

/* Actions that stand in the same relation to the earlier one share their traces, and count by their mean payoff. */
static void learn_relations(const turn_payoffs *payoffs, turn_traces *table, int32_t earlier, turn played) {
    int32_t sums[TURN_RELATIONS] = {0}, counts[TURN_RELATIONS] = {0};
    for (int32_t i = 0; i < payoffs->offered_count; i++) {
        int32_t key = relation(payoffs, payoffs->offered[i], earlier);
        sums[key] += turn_payoff(payoffs, payoffs->offered[i], played.other);
        counts[key]++;
    }
    int32_t played_key = relation(payoffs, played.own, earlier), paid = turn_payoff(payoffs, played.own, played.other);
    for (int32_t key = 0; key < TURN_RELATIONS; key++)
        if (counts[key] > 0)
            move_traces(&table[key], sums[key] / counts[key], key == played_key, paid);
}

void turn_learn(const turn_memory *memory, turn played) {
    const turn_payoffs *payoffs = memory->payoffs;
    turn_learner *learner = memory->learner;
    for (int32_t i = 0; i < payoffs->offered_count; i++) {
        int32_t action = payoffs->offered[i], payoff = turn_payoff(payoffs, action, played.other);
        move_traces(&memory->by_action[action], payoff, action == played.own, payoff);
    }

    turn last = learner->last[0];
    if (learner->last_count > 0) {
        learn_relations(payoffs, learner->by_own, last.own, played);
        learn_relations(payoffs, learner->by_other, last.other, played);
        learn_relations(payoffs, learner->by_result[result_of(payoffs, last.own, last.other)], last.own, played);
    }
    learner->last[1] = last;
    learner->last[0] = played;
    learner->last_count += learner->last_count < RBK_COUNT(learner->last);
}

static void compare_with(const turn_payoffs *payoffs, int32_t action, int32_t earlier, int16_t *pair) {
    pair[0] = action == earlier ? TURN_UNIT : 0;
    pair[1] = (int16_t)turn_payoff(payoffs, action, earlier);
}

void turn_describe(const turn_memory *memory, int32_t action, turn_features *features) {
    const turn_payoffs *payoffs = memory->payoffs;
    const turn_learner *learner = memory->learner;
    int16_t *values = features->values;
    *features = (turn_features){0};
    if (learner->last_count == 0)
        return;

    turn last = learner->last[0];
    int32_t result = result_of(payoffs, last.own, last.other), to_own = relation(payoffs, action, last.own);
    const turn_traces *views[TURN_VIEWS] = {&memory->by_action[action], &learner->by_own[to_own],
                                            &learner->by_other[relation(payoffs, action, last.other)],
                                            &learner->by_result[result][to_own]};
    for (int32_t view = 0; view < TURN_VIEWS; view++)
        memcpy(&values[view * TRACE_FEATURES], views[view], sizeof(turn_traces));
    compare_with(payoffs, action, last.own, &values[OWN_LAST + 2 * result]);
    compare_with(payoffs, action, last.other, &values[OTHER_LAST]);
    if (learner->last_count == 1)
        return;

    compare_with(payoffs, action, learner->last[1].own, &values[OWN_BEFORE]);
    compare_with(payoffs, action, learner->last[1].other, &values[OTHER_BEFORE]);
}

bool turn_feature_follows_payoffs(int32_t feature) {
    int32_t trace = feature % TRACE_FEATURES / TURN_RATES;
    return feature < OWN_LAST && trace != offsetof(turn_traces, played) / sizeof(int16_t[TURN_RATES]);
}

static bool is_of_relation(int32_t feature) {
    return feature >= TRACE_FEATURES && feature < OWN_LAST;
}

bool turn_features_are_alike(int32_t first, int32_t second) {
    return first != second && is_of_relation(first) && is_of_relation(second) && (first - second) % TRACE_FEATURES == 0;
}

bool turn_listen(turn_listener *listener, const rbk_notice *notice, turn *played) {
    const rbk_event *event = &notice->event;
    if (notice->kind == RBK_NOTICE_OWN_ACTION)
        *listener = (turn_listener){event->frame, event->action};
    if (notice->kind != RBK_NOTICE_REVEAL || event->frame != listener->frame)
        return false;
    *played = (turn){listener->own, event->action};
    return played->own != RBK_NOBODY && played->other != RBK_NOBODY;
}
