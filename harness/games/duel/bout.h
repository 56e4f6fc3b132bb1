/* The rules between two fighters: moving, attacking, blocking and falling. Rounds are the caller's business. */
#pragma once

#include "games/duel/collide.h"
#include "games/duel/stage.h"

enum {
    RBK_MIN_DISTANCE = 700, /* between the fighters' positions, in millimetres */
    RBK_GRAVITY = 4         /* millimetres a frame, each frame */
};

/* A fighter's part of the game's state. */
typedef struct rbk_duellist {
    int32_t x, y, z, facing;
    int32_t stance, time;           /* frames since the stance began */
    int32_t attack;                 /* which of its own, while it attacks; else RBK_NOBODY */
    int32_t spent;                  /* 1 once the attack has had its result */
    int32_t hold;                   /* how long a stun, a brace or a landing lasts */
    int32_t rise, drift_x, drift_z; /* velocity that it doesn't control, per frame */
    int32_t health;
} rbk_duellist;

/* Constant data for one side. */
typedef struct rbk_corner {
    const rbk_fighter *fighter;
    int32_t actions[RBK_MAX_ATTACKS]; /* the game's action for each of the fighter's attacks */
} rbk_corner;

typedef struct rbk_bout {
    const rbk_stage *stage;
    const rbk_corner *corners; /* two */
    rbk_duellist *duellists[2];
    int32_t seats[2]; /* for events */
} rbk_bout;

static const int32_t rbk_range_ends[RBK_DUEL_RANGES - 1] = {1150, 1700, 2600};

static inline int32_t rbk_range_of(int32_t distance) {
    return (distance >= rbk_range_ends[0]) + (distance >= rbk_range_ends[1]) + (distance >= rbk_range_ends[2]);
}

static inline int32_t rbk_duellist_distance(const rbk_duellist *a, const rbk_duellist *b) {
    return rbk_plane_length(b->x - a->x, b->z - a->z);
}

static inline const rbk_move *rbk_duellist_move(const rbk_duellist *duellist, const rbk_fighter *fighter) {
    return duellist->stance == RBK_STANCE_ATTACK ? &fighter->attacks[duellist->attack].move
                                                 : &fighter->moves[duellist->stance];
}

static inline rbk_figure rbk_duellist_figure(const rbk_duellist *duellist, const rbk_fighter *fighter) {
    return (rbk_figure){rbk_move_body(rbk_duellist_move(duellist, fighter), duellist->time),
                        fighter->part_count,
                        {duellist->x, duellist->y, duellist->z},
                        duellist->facing};
}

/* The parts that can hit on this frame. */
static inline rbk_part_set rbk_duellist_striking(const rbk_duellist *duellist, const rbk_fighter *fighter) {
    if (duellist->stance != RBK_STANCE_ATTACK || duellist->spent)
        return 0;
    const rbk_attack *attack = &fighter->attacks[duellist->attack];
    return duellist->time >= attack->startup ? attack->move.parts : 0;
}

static inline rbk_part_set rbk_duellist_blocking(const rbk_duellist *duellist, const rbk_fighter *fighter) {
    return duellist->stance == RBK_STANCE_ATTACK ? 0 : fighter->moves[duellist->stance].parts;
}

static inline void rbk_duellist_enter(rbk_duellist *duellist, int32_t stance) {
    duellist->stance = stance;
    duellist->time = duellist->spent = duellist->hold = 0;
    duellist->attack = RBK_NOBODY;
}

/* The same angle, from 0 to RBK_TURN - 1. */
static inline int32_t rbk_wrapped(int32_t angle) {
    return (int32_t)((uint32_t)angle % RBK_TURN);
}

/* The angle after turning the shorter way round, by at most `rate`. */
static inline int32_t rbk_turned(int32_t angle, int32_t toward, int32_t rate) {
    int32_t needed = rbk_wrapped(toward - angle + RBK_TURN / 2) - RBK_TURN / 2;
    return rbk_wrapped(angle + rbk_clamp(needed, -rate, rate));
}

/* A fighter standing at (x, z) with full health. */
rbk_duellist rbk_duellist_fresh(const rbk_fighter *fighter, int32_t x, int32_t z, int32_t facing);

/* Whether these fields are safe to step and to draw. */
bool rbk_duellist_is_sound(const rbk_duellist *duellist, const rbk_fighter *fighter);

/* In how many frames it can act again after an attack or a landing; else 0. */
int32_t rbk_duellist_recovery(const rbk_duellist *duellist, const rbk_fighter *fighter);

void rbk_bout_step(const rbk_bout *bout, const rbk_input inputs[2], rbk_events *events);

/* The second half of a step: settles what the attacks touch. */
void rbk_bout_resolve_hits(const rbk_bout *bout, rbk_events *events);

/* Ends any attack that is still waiting for its result. */
void rbk_bout_halt(const rbk_bout *bout, rbk_events *events);

/* Plays one attack from a distance against a defender who holds an input, and returns its rbk_result. An air attack
 * starts on frame `air_time` of a jump. */
int32_t rbk_bout_try(const rbk_corner corners[2], int32_t attack, int32_t distance, int32_t air_time,
                     rbk_input defence);

/* The greatest distance from which the attack hits a standing defender, or 0. */
int32_t rbk_bout_reach(const rbk_corner corners[2], int32_t attack);
