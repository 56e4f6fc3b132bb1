/* `lint`: checks the text files that users write. */
#pragma once

#include "reports/results.h"

#include <runback/session.h>

extern const char lint_endings[];

typedef struct lint_config {
    const char *path;
    const rbk_catalog *catalog;
    const rbk_game *game; /* a profile needs none */
    rbk_options settings; /* for a profile */
} lint_config;

typedef struct lint_result {
    const char *path;
    rbk_names faults; /* a line each, in the arena */
    rbk_names notes;  /* likewise: what was measured, or left unchecked */
} lint_result;

/* It fails only if the file can't be read or is of no known kind. */
rbk_status lint_file(const lint_config *config, rbk_arena *arena, lint_result *result, rbk_error *error);
json_t *lint_json(const lint_result *result);
