#include "support.h"

#include "games/steering/crowd.h"

#include <math.h>

enum { RADIUS = 350, WALKERS = 100 };

static const rbk_gait usual_gait = {48, 8};

static void stride(rbk_mover *mover, rbk_vector wanted, rbk_gait gait) {
    mover->velocity = rbk_accelerate(mover->velocity, wanted, gait);
    mover->at = rbk_plus(mover->at, rbk_times(mover->velocity, RBK_STRIDE, 1));
}

static int32_t distance(rbk_vector a, rbk_vector b) {
    return rbk_norm(rbk_minus(a, b));
}

Test(steering, seek_closes_and_flee_opens_at_full_speed) {
    const rbk_vector here = {1000, -2000}, there = {4000, 2000};
    cr_assert_eq(distance(rbk_plus(here, rbk_seek(here, there, 50)), there), 5000 - 50);
    cr_assert_eq(distance(rbk_plus(here, rbk_flee(here, there, 50)), there), 5000 + 50);
    cr_assert_eq(rbk_norm(rbk_seek(here, here, 50)), 0);
    cr_assert_eq(rbk_norm(rbk_flee(here, here, 50)), 50);
}

Test(steering, a_dynamic_mover_keeps_to_its_acceleration_and_speed) {
    rbk_mover mover = {.velocity = {48, 0}};
    for (int32_t i = 0; i < 30; i++) {
        rbk_vector before = mover.velocity;
        stride(&mover, (rbk_vector){-500, 0}, usual_gait);
        cr_assert_leq(distance(mover.velocity, before), usual_gait.acceleration);
    }
    cr_assert_eq(mover.velocity.x, -usual_gait.speed);
}

/* How far past the target it ever gets, along the line to it. */
static int32_t overshoot(rbk_vector target, rbk_gait gait, bool arrives) {
    rbk_mover mover = {0};
    int32_t farthest = 0;
    for (int32_t i = 0; i < 600; i++) {
        stride(&mover, arrives ? rbk_arrive(mover.at, target, gait) : rbk_seek(mover.at, target, gait.speed), gait);
        farthest = rbk_max(farthest, (int32_t)(rbk_dot(rbk_minus(mover.at, target), target) / rbk_norm(target)));
    }
    cr_assert(!arrives || (distance(mover.at, target) < 10 && rbk_norm(mover.velocity) == 0));
    return farthest;
}

Test(steering, arrive_does_not_overshoot_where_seek_does) {
    for (int32_t i = 0; i < 200; i++) {
        rbk_vector target = rbk_times((rbk_vector){rbk_cosine(i * 37), rbk_sine(i * 37)}, 100 + i * i / 2, RBK_UNIT);
        cr_assert_eq(overshoot(target, (rbk_gait){16 + i % 65, 4 + i % 23}, true), 0, "case %d", i);
    }
    cr_assert_gt(overshoot((rbk_vector){5000, 0}, usual_gait, false), RADIUS);
}

/* How near a hunter at full tilt gets to a quarry ahead of it, before the gap first opens again. */
static int32_t first_pass(int32_t heading, bool pursues) {
    const rbk_gait heavy = {48, 4};
    rbk_mover hunter = {.velocity = {48, 0}};
    rbk_mover quarry = {{4000, 0}, rbk_times((rbk_vector){rbk_cosine(heading), rbk_sine(heading)}, 40, RBK_UNIT)};
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < 1000 && distance(hunter.at, quarry.at) <= least; i++) {
        least = distance(hunter.at, quarry.at);
        stride(&hunter, pursues ? rbk_pursue(hunter.at, quarry, 48) : rbk_seek(hunter.at, quarry.at, 48), heavy);
        stride(&quarry, quarry.velocity, heavy);
    }
    return least;
}

Test(steering, pursuit_does_not_skim_past_where_seek_does) {
    int32_t widest_seek = 0;
    for (int32_t heading = 0; heading < RBK_TURN; heading += 16) {
        cr_assert_lt(first_pass(heading, true), RADIUS / 2, "heading %d", heading);
        widest_seek = rbk_max(widest_seek, first_pass(heading, false));
    }
    cr_assert_gt(widest_seek, RADIUS);
}

Test(steering, each_rule_of_a_flock_pulls_its_own_way) {
    const rbk_vector here = {0, 0}, goal = {30, 0};
    const rbk_mover near = {{0, 800}, goal}, far = {{0, 3000}, goal}, turning = {{0, 3000}, {0, -30}};
    cr_assert_lt(rbk_flock(&(rbk_flocking){100, 0, 0, 100, 1400}, here, &near, 1, goal, 48).z, -10);
    cr_assert_eq(rbk_flock(&(rbk_flocking){100, 0, 0, 100, 1400}, here, &far, 1, goal, 48).z, 0);
    cr_assert_lt(rbk_flock(&(rbk_flocking){0, 100, 0, 100, 1400}, here, &turning, 1, goal, 48).z, -10);
    cr_assert_gt(rbk_flock(&(rbk_flocking){0, 0, 100, 100, 1400}, here, &far, 1, goal, 48).z, 10);
    cr_assert_eq(rbk_flock(&(rbk_flocking){100, 100, 100, 100, 1400}, here, NULL, 0, goal, 48).x, goal.x);
}

Test(steering, the_grid_finds_each_near_point_once) {
    static rbk_grid grid;
    rbk_random random = {5};
    for (int32_t count = 1; count <= 1024; count *= 4) {
        rbk_grid_clear(&grid, count, 2000);
        for (int32_t i = 0; i < 2 * count; i++)
            grid.points[i / 2].x = grid.points[i / 2].z,
                            grid.points[i / 2].z = rbk_random_below(&random, 80000) - 40000;
        for (int32_t i = 0; i < count; i++)
            rbk_grid_add(&grid, i, grid.points[i]);
        for (int32_t i = 0, ids[1024]; i < count; i++) {
            int32_t range = 30000 >> i % 6, expected = 0;
            for (int32_t j = 0; j < count; j++)
                expected += rbk_is_within(grid.points[i], grid.points[j], range);
            cr_assert_eq(rbk_grid_find(&grid, grid.points[i], range, ids, count), expected, "%d of %d", i, count);
        }
    }
}

typedef struct crossing {
    rbk_mover walkers[WALKERS];
    rbk_vector goals[WALKERS];
    int32_t near_enough;
} crossing;

static crossing circle(int32_t twist) {
    crossing made = {.near_enough = RADIUS};
    for (int32_t i = 0; i < WALKERS; i++) {
        int32_t angle = i * RBK_TURN / WALKERS + twist;
        made.walkers[i].at = rbk_times((rbk_vector){rbk_cosine(angle), rbk_sine(angle)}, 20000, RBK_UNIT);
        made.goals[i] = rbk_times(made.walkers[i].at, -1, 1);
    }
    return made;
}

/* Two blocks of five ranks, file opposite file. Each has passed once it is well behind where the other started. */
static crossing two_crowds(void) {
    crossing made = {.near_enough = 25000};
    for (int32_t i = 0; i < WALKERS; i++) {
        int32_t sign = i % 2 ? 1 : -1;
        made.walkers[i].at = (rbk_vector){sign * (8000 + i / 20 * 1400), i / 2 % 10 * 1400 - 6300};
        made.goals[i] = (rbk_vector){-sign * 42000, made.walkers[i].at.z};
    }
    return made;
}

typedef struct passage {
    double mean_strides;
    int32_t most_samples;
} passage;

static passage cross(crossing scene, rbk_avoider *avoid) {
    static rbk_crowd crowd;
    passage result = {0};
    bool arrived[WALKERS] = {0};
    for (int32_t strides = 1, left = WALKERS; left > 0; strides++) {
        cr_assert_lt(strides, 600, "%d are stuck", left); /* twice the time of a walk across the empty circle */
        rbk_crowd_clear(&crowd, (rbk_crowd_rules){usual_gait, RADIUS, {50000, 50000}, avoid}, WALKERS);
        for (int32_t i = 0; i < WALKERS; i++)
            rbk_crowd_add_walker(&crowd, i, scene.walkers[i]);
        bool overlaps = false;
        for (int32_t i = 0; i < WALKERS; i++) {
            rbk_mover *self = &scene.walkers[i];
            rbk_surroundings near = rbk_crowd_look(&crowd, i, RBK_NOBODY);
            rbk_choice choice = rbk_crowd_walk(&crowd, &near, rbk_arrive(self->at, scene.goals[i], usual_gait));
            *self = (rbk_mover){rbk_plus(self->at, rbk_times(choice.velocity, RBK_STRIDE, 1)), choice.velocity};
            result.most_samples = rbk_max(result.most_samples, choice.samples);
            for (int32_t j = 0; j < i; j++)
                overlaps |= rbk_is_within(self->at, scene.walkers[j].at, 2 * RADIUS);
            if (!arrived[i] && rbk_is_within(self->at, scene.goals[i], scene.near_enough)) {
                arrived[i] = true;
                left--;
                result.mean_strides += (double)strides / WALKERS;
            }
        }
        cr_assert(!overlaps, "stride %d", strides);
    }
    return result;
}

static void check_against_grid(crossing scene, const char *name) {
    passage adaptive = cross(scene, rbk_avoid), grid = cross(scene, rbk_avoid_on_grid);
    cr_log_info("%s: %d samples and %.1f strides, against %d and %.1f", name, adaptive.most_samples,
                adaptive.mean_strides, grid.most_samples, grid.mean_strides);
    cr_assert_geq(grid.most_samples, 33 * 33);
    cr_assert_leq(adaptive.most_samples, 33 * 33 / 10);
    cr_assert_float_eq(adaptive.mean_strides / grid.mean_strides, 1, 0.05);
}

Test(steering, a_circle_crosses_itself_as_fast_as_with_a_full_grid) {
    check_against_grid(circle(0), "circle");
    for (int32_t twist = 1; twist < 4; twist++)
        cross(circle(twist), rbk_avoid);
}

Test(steering, two_crowds_pass_through_each_other_as_fast_as_with_a_full_grid) {
    check_against_grid(two_crowds(), "two crowds");
}

Test(steering, a_walker_that_is_walled_in_waits_and_stays_in_bounds) {
    static rbk_crowd crowd;
    rbk_mover self = {{0, 0}, {48, 0}};
    for (int32_t i = 0; i < 300; i++) {
        rbk_crowd_clear(&crowd, (rbk_crowd_rules){usual_gait, RADIUS, {9000, 200}, rbk_avoid}, 1);
        rbk_crowd_add_walker(&crowd, 0, self);
        rbk_crowd_add_obstacle(&crowd, (rbk_disc){{5000, 0}, 2000});
        rbk_surroundings near = rbk_crowd_look(&crowd, 0, RBK_NOBODY);
        self.velocity = rbk_crowd_walk(&crowd, &near, (rbk_vector){48, 0}).velocity;
        self.at = rbk_plus(self.at, rbk_times(self.velocity, RBK_STRIDE, 1));
        cr_assert(rbk_abs(self.at.z) <= 200 && distance(self.at, (rbk_vector){5000, 0}) >= 2000 + RADIUS);
    }
    cr_assert_gt(self.at.x, 2000);
    cr_assert_lt(rbk_norm(self.velocity), usual_gait.speed / 4);
}
