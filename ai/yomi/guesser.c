#include "yomi/guesser.h"

#include <runback/game.h>

enum { THEM, ME, WIN = 1024, SEEN = 32 };

/* A record loses one part in this many each turn. To be followed it must beat the bar, which luck seldom does. */
static const int32_t horizons[GUESS_HORIZONS] = {6, 24, 128};
static const int32_t bars[GUESS_HORIZONS] = {WIN * 14 / 5, WIN * 5, WIN * 12};

static uint32_t key_of(const guess_turns *turns, int32_t view) {
    uint32_t recent = (1U << 8 * (view % GUESS_ORDERS)) - 1;
    uint64_t own = view / GUESS_ORDERS != 1 ? turns->own & recent : 0,
             theirs = view / GUESS_ORDERS != 0 ? turns->theirs & recent : 0;
    rbk_random mixed = {own << 40 | theirs << 16 | (uint64_t)view << 8 | (uint64_t)turns->setting};
    return (uint32_t)rbk_random_next(&mixed) | 1U << 31;
}

static int32_t likeliest(const uint8_t *counts, int32_t count) {
    int32_t best = 0;
    for (int32_t i = 1; i < count; i++)
        best = counts[i] > counts[best] ? i : best;
    return counts[best] > 0 ? best : RBK_NOBODY;
}

static int32_t my_answer(const payoff_matrix *game, int32_t theirs) {
    int32_t best = 0;
    for (int32_t i = 1; i < game->count; i++)
        best = game->payoffs[i][theirs] > game->payoffs[best][theirs] ? i : best;
    return best;
}

static int32_t their_answer(const payoff_matrix *game, int32_t own) {
    int32_t best = 0;
    for (int32_t i = 1; i < game->count; i++)
        best = game->payoffs[own][i] < game->payoffs[own][best] ? i : best;
    return best;
}

/* Each level answers their answer to the level before. */
static void advise(const payoff_matrix *game, int32_t theirs, int32_t *advice) {
    for (int32_t level = 0; level < GUESS_LEVELS; level++) {
        advice[level] = theirs == RBK_NOBODY ? RBK_NOBODY : my_answer(game, theirs);
        theirs = theirs == RBK_NOBODY ? RBK_NOBODY : their_answer(game, advice[level]);
    }
}

bool guesser_is_losing(const guesser *self) {
    for (int32_t horizon = 0; horizon < GUESS_HORIZONS; horizon++)
        if (self->own_records[horizon] < -bars[horizon])
            return true;
    return false;
}

int32_t guesser_choose(const guesser *self, const payoff_matrix *game, guess_turns *turns, int32_t setting,
                       int32_t expected, rbk_random *random) {
    turns->setting = setting;
    int32_t *advice = turns->advice;
    advise(game, expected, advice);
    for (int32_t view = 0; view < GUESS_VIEWS; view++) {
        uint32_t key = key_of(turns, view);
        const guess_slot *slot = &self->slots[key % GUESS_SLOTS];
        int32_t mine = slot->key == key ? likeliest(slot->counts[ME], game->count) : RBK_NOBODY;
        advise(game, slot->key == key ? likeliest(slot->counts[THEM], game->count) : RBK_NOBODY,
               advice += GUESS_LEVELS);
        advise(game, mine == RBK_NOBODY ? RBK_NOBODY : their_answer(game, mine), advice += GUESS_LEVELS);
    }
    int32_t chosen = rbk_random_below(random, game->count), best = WIN;
    for (int32_t horizon = 0; !guesser_is_losing(self) && horizon < GUESS_HORIZONS; horizon++)
        for (int32_t i = 0; i < GUESS_SOURCES * GUESS_LEVELS; i++) {
            int32_t standing = self->records[horizon][i] * WIN / bars[horizon];
            if (turns->advice[i] != RBK_NOBODY && standing > best) {
                best = standing;
                chosen = turns->advice[i];
            }
        }
    turns->followed = best > WIN;
    return chosen;
}

static void count(uint8_t *counts, int32_t choices, int32_t chosen) {
    for (int32_t i = 0; chosen != RBK_NOBODY && i < choices; i++)
        counts[i] = (uint8_t)(counts[i] - counts[i] / 7 + (i == chosen ? SEEN : 0));
}

static void keep_score(int32_t *record, int32_t horizon, int32_t payoff) {
    *record += payoff * WIN - *record / horizon;
}

void guesser_learn(guesser *self, const payoff_matrix *game, guess_turns *turns, int32_t own, int32_t theirs) {
    for (int32_t view = 0; view < GUESS_VIEWS; view++) {
        uint32_t key = key_of(turns, view);
        guess_slot *slot = &self->slots[key % GUESS_SLOTS];
        if (slot->key != key)
            *slot = (guess_slot){.key = key};
        count(slot->counts[THEM], game->count, theirs);
        count(slot->counts[ME], game->count, own);
    }
    turns->own = turns->own << 8 | (uint32_t)(turns->setting * MAX_CHOICES + own + 1) % 256;
    turns->theirs = turns->theirs << 8 | (uint32_t)(theirs + 1);
    if (theirs == RBK_NOBODY)
        return;
    for (int32_t horizon = 0; horizon < GUESS_HORIZONS; horizon++)
        keep_score(&self->own_records[horizon], horizons[horizon], turns->followed ? game->payoffs[own][theirs] : 0);
    for (int32_t horizon = 0; horizon < GUESS_HORIZONS; horizon++)
        for (int32_t i = 0; i < GUESS_SOURCES * GUESS_LEVELS; i++)
            keep_score(&self->records[horizon][i], horizons[horizon],
                       turns->advice[i] == RBK_NOBODY ? 0 : game->payoffs[turns->advice[i]][theirs]);
}
