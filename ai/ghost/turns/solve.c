/* Gaussian elimination. The curvature is positive definite, so no rows need be swapped. */
#include "ghost/turns/solve.h"

#include <runback/fixed.h>

enum { MOST_STEP = 32 * RBK_ONE };

/* Whatever is multiplied is first limited, so that no product leaves 64 bits. A limit that bites only spoils a step,
 * and the caller tests each step. */
static int64_t limit(int64_t value, int64_t most) {
    return value > most ? most : (value < -most ? -most : value);
}

static void eliminate(turn_equations *equations, int32_t row) {
    int64_t *top = equations->curvature[row];
    for (int32_t column = row; column < TURN_FEATURES; column++)
        top[column] = limit(top[column], INT32_MAX);
    equations->slope[row] = limit(equations->slope[row], INT32_MAX);
    if (top[row] < equations->least_pivot)
        top[row] = equations->least_pivot;

    for (int32_t below = row + 1; below < TURN_FEATURES; below++) {
        int64_t *entries = equations->curvature[below];
        for (int32_t column = below; column < TURN_FEATURES; column++)
            entries[column] = limit(entries[column] - top[below] * top[column] / top[row], INT32_MAX);
        int64_t slope = equations->slope[below] - top[below] * equations->slope[row] / top[row];
        equations->slope[below] = limit(slope, INT32_MAX);
    }
}

void turn_solve(turn_equations *equations, int32_t *step) {
    for (int32_t row = 0; row < TURN_FEATURES; row++)
        eliminate(equations, row);
    for (int32_t row = TURN_FEATURES - 1; row >= 0; row--) {
        int64_t rest = equations->slope[row] * RBK_ONE;
        for (int32_t column = row + 1; column < TURN_FEATURES; column++)
            rest -= equations->curvature[row][column] * step[column];
        step[row] = (int32_t)limit(rest / equations->curvature[row][row], MOST_STEP);
    }
}
