/* Walkers among fixed round obstacles, one stride at a time. Everyone chooses from the same picture of the crowd, so
 * the order in which they choose doesn't matter. */
#pragma once

#include "games/steering/avoid.h"
#include "games/steering/grid.h"

#include <runback/game.h>

enum {
    RBK_MAX_OBSTACLE_RADIUS = 8000,
    RBK_NEIGHBOURS = 6,      /* walkers that each heeds */
    RBK_NEIGHBOURHOOD = 4000 /* how near they must be */
};

typedef struct rbk_disc {
    rbk_vector at;
    int32_t radius;
} rbk_disc;

typedef struct rbk_crowd_rules {
    rbk_gait gait;
    int32_t radius;    /* of a walker */
    rbk_vector bounds; /* how far a walker's centre may be from the origin */
    rbk_avoider *avoid;
} rbk_crowd_rules;

typedef struct rbk_crowd {
    rbk_crowd_rules rules;
    rbk_grid walkers, obstacles;
    rbk_vector velocities[RBK_MAX_POINTS];
    int32_t radii[RBK_MAX_POINTS], obstacle_count, widest;
} rbk_crowd;

/* One walker's view. */
typedef struct rbk_surroundings {
    int32_t walker;
    int32_t walker_count, walkers[2 * RBK_NEIGHBOURS]; /* nearest first: enough to hold all who could touch it */
    int32_t obstacle_count, obstacles[16];
} rbk_surroundings;

/* Empties it for about `count` walkers. */
void rbk_crowd_clear(rbk_crowd *crowd, rbk_crowd_rules rules, int32_t count);
void rbk_crowd_add_walker(rbk_crowd *crowd, int32_t id, rbk_mover walker);
/* Returns its id. */
int32_t rbk_crowd_add_obstacle(rbk_crowd *crowd, rbk_disc obstacle);

static inline rbk_mover rbk_crowd_walker(const rbk_crowd *crowd, int32_t id) {
    return (rbk_mover){crowd->walkers.points[id], crowd->velocities[id]};
}

static inline rbk_disc rbk_crowd_obstacle(const rbk_crowd *crowd, int32_t id) {
    return (rbk_disc){crowd->obstacles.points[id], crowd->radii[id]};
}

/* `exempt` is an obstacle that it may enter, or RBK_NOBODY. */
rbk_surroundings rbk_crowd_look(const rbk_crowd *crowd, int32_t walker, int32_t exempt);

/* The walker's velocity for the next stride. If every walker takes what this gives, none comes to overlap another or
 * an obstacle, or leaves the bounds. */
rbk_choice rbk_crowd_walk(const rbk_crowd *crowd, const rbk_surroundings *near, rbk_vector wanted);
