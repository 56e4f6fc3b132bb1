/* A battle's design: the field, the armies and how they march. Lengths are in millimetres. */
#pragma once

#include "games/duel/bout.h"
#include "games/steering/crowd.h"

enum {
    RBK_MAX_ARMY = 2000,
    RBK_MAX_BATTALIONS = 128, /* in an army */
    RBK_MAX_ROCKS = 1024,
    RBK_BODY_RADIUS = RBK_MIN_DISTANCE / 2,
    RBK_LANE = 1100 /* is left between any two of the rocks, rings and borders, so that no way is ever shut */
};

_Static_assert(RBK_SIDES *RBK_MAX_ARMY <= RBK_MAX_POINTS && RBK_MAX_ARMY + RBK_MAX_ROCKS <= RBK_MAX_POINTS,
               "a crowd holds every fighter, and every ring and rock");

#define RBK_BATTLE_FILES ((rbk_data_kind){"battles", ".battle"})

typedef struct rbk_battle {
    const char *name;
    rbk_vector half_size; /* the field is centred on the origin, and the armies face each other along x */
    int32_t armies[RBK_SIDES];
    int32_t battalion; /* fighters in each; an army's last may have fewer */
    rbk_gait gait;
    rbk_flocking flocking;
    int32_t sight; /* how near an enemy must be to be claimed */
    int32_t floor; /* the radius within which a ring keeps its two fighters' centres */
    int32_t rock_count;
    rbk_disc *rocks;
    rbk_vector clearing; /* a place near the middle where the rocks leave room for a ring */
} rbk_battle;

rbk_status rbk_battle_load(rbk_file file, rbk_arena *arena, rbk_battle *battle, rbk_error *error);

static inline int32_t rbk_battle_size(const rbk_battle *battle) {
    return battle->armies[0] + battle->armies[1];
}

static inline int32_t rbk_battle_side(const rbk_battle *battle, int32_t seat) {
    return seat >= battle->armies[0];
}

static inline int32_t rbk_battle_battalions(const rbk_battle *battle, int32_t side) {
    return (battle->armies[side] + battle->battalion - 1) / battle->battalion;
}

/* Which of its army's battalions a seat is in. */
static inline int32_t rbk_battle_battalion(const rbk_battle *battle, int32_t seat) {
    return (seat - (rbk_battle_side(battle, seat) ? battle->armies[0] : 0)) / battle->battalion;
}

/* The radius of a full-grown ring. */
static inline int32_t rbk_battle_ring(const rbk_battle *battle) {
    return battle->floor + RBK_BODY_RADIUS;
}

/* How far from the origin the centre of something this wide may be. */
static inline rbk_vector rbk_battle_bounds(const rbk_battle *battle, int32_t radius) {
    return rbk_minus(battle->half_size, (rbk_vector){radius, radius});
}

/* Roughly the radius of a battalion in good order. */
static inline int32_t rbk_battle_span(const rbk_battle *battle) {
    return battle->flocking.spacing * (int32_t)rbk_root((uint64_t)battle->battalion * 100) / 16;
}
