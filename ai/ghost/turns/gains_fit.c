/* Each player's gains: those with the least surprise at their own choices, plus a penalty for straying from 1. */
#include "ghost/turns/fit.h"
#include "ghost/turns/solve.h"

#include <runback/fixed.h>

#define PENALTY(g) ((g) ? K("PP", 1000000) : K("PH", 1000000)) /* bits, for a gain that is 1 away */

enum {
    STEPS = 3,
    MOST_STEP = TURN_GAIN_ONE / 2,
    PART_ONE = 1 << 8, /* a bit, in the part of a value that one gain multiplies */
    LN_2 = 710         /* in 1,024ths */
};

typedef struct gains_pass {
    turn_weights parts[TURN_GAINS];                                /* the weights that each gain multiplies */
    int64_t slope[TURN_GAINS], covariance[TURN_GAINS][TURN_GAINS]; /* in PART_ONE squared */
    int32_t turns;
} gains_pass;

static void add_choice(void *user, const turn_choice *choice) {
    gains_pass *pass = user;
    int32_t apart[TURN_GAINS][GHOST_MAX_ACTIONS];
    for (int32_t gain = 0; gain < TURN_GAINS; gain++) {
        int64_t expected = 0;
        for (int32_t i = 0; i < choice->count; i++) {
            apart[gain][i] = turn_value(&pass->parts[gain], &choice->features[i], 0) / (RBK_ONE / PART_ONE);
            expected += (int64_t)choice->chances[i] * apart[gain][i];
        }
        for (int32_t i = 0; i < choice->count; i++)
            apart[gain][i] -= (int32_t)(expected / TURN_CHANCE_ONE);
        pass->slope[gain] +=
            apart[gain][choice->chosen] * PART_ONE - expected % TURN_CHANCE_ONE * PART_ONE / TURN_CHANCE_ONE;
    }
    for (int32_t row = 0; row < TURN_GAINS; row++)
        for (int32_t column = row; column < TURN_GAINS; column++)
            for (int32_t i = 0; i < choice->count; i++)
                pass->covariance[row][column] +=
                    (int64_t)choice->chances[i] * apart[row][i] * apart[column][i] / TURN_CHANCE_ONE;
    pass->turns++;
}

static void take_step(const gains_pass *pass, turn_equations *equations, int32_t *gains) {
    /* Any common divisor will do; this one keeps the equations inside the solver's range. */
    int64_t divisor = pass->turns + PENALTY(0) + PENALTY(1), scale = TURN_SOLVE_ONE / PART_ONE / PART_ONE;
    equations->count = TURN_GAINS;
    equations->least_pivot = 1;
    for (int32_t row = 0; row < TURN_GAINS; row++) {
        for (int32_t column = row; column < TURN_GAINS; column++)
            equations->curvature[row][column] = pass->covariance[row][column] / divisor * scale * LN_2 / 1024;
        int64_t stiffness = (int64_t)TURN_SOLVE_ONE * 2 * PENALTY(row) / divisor;
        equations->curvature[row][row] += stiffness;
        equations->slope[row] =
            pass->slope[row] * scale / divisor - stiffness * (gains[row] - TURN_GAIN_ONE) / TURN_GAIN_ONE;
    }
    int32_t step[TURN_GAINS];
    turn_solve(equations, step);
    for (int32_t i = 0; i < TURN_GAINS; i++) {
        int32_t change = rbk_clamp(step[i] / (RBK_ONE / TURN_GAIN_ONE), -MOST_STEP, MOST_STEP);
        gains[i] = rbk_clamp(gains[i] + change, 0, TURN_MOST_GAIN);
    }
}

static void fit_player(const turn_history *history, const turn_session *first, const turn_session *end,
                       turn_model *fitted, turn_equations *equations) {
    turn_player *player = &fitted->players[first->player];
    gains_pass empty = {0};
    for (int32_t i = 0; i < TURN_GAINS; i++) {
        int32_t only[TURN_GAINS] = {0};
        only[i] = player->gains[i] = TURN_GAIN_ONE;
        empty.parts[i] = turn_weights_with_gains(&fitted->weights, only);
    }
    for (int32_t i = 0; i < STEPS; i++) {
        gains_pass pass = empty;
        turn_weights weights = turn_weights_with_gains(&fitted->weights, player->gains);
        for (const turn_session *session = first; session < end; session++)
            turn_history_walk(history, session, &weights, player->biases[session->side], add_choice, &pass);
        take_step(&pass, equations, player->gains);
    }
}

rbk_status turn_fit_gains(const turn_history *history, turn_model *fitted, rbk_arena *scratch, rbk_error *error) {
    turn_equations *equations = RBK_NEW(scratch, turn_equations, 1);
    if (!equations)
        return rbk_fail_memory(error);
    const turn_session *end = history->sessions + history->session_count;
    for (const turn_session *first = history->sessions, *next = first; first < end; first = next) {
        while (next < end && next->player == first->player)
            next++;
        fit_player(history, first, next, fitted, equations);
    }
    return RBK_OK;
}
