/* The gate in shards. Each plans as a whole run does, and then measures its share of everything that judging could ask
 * for. The merge judges as a whole run does, with those measurements in place of play. */
#pragma once

#include "run/shard.h"
#include "tools/gate/measurements.h"
#include "tools/gate/plan.h"

rbk_status gate_run_shard(const gate_plan *plan, gate_result *result, rbk_error *error);

/* Rebuilds the plan, its config and all the measurements. Agents are known by their text alone. The plan comes with
 * its arena, and the config with its catalogue and folder. */
rbk_status gate_read_shards(shard_set *set, gate_config *config, gate_plan *plan, gate_measurements *measured,
                            rbk_error *error);
