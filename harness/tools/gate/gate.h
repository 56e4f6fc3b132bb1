/* `gate`: is the candidate AI worse than the baseline? It plans, measures and judges. docs/reference/gate.md gives the
 * rule. In both calls the result comes with its arena, and is the caller's to free whatever they return. */
#pragma once

#include "run/shard.h"
#include "tools/gate/result.h"

rbk_status gate_run(const gate_config *config, gate_result *result, rbk_error *error);

/* Gives the result that the whole run would have, which borrows from the set. Failing fights go in the folder. */
rbk_status gate_merge(shard_set *set, const rbk_catalog *catalog, const char *folder, gate_result *result,
                      rbk_error *error);
