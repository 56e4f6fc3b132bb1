/* Steering on a floor, in integers. Lengths are in millimetres, speeds in millimetres a frame.
 *
 * Each behaviour gives the velocity that it wants. A kinematic mover takes that at once; a dynamic one passes it
 * through rbk_accelerate. */
#pragma once

#include <runback/fixed.h>

/* These bounds keep the arithmetic from overflowing. */
enum { RBK_MAX_SPEED = 100, RBK_MAX_COORDINATE = 1000000 };

/* Frames for which a velocity is kept: steering runs at 20 Hz. */
enum { RBK_STRIDE = 3 };

typedef struct rbk_vector {
    int32_t x, z;
} rbk_vector;

typedef struct rbk_mover {
    rbk_vector at, velocity;
} rbk_mover;

typedef struct rbk_gait {
    int32_t speed;
    int32_t acceleration; /* the most that the velocity changes from one stride to the next */
} rbk_gait;

static inline rbk_vector rbk_plus(rbk_vector a, rbk_vector b) {
    return (rbk_vector){a.x + b.x, a.z + b.z};
}

static inline rbk_vector rbk_minus(rbk_vector a, rbk_vector b) {
    return (rbk_vector){a.x - b.x, a.z - b.z};
}

static inline rbk_vector rbk_times(rbk_vector a, int32_t numerator, int32_t denominator) {
    return (rbk_vector){rbk_scale(a.x, numerator, denominator), rbk_scale(a.z, numerator, denominator)};
}

static inline int64_t rbk_dot(rbk_vector a, rbk_vector b) {
    return (int64_t)a.x * b.x + (int64_t)a.z * b.z;
}

static inline int32_t rbk_norm(rbk_vector a) {
    return rbk_length(a.x, a.z);
}

static inline bool rbk_is_within(rbk_vector a, rbk_vector b, int32_t distance) {
    rbk_vector apart = rbk_minus(a, b);
    return rbk_dot(apart, apart) < (int64_t)distance * distance;
}

/* The same direction at this length; zero stays zero. */
static inline rbk_vector rbk_resized(rbk_vector a, int32_t length) {
    return rbk_times(a, length, rbk_max(rbk_norm(a), 1));
}

static inline rbk_vector rbk_clipped(rbk_vector a, int32_t length) {
    return rbk_dot(a, a) > (int64_t)length * length ? rbk_resized(a, length) : a;
}

/* The nearest point that is no farther from the origin than `bounds` on either axis. */
static inline rbk_vector rbk_confined(rbk_vector a, rbk_vector bounds) {
    return (rbk_vector){rbk_clamp(a.x, -bounds.x, bounds.x), rbk_clamp(a.z, -bounds.z, bounds.z)};
}

rbk_vector rbk_seek(rbk_vector at, rbk_vector target, int32_t speed);
rbk_vector rbk_flee(rbk_vector at, rbk_vector threat, int32_t speed);
/* Seeks no faster than lets it stop on the target. */
rbk_vector rbk_arrive(rbk_vector at, rbk_vector target, rbk_gait gait);
/* Seeks the place where the two will meet if the quarry holds its course. */
rbk_vector rbk_pursue(rbk_vector at, rbk_mover quarry, int32_t speed);

/* The velocity one stride later. */
rbk_vector rbk_accelerate(rbk_vector velocity, rbk_vector wanted, rbk_gait gait);

/* How much each urge counts, from 0 to 1,000. */
typedef struct rbk_flocking {
    int32_t separation, alignment, cohesion, goal;
    int32_t spacing; /* mates who are nearer than this push each other away */
} rbk_flocking;

/* Reynolds's three rules among near mates, blended with the velocity that leads to the goal. */
rbk_vector rbk_flock(const rbk_flocking *weights, rbk_vector at, const rbk_mover *mates, int32_t count, rbk_vector goal,
                     int32_t speed);
