/* How `yomi` holds a win rate: it decides when to take a weaker option. */
#pragma once

#include <runback/agent.h>

enum { NO_TARGET = -1 };

/* Plain numbers. Start from zeroes, and set the first. */
typedef struct target_state {
    int32_t percent;      /* of matches to win, or NO_TARGET */
    int32_t surplus;      /* matches won beyond the target, in hundredths */
    int32_t rounds_ahead; /* in this match */
    int32_t aim;          /* 1 to win this match narrowly, -1 to lose it narrowly, 0 until that is drawn */
    int32_t handicap;     /* what this opponent adds to the chance of easing, in hundredths of a percent */
    int32_t actions_seen; /* in this match, up to those that go into the draw of its aim */
    uint32_t opening_hash;
} target_state;

/* Whether to take a weaker option now. `lead` is in percent of a round. */
bool target_eases(target_state *target, int32_t lead, rbk_random *random);
/* The same, as release 1 decides it. */
bool target_eases_in_release_1(const target_state *target, int32_t lead, rbk_random *random);

/* Counts the rounds and the matches. */
void target_notice(target_state *target, const rbk_notice *told, int32_t side);
