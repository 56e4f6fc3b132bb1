/* What happened in one session, gathered frame by frame from live play or from a recording. */
#pragma once

#include "run/action_log.h"

enum { WIN_POINTS = 2 }; /* a draw is 1 */

typedef struct scored_guess {
    rbk_prediction made;
    int32_t choices, choices_in_category; /* how many actions it could have been */
    int32_t correction;                   /* to its surprise; see rbk_frame */
} scored_guess;

/* One side's part. */
typedef struct scorecard {
    int32_t frames;
    int32_t rounds, rounds_on_time;
    int64_t dealt, taken;
    uint64_t digest;      /* of all its inputs */
    rbk_buffer matches;   /* of int32_t: the points from each */
    rbk_buffer balances;  /* of int64_t: dealt minus taken so far, at the end of each match */
    rbk_buffer guesses;   /* of scored_guess: its predictions of the other side */
    rbk_buffer exchanges; /* of int32_t: damage dealt minus damage taken in each */
    rbk_buffer changes;   /* of int32_t: how many guesses came before each change of the other side's pattern */
    rbk_buffer gauges;    /* of int32_t: a row of `gauge_count` for each reading */
    action_log actions;   /* its own */
    int32_t gauge_count;
    const char *gauge_names[RBK_MAX_GAUGES];
} scorecard;

/* Start from zeroes. */
typedef struct scorer {
    const rbk_game *game;
    scorecard cards[RBK_SIDES];
    bool in_exchange;
    int32_t balance; /* the first side's, in the exchange under way */
} scorer;

/* Empties the cards for a new session, and keeps their memory. */
void scorer_begin(scorer *score, const rbk_game *game);
void scorer_note(scorer *score, const rbk_frame *frame);
/* A quicker way for a frame without events, during an exchange. */
void scorer_note_quiet(scorer *score, const rbk_frame *frame);
void scorer_digest_crowd(scorer *score, const rbk_frame *frame);
rbk_status scorer_check(const scorer *score, rbk_error *error);
void scorer_free(scorer *score);

/* A quick running hash, to tell whether two runs were the same. */
static inline uint64_t digest_add(uint64_t digest, int32_t value) {
    return ((digest << 5 | digest >> 59) ^ (uint32_t)value) * UINT64_C(0x9e3779b97f4a7c15) + 1;
}

static inline void scorer_add(scorer *score, const rbk_frame *frame) {
    const rbk_game_info *info = score->game->info;
    scorecard *cards = score->cards;
    cards[0].frames = cards[1].frames = frame->number;
    if (rbk_seat_count(info) == RBK_SIDES) {
        cards[0].digest = digest_add(cards[0].digest, frame->inputs[0]);
        cards[1].digest = digest_add(cards[1].digest, frame->inputs[1]);
    } else {
        scorer_digest_crowd(score, frame);
    }
    if (frame->event_count > 0)
        scorer_note(score, frame);
    else if (score->in_exchange)
        scorer_note_quiet(score, frame);
}

void scorecard_read_gauges(scorecard *card, const rbk_thoughts *thoughts);
/* `total` is how often the other side has changed its pattern so far. */
void scorecard_note_changes(scorecard *card, int32_t total);
/* What a side gets from a match; `winner` is RBK_NOBODY for a draw. */
int32_t match_points(int32_t winner, int32_t side);
int32_t scorecard_points(const scorecard *card);
/* Dealt minus taken in the first so many matches, which must be finished. */
int64_t scorecard_balance(const scorecard *card, int32_t matches);
void scorecard_free(scorecard *card);

/* Whether an exchange is over on this frame: nobody is busy. Where that can't be known, or there is a crowd, each
 * result ends one. */
bool exchange_is_over(const rbk_game *game, const rbk_frame *frame);
