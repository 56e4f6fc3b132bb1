/* A game's table with its rules opened. A plugin that runs as instances may have globals, so each of these holds a copy
 * of its library. */
#pragma once

#include "platform/library.h"
#include "platform/signals.h"

#include <runback/game.h>

typedef struct rbk_game_copy {
    rbk_game_api api;           /* calls that lie past an older table's end are NULL */
    rbk_instance_api instances; /* likewise */
    void *rules;
    rbk_data *data;
    rbk_function *library; /* the entry of its own copy of the library; or NULL */
} rbk_game_copy;

void rbk_game_table_copy(const rbk_game_api *from, rbk_game_api *to);

/* Start from zeroes but for `data`, which it takes over. Close it whatever this returns. */
rbk_status rbk_game_copy_open(rbk_game_copy *copy, const rbk_game_api *api, rbk_options settings, rbk_game_info *info,
                              rbk_error *error);
void rbk_game_copy_close(rbk_game_copy *copy);
