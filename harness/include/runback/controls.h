/* How a real-time game of two fighters is played. With this the built-in AIs and ghosts can play a game that they have
 * never met, and the game needs no `observe`, `score`, `busy`, `perform` or `action_facts` of its own.
 *
 * Runback finds the fighters in the state by these fields' names, for `p1.` and `p2.` alike:
 *
 *   x                 where it is, growing to the right
 *   y                 optional: its height
 *   health or damage  what it has left, or what it has taken, in the units of an event's `amount`
 *   lives             optional
 *   busy              not 0 while it can't start an action
 *   airborne          optional: not 0 while it is off the ground
 *   facing            optional, for fighters that don't turn round by themselves: above 0 while it faces right
 *
 * A seat observes all of its own fields as NAME, and of its opponent's those above and any whose scale is above 0 as
 * `opponent.NAME`. Leave the scale at 0 for a field that names the attack under way, or no AI would need to predict it.
 * It also observes `distance`, `range`, `opponent_on_right`, and those fields of neither fighter whose scale is above
 * 0.
 *
 * A float is observed in thousandths. So if `x` is a float, every distance below is in thousandths too: a reach of 1.2
 * metres is 1200. */
#ifndef RUNBACK_CONTROLS_H
#define RUNBACK_CONTROLS_H

#include <runback/game.h>

RBK_BEGIN

enum { RBK_RANGES = 4 }; /* close, mid, far and distant, as tactics call them */

/* One of the game's actions. Distances are along `x`, and times are in frames. */
typedef struct rbk_move {
    rbk_input input;         /* starts it, with the opponent to the right; `left` and `right` change places otherwise */
    bool in_air;             /* it is made off the ground */
    bool low;                /* only `guard_low` blocks it */
    int32_t reach;           /* the greatest distance from which it hits */
    int32_t startup, length; /* from its start until it can hit, and until the fighter is free again */
    int32_t damage;
    int32_t reserved[6]; /* zeroes: room to grow */
} rbk_move;

/* An input is 0 if the game has no such thing. */
typedef struct rbk_controls {
    const rbk_move *moves; /* one for each action */
    rbk_input left, right;
    rbk_input jump, crouch;
    rbk_input guard, guard_low;      /* with the opponent to the right, so `left` for a game of holding back */
    int32_t stage_left, stage_right; /* a fighter whose `x` is outside these falls; both 0 if it can't */
    rbk_input recover;               /* helps a falling fighter back, with the stage to the right */
    /* The distance at which each range gives way to the next. With zeroes they follow from the longest reach. */
    int32_t range_ends[RBK_RANGES - 1];
    int32_t life_damage; /* what losing a life counts for in the score; 0 for 200 */
    bool y_grows_down;
    int32_t reserved[8]; /* zeroes: room to grow */
} rbk_controls;

/* A game's contexts are its own affair, and one is enough. AIs predict better if they are the ranges: set `range_ends`,
 * name RBK_RANGES contexts, and give each action this as its context. */
static inline int32_t rbk_controls_range(const rbk_controls *controls, int32_t distance) {
    int32_t range = 0;
    while (range < RBK_RANGES - 1 && distance >= controls->range_ends[range])
        range++;
    return range;
}

/* The same input for the other way round. */
static inline rbk_input rbk_controls_mirror(const rbk_controls *controls, rbk_input input) {
    rbk_input rest = input & ~(controls->left | controls->right);
    return rest | (input & controls->left ? controls->right : 0) | (input & controls->right ? controls->left : 0);
}

/* A field as a seat observes it: a float in thousandths, rounded toward zero. */
RBK_API int32_t rbk_field_observed(const rbk_field *field, int32_t value);

/* What the game's `open` made. In a game with controls `game->rules` wraps it, and suits only `game->api`'s calls. */
RBK_API const void *rbk_game_own_rules(const rbk_game *game);

RBK_END
#endif
