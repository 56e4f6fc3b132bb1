/* What a player remembers of a session, and the features that it gives each action. Fitting and play share it.
 * docs/internals/ghost-turns.md has the method. */
#pragma once

#include "ghost/turns/payoffs.h"

enum {
    TURN_RATES = 3,
    TURN_VIEWS = 4,
    TURN_RESULTS = 3,   /* lost, level or won */
    TURN_RELATIONS = 4, /* of one action to another: those three, or the same action */
    TURN_FEATURES = 60,
    TURN_PADDED = 64 /* features and zeroes, so that compilers turn loops over them into vector code */
};

/* Running means, each at three rates. */
typedef struct turn_traces {
    int16_t would_pay[TURN_RATES], did_pay[TURN_RATES], played[TURN_RATES];
    int16_t stands_out[TURN_RATES]; /* the square of `would_pay` where that is positive */
} turn_traces;

typedef struct turn {
    int32_t own, other;
} turn;

/* It starts as zeroes. */
typedef struct turn_learner {
    turn last[2]; /* the latest first */
    int32_t last_count;
    turn_traces by_own[TURN_RELATIONS], by_other[TURN_RELATIONS], by_result[TURN_RESULTS][TURN_RELATIONS];
} turn_learner;

/* A learner, with what it needs that depends on the game. */
typedef struct turn_memory {
    const turn_payoffs *payoffs;
    turn_learner *learner;
    turn_traces *by_action; /* for each of the model's; zeroes at first */
} turn_memory;

/* At most 56 of them are other than 0 at once. */
typedef struct turn_features {
    int16_t values[TURN_PADDED];
} turn_features;

void turn_learn(const turn_memory *memory, turn played);
void turn_describe(const turn_memory *memory, int32_t action, turn_features *features);
/* Whether a feature follows what has paid. The others are habits. */
bool turn_feature_follows_payoffs(int32_t feature);
/* Whether two features are the same trace in two of the views that go by relations. */
bool turn_features_are_alike(int32_t first, int32_t second);

/* Makes turns of a side's notices. It starts as zeroes. */
typedef struct turn_listener {
    int32_t frame, own; /* of its latest action */
} turn_listener;

/* True if the notice completes a turn in which the model knows both actions. */
bool turn_listen(turn_listener *listener, const rbk_notice *notice, turn *played);
