/* Each player's gain: the one with the least surprise at their own choices, plus a penalty for straying from 1. */
#include "ghost/turns/fit.h"

#include <runback/fixed.h>

#include <stdlib.h>

enum {
    PENALTY = 16, /* bits, for a gain that is 1 away */
    MOST_STEPS = 8,
    LONGEST_STEP = TURN_GAIN_ONE / 2,
    SETTLED = TURN_GAIN_ONE / 8, /* a shorter step is the last */
    PART_ONE = 1 << 8            /* a bit, in the part of a value that the gain multiplies */
};

typedef struct gain_pass {
    turn_weights part;       /* the weights that the gain multiplies */
    int64_t slope, variance; /* in 65,536ths */
} gain_pass;

static void add_choice(void *user, const turn_choice *choice) {
    gain_pass *pass = user;
    int64_t sum = 0, squares = 0;
    int32_t chosen = turn_value(&pass->part, &choice->features[choice->chosen], 0);
    for (int32_t i = 0; i < choice->count; i++) {
        int64_t behind = (chosen - turn_value(&pass->part, &choice->features[i], 0)) / (RBK_ONE / PART_ONE);
        sum += choice->chances[i] * behind;
        squares += choice->chances[i] * behind * behind;
    }
    int64_t variance = (squares - sum * sum / TURN_CHANCE_ONE) / TURN_CHANCE_ONE;
    pass->slope += sum * (RBK_ONE / PART_ONE) / TURN_CHANCE_ONE;
    pass->variance += variance > 0 ? variance : 0;
}

/* Newton's. */
static int32_t find_step(const gain_pass *pass, int32_t gain) {
    int64_t stiffness = (int64_t)2 * PENALTY * RBK_ONE;
    int64_t slope = pass->slope - stiffness * (gain - TURN_GAIN_ONE) / TURN_GAIN_ONE;
    int64_t curvature = pass->variance / RBK_ONE * TURN_LN_2 + stiffness;
    int64_t step = slope * TURN_GAIN_ONE / curvature;
    if (llabs(step) > LONGEST_STEP)
        return step > 0 ? LONGEST_STEP : -LONGEST_STEP;
    return (int32_t)step;
}

static void fit_player(const turn_history *history, const turn_session *first, const turn_session *end,
                       turn_model *fitted) {
    turn_player *player = &fitted->players[first->player];
    turn_weights part = {0};
    for (int32_t i = 0; i < TURN_FEATURES; i++)
        if (turn_feature_follows_payoffs(i))
            part.values[i] = fitted->weights.values[i];

    player->gain = TURN_GAIN_ONE;
    for (int32_t steps = 0; steps < MOST_STEPS; steps++) {
        gain_pass pass = {.part = part};
        turn_weights weights = turn_weights_with_gain(&fitted->weights, player->gain);
        for (const turn_session *session = first; session < end; session++)
            turn_history_walk(history, session, &weights, player->biases[session->side], add_choice, &pass);
        int32_t step = find_step(&pass, player->gain);
        player->gain = rbk_clamp(player->gain + step, 0, TURN_MOST_GAIN);
        if (rbk_abs(step) < SETTLED)
            return;
    }
}

void turn_fit_gains(const turn_history *history, turn_model *fitted) {
    const turn_session *end = history->sessions + history->session_count;
    for (const turn_session *first = history->sessions, *next = first; first < end; first = next) {
        while (next < end && next->player == first->player)
            next++;
        fit_player(history, first, next, fitted);
    }
}
