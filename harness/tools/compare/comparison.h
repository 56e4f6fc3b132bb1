/* The inside of one run of `compare`. */
#ifndef RUNBACK_TOOLS_COMPARE_COMPARISON_H
#define RUNBACK_TOOLS_COMPARE_COMPARISON_H

#include "tools/compare/compare.h"

/* A row's sessions come from one agent's side of a run of pairings: one pairing, or all of an AI's. */
typedef struct row {
    int32_t first_pairing, pairing_count, agent;
    bool pooled;
    summary sum;
    pentanomial pairs; /* only where has_pairs */
    tally difference;  /* the first AI's points minus this one's, on the same seeds */
} row;

typedef struct comparison {
    const compare_config *config;
    const char **agents; /* the AIs, then the opponents */
    pairing *pairings;
    int32_t pairing_count, row_count;
    row *rows;
    const scorecard **cards; /* room for one row's */
    int64_t seeds, frames;   /* done so far */
    tally first_side;        /* its points, whoever played it */
    rbk_arena arena;
} comparison;

/* The first AI's row against the same opponents, for a row of another AI; else NULL. */
static inline const row *leading_row(const comparison *all, const row *line) {
    int32_t rows_each = all->config->opponents.count + 1, index = (int32_t)(line - all->rows);
    return rows_each > 1 && index >= rows_each ? &all->rows[index % rows_each] : NULL;
}

static inline bool has_pairs(const comparison *all) {
    return all->config->opponents.count == 0 && all->config->rules.matches == 1;
}

static inline bool is_decided(const comparison *all) {
    return all->config->test && sprt_look(all->config->test, &all->rows[0].pairs).decision != SPRT_CONTINUE;
}

/* compare.c */
/* Makes the rows. Start from zeroes but for the config. */
rbk_status comparison_plan(comparison *all, rbk_error *error);
void comparison_free(comparison *all);
/* How many seeds are done at the next look. Without a sequential test there is one look, at the end. */
int64_t comparison_next_look(const compare_config *config, int64_t seeds);

/* compare_results.c */
void comparison_put_results(const comparison *all, json_t *results);

/* compare_shards.c */
/* Passes all the sums so far. */
void comparison_pass_sums(shard_sums *sums, comparison *all);
rbk_status comparison_put_shard(const comparison *all, const shard_sums *sums, json_t *results, rbk_error *error);

#endif
