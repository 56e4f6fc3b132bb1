/* What an agent needs to know about the duel. Lengths are in millimetres and times in frames. */
#ifndef RUNBACK_DUEL_H
#define RUNBACK_DUEL_H

#include <runback/game.h>

#include <string.h>

RBK_BEGIN

/* Directions are relative to the opponent. */
enum {
    RBK_DUEL_FORWARD = 1 << 0,
    RBK_DUEL_BACK = 1 << 1,
    RBK_DUEL_LEFT = 1 << 2,
    RBK_DUEL_RIGHT = 1 << 3,
    RBK_DUEL_DOWN = 1 << 4,
    RBK_DUEL_JUMP = 1 << 5,
    RBK_DUEL_BLOCK = 1 << 6,
    RBK_DUEL_PUNCH = 1 << 7,
    RBK_DUEL_KICK = 1 << 8,
    RBK_DUEL_HEAVY = 1 << 9
};

enum { RBK_DUEL_RATE = 60, RBK_DUEL_RANGES = 4, RBK_DUEL_MAX_ACTIONS = 32 };

typedef enum rbk_duel_stance {
    /* A fighter in one of these is free to act. */
    RBK_STANCE_STAND,
    RBK_STANCE_FORWARD,
    RBK_STANCE_BACK,
    RBK_STANCE_LEFT,
    RBK_STANCE_RIGHT,
    RBK_STANCE_CROUCH,
    RBK_STANCE_BLOCK_HIGH,
    RBK_STANCE_BLOCK_LOW,
    /* In these it is busy. */
    RBK_STANCE_JUMP,
    RBK_STANCE_ATTACK,
    RBK_STANCE_LAND,
    RBK_STANCE_BRACE_HIGH, /* held in its guard by an attack that it blocked */
    RBK_STANCE_BRACE_LOW,
    RBK_STANCE_STUN,
    /* In these it can't be hurt either. */
    RBK_STANCE_FALL,
    RBK_STANCE_GET_UP,
    RBK_STANCE_COUNT
} rbk_duel_stance;

static inline bool rbk_stance_is_free(int32_t stance) {
    return stance < RBK_STANCE_JUMP;
}

static inline bool rbk_stance_is_down(int32_t stance) {
    return stance >= RBK_STANCE_FALL;
}

typedef enum rbk_duel_category { RBK_DUEL_PUNCHES, RBK_DUEL_KICKS, RBK_DUEL_AIR } rbk_duel_category;
typedef enum rbk_duel_height { RBK_DUEL_HIGH, RBK_DUEL_LOW } rbk_duel_height;

/* The fields of an observation, in order. All that concerns the opponent is late by the side's delay. */
typedef struct rbk_duel_observation {
    int32_t fighting;  /* 0 between rounds */
    int32_t time_left; /* in this round */
    int32_t x, y, z;   /* y is up */
    int32_t stance;    /* an rbk_duel_stance */
    int32_t stance_time;
    int32_t action; /* its own attack, or RBK_NOBODY */
    int32_t health;
    int32_t wall; /* how far the nearest edge of the stage is */
    int32_t distance;
    int32_t range; /* the distance as an event's context: 0 to RBK_DUEL_RANGES - 1 */
    int32_t opponent_x, opponent_y, opponent_z;
    int32_t opponent_stance, opponent_stance_time;
    int32_t opponent_health;
    int32_t stage;
} rbk_duel_observation;

typedef struct rbk_duel_attack {
    rbk_input buttons; /* 0 if this side's fighter lacks the attack */
    int32_t height;    /* an rbk_duel_height: the guard that blocks it */
    int32_t startup, active, recovery;
    int32_t damage;
    int32_t reach; /* the greatest distance from which it hits the other side's fighter, standing */
} rbk_duel_attack;

#define RBK_DUEL_FACTS "duel/1"

typedef struct rbk_duel_facts {
    int32_t range_ends[RBK_DUEL_RANGES - 1]; /* the distance at which each range gives way to the next */
    rbk_duel_attack attacks[RBK_SIDES][RBK_DUEL_MAX_ACTIONS]; /* by side and action */
} rbk_duel_facts;

/* NULL unless the game's seats fight duels. */
static inline const rbk_duel_facts *rbk_duel_facts_of(const rbk_game *game) {
    const char *name = game->info->facts_name;
    return name && strcmp(name, RBK_DUEL_FACTS) == 0 ? (const rbk_duel_facts *)game->info->facts : NULL;
}

RBK_END
#endif
