#include "tools/verify/difference.h"

#include "reports/results.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

frame_value value_of_text(const char *text, rbk_arena *arena) {
    if (!text)
        return (frame_value){.kind = VALUE_NONE, .text = "none"};
    return (frame_value){.kind = VALUE_TEXT, .text = rbk_arena_print(arena, "%s", text)};
}

/* Frees the buffer. */
static frame_value value_of_buffer(rbk_buffer *text, rbk_arena *arena) {
    frame_value value = value_of_text(rbk_buffer_text(text), arena);
    rbk_buffer_free(text);
    return value;
}

frame_value value_of_integer(int64_t integer, rbk_arena *arena) {
    return (frame_value){VALUE_INTEGER, rbk_arena_print(arena, "%" PRId64, integer), .integer = integer};
}

frame_value value_of_seed(uint64_t seed, rbk_arena *arena) {
    if (seed <= INT64_MAX)
        return value_of_integer((int64_t)seed, arena);
    return (frame_value){.kind = VALUE_TEXT, .text = rbk_arena_print(arena, "%" PRIu64, seed)};
}

frame_value value_of_hash(uint64_t hash, rbk_arena *arena) {
    return (frame_value){.kind = VALUE_TEXT, .text = rbk_arena_print(arena, "%016" PRIx64, hash)};
}

frame_value value_of_field(const rbk_field *field, int32_t bits, rbk_arena *arena) {
    if (field->kind != RBK_FIELD_FLOAT)
        return value_of_integer(bits, arena);
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    if (!isfinite(real)) /* JSON has no such numbers */
        return (frame_value){.kind = VALUE_TEXT, .text = rbk_arena_print(arena, "%f", real)};

    /* Jansson spells it, so that it reads alike in a message and in the JSON. */
    rbk_buffer text = {0};
    json_t *number = json_real(real);
    results_add_value(number, &text);
    json_decref(number);
    return (frame_value){VALUE_REAL, value_of_buffer(&text, arena).text, .real = real};
}

frame_value value_of_input(const rbk_game_info *info, rbk_input input, rbk_arena *arena) {
    rbk_buffer text = {0};
    rbk_input_describe(info, input, &text);
    return value_of_buffer(&text, arena);
}

frame_value value_of_events(const rbk_game_info *info, const rbk_frame *frame, rbk_arena *arena) {
    rbk_buffer text = {0};
    events_describe(info, frame, &text);
    return value_of_buffer(&text, arena);
}
