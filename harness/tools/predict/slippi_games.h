/* A collection of Slippi files as sessions of a table: each game once, and each person's games together. */
#pragma once

#include "tools/predict/predict.h"

/* Start from zeroes. */
typedef struct slippi_games {
    rbk_dictionary openings; /* each player's first attacks, as text */
    rbk_names opening_files; /* the game of each */
} slippi_games;

/* Adds the sessions to the table, and a predict_player for each person to `players`, numbered as the table's sessions
 * are. A file that can't be used is noted in the result, and doesn't stop the rest. */
rbk_status slippi_games_add(slippi_games *games, rbk_names paths, rbk_table *table, rbk_buffer *players,
                            predict_result *result, rbk_error *error);
/* If every session of the table starts as a player in one of the games does, it was exported from them: this gives
 * such a game's path. Otherwise NULL. */
const char *slippi_games_source_of(const slippi_games *games, const rbk_table *table);
void slippi_games_free(slippi_games *games);
