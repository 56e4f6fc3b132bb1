/* `verify --sync`: rewinds and plays again, to find state that a game or an agent keeps where it can't be saved. */
#pragma once

#include "adapters/agent_spec.h"
#include "run/loaded_recording.h"
#include "tools/verify/difference.h"

typedef struct sync_config {
    const rbk_catalog *catalog;
    const rbk_agent_spec *ai; /* an agent to test besides the recording's own, or NULL */
    int32_t side;             /* the recorded player's, whom `ai` faces; or RBK_NOBODY for the usual one */
} sync_config;

typedef struct sync_fault {
    const char *message; /* NULL if the test passed */
    difference found;
} sync_fault;

typedef struct sync_agent {
    const char *name;
    int32_t side;
    bool recorded;           /* the recording names it */
    const char *skip_reason; /* NULL if it was tested */
    bool ok;
    sync_fault determinism, save;
} sync_agent;

typedef struct sync_result {
    bool ok;
    bool can_rewind; /* if not, neither the game nor the agents' snapshots were tested by rewinding */
    bool has_instances;
    sync_fault game;
    sync_agent agents[RBK_SIDES + 1];
    int32_t agent_count;
} sync_result;

/* Reads a playable recording to its end. A fault that it finds is a result, which lasts as long as the arena; it fails
 * only if the tests can't be run. */
rbk_status sync_check(const sync_config *config, const loaded_recording *recording, rbk_arena *arena,
                      sync_result *result, rbk_error *error);
