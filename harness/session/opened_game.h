/* What lies behind an rbk_game. */
#pragma once

#include "platform/threads.h"
#include "session/game_copy.h"

#include <runback/instance.h>

#include <stdatomic.h>

typedef struct rbk_opened_game {
    rbk_game game;      /* first, so that the two share an address */
    rbk_game_api given; /* the table that it was opened from, with the local settings as its defaults */
    rbk_game_copy own;
    rbk_game_api api; /* the own copy's, with the calls that are derived from its controls */
    rbk_game_info info;
    rbk_options all_settings; /* the local ones too */
    rbk_bytes recorded_as;    /* what rbk_header_reopen_game opened it from */

    atomic_int users; /* whoever opened it, and each instance that is lent out */
    rbk_mutex *pool_mutex;
    rbk_instance *free_instances;
    rbk_arena arena;
} rbk_opened_game;

void rbk_instances_destroy(rbk_instance *first);

/* Fills in `game.settings`, `all_settings` and the defaults of `given`. */
rbk_status rbk_game_settings_resolve(rbk_opened_game *opened, rbk_options settings, rbk_error *error);
/* Applies the `start.` settings to an array game's frame 0. */
rbk_status rbk_game_settings_override(const rbk_game *game, int32_t *state, rbk_error *error);
