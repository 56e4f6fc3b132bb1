/* The inside of `persona:`. */
#pragma once

#include "persona/persona_file.h"

#include <runback/agent.h>
#include <runback/fixed.h>

enum { FULL_FASCINATION = 100 * RBK_DUEL_RATE }; /* in sixtieths, so that it can return a little on every frame */

/* One fighter's state of mind. Nothing but 32-bit numbers, so a snapshot is a copy. */
typedef struct persona_seat {
    rbk_duel_observation seen;
    int32_t frame;

    int32_t threat; /* its category, or RBK_NOBODY */
    int32_t opening_ends;
    int32_t last_heights[RBK_DUEL_AIR + 1]; /* of the opponent's attacks, by category */
    int32_t blocked;                        /* how many of its own attacks in a row were blocked */
    int32_t luck, nerve;                    /* 0 to 99: drawn for each behaviour, and for each threat */
    int32_t guess, slips;                   /* a height to guess, and whether the next guard is fumbled */
    int32_t mashed, mashed_until;
    int32_t foiled;  /* how many of its own attacks in a row did not hit */
    int32_t hurt_at; /* the frame on which it was last hit, or 0 */

    int32_t pattern, place, switches, thrown; /* `thrown` counts attacks since the last switch */
    int32_t striking;                         /* the attack that is starting comes from the pattern */
    int32_t intent;                           /* the attack that it is walking in to throw, or 0 */

    int32_t heat, attitude;
    int32_t fascination[MAX_OPPORTUNITIES];
    int32_t chosen, chosen_at, attacks; /* the opportunity, or RBK_NOBODY; when; and the attacks since */
    int32_t behaviour, rule;            /* the rule that ran last */
    int32_t script, script_started;
} persona_seat;

typedef struct persona {
    const persona_design *design;
    const rbk_duel_attack *own_attacks, *their_attacks;
    int32_t first_seat, seat_count;
    rbk_random random;
    persona_seat seats[];
} persona;

/* behaviours.c */
bool persona_holds(const persona_seat *now, const condition *when);
rbk_input persona_act(persona *self, persona_seat *now);
void persona_switch(const persona *self, persona_seat *now);

/* opportunities.c */
/* Narrows the opportunities to one, which may be RBK_NOBODY. */
void persona_choose(persona *self, persona_seat *now);
