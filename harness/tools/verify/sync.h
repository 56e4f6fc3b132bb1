/* `verify --sync`: rewinds and plays again, to find state that a game or an agent keeps where it can't be saved. */
#ifndef RUNBACK_TOOLS_VERIFY_SYNC_H
#define RUNBACK_TOOLS_VERIFY_SYNC_H

#include "reports/results.h"
#include "run/loaded_recording.h"

typedef struct sync_config {
    const rbk_catalog *catalog;
    const char *ai; /* an agent to test besides the recording's own, or NULL */
    int32_t side;   /* the recorded player's, whom `ai` faces; or RBK_NOBODY for the usual one */
} sync_config;

/* Reads a playable recording to its end, and fills in `ok`, `game_ok`, `game_fault`, `agents` and `skipped`. A fault
 * that it finds is a result; it fails only if the tests can't be run. */
rbk_status sync_check(const sync_config *config, const loaded_recording *recording, json_t *results, rbk_error *error);

#endif
