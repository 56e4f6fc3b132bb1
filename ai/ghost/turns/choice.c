#include "ghost/turns/choice.h"

#include <runback/fixed.h>

int32_t turn_value(const turn_weights *weights, const turn_features *features, int32_t bias) {
    int32_t sum = 0;
    for (int32_t i = 0; i < TURN_PADDED; i++)
        sum += weights->values[i] * features->values[i];
    return sum / (TURN_WEIGHT_ONE * TURN_UNIT / RBK_ONE) + bias * (RBK_ONE / TURN_WEIGHT_ONE);
}

/* 2 to the power of TURN_BEST_BITS - `behind`. The cubic for the fraction is within 0.02%. */
static int32_t odds_of(uint32_t behind) {
    uint32_t whole = behind / RBK_ONE, part = behind % RBK_ONE;
    if (whole > TURN_BEST_BITS)
        return 0;
    uint32_t drop = part * (45324 - part * (15145 - part * 2589 / RBK_ONE) / RBK_ONE) / RBK_ONE;
    return (int32_t)((RBK_ONE - drop) * ((1U << TURN_BEST_BITS) / RBK_ONE) >> whole);
}

int32_t turn_odds(int32_t *values, int32_t count, int32_t *odds) {
    int32_t best = INT32_MIN, total = 0;
    for (int32_t i = 0; i < count; i++)
        best = rbk_max(best, values[i]);
    for (int32_t i = 0; i < count; i++) {
        values[i] -= best;
        odds[i] = odds_of((uint32_t)-values[i]);
        total += odds[i];
    }
    return total;
}
