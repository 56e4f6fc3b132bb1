/* Records the live fights that failed checks point at. */
#pragma once

#include "tools/gate/plan.h"

#include "run/shard.h"

/* `shards` is NULL unless this is a merge. */
rbk_status gate_record_fights(const gate_plan *plan, const shard_set *shards, gate_result *result, rbk_error *error);
