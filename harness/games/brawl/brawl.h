/* The brawl: two armies march at each other, and pair off into duels. Agents play the duels; the game does the rest. */
#pragma once

#include "games/brawl/battle.h"
#include "games/duel/duel.h"

typedef enum rbk_role {
    RBK_ROLE_FREE,
    RBK_ROLE_CLOSING, /* on its way into a ring with its rival */
    RBK_ROLE_DUELLING,
    RBK_ROLE_FALLEN
} rbk_role;

/* A seat's fields, in order. All positions are the field's. */
typedef struct rbk_brawler {
    rbk_duellist body;
    int32_t role;
    rbk_vector pace; /* its velocity outside a duel */
    /* Both of a pair hold the same ring. Without a rival, `rival` is RBK_NOBODY and the rest are zero. */
    int32_t rival;
    rbk_disc ring;
    int32_t waited; /* strides spent closing */
} rbk_brawler;

typedef struct rbk_brawl_state {
    int32_t match; /* from 1 */
    int32_t clock; /* frames left */
    int32_t over;  /* 1 on a match's last frame */
    int32_t random;
    rbk_brawler fighters[];
} rbk_brawl_state;

typedef struct rbk_brawl_rules {
    rbk_battle battle;
    rbk_duel_rules *duel; /* its one stage is a ring */
    rbk_game_info duel_info;
    rbk_game encounter;
    rbk_arena arena;
} rbk_brawl_rules;

extern const rbk_game_api rbk_brawl;

static inline rbk_vector rbk_brawler_at(const rbk_brawler *self) {
    return (rbk_vector){self->body.x, self->body.z};
}

static inline bool rbk_brawler_walks(const rbk_brawler *self) {
    return self->role == RBK_ROLE_FREE || self->role == RBK_ROLE_CLOSING;
}

/* brawl_data.c */
rbk_status rbk_brawl_open(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                          rbk_error *error);
void rbk_brawl_close(void *rules);

typedef struct rbk_strength {
    int64_t health[RBK_SIDES];
    int32_t standing[RBK_SIDES]; /* those who haven't finished falling count */
} rbk_strength;

/* brawl.c */
rbk_strength rbk_brawl_strength(const rbk_brawl_rules *rules, const rbk_brawl_state *state);
/* The seat and its rival as a duel, with the ring's centre as its origin. */
rbk_duel_state rbk_brawl_duel(const rbk_brawl_state *state, int32_t seat);

/* spawn.c: puts every fighter in its place for a new match */
void rbk_brawl_spawn(const rbk_brawl_rules *rules, rbk_brawl_state *state);

/* What everyone sees at the start of a stride. The obstacles are the rocks, then the rings. */
typedef struct rbk_battlefield {
    const rbk_battle *battle;
    rbk_brawler *fighters;
    rbk_crowd crowd;
    int32_t rings[RBK_SIDES * RBK_MAX_ARMY];   /* for each walker: its own ring among the obstacles, or RBK_NOBODY */
    int32_t enemies[RBK_SIDES * RBK_MAX_ARMY]; /* for each free one: the nearest free enemy in sight, or RBK_NOBODY */
} rbk_battlefield;

/* pairing.c */
/* Grows the rings, starts the duels that are ready, and pairs off the free. The crowd has its walkers and rocks. */
void rbk_brawl_pair(rbk_battlefield *field);
/* Parts a fighter from its rival. */
void rbk_brawler_release(rbk_brawler *self);

/* march.c */
/* Sets every walker's pace for the next stride. */
void rbk_brawl_steer(const rbk_battle *battle, rbk_brawler *fighters);
/* Moves a walker on by one frame. */
void rbk_brawler_walk(rbk_brawler *self, const rbk_brawler *fighters);
