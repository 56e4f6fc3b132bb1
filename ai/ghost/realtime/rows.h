/* Turns a group of players' recordings into rows of features, each with what the player then did. */
#pragma once

#include "ghost/realtime/realtime.h"

enum { MOST_ROWS = 1 << 20, MOST_ACTION_ROWS = 1 << 20 }; /* in a group; later play is left out */

/* Start from zeroes. */
typedef struct group_rows {
    known_inputs inputs;
    rbk_buffer features;        /* of int16_t: a row for each frame of each seat */
    rbk_buffer moves;           /* of ghost_move: likewise */
    rbk_buffer held_before;     /* of rbk_input: likewise */
    rbk_buffer action_features; /* of int16_t: for each action that was started, a row for every one of the model's */
    rbk_buffer action_moves;    /* of ghost_move: one for each action that was started */
} group_rows;

/* The player's habits must have been fitted. */
rbk_status rows_add_recording(group_rows *rows, ghost_model *model, const ghost_training *training,
                              const ghost_recording *recording, rbk_error *error);
/* Empties it for another group, and keeps its memory. */
void rows_clear(group_rows *rows);
void rows_free(group_rows *rows);

/* group_fit.c: it writes over the rows' features. */
rbk_status group_fit(ghost_model *model, group_rows *rows, player_group *group, rbk_error *error);
