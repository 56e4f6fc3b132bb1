/* `ghost`: fits ghosts, checks them, and saves them. */
#pragma once

#include "run/ghosts/saved.h"

typedef struct fit_config {
    ghost_set_config set;
    const char *output; /* a `.ghost` file; or NULL */
    bool replace;
} fit_config;

typedef struct fit_result {
    const fit_config *config;
    ghost_set set;
    ghost_check check;
    rbk_names saved_names; /* in the model's order */
    int64_t bytes;         /* of the file */
    bool has_faults;       /* some recording stops short */
    rbk_names warnings;
    rbk_arena arena;
} fit_result;

/* The result borrows the config. Free it whatever this returns. */
rbk_status fit_run(const fit_config *config, fit_result *result, rbk_error *error);
void fit_result_free(fit_result *result);

/* json.c */
void fit_put_json(const fit_result *result, json_t *json);
/* The same keys, for `info`. */
void saved_ghosts_put_json(const saved_ghosts *saved, json_t *json);
