/* `compare`: agents against each other, or each against the same opponents. */
#pragma once

#include "reports/stats/elo.h"
#include "run/move_counts.h"
#include "run/shard.h"

enum { MAX_COMPARED = 64 };

typedef struct compare_config {
    tournament_rules rules;
    rbk_agent_specs ais, opponents; /* with no opponents, each AI plays each other one */
    int64_t seeds;
    bool has_test; /* play stops once it decides; for two AIs, no opponents and one match a session */
    sprt test;
} compare_config;

/* One AI against one opponent or, pooled, against them all: one agent's side of a run of pairings. */
typedef struct matchup {
    const char *ai, *opponent; /* a pooled one names its first opponent */
    bool pooled;
    int32_t first_pairing, pairing_count, agent;
    summary totals;
    move_counts moves, opponent_moves;
    tally side_wins[RBK_SIDES];      /* its win rate when it plays each side */
    pentanomial pairs;               /* only where compare_has_pairs */
    const struct matchup *reference; /* the first AI's against the same opponents, if this is another's; or NULL */
    tally win_difference, balance_difference; /* the reference's minus this one's, on the same seeds */
} matchup;

typedef struct compare_result {
    compare_config config;
    rbk_agent_specs agents; /* the AIs, then the opponents */
    pairing *pairings;
    matchup *matchups;
    int32_t pairing_count, matchup_count;
    int64_t seeds, frames; /* that were played */
    tally first_side;      /* its points, whoever played it */
    bool is_partial;       /* an agent failed, and this covers the seeds before that */
    bool lacks_moves;      /* it was merged from shards of version 1 */
    bool tested;           /* a shard leaves its test to the merge */
    sprt_state test;
    shard_sums sums; /* a shard's, at each look */
    json_t *ghosts;  /* the results' `ghosts`, which shards pass on as they are; or NULL */
    rbk_names warnings;
    rbk_arena arena;
} compare_result;

/* The result borrows what the config does. Free it whatever this returns. After an interrupt it covers the seeds that
 * were done. */
rbk_status compare_run(const compare_config *config, compare_result *result, rbk_error *error);
/* Gives the result that the whole run would have. It borrows from the set, and its specs hold only their text. */
rbk_status compare_merge(shard_set *set, compare_result *result, rbk_error *error);
void compare_result_free(compare_result *result);

/* Whether each seed gives a pair of single matches between two AIs. */
static inline bool compare_has_pairs(const compare_config *config) {
    return config->opponents.count == 0 && config->rules.matches == 1;
}

/* json.c */
/* It fails if memory ran out, or if a shard's plan can't get each agent's fingerprint. */
rbk_status compare_put_json(const compare_result *result, json_t *json, rbk_error *error);
