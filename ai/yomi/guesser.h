/* Second-guessing in a small game of simultaneous choices: a throw at rock-paper-scissors, or an attack's height
 * against a guard's. Many advisers each name a choice, and the one with the best record is followed; when none has a
 * good one, the choice is random, which nobody can exploit. */
#pragma once

#include <runback/random.h>

enum {
    MAX_CHOICES = 8,
    GUESS_ORDERS = 4,                    /* n-grams over 0 to 3 earlier turns... */
    GUESS_VIEWS = 3 * GUESS_ORDERS,      /* ...of its own, the opponent's, or both */
    GUESS_SOURCES = 2 * GUESS_VIEWS + 1, /* each view predicts them and predicts it; and one comes from outside */
    GUESS_LEVELS = 3,                    /* "they know that I know" */
    GUESS_HORIZONS = 3,
    GUESS_SLOTS = 1024
};

typedef struct payoff_matrix {
    int32_t count;
    int32_t payoffs[MAX_CHOICES][MAX_CHOICES]; /* by its own choice and theirs: -1, 0 or 1 */
} payoff_matrix;

typedef struct guess_slot {
    uint32_t key;
    uint8_t counts[2][MAX_CHOICES]; /* of what they chose next, and of what it chose */
} guess_slot;

/* What it has learned. Start from zeroes. */
typedef struct guesser {
    int32_t records[GUESS_HORIZONS][GUESS_SOURCES * GUESS_LEVELS];
    int32_t own_records[GUESS_HORIZONS]; /* of the advice that it followed */
    guess_slot slots[GUESS_SLOTS];
} guesser;

/* One fighter's turns so far, and the advice for the one under way. Start from zeroes. */
typedef struct guess_turns {
    uint32_t own, theirs;                         /* a byte for each, latest lowest */
    int32_t setting, followed;                    /* `followed` is 0 if the choice was left to chance */
    int32_t advice[GUESS_SOURCES * GUESS_LEVELS]; /* a choice, or RBK_NOBODY */
} guess_turns;

/* Whether following advice has gone clearly badly lately, as it does against an opponent who is a step ahead. */
bool guesser_is_losing(const guesser *self);

/* `setting` tells apart turns that the opponent can tell apart. `expected` is another predictor's guess at their
 * choice, or RBK_NOBODY. */
int32_t guesser_choose(const guesser *self, const payoff_matrix *game, guess_turns *turns, int32_t setting,
                       int32_t expected, rbk_random *random);

/* `theirs` is RBK_NOBODY if the turn didn't show it. */
void guesser_learn(guesser *self, const payoff_matrix *game, guess_turns *turns, int32_t own, int32_t theirs);
