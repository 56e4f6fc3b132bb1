/* `diff`: where do two recordings first differ? */
#pragma once

#include "tools/verify/difference.h"

typedef struct diff_config {
    const char *paths[2];
    const rbk_game_api *offered; /* the game given with --game, or NULL */
} diff_config;

typedef struct diff_result {
    bool same;
    difference first_difference;
    difference *headers; /* what differs in them; these have no frame */
    int32_t header_count;
    const char *faults[2]; /* why each recording is incomplete, or NULL */
} diff_result;

/* The result lasts as long as the arena. */
rbk_status diff_files(const diff_config *config, rbk_arena *arena, diff_result *result, rbk_error *error);
