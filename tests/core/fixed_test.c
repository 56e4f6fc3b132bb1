#include "support.h"

#include <runback/fixed.h>

#include <math.h>

static const double radians_per_step = 2 * M_PI / RBK_TURN;

Test(fixed, sine_and_cosine_follow_libm) {
    for (int32_t angle = -RBK_TURN; angle <= 2 * RBK_TURN; angle++) {
        cr_assert_float_eq(rbk_sine(angle) / (double)RBK_UNIT, sin(angle * radians_per_step), 0.0005, "%d", angle);
        cr_assert_float_eq(rbk_cosine(angle) / (double)RBK_UNIT, cos(angle * radians_per_step), 0.0005, "%d", angle);
        cr_assert_eq(rbk_sine(-angle), -rbk_sine(angle));
    }
}

Test(fixed, angles_and_lengths_follow_libm) {
    rbk_random random = {1};
    for (int32_t i = 0; i < 5000; i++) {
        int32_t x = rbk_random_below(&random, 80000) - 40000, z = rbk_random_below(&random, 80000) - 40000;
        cr_assert_leq(fabs(remainder(rbk_angle(x, z) - atan2(z, x) / radians_per_step, RBK_TURN)), 1, "%d %d", x, z);
        cr_assert_eq(rbk_length(x, z), (int32_t)sqrt((double)x * x + (double)z * z));
    }
}

Test(fixed, lengths_round_down_at_every_size) {
    rbk_random random = {1};
    for (int32_t i = 0; i < 30000; i++) {
        int32_t x = rbk_random_below(&random, 1 << (i % 31)), z = -rbk_random_below(&random, 1 << (i / 31 % 31));
        int64_t square = (int64_t)x * x + (int64_t)z * z, length = rbk_length(x, z);
        cr_assert(length * length <= square && square < (length + 1) * (length + 1), "%d %d", x, z);
        cr_assert_eq(rbk_length(z, x), length);
    }
}

Test(fixed, angles_along_the_axes_are_exact) {
    cr_assert(rbk_angle(0, 0) == 0 && rbk_angle(7, 0) == 0 && rbk_angle(0, 7) == RBK_TURN / 4);
    cr_assert(rbk_angle(-7, 0) == RBK_TURN / 2 && rbk_angle(0, -7) == 3 * RBK_TURN / 4);
}

Test(fixed, roots_round_down) {
    for (uint64_t root = 1; root <= UINT32_MAX; root = 2 * root + 1) {
        cr_assert_eq(rbk_root(root * root), root);
        cr_assert_eq(rbk_root(root * root - 1), root - 1);
    }
}

Test(fixed, logarithms_follow_libm) {
    for (uint64_t value = 1; value <= UINT32_MAX; value += value / 7 + 1)
        cr_assert_float_eq(rbk_log2((uint32_t)value) / (double)RBK_ONE, log2((double)value), 0.001);
    cr_assert_eq(rbk_surprise(RBK_ONE / 8), 3 * RBK_ONE);
}
