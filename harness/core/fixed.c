#include "core/plane.h"

int32_t rbk_angle(int32_t x, int32_t z) {
    return rbk_plane_angle(x, z);
}

uint32_t rbk_root(uint64_t value) {
    if (value == 0)
        return 0;
    /* From the nearest power of two, the first step needs no division, and lands within 7% above. */
    int half_bits = (64 - __builtin_clzll(value)) / 2;
    uint64_t guess = (((uint64_t)1 << half_bits) + (value >> half_bits)) / 2;
    return (uint32_t)rbk_root_from_above(value, guess > UINT32_MAX ? UINT32_MAX : guess);
}

int32_t rbk_length(int32_t x, int32_t z) {
    return rbk_plane_length(x, z);
}

int32_t rbk_log2(uint32_t value) {
    int32_t logarithm = 31 - __builtin_clz(value | 1);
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
