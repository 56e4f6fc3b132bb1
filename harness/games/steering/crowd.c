#include "games/steering/crowd.h"

enum {
    MOST_FOUND = 160, /* more than can stand in a neighbourhood */
    ELBOW_ROOM = 60   /* millimetres that avoidance tries to keep, beyond touching */
};

void rbk_crowd_clear(rbk_crowd *crowd, rbk_crowd_rules rules, int32_t count) {
    crowd->rules = rules;
    crowd->obstacle_count = crowd->widest = 0;
    rbk_grid_clear(&crowd->walkers, count, RBK_NEIGHBOURHOOD);
    rbk_grid_clear(&crowd->obstacles, count, 2 * RBK_NEIGHBOURHOOD);
}

void rbk_crowd_add_walker(rbk_crowd *crowd, int32_t id, rbk_mover walker) {
    rbk_grid_add(&crowd->walkers, id, walker.at);
    crowd->velocities[id] = walker.velocity;
}

int32_t rbk_crowd_add_obstacle(rbk_crowd *crowd, rbk_disc obstacle) {
    rbk_grid_add(&crowd->obstacles, crowd->obstacle_count, obstacle.at);
    crowd->radii[crowd->obstacle_count] = obstacle.radius;
    crowd->widest = rbk_max(crowd->widest, obstacle.radius);
    return crowd->obstacle_count++;
}

/* The few with the least ranks, in order. A tie goes to the lower id, so the index's own order never shows. */
typedef struct shortlist {
    int32_t *ids, count, most;
    int64_t ranks[16];
} shortlist;

static void consider(shortlist *list, int32_t id, int64_t rank) {
    rank = rank * RBK_MAX_POINTS + id;
    if (list->count == list->most && rank > list->ranks[list->most - 1])
        return;
    int32_t at = list->count < list->most ? list->count++ : list->most - 1;
    for (; at > 0 && list->ranks[at - 1] > rank; at--) {
        list->ranks[at] = list->ranks[at - 1];
        list->ids[at] = list->ids[at - 1];
    }
    list->ranks[at] = rank;
    list->ids[at] = id;
}

rbk_surroundings rbk_crowd_look(const rbk_crowd *crowd, int32_t walker, int32_t exempt) {
    rbk_surroundings near = {.walker = walker};
    rbk_vector at = crowd->walkers.points[walker];
    int32_t found[MOST_FOUND];
    shortlist list = {near.walkers, 0, RBK_COUNT(near.walkers), {0}};
    for (int32_t i = rbk_grid_find(&crowd->walkers, at, RBK_NEIGHBOURHOOD, found, MOST_FOUND); i-- > 0;) {
        rbk_vector offset = rbk_minus(crowd->walkers.points[found[i]], at);
        if (found[i] != walker)
            consider(&list, found[i], rbk_dot(offset, offset));
    }
    near.walker_count = list.count;
    list = (shortlist){near.obstacles, 0, RBK_COUNT(near.obstacles), {0}};
    for (int32_t i = rbk_grid_find(&crowd->obstacles, at, RBK_NEIGHBOURHOOD + crowd->widest, found, MOST_FOUND);
         i-- > 0;) {
        rbk_disc obstacle = rbk_crowd_obstacle(crowd, found[i]);
        if (found[i] != exempt && rbk_is_within(obstacle.at, at, RBK_NEIGHBOURHOOD + obstacle.radius))
            consider(&list, found[i], rbk_norm(rbk_minus(obstacle.at, at)) - obstacle.radius);
    }
    near.obstacle_count = list.count;
    return near;
}

static rbk_hazard walker_hazard(const rbk_crowd *crowd, rbk_vector at, int32_t id) {
    return (rbk_hazard){rbk_minus(crowd->walkers.points[id], at), crowd->velocities[id], 2 * crowd->rules.radius, true};
}

static rbk_hazard obstacle_hazard(const rbk_crowd *crowd, rbk_vector at, int32_t id) {
    return (rbk_hazard){
        rbk_minus(crowd->obstacles.points[id], at), {0, 0}, crowd->rules.radius + crowd->radii[id], false};
}

/* A velocity is allowed if its dot product with `toward` is at most `limit`. Standing still always is. */
typedef struct half_plane {
    rbk_vector toward;
    int64_t limit;
} half_plane;

/* In one stride a walker may use up the gap to an obstacle, and its own half of the gap to another walker. */
static int32_t add_half_plane(half_plane *planes, int32_t count, rbk_hazard hazard, int32_t speed) {
    int32_t share = RBK_STRIDE * (hazard.yields ? 2 : 1);
    if (!rbk_is_within(hazard.offset, (rbk_vector){0}, hazard.radius + share * (speed + 2)))
        return count;
    int32_t distance = rbk_norm(hazard.offset);
    planes[count] = (half_plane){hazard.offset, (int64_t)rbk_max(distance - hazard.radius, 0) * distance / share};
    return count + 1;
}

static bool is_allowed(const half_plane *planes, int32_t count, rbk_vector velocity) {
    for (const half_plane *at = planes; at < planes + count; at++)
        if (rbk_dot(velocity, at->toward) > at->limit)
            return false;
    return true;
}

/* Sampling only makes collisions unlikely. This rules them out: the walker slides along what it would run into, and if
 * that isn't enough it slows, down to waiting. */
static rbk_vector make_safe(const rbk_crowd *crowd, const rbk_surroundings *near, rbk_vector velocity) {
    rbk_vector at = crowd->walkers.points[near->walker];
    half_plane planes[RBK_COUNT(near->walkers) + RBK_COUNT(near->obstacles)];
    int32_t count = 0, speed = crowd->rules.gait.speed;
    for (int32_t i = 0; i < near->walker_count; i++)
        count = add_half_plane(planes, count, walker_hazard(crowd, at, near->walkers[i]), speed);
    for (int32_t i = 0; i < near->obstacle_count; i++)
        count = add_half_plane(planes, count, obstacle_hazard(crowd, at, near->obstacles[i]), speed);
    for (const half_plane *wall = planes; wall < planes + count; wall++) {
        int64_t excess = rbk_dot(velocity, wall->toward) - wall->limit;
        if (excess > 0) /* 2 makes up for rounding */
            velocity = rbk_minus(velocity, rbk_resized(wall->toward, (int32_t)(excess / rbk_norm(wall->toward)) + 2));
    }
    rbk_vector end = rbk_plus(at, rbk_times(rbk_clipped(velocity, speed), RBK_STRIDE, 1));
    velocity = rbk_times(rbk_minus(rbk_confined(end, crowd->rules.bounds), at), 1, RBK_STRIDE);
    while (!is_allowed(planes, count, velocity))
        velocity = rbk_times(velocity, 3, 4);
    return velocity;
}

rbk_choice rbk_crowd_walk(const rbk_crowd *crowd, const rbk_surroundings *near, rbk_vector wanted) {
    rbk_mover self = rbk_crowd_walker(crowd, near->walker);
    rbk_avoidance query = {.velocity = self.velocity, .wanted = wanted, .speed = crowd->rules.gait.speed};
    for (int32_t i = 0; i < rbk_min(near->walker_count, RBK_NEIGHBOURS); i++)
        query.hazards[query.hazard_count++] = walker_hazard(crowd, self.at, near->walkers[i]);
    for (int32_t i = 0; i < near->obstacle_count && query.hazard_count < RBK_MAX_HAZARDS; i++)
        query.hazards[query.hazard_count++] = obstacle_hazard(crowd, self.at, near->obstacles[i]);
    for (int32_t i = 0; i < query.hazard_count; i++)
        query.hazards[i].radius += ELBOW_ROOM;
    rbk_choice choice = crowd->rules.avoid(&query);
    choice.velocity = make_safe(crowd, near, rbk_accelerate(self.velocity, choice.velocity, crowd->rules.gait));
    return choice;
}
