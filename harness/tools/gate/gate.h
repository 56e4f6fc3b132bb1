/* `gate`: is the candidate AI worse than the baseline? docs/gate.md gives the rule and the results' keys. */
#ifndef RUNBACK_TOOLS_GATE_GATE_H
#define RUNBACK_TOOLS_GATE_GATE_H

#include "run/corpus.h"
#include "run/shard.h"

enum { GATE_FIRST_LOOK = 16, GATE_USUAL_MAX_SEEDS = 2048, GATE_MAX_SEEDS = 1 << 20, GATE_MAX_MATCHES = 8 };

/* What an inconclusive verdict means for the exit code. */
typedef enum doubt_policy { DOUBT_PASSES, DOUBT_FAILS, DOUBT_STANDS } doubt_policy;

typedef struct gate_config {
    tournament_rules rules; /* at most GATE_MAX_MATCHES a session */
    const char *ai;
    const char *baseline; /* an agent, or a file's path */
    bool baseline_is_file;
    bool accept; /* write the candidate's results to the baseline file in place of comparing */
    bool exact;
    corpus recordings;
    rbk_names scenarios; /* paths */
    rbk_names opponents;
    rbk_options margins; /* by check name, or `opponent` for every single opponent; as typed */
    int32_t max_seeds;
    doubt_policy doubt; /* only passed on to a merge */
    const char *folder; /* for the worst fight; made only if there is one */
} gate_config;

/* Fills in `verdict`, `checks`, `margins`, `notes` and the rest. */
rbk_status gate_run(const gate_config *config, json_t *results, rbk_error *error);

/* Gives the results that the whole run would have. The config comes with `folder` and the rules' catalog, and the rest
 * is filled in from the shards. */
rbk_status gate_merge(shard_set *set, gate_config *config, json_t *results, rbk_error *error);

#endif
