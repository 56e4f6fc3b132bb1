/* How a real-time game of two fighters is played. With this the built-in AIs and ghosts can play a game that they have
 * never met, and the game needs no `observe`, `score`, `busy`, `perform` or `action_facts` of its own.
 *
 * Runback finds the fighters in the state by these fields' names, for `p1.` and `p2.` alike:
 *
 *   x                 where it is, growing to the right
 *   y                 optional: its height
 *   health or damage  what it has left, or what it has taken
 *   lives             optional
 *   busy              not 0 while it can't start an action
 *   airborne          optional: not 0 while it is off the ground
 *
 * A seat observes all of its own fields, and of its opponent's those above and any whose scale is above 0. Leave the
 * scale at 0 for a field that names the attack under way, or no AI would need to predict it. */
#ifndef RUNBACK_CONTROLS_H
#define RUNBACK_CONTROLS_H

#include <runback/game.h>

RBK_BEGIN

/* One of the game's actions. Distances are in the units of `x`, and times in frames. */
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
    int32_t reserved[8];             /* zeroes: room to grow */
} rbk_controls;

/* The same input for the other way round. */
static inline rbk_input rbk_controls_mirror(const rbk_controls *controls, rbk_input input) {
    rbk_input rest = input & ~(controls->left | controls->right);
    return rest | (input & controls->left ? controls->right : 0) | (input & controls->right ? controls->left : 0);
}

RBK_END
#endif
