/* Scenarios: text files that set up a fight and state what must hold. docs/reference/scenarios.md describes them. */
#pragma once

#include "run/tournament.h"

/* Its texts are in the caller's arena. */
typedef struct scenario_outcome {
    const char *name;
    bool holds;
    const char *message;   /* what held; or what didn't, on which line and seed */
    const char *recording; /* the fight that failed, or NULL */
    int32_t frame;         /* where to look in it, or 0 */
} scenario_outcome;

/* Runs a scenario with the AI, on the game of `rules` with the scenario's own settings on top. A failing fight is
 * recorded in `folder`, which is made if need be. It fails only if the file or an agent can't be used. */
rbk_status scenario_run(const char *path, const tournament_rules *rules, const rbk_agent_spec *ai, const char *folder,
                        rbk_arena *arena, scenario_outcome *outcome, rbk_error *error);
