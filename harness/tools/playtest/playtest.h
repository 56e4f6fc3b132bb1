/* What really happened in recordings: each AI's results against the recorded players, and what they said of it. */
#ifndef RUNBACK_TOOLS_PLAYTEST_PLAYTEST_H
#define RUNBACK_TOOLS_PLAYTEST_PLAYTEST_H

#include "reports/results.h"

typedef struct playtest_config {
    rbk_names paths;
    int32_t side;      /* as for rbk_header_player_side */
    rbk_options where; /* all must hold; a key is `player`, a tag or a setting */
    const char *by;    /* the key whose values split the rows, or NULL */
} playtest_config;

/* Unreadable and incomplete files become `warnings` in the results. It fails if no recording is left. */
rbk_status playtest_run(const playtest_config *config, json_t *results, rbk_error *error);

#endif
