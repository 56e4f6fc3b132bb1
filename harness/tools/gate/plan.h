/* The gate's first step: what is to be measured, and what can't be. */
#pragma once

#include "tools/gate/baseline_file.h"
#include "tools/gate/result.h"

typedef struct planned_recording {
    const corpus_entry *entry;
    int32_t frames;
    bool playable;
    bool compared; /* otherwise the baseline file has no results for it */
} planned_recording;

/* A player's ghost, or an agent given with --vs. */
typedef struct planned_opponent {
    const char *name; /* its check's */
    rbk_agent_spec spec;
    rbk_names recording_ids; /* a ghost's; none for any other */
    uint64_t fingerprint;    /* only with a baseline file */
    const char *stale;       /* why the baseline file says nothing about it today; or NULL */
    int32_t stored_seeds;    /* in the baseline file */
    double margin;
} planned_opponent;

typedef struct gate_plan {
    const gate_config *config;
    baseline_file baseline;           /* empty if the baseline is an agent, or is yet to be written */
    bool predicts, plays, takes_over; /* both AIs can */
    planned_recording *recordings;    /* in the order of the config's */
    planned_opponent *opponents;
    int32_t opponent_count;
    gate_result findings; /* all that is known before anything is measured; judging starts from this */
} gate_plan;

/* Verifies the recordings and opens each agent, but measures nothing. Free the plan whatever this returns. */
rbk_status gate_plan_make(const gate_config *config, rbk_arena *arena, gate_plan *plan, rbk_error *error);
void gate_plan_free(gate_plan *plan);

/* How many live seeds can be compared; 0 if every opponent is stale. */
int32_t gate_plan_seeds(const gate_plan *plan);

/* Its steps, each in a file of that name. */
rbk_status plan_recordings(gate_plan *plan, rbk_error *error);
rbk_status plan_opponents(gate_plan *plan, rbk_error *error);
void plan_lost_ability(gate_plan *plan);
