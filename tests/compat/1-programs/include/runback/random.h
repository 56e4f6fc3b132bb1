/* Random streams (SplitMix64). A stream is one number, so it is trivial to save. */
#ifndef RUNBACK_RANDOM_H
#define RUNBACK_RANDOM_H

#include <runback/error.h>

RBK_BEGIN

typedef struct rbk_random {
    uint64_t state;
} rbk_random;

static inline uint64_t rbk_random_next(rbk_random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* One of a seed's many unrelated streams. */
static inline rbk_random rbk_random_stream(uint64_t seed, uint64_t stream) {
    rbk_random random = {seed};
    random.state = rbk_random_next(&random) ^ stream;
    random.state = rbk_random_next(&random);
    return random;
}

/* From 0 to bound - 1. */
static inline int32_t rbk_random_below(rbk_random *random, int32_t bound) {
    return (int32_t)(((rbk_random_next(random) >> 32) * (uint32_t)bound) >> 32);
}

static inline bool rbk_random_percent(rbk_random *random, int32_t percent) {
    return rbk_random_below(random, 100) < percent;
}

/* An index drawn in proportion to the weights, whose sum is below 2^31; or -1 if they are all zero. */
static inline int32_t rbk_random_pick(rbk_random *random, const int32_t *weights, int32_t count) {
    int32_t total = 0;
    for (int32_t i = 0; i < count; i++)
        total += weights[i];
    int32_t left = rbk_random_below(random, total);
    for (int32_t i = 0; i < count; i++) {
        left -= weights[i];
        if (left < 0)
            return i;
    }
    return -1;
}

RBK_END
#endif
