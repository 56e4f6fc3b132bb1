/* From features to chances: an action's chance is in proportion to 2 to the power of its value. */
#pragma once

#include "ghost/turns/learner.h"

enum {
    TURN_WEIGHT_ONE = 1 << 10,              /* weights and biases are in 1,024ths of a bit */
    TURN_MOST_WEIGHT = 8 * TURN_WEIGHT_ONE, /* keeps a weighted sum of features inside 32 bits */
    TURN_LEAST_BIAS = -16 * TURN_WEIGHT_ONE,
    TURN_BEST_BITS = 20, /* the best action's odds are 2 to this power */
    TURN_LN_2 = 45426    /* in 65,536ths; the curvature of a surprise is a variance times this */
};

typedef struct turn_weights {
    int16_t values[TURN_PADDED];
} turn_weights;

/* In 65,536ths of a bit. */
int32_t turn_value(const turn_weights *weights, const turn_features *features, int32_t bias);

/* Lowers the values until the best is 0, gives each its odds, and returns their sum. */
int32_t turn_odds(int32_t *values, int32_t count, int32_t *odds);
