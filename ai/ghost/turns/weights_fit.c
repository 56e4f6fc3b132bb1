/* The weights that all players share: those with the least surprise at their choices, plus a penalty on each weight's
 * square. Newton's method finds them. */
#include "ghost/turns/fit.h"
#include "ghost/turns/solve.h"

#include <runback/fixed.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    PENALTY = 1,           /* bits, for a weight of 1 */
    MOST_PASSES = 30,      /* through the turns */
    SAMPLED_TURNS = 4000,  /* the curvature costs far more than the slope, so about this many turns stand for all */
    LEAST_PIVOT = 1 << 8,  /* above the solver's rounding errors */
    SETTLED = RBK_ONE / 2, /* a step that gains less is the last */
    LN_2 = 710             /* in 1,024ths */
};

typedef struct weights_pass {
    int64_t cost;                                 /* in 65,536ths of a bit */
    int64_t slope[TURN_PADDED];                   /* in TURN_CHANCE_ONE x TURN_UNIT */
    int64_t covariance[TURN_PADDED][TURN_PADDED]; /* in TURN_UNIT squared */
    int32_t turns, sampled;
    rbk_random random;
} weights_pass;

_Static_assert(TURN_CHANCE_ONE *TURN_UNIT == TURN_SOLVE_ONE, "slopes are in the solver's unit");

static void add_covariance(weights_pass *pass, const turn_choice *choice, const int32_t *expected) {
    for (int32_t action = 0; action < choice->count; action++) {
        int16_t apart[TURN_PADDED];
        for (int32_t i = 0; i < TURN_PADDED; i++)
            apart[i] = (int16_t)(choice->features[action].values[i] - expected[i] / TURN_CHANCE_ONE);
        for (int32_t row = 0; row < TURN_FEATURES; row++) {
            int16_t weighted = (int16_t)(apart[row] * choice->chances[action] / TURN_CHANCE_ONE);
            for (int32_t column = 0; column < TURN_PADDED; column++)
                pass->covariance[row][column] += (int32_t)(weighted * apart[column]);
        }
    }
    pass->sampled++;
}

static void add_choice(void *user, const turn_choice *choice) {
    weights_pass *pass = user;
    int32_t expected[TURN_PADDED] = {0};
    for (int32_t action = 0; action < choice->count; action++)
        for (int32_t i = 0; i < TURN_PADDED; i++)
            expected[i] += choice->chances[action] * choice->features[action].values[i];
    for (int32_t i = 0; i < TURN_PADDED; i++)
        pass->slope[i] += choice->features[choice->chosen].values[i] * TURN_CHANCE_ONE - expected[i];
    pass->cost += choice->surprise;
    if (rbk_random_below(&pass->random, pass->turns) < SAMPLED_TURNS)
        add_covariance(pass, choice, expected);
}

static void measure(const turn_history *history, const turn_model *fitted, const turn_weights *weights,
                    weights_pass *pass) {
    *pass = (weights_pass){.turns = RBK_LENGTH(history->turns, turn)};
    for (int32_t i = 0; i < history->session_count; i++) {
        const turn_session *session = &history->sessions[i];
        turn_history_walk(history, session, weights, fitted->players[session->player].biases[session->side], add_choice,
                          pass);
    }
    for (int32_t i = 0; i < TURN_FEATURES; i++) {
        int64_t weight = weights->values[i];
        pass->cost += PENALTY * weight * weight * RBK_ONE / TURN_WEIGHT_ONE / TURN_WEIGHT_ONE;
        pass->slope[i] -= weight * 2 * PENALTY * (TURN_SOLVE_ONE / TURN_WEIGHT_ONE);
    }
}

/* The equations are means over the turns, so that their size doesn't depend on how many there are. */
static void find_step(const weights_pass *pass, turn_equations *equations, int32_t *step) {
    equations->count = TURN_FEATURES;
    equations->least_pivot = rbk_max(2 * PENALTY * TURN_SOLVE_ONE / pass->turns, LEAST_PIVOT);
    for (int32_t row = 0; row < TURN_FEATURES; row++) {
        for (int32_t column = row; column < TURN_FEATURES; column++) {
            int64_t mean = pass->covariance[row][column] / rbk_max(pass->sampled, 1);
            equations->curvature[row][column] = mean * (TURN_SOLVE_ONE / TURN_UNIT / TURN_UNIT) * LN_2 / 1024;
        }
        equations->curvature[row][row] += equations->least_pivot;
        equations->slope[row] = pass->slope[row] / pass->turns;
    }
    turn_solve(equations, step);
}

static turn_weights take_step(const turn_weights *from, const int32_t *step) {
    turn_weights to = {0};
    for (int32_t i = 0; i < TURN_FEATURES; i++) {
        int32_t weight = from->values[i] + step[i] / (RBK_ONE / TURN_WEIGHT_ONE);
        to.values[i] = (int16_t)rbk_clamp(weight, -TURN_MOST_WEIGHT, TURN_MOST_WEIGHT);
    }
    return to;
}

static void descend(const turn_history *history, turn_model *fitted, weights_pass *pass, turn_equations *equations) {
    int32_t step[TURN_FEATURES] = {0};
    int64_t least_cost = INT64_MAX;
    for (int32_t passes = 0; passes < MOST_PASSES; passes++) {
        turn_weights tried = take_step(&fitted->weights, step);
        measure(history, fitted, &tried, pass);
        if (getenv("TRACE"))
            fprintf(stderr, "%d %.2f\n", passes, (double)pass->cost / 65536.0);
        int64_t gain = least_cost - pass->cost;
        if (gain > 0) {
            fitted->weights = tried;
            least_cost = pass->cost;
            find_step(pass, equations, step);
        } else {
            for (int32_t i = 0; i < TURN_FEATURES; i++)
                step[i] /= 2;
        }
        if (llabs(gain) < SETTLED)
            return;
    }
}

rbk_status turn_fit_weights(const turn_history *history, turn_model *fitted, rbk_arena *scratch, rbk_error *error) {
    weights_pass *pass = RBK_NEW(scratch, weights_pass, 1);
    turn_equations *equations = RBK_NEW(scratch, turn_equations, 1);
    if (!pass || !equations)
        return rbk_fail_memory(error);
    descend(history, fitted, pass, equations);
    return RBK_OK;
}
