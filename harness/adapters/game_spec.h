/* Finds the game that a --game text names. */
#pragma once

#include <runback/game.h>

/* It may load a library, and the game may start a program, so the text must never come from a stored file. The table
 * lasts as long as the process. `data_folder` may be NULL. */
rbk_status rbk_game_spec_find(const char *text, const char *data_folder, const rbk_game_api **api, rbk_error *error);
