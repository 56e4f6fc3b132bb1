/* One side's moves by name, so that sessions with different fighters or games can be summed. */
#pragma once

#include "reports/results.h"
#include "run/move_counts.h"

/* Start from zeroes. */
typedef struct move_table {
    rbk_buffer rows; /* sorted by name */
    bool misses_punishes;
    rbk_arena names;
} move_table;

/* `actions` names the counts' moves. */
void move_table_add(move_table *table, const move_counts *counts, rbk_names actions);
void move_table_add_log(move_table *table, const action_log *log, rbk_names actions);
void move_table_merge(move_table *table, const move_table *more);
/* Fails if memory ran out. */
rbk_status move_table_check(const move_table *table, rbk_error *error);
void move_table_free(move_table *table);

/* An array with an object for each move. What the game never told is null, and not 0. */
json_t *move_table_json(const move_table *table);
