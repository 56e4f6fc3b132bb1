/* What the user asks of the gate. */
#pragma once

#include "run/corpus.h"
#include "run/tournament.h"

enum { GATE_FIRST_LOOK = 16, GATE_USUAL_MAX_SEEDS = 2048, GATE_MAX_SEEDS = 1 << 20, GATE_MAX_MATCHES = 8 };
enum { TAKEOVER_FIRST_LOOK = 8, TAKEOVER_SEEDS = 32 };

/* Everything that is measured is held for each of the two AIs. */
enum { CANDIDATE, BASELINE, GATE_AIS };

/* What an inconclusive verdict means for the exit code. Shards store these numbers. */
typedef enum inconclusive_policy { INCONCLUSIVE_PASSES, INCONCLUSIVE_FAILS, INCONCLUSIVE_STANDS } inconclusive_policy;

typedef struct gate_config {
    tournament_rules rules;       /* at most GATE_MAX_MATCHES a session */
    rbk_agent_spec ais[GATE_AIS]; /* the baseline's is unset if that is a file */
    const char *baseline_path;    /* or NULL */
    bool accept;                  /* write the candidate's results to the baseline file in place of comparing */
    bool exact;
    corpus recordings;
    rbk_names scenarios; /* paths */
    rbk_agent_specs opponents;
    rbk_options margins; /* by check name, or `opponent` for every single opponent; as typed */
    int32_t max_seeds;
    inconclusive_policy policy;
    const char *folder; /* for failing fights; made only if there is one */
} gate_config;

/* How many of the two AIs are run. A baseline file stands in for the second. */
static inline int32_t ais_run(const gate_config *config) {
    return config->baseline_path ? 1 : GATE_AIS;
}
