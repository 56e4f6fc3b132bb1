/* `compare`: agents against each other, or each against the same opponents. */
#ifndef RUNBACK_TOOLS_COMPARE_COMPARE_H
#define RUNBACK_TOOLS_COMPARE_COMPARE_H

#include "reports/stats/elo.h"
#include "run/shard.h"

enum { MAX_COMPARED = 64 };

typedef struct compare_config {
    tournament_rules rules;
    rbk_names ais, opponents; /* with no opponents, each AI plays each other one */
    int64_t seeds;
    const sprt *test; /* unless NULL, play stops once it decides; for two AIs, no opponents and one match a session */
} compare_config;

/* Fills in `results`. After an interrupt they cover the seeds that were done. */
rbk_status compare_run(const compare_config *config, json_t *results, rbk_error *error);

/* Gives the results that the whole run would have. */
rbk_status compare_merge(shard_set *set, json_t *results, rbk_error *error);

#endif
