/* What became of both sides' moves on the first seeds of live play: the exact sums that reasons are drawn from. */
#pragma once

#include "tools/gate/reasons.h"

/* Reasons rest on the first 8, 16, 32, 64 or 128 seeds. */
enum { REASON_FEWEST_SEEDS = 8, REASON_LOOKS = 5, REASON_MOST_SEEDS = REASON_FEWEST_SEEDS << (REASON_LOOKS - 1) };
enum { REASON_MOST_ROWS = 256 }; /* a game with more actions or contexts isn't broken down by them */

typedef enum breakdown { BY_ACTION, BY_CONTEXT, BY_MATCH, BREAKDOWNS } breakdown;

/* The numbers of a row, as in move_count. Baseline files and shards hold them in this order. */
typedef enum move_sum {
    SUM_THROWN,
    SUM_LANDED,
    SUM_BLOCKED,
    SUM_MISSED,
    SUM_INTERRUPTED,
    SUM_PUNISHED,
    SUM_DAMAGE,
    SUM_PUNISH_DAMAGE,
    MOVE_SUMS
} move_sum;

/* A table is an array of int64_t: the frames played, and then for each owner the rows of each breakdown. */
typedef struct table_shape {
    int32_t rows[BREAKDOWNS];
} table_shape;

enum { TABLE_FRAMES = 0 };

table_shape table_shape_of(int32_t actions, int32_t contexts, int32_t matches);
int32_t table_length(table_shape shape);
/* Where a row starts. */
int32_t table_row(table_shape shape, move_owner owner, breakdown by, int32_t row);
/* Whether play could have given these counts. */
bool table_is_possible(table_shape shape, const int64_t *table);

typedef struct reason_sums {
    rbk_names actions, contexts; /* borrowed from the game */
    table_shape shape;
    int32_t opponent_count;
    int64_t *seeds;  /* the candidate's table for each seed, over all opponents; NULL if nothing is summed */
    int64_t *totals; /* for each look, a table for each opponent and AI, over all the seeds up to it */
    int32_t looks;   /* that are summed so far; the memory of later ones is not touched */
} reason_sums;

static inline int32_t look_seeds(int32_t look) {
    return REASON_FEWEST_SEEDS << look;
}

/* How many looks so many seeds complete. */
int32_t looks_within(int32_t seeds);

/* Zeroes, in the arena, which the caller checks. */
reason_sums reason_sums_make(const rbk_game_info *info, int32_t matches, int32_t opponents, rbk_arena *arena);
int64_t *reason_sums_seed(const reason_sums *sums, int32_t seed);
int64_t *reason_sums_total(const reason_sums *sums, int32_t opponent, int32_t ai, int32_t look);
/* Before more seeds are played, up to so many: starts each look that they complete from the one before, for the first
 * `ais`. The seeds so far must end on a look. */
void reason_sums_extend(reason_sums *sums, int32_t ais, int32_t seeds);
/* Adds one AI's two sessions on a seed, in any order. */
void reason_sums_add(const reason_sums *sums, int32_t opponent, int32_t ai, int64_t seed, const seed_scores scores);
