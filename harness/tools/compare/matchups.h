/* What a run of `compare` shares with the merging of its shards. */
#pragma once

#include "tools/compare/compare.h"

/* compare.c */
/* Starts a result, with its matchups empty. */
rbk_status matchups_plan(const compare_config *config, compare_result *result, rbk_error *error);
/* Runs the sequential test on the seeds so far, and returns whether to play on. */
bool matchups_look(compare_result *result);
/* How many seeds are done at the next look. Without a sequential test there is one look, at the end. */
int64_t matchups_next_look(const compare_config *config, int64_t seeds);

/* ghosts.c */
/* Sets `ghosts`, once the seeds are played. */
rbk_status matchups_add_ghosts(compare_result *result, rbk_error *error);

/* shards.c */
/* Writes or reads all the sums so far. */
void matchups_pass_sums(shard_sums *sums, compare_result *result);
rbk_status matchups_put_shard(const compare_result *result, json_t *json, rbk_error *error);
