/* The weights that all players share: those with the least surprise at their choices, plus a penalty. Newton's
 * method finds them. */
#include "ghost/turns/fit.h"
#include "ghost/turns/solve.h"

#include <runback/fixed.h>

#include <stdlib.h>

enum {
    TURNS_PER_SQUARE_BIT = 1000,
    TURNS_PER_DIFFERENCE_BIT = 50,
    MOST_PASSES = 30,     /* through the turns */
    SAMPLED_TURNS = 4000, /* the curvature costs far more than the slope, so about this many turns stand for all */
    SETTLED = RBK_ONE     /* a step that saves less is the last */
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

/* The penalty is the sum of this times both weights, over all pairs of features, in bits. It grows with the turns,
 * since more turns against the same few opponents make the weights no surer against a new one. Alike features are drawn
 * together, since a new opponent may reward a relation that no recorded one did. */
static int64_t penalty(int32_t turns, int32_t row, int32_t column) {
    int64_t on_difference = turns / TURNS_PER_DIFFERENCE_BIT;
    if (row != column)
        return turn_features_are_alike(row, column) ? -on_difference : 0;
    int64_t on_square = 1 + turns / TURNS_PER_SQUARE_BIT;
    for (int32_t other = 0; other < TURN_FEATURES; other++)
        on_square += turn_features_are_alike(row, other) * on_difference;
    return on_square;
}

static void add_penalty(weights_pass *pass, const turn_weights *weights) {
    for (int32_t row = 0; row < TURN_FEATURES; row++) {
        int64_t pull = 0;
        for (int32_t column = 0; column < TURN_FEATURES; column++)
            pull += penalty(pass->turns, row, column) * weights->values[column];
        pass->cost += pull * weights->values[row] / (TURN_WEIGHT_ONE * TURN_WEIGHT_ONE / RBK_ONE);
        pass->slope[row] -= 2 * pull * (TURN_SOLVE_ONE / TURN_WEIGHT_ONE);
    }
}

static void measure(const turn_history *history, const turn_model *fitted, const turn_weights *weights,
                    weights_pass *pass) {
    *pass = (weights_pass){.turns = RBK_LENGTH(history->turns, turn)};
    for (int32_t i = 0; i < history->session_count; i++) {
        const turn_session *session = &history->sessions[i];
        const int32_t *biases = fitted->players[session->player].biases[session->side];
        turn_history_walk(history, session, weights, biases, add_choice, pass);
    }
    add_penalty(pass, weights);
}

/* The equations are means over the turns, so that their size doesn't depend on how many there are. */
static void find_step(const weights_pass *pass, int32_t *step) {
    turn_equations equations = {.least_pivot = 2 * TURN_SOLVE_ONE / TURNS_PER_SQUARE_BIT};
    for (int32_t row = 0; row < TURN_FEATURES; row++) {
        for (int32_t column = row; column < TURN_FEATURES; column++) {
            int64_t covariance = pass->covariance[row][column] / rbk_max(pass->sampled, 1);
            int64_t of_surprise = covariance * (TURN_SOLVE_ONE / TURN_UNIT / TURN_UNIT) * TURN_LN_2 / RBK_ONE;
            int64_t of_penalty = 2 * penalty(pass->turns, row, column) * TURN_SOLVE_ONE / pass->turns;
            equations.curvature[row][column] = of_surprise + of_penalty;
        }
        equations.slope[row] = pass->slope[row] / pass->turns;
    }
    turn_solve(&equations, step);
}

static turn_weights take_step(const turn_weights *from, const int32_t *step) {
    turn_weights to = {0};
    for (int32_t i = 0; i < TURN_FEATURES; i++) {
        int32_t weight = from->values[i] + step[i] / (RBK_ONE / TURN_WEIGHT_ONE);
        to.values[i] = (int16_t)rbk_clamp(weight, -TURN_MOST_WEIGHT, TURN_MOST_WEIGHT);
    }
    return to;
}

void turn_fit_weights(const turn_history *history, turn_model *fitted) {
    int32_t step[TURN_FEATURES] = {0};
    int64_t least_cost = INT64_MAX;
    for (int32_t passes = 0; passes < MOST_PASSES; passes++) {
        turn_weights tried = take_step(&fitted->weights, step);
        weights_pass pass;
        measure(history, fitted, &tried, &pass);
        int64_t saved = least_cost - pass.cost;
        if (saved > 0) {
            fitted->weights = tried;
            least_cost = pass.cost;
            find_step(&pass, step);
        } else {
            for (int32_t i = 0; i < TURN_FEATURES; i++)
                step[i] /= 2;
        }
        if (llabs(saved) < SETTLED)
            return;
    }
}
