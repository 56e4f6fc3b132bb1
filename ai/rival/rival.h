/* The inside of `rival:`. */
#pragma once

#include "rival/rival_file.h"

#include <runback/agent.h>
#include <runback/fixed.h>

enum { ANY_CATEGORY = RBK_DUEL_AIR + 1 }; /* for a guard that is raised before an attack is seen */

/* What it has learned, shared by all its seats. A score is the recent damage dealt, less that taken, for each use of
 * a choice, in hundredths of a point. */
typedef struct rival_memory {
    int32_t plan_scores[SITUATION_COUNT][PLAN_COUNT], answer_scores[ANSWER_COUNT];
    int32_t move_scores[RBK_DUEL_MAX_ACTIONS], move_uses[RBK_DUEL_MAX_ACTIONS];
    int32_t low_leans[ANY_CATEGORY + 1]; /* from -100, when only high attacks have come lately, to 100 */
} rival_memory;

/* One fighter's state of mind. Nothing but 32-bit numbers, so a snapshot is a copy. Times are frame numbers. */
typedef struct rival_seat {
    rbk_duel_observation seen;
    int32_t frame;

    int32_t plan, situation, plan_ends; /* the plan may be RBK_NOBODY */
    int32_t next_situation;             /* ahead or behind, if an exchange has just ended; or RBK_NOBODY */
    int32_t intent;                     /* the move that the plan will throw, or RBK_NOBODY */
    int32_t guards_low, sidestep;       /* the guard's height, and the button that it circles with */
    int32_t string, string_place;       /* the string that it is in, or RBK_NOBODY; and its next move */

    int32_t threat, reacts_at, threat_ends; /* the category, or RBK_NOBODY */
    int32_t answer, answered_at;            /* RBK_NOBODY until it has reacted to the latest threat */
    int32_t opening_ends;

    int32_t move, move_ends, move_hit; /* its latest attack, or RBK_NOBODY */
} rival_seat;

typedef struct rival {
    const rival_design *design;
    const rbk_duel_attack *own_attacks, *their_attacks;
    int32_t first_seat, seat_count;
    int32_t their_reach;                                      /* of the opponent's longest ground attack */
    int32_t move_weights[RIVAL_RANGES][RBK_DUEL_MAX_ACTIONS]; /* 0 for all but its own ground attacks */

    /* A snapshot holds all from here on. */
    rbk_random random;
    rival_memory memory;
    rival_seat seats[];
} rival;

/* The quickest that it ever reacts, which is also how late it sees where the opponent is. */
static inline int32_t rival_least_delay(const rival_design *design) {
    return design->delay - design->spread;
}

static inline bool rival_is_ground_attack(const rival *self, const rbk_duel_attack *attacks, int32_t action) {
    return attacks[action].buttons && self->design->info->action_categories[action] != RBK_DUEL_AIR;
}

/* fighting.c */
rbk_input rival_act(rival *self, rival_seat *now);

/* learning.c */
int32_t rival_choose_plan(rival *self, int32_t situation);
int32_t rival_choose_answer(rival *self);
/* These two give RBK_NOBODY if it has no such move. Only curiosity chooses an air attack. */
int32_t rival_least_used_move(const rival *self, bool air_only);
int32_t rival_choose_move(rival *self, const rival_seat *now);
/* How often it guards low against this category. */
int32_t rival_low_percent(const rival *self, int32_t category);
void rival_count_move(rival *self, int32_t action);
/* Credits the choices that led to the damage, which is negative if the rival took it. */
void rival_learn_damage(rival *self, const rival_seat *now, int32_t damage);
void rival_learn_height(rival *self, const rbk_event *result);
void rival_forget(rival *self);
