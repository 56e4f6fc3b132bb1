/* Shadow: an AI watches recorded play, predicting each action before it learns of it. */
#ifndef RUNBACK_TOOLS_PREDICT_PREDICT_H
#define RUNBACK_TOOLS_PREDICT_PREDICT_H

#include "adapters/agent_spec.h"
#include "run/corpus.h"
#include "run/summary.h"

typedef struct shadow_config {
    rbk_agent_specs ais;
    corpus recordings;
    rbk_names tables; /* the paths of action tables and Slippi files */
    uint64_t seed;
    int32_t jobs; /* or 0 for one */
} shadow_config;

/* `predict`: fills in `results` and `players`, `warnings` for recordings that stop short, and `skipped` for Slippi
 * games of other than two players. */
rbk_status shadow_run(const shadow_config *config, json_t *results, rbk_error *error);

#endif
