#include <runback/fixed.h>

int32_t rbk_angle(int32_t x, int32_t z) {
    int32_t across = rbk_abs(x), along = rbk_abs(z);
    int32_t longer = rbk_max(across, along);
    if (longer == 0)
        return 0;
    /* In the first octant, atan(t) is close to t * pi/4 + t * (1 - t) * (0.2447 + 0.0663 * t). */
    enum { SLOPE_ONE = 1 << 12 };
    int32_t slope = rbk_min(across, along) * SLOPE_ONE / longer;
    int32_t bulge = slope * (SLOPE_ONE - slope) / SLOPE_ONE * (40 + 11 * slope / SLOPE_ONE);
    int32_t angle = (slope * (RBK_TURN / 8) + bulge + SLOPE_ONE / 2) / SLOPE_ONE;
    if (along > across)
        angle = RBK_TURN / 4 - angle;
    if (x < 0)
        angle = RBK_TURN / 2 - angle;
    return (z < 0 ? RBK_TURN - angle : angle) % RBK_TURN;
}

/* Newton's method falls steadily to the root from any guess that is not below it. */
static uint64_t root_from_above(uint64_t value, uint64_t guess) {
    while (guess * guess > value)
        guess = (guess + value / guess) / 2;
    return guess;
}

uint32_t rbk_root(uint64_t value) {
    if (value == 0)
        return 0;
    /* From the nearest power of two, the first step needs no division, and lands within 7% above. */
    int half_bits = (64 - __builtin_clzll(value)) / 2;
    uint64_t guess = (((uint64_t)1 << half_bits) + (value >> half_bits)) / 2;
    return (uint32_t)root_from_above(value, guess > UINT32_MAX ? UINT32_MAX : guess);
}

int32_t rbk_length(int32_t x, int32_t z) {
    int32_t longer = rbk_max(rbk_abs(x), rbk_abs(z)), shorter = rbk_min(rbk_abs(x), rbk_abs(z));
    uint64_t square = (uint64_t)((int64_t)x * x + (int64_t)z * z);
    if (longer == 0)
        return 0;
    /* This guess is within 4%, so at a duel's distances one step leaves it at most one too high. */
    uint64_t guess = (uint64_t)longer + (uint64_t)rbk_max(0, shorter / 2 - longer / 8);
    guess = (guess + square / guess) / 2;
    return (int32_t)root_from_above(square, guess - (guess * guess > square));
}

int32_t rbk_log2(uint32_t value) {
    int32_t logarithm = 0;
    for (uint32_t rest = value; rest > 1; rest >>= 1)
        logarithm++;
    /* Squaring a mantissa in [1, 2) doubles its logarithm, which brings the next bit into view. */
    uint64_t mantissa = (uint64_t)value << (31 - logarithm);
    for (int32_t bit = 0; bit < 16; bit++) {
        mantissa = mantissa * mantissa >> 31;
        uint64_t carry = mantissa >> 32;
        mantissa >>= carry;
        logarithm = logarithm * 2 + (int32_t)carry;
    }
    return logarithm;
}
