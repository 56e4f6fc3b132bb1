/* A rival as its file describes it. docs/reference/rivals.md gives the format. */
#pragma once

#include <runback/data.h>
#include <runback/duel.h>

/* What it does when nothing is coming at it. */
typedef enum rival_plan {
    PLAN_ATTACK,
    PLAN_POKE,
    PLAN_BAIT,
    PLAN_GUARD,
    PLAN_RETREAT,
    PLAN_CIRCLE,
    PLAN_JUMP,
    PLAN_COUNT
} rival_plan;

/* What it does about an attack that it has noticed. */
typedef enum rival_answer { ANSWER_GUARD, ANSWER_RETREAT, ANSWER_SIDESTEP, ANSWER_STRIKE, ANSWER_COUNT } rival_answer;

/* Where it chooses a plan: at a range, or straight after an exchange that left it ahead or behind. */
typedef enum rival_situation {
    SITUATION_CLOSE,
    SITUATION_MID,
    SITUATION_FAR,
    SITUATION_AHEAD,
    SITUATION_BEHIND,
    SITUATION_COUNT
} rival_situation;

enum { RIVAL_RANGES = SITUATION_FAR + 1, MAX_FAVOURITES = 16, MAX_STRINGS = 8, MAX_STRING_LENGTH = 4 };

extern const char *const rival_plan_names[PLAN_COUNT], *const rival_answer_names[ANSWER_COUNT];

typedef struct rival_favourite {
    rbk_input buttons;
    int32_t weights[RIVAL_RANGES];
} rival_favourite;

typedef struct rival_string {
    rbk_input buttons[MAX_STRING_LENGTH];
    int32_t count;
} rival_string;

typedef struct rival_design {
    const rbk_game_info *info;
    const rbk_duel_facts *facts;

    int32_t delay, spread;                     /* frames: the mean reaction, and the most that one differs from it */
    int32_t fumble, punish, guard_low, repeat; /* percent */
    int32_t learn, forget;                     /* percent: of each outcome taken in, and of all lost in each round */
    int32_t other_moves;                       /* the weight of a move that is not a favourite */
    int32_t curiosity;                         /* percent of attacks that are the move it has used least */
    int32_t plans[SITUATION_COUNT][PLAN_COUNT], answers[ANSWER_COUNT]; /* weights */
    rival_favourite favourites[MAX_FAVOURITES];
    rival_string strings[MAX_STRINGS];
    int32_t favourite_count, string_count;
} rival_design;

/* `info` must be set, and the rest zero. */
rbk_status rival_design_read(rival_design *self, rbk_data *data, const char *name, rbk_error *error);
