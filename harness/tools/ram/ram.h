/* `runback ram`: plays steps on a console, to find out where a game keeps things. */
#pragma once

#include "reports/results.h"
#include "retro/emulator.h"

enum { RAM_MAX_MARKS = 256, RAM_MAX_SHOWN = 256 };

typedef struct ram_config {
    rbk_names scripts;      /* paths, played one after another from power-on */
    const char *rom, *core; /* paths; without `core`, a script's `core` line names it */
    const char *folder;     /* gets a picture of each mark; or NULL */
    rbk_names conditions;   /* a search for each */
    rbk_names shown;        /* addresses, or ranges of them, to follow */
} ram_config;

/* A moment that a script has named. */
typedef struct ram_mark {
    const char *name;
    int32_t frame; /* since power-on */
    rbk_bytes ram, state;
    rbk_drawing screen;  /* these two only if pictures are wanted */
    const char *picture; /* its path */
} ram_mark;

/* The shown bytes at a mark, after the first frame of a step, or after they have changed. */
typedef struct ram_row {
    int32_t mark;   /* the last one made or rewound to */
    int32_t frames; /* since then */
    bool names_mark;
    const char *step; /* the line that starts here, or NULL */
    const uint8_t *values;
} ram_row;

typedef struct ram_search {
    const char *condition;
    const int32_t *addresses;
    int32_t count;
} ram_search;

typedef struct ram_result {
    const char *rom_hash;
    int32_t rate; /* frames a second, in thousandths */
    int32_t ram_size;
    const char *overview;                    /* the path of the picture of all marks, or NULL */
    rbk_buffer marks, shown, rows, searches; /* of ram_mark, int32_t, ram_row and ram_search */
    rbk_arena arena;
} ram_result;

/* Start from zeroes, and free the result whatever this returns. */
rbk_status ram_run(const ram_config *config, ram_result *result, rbk_error *error);
void ram_result_free(ram_result *result);

/* search.c */
rbk_status ram_mark_pick(const ram_result *result, const char *name, int32_t *index, rbk_error *error);
/* Adds the search for the addresses at which a formula of the marks' names holds. */
rbk_status ram_search_add(ram_result *result, const char *condition, rbk_error *error);

/* pictures.c */
rbk_status ram_pictures_save(ram_result *result, const char *folder, rbk_error *error);

/* shown.c */
rbk_status ram_shown_add(ram_result *result, const char *range, rbk_error *error);
/* Gives the row its values, and adds it if it says anything new. */
void ram_row_add(ram_result *result, ram_row row, rbk_ram ram);

/* text.c and json.c */
void ram_describe(const ram_result *result, rbk_buffer *text);
void ram_put_json(const ram_result *result, json_t *results);

static inline uint8_t ram_mark_byte(const ram_mark *mark, int32_t address) {
    return ((const uint8_t *)mark->ram.data)[address];
}
