/* Turns a group of players' recordings into rows of features, each with what the player then did. */
#pragma once

#include "ghost/realtime/realtime.h"

enum { MOST_ROWS = 1 << 20, MOST_ACTION_ROWS = 1 << 20 }; /* in a group; later play is left out */

typedef struct row_move {
    ghost_move move;
    int32_t player;
    habit_context own_actions;
} row_move;

/* Start from zeroes. */
typedef struct group_rows {
    known_inputs inputs;
    rbk_buffer features;        /* of int16_t: a row for each frame of each seat */
    rbk_buffer moves;           /* of row_move: likewise */
    rbk_buffer action_features; /* of int16_t: for each action that was started, a row for every one of the model's */
    rbk_buffer action_moves;    /* of row_move: one for each action that was started */
} group_rows;

/* Adds its rows, and counts its actions among the player's habits. */
rbk_status rows_add_recording(group_rows *rows, ghost_model *model, const rbk_game *today,
                              const ghost_recording *recording, rbk_error *error);
/* Fills in the features that come from the habits, once those are all counted. */
void rows_apply_habits(group_rows *rows, const ghost_model *model);
void rows_free(group_rows *rows);
