/* The results' `conditions`: all that their figures depend on but the AI and the seeds. `report --trend` reads them,
 * so that a change in these is not taken for a change in the AI. Each function adds to that object. */
#pragma once

#include "run/corpus.h"
#include "run/shard.h"

/* `merged` is the set of shards that the run was merged from, whose plan has the answer; or NULL. */
void conditions_put_game(json_t *conditions, const tournament_rules *rules, const shard_set *merged);
void conditions_put_opponent(json_t *conditions, const char *name, const rbk_agent_spec *opponent, const rbk_game *game,
                             const shard_set *merged);
/* `tables` is the table_fingerprint of any action tables, or 0. No file's name or place counts. */
void conditions_put_recordings(json_t *conditions, corpus recordings, uint64_t tables);
/* In place of the recordings. */
void conditions_put_ghost_file(json_t *conditions, const char *path);
