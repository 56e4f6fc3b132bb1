/* One thing that has two values on one frame: what `verify`, `verify --sync` and `diff` all look for. */
#pragma once

#include "run/frame_compare.h"

typedef enum value_kind { VALUE_NONE, VALUE_INTEGER, VALUE_REAL, VALUE_TEXT } value_kind;

typedef struct frame_value {
    value_kind kind;
    const char *text; /* for people, whatever the kind */
    int64_t integer;
    double real;
} frame_value;

typedef struct difference {
    int32_t frame;
    const char *field;
    frame_value first, second;
} difference;

/* Their texts are copied into the arena. NULL text is no value. */
frame_value value_of_text(const char *text, rbk_arena *arena);
frame_value value_of_integer(int64_t integer, rbk_arena *arena);
frame_value value_of_seed(uint64_t seed, rbk_arena *arena);
frame_value value_of_hash(uint64_t hash, rbk_arena *arena);
frame_value value_of_field(const rbk_field *field, int32_t bits, rbk_arena *arena);
frame_value value_of_input(const rbk_game_info *info, rbk_input input, rbk_arena *arena);
frame_value value_of_events(const rbk_game_info *info, const rbk_frame *frame, rbk_arena *arena);
