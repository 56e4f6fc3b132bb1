/* A run split over processes. Each shard's results hold the run's plan and exact sums, and merging needs nothing else.
 * docs/guide/shards.md describes them. */
#pragma once

#include "run/shard_sums.h"
#include "run/tournament.h"

enum { MAX_SHARDS = 10000 };

/* The part of a plan that every run has: the game, and how each agent behaves. All shards must have the same plan. */
rbk_status shard_plan(const tournament_rules *rules, rbk_agent_specs agents, json_t **plan, rbk_error *error);

/* Makes the results' `shard`, and takes over the plan and `extra`, which is the command's own and may be NULL. */
rbk_status shard_json(shard share, json_t *plan, const shard_sums *sums, json_t *extra, json_t **saved,
                      rbk_error *error);

/* What the `seal` of this `shard` should be. */
json_t *shard_seal(const json_t *part);

/* All the shards of one run, in order. It borrows from the results that it was made of. */
typedef struct shard_set {
    int32_t count;
    const char **paths;
    const json_t **extras;
    shard_sums *sums; /* ready to read */
    json_t *plan;
    const rbk_game_api *offered; /* the game given with --game; or NULL */
    tournament_rules rules;      /* its game is an outline */
    rbk_game_info info;
    rbk_game *outline;
    rbk_arena arena;
} shard_set;

/* Refuses a missing, repeated, mismatched, unfinished or damaged shard. Start from zeroes, and close the set whatever
 * this returns. */
rbk_status shard_set_open(shard_set *set, rbk_names paths, json_t *const *results, rbk_error *error);
void shard_set_close(shard_set *set);
/* Fails if any sums has. */
rbk_status shard_set_check(const shard_set *set, rbk_error *error);

/* The shards' game, with specs for two of their agents, if all three are built in or offered, and behave as they did in
 * the shards; else NULL. */
rbk_game *shard_set_reopen(const shard_set *set, const rbk_catalog *catalog, const char *const agents[RBK_SIDES],
                           rbk_arena *arena, rbk_agent_spec specs[RBK_SIDES]);

/* The plan's list of strings under a key. */
rbk_names shard_set_names(shard_set *set, const char *key);
rbk_options shard_set_options(shard_set *set, const char *key);
/* A whole number of the plan's, held within bounds. */
int32_t shard_set_number(const shard_set *set, const char *key, int32_t low, int32_t high);
