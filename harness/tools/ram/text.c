#include "tools/ram/ram.h"

#include <string.h>

enum { MOST_MATCHES = 40 };

static int widest_name(const ram_result *result) {
    size_t widest = strlen("mark");
    for (int32_t i = 0; i < RBK_LENGTH(result->marks, ram_mark); i++) {
        size_t width = strlen(RBK_ITEMS(result->marks, ram_mark)[i].name);
        widest = width > widest ? width : widest;
    }
    return (int)widest;
}

/* The first two lines are a profile's. */
static void describe_console(const ram_result *result, rbk_buffer *text) {
    rbk_buffer_print(text, "rom %s\nrate %d\n", result->rom_hash, (result->rate + 500) / 1000);
    rbk_buffer_print(text, "RAM is 0x0000 to 0x%04X.\n", result->ram_size - 1);
}

static void describe_pictures(const ram_result *result, rbk_buffer *text) {
    for (int32_t i = 0; i < RBK_LENGTH(result->marks, ram_mark); i++) {
        const ram_mark *mark = &RBK_ITEMS(result->marks, ram_mark)[i];
        rbk_buffer_print(text, "Frame %d: %s\n", mark->frame, mark->picture);
    }
    rbk_buffer_print(text, "All of them, in that order: %s\n", result->overview);
}

static int column_width(const ram_mark *mark) {
    int width = (int)strlen(mark->name);
    return width > 3 ? width : 3;
}

static void describe_search(const ram_result *result, const ram_search *search, rbk_buffer *text) {
    rbk_buffer_print(text, "\n%s: %d %s\n", search->condition, search->count,
                     search->count == 1 ? "address" : "addresses");
    if (search->count == 0)
        return;

    const ram_mark *marks = RBK_ITEMS(result->marks, ram_mark), *end = marks + RBK_LENGTH(result->marks, ram_mark);
    rbk_buffer_print(text, "      ");
    for (const ram_mark *mark = marks; mark < end; mark++)
        rbk_buffer_print(text, "  %*s", column_width(mark), mark->name);
    for (int32_t i = 0; i < search->count && i < MOST_MATCHES; i++) {
        rbk_buffer_print(text, "\n0x%04X", search->addresses[i]);
        for (const ram_mark *mark = marks; mark < end; mark++)
            rbk_buffer_print(text, "  %*d", column_width(mark), ram_mark_byte(mark, search->addresses[i]));
    }
    rbk_buffer_print(text, "\n");
    if (search->count > MOST_MATCHES)
        rbk_buffer_print(text, "and %d more: narrow the search, or add --json\n", search->count - MOST_MATCHES);
}

static void describe_rows(const ram_result *result, rbk_buffer *text) {
    int32_t shown = RBK_LENGTH(result->shown, int32_t);
    int width = widest_name(result);
    rbk_buffer_print(text, "\n%-*s  frames", width, "mark");
    for (int32_t i = 0; i < shown; i++)
        rbk_buffer_print(text, "  0x%04X", RBK_ITEMS(result->shown, int32_t)[i]);
    rbk_buffer_print(text, "  step\n");

    for (int32_t i = 0; i < RBK_LENGTH(result->rows, ram_row); i++) {
        const ram_row *row = &RBK_ITEMS(result->rows, ram_row)[i];
        const char *name = row->names_mark ? RBK_ITEMS(result->marks, ram_mark)[row->mark].name : "";
        rbk_buffer_print(text, "%-*s  %+6d", width, name, row->frames);
        for (int32_t column = 0; column < shown; column++)
            rbk_buffer_print(text, "  %6d", row->values[column]);
        rbk_buffer_print(text, "%s%s\n", row->step ? "  " : "", row->step ? row->step : "");
    }
}

void ram_describe(const ram_result *result, rbk_buffer *text) {
    describe_console(result, text);
    if (result->overview)
        describe_pictures(result, text);
    for (int32_t i = 0; i < RBK_LENGTH(result->searches, ram_search); i++)
        describe_search(result, &RBK_ITEMS(result->searches, ram_search)[i], text);
    if (result->rows.size > 0)
        describe_rows(result, text);
}
