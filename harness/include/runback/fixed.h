/* Integer arithmetic that gives the same bits on every machine. Everything rounds toward zero, so that negating the
 * inputs negates the output and neither side of a stage is favoured. */
#ifndef RUNBACK_FIXED_H
#define RUNBACK_FIXED_H

#include <runback/error.h>

RBK_BEGIN

enum {
    RBK_ONE = 1 << 16,  /* a certainty, or one bit: probabilities and logarithms are in 65,536ths */
    RBK_UNIT = 1 << 14, /* the length of a direction */
    RBK_TURN = 1 << 10  /* a full circle; angle 0 points along x, a quarter turn along z */
};

static inline int32_t rbk_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t rbk_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t rbk_clamp(int32_t value, int32_t low, int32_t high) {
    return rbk_min(rbk_max(value, low), high);
}

static inline int32_t rbk_abs(int32_t value) {
    return value < 0 ? -value : value;
}

/* value * numerator / denominator, with a 64-bit product. */
static inline int32_t rbk_scale(int32_t value, int32_t numerator, int32_t denominator) {
    return (int32_t)((int64_t)value * numerator / denominator);
}

/* In RBK_UNITs, within 0.05%. */
static inline int32_t rbk_sine(int32_t angle) {
    int32_t half = (int32_t)((uint32_t)angle % (RBK_TURN / 2));
    uint32_t x = (uint32_t)rbk_min(half, RBK_TURN / 2 - half) * (RBK_UNIT / (RBK_TURN / 4));
    uint32_t square = x * x / RBK_UNIT;
    int32_t sine = (int32_t)(x * (25728 - square * (10519 - square * 1175 / RBK_UNIT) / RBK_UNIT) / RBK_UNIT);
    return (uint32_t)angle & (RBK_TURN / 2) ? -sine : sine;
}

static inline int32_t rbk_cosine(int32_t angle) {
    return rbk_sine(angle + RBK_TURN / 4);
}

/* The angle of (x, z), from 0 to RBK_TURN - 1, within one step. Both are below 2^19 in size. */
RBK_API int32_t rbk_angle(int32_t x, int32_t z);

/* The square root, rounded down. */
RBK_API uint32_t rbk_root(uint64_t value);

/* The length of (x, z), rounded down. Both are below 2^30 in size. */
RBK_API int32_t rbk_length(int32_t x, int32_t z);

/* The base-2 logarithm of a positive number, in 65,536ths. */
RBK_API int32_t rbk_log2(uint32_t value);

/* The bits of surprise, in 65,536ths, at something that had this chance (1 to RBK_ONE). */
static inline int32_t rbk_surprise(int32_t chance) {
    return 16 * RBK_ONE - rbk_log2((uint32_t)chance);
}

RBK_END
#endif
