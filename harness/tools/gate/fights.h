/* Records the live fights that failed checks point at. */
#pragma once

#include "tools/gate/plan.h"

#include "run/shard.h"

/* `shards` is NULL unless this is a merge. A fight that can't be saved becomes a warning, and never costs the verdict.
 */
void gate_record_fights(const gate_plan *plan, const shard_set *shards, gate_result *result);
