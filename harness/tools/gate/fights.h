/* Records the fights that failed checks and reasons point at. */
#pragma once

#include "tools/gate/fight_saver.h"

/* `shards` is NULL unless this is a merge. A fight that can't be saved becomes a warning, and never costs the verdict.
 */
void gate_record_fights(const gate_plan *plan, const shard_set *shards, gate_result *result);

/* fights_takeover.c: points a failed takeover check at recordings of the AIs taking over. */
rbk_status record_takeovers(fight_saver *saver, gate_check *check, rbk_error *error);
