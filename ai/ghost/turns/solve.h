/* Newton's step, in integers. */
#pragma once

#include "ghost/turns/choice.h"

enum { TURN_SOLVE_ONE = 1 << 26 };

/* curvature x step = slope, in TURN_SOLVE_ONEs. Only the upper triangle of the curvature is read. */
typedef struct turn_equations {
    int64_t least_pivot; /* positive: what the penalty alone adds to the diagonal */
    int64_t curvature[TURN_FEATURES][TURN_FEATURES], slope[TURN_FEATURES];
} turn_equations;

/* The step is in 65,536ths, and at most 32 in size. It overwrites the equations. */
void turn_solve(turn_equations *equations, int32_t *step);
