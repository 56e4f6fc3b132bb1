/* The rows of one CSV file, held until they are all read: only then can they be put in order, or known for a copy. */
#pragma once

#include "import/table.h"

typedef struct rbk_file_row {
    int32_t line;
    int32_t frame;
    int32_t session, context, category, action; /* numbers of spellings */
    bool has_frame;                             /* without one, `frame` follows the row before */
    bool is_repeat;                             /* an earlier row says the same of the same frame */
} rbk_file_row;

/* Something that may be found many times in a file, and is reported once. */
typedef struct rbk_table_finding {
    int32_t count;
    int32_t line;     /* of the first */
    const char *what; /* for a spelling: the first, in words */
} rbk_table_finding;

/* Start from zeroes, but for the first two. */
typedef struct rbk_table_file {
    rbk_table *table;
    const char *name;
    rbk_spellings sessions;
    rbk_buffer last_frames; /* of int32_t, for each of the sessions' texts */
    rbk_buffer rows;        /* of rbk_file_row */
    rbk_table_finding merged_spellings, similar_spellings;
    rbk_table_finding headers, totals, without_session, without_frame; /* rows that may not be what they seem */
} rbk_table_file;

rbk_status rbk_table_file_add(rbk_table_file *file, const rbk_table_entry *entry, int32_t line, rbk_error *error);
/* Adds the rows to the table, with its warnings. */
rbk_status rbk_table_file_finish(rbk_table_file *file, rbk_error *error);
void rbk_table_file_free(rbk_table_file *file);

/* The text is made as by printf. */
#define RBK_TABLE_WARN(table, ...)             \
    rbk_buffer_add(&(table)->sources.warnings, \
                   (const void *)&(const char *){rbk_arena_print(&(table)->arena, __VA_ARGS__)}, sizeof(const char *))

/* table_order.c */
/* Puts the rows in the order in which they were played, and warns wherever that takes a judgement. */
rbk_status rbk_table_file_order(rbk_table_file *file, rbk_error *error);
