/* rbk_length and rbk_angle, in a form that is inlined. The duel takes up to five of them on every frame. */
#pragma once

#include <runback/fixed.h>

/* Newton's method falls steadily to the root from any guess that is not below it. */
static inline uint64_t rbk_root_from_above(uint64_t value, uint64_t guess) {
    while (guess * guess > value)
        guess = (guess + value / guess) / 2;
    return guess;
}

static inline int32_t rbk_plane_length(int32_t x, int32_t z) {
    if (z == 0)
        return rbk_abs(x);
    uint32_t across = (uint32_t)rbk_abs(x), along = (uint32_t)rbk_abs(z);
    uint64_t shorter = across < along ? across : along, longer = across < along ? along : across;
    uint64_t square = longer * longer + shorter * shorter;
    /* This guess is within 4%, so at a duel's distances one step leaves it at most one too high. */
    uint64_t slanted = longer - longer / 8 + shorter / 2, guess = slanted > longer ? slanted : longer;
    guess = (guess + square / guess) / 2;
    return (int32_t)rbk_root_from_above(square, guess - (guess * guess > square));
}

static inline int32_t rbk_plane_angle(int32_t x, int32_t z) {
    uint32_t across = (uint32_t)rbk_abs(x), along = (uint32_t)rbk_abs(z);
    if (z == 0)
        return x < 0 ? RBK_TURN / 2 : 0;
    /* In the first octant, atan(t) is close to t * pi/4 + t * (1 - t) * (0.2447 + 0.0663 * t). */
    enum { SLOPE_ONE = 1 << 12 };
    uint32_t shorter = across < along ? across : along, longer = across < along ? along : across;
    uint32_t slope = shorter * SLOPE_ONE / longer;
    uint32_t bulge = slope * (SLOPE_ONE - slope) / SLOPE_ONE * (40 + 11 * slope / SLOPE_ONE);
    uint32_t angle = (slope * (RBK_TURN / 8) + bulge + SLOPE_ONE / 2) / SLOPE_ONE;
    if (along > across)
        angle = RBK_TURN / 4 - angle;
    if (x < 0)
        angle = RBK_TURN / 2 - angle;
    return (int32_t)((z < 0 ? RBK_TURN - angle : angle) % RBK_TURN);
}
