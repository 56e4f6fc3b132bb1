/* Action tables: one row for each action that a player started. They come from CSV files. */
#pragma once

#include "import/spellings.h"

#include <runback/game.h>

typedef struct rbk_table_row {
    int32_t session, frame, context, action;
    int32_t next; /* the session's next row, or RBK_NOBODY */
} rbk_table_row;

typedef struct rbk_table_session {
    const char *name;
    int32_t first, last; /* rows */
} rbk_table_session;

/* What the CSV files that were read leave for the next, and for the user. */
typedef struct rbk_table_sources {
    rbk_spellings contexts, categories, actions;
    rbk_dictionary session_hashes;
    rbk_buffer session_files; /* of const char *: where each of those was first found */
    rbk_buffer warnings;      /* of const char *: wherever reading took a judgement */
    int32_t headers;          /* how many of the files had one, and so were meant as tables */
} rbk_table_sources;

/* Any number of files, with one alphabet. Start from zeroes. */
typedef struct rbk_table {
    rbk_arena arena;
    rbk_dictionary session_keys, contexts, categories, actions;
    rbk_buffer action_categories; /* of int32_t */
    rbk_buffer sessions, rows;
    rbk_table_sources sources;
} rbk_table;

#define RBK_NO_FRAME INT32_MIN

/* One action as a file gives it. With RBK_NO_FRAME it comes one frame after the session's last. */
typedef struct rbk_table_entry {
    const char *file, *session, *context, *category, *action;
    int32_t frame;
} rbk_table_entry;

rbk_status rbk_table_add(rbk_table *table, const rbk_table_entry *entry, rbk_error *error);
rbk_status rbk_table_read_csv(rbk_table *table, rbk_file file, rbk_error *error);
rbk_status rbk_table_load_csv(rbk_table *table, const char *path, rbk_error *error);
/* The table as a game of two seats, the first of which acts. It lasts until the table next changes. */
rbk_game_info rbk_table_info(const rbk_table *table);
void rbk_table_free(rbk_table *table);
