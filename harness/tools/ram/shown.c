#include "tools/ram/ram.h"

#include "retro/formula.h"

#include <string.h>

static rbk_status read_range(ram_result *result, const char *range, int32_t *first, int32_t *last, rbk_error *error) {
    const char *dash = strchr(range, '-');
    const char *start = dash ? rbk_arena_copy(&result->arena, range, (size_t)(dash - range)) : range;
    RBK_TRY(rbk_formula_number(start, "the address", first, error));
    RBK_TRY(rbk_formula_number(dash ? dash + 1 : start, "the address", last, error));
    if (*last < *first)
        return rbk_fail(error, RBK_ERROR_USAGE, "put the lower address first");
    if (*last >= result->ram_size)
        return rbk_fail(error, RBK_ERROR_USAGE, "RAM ends at 0x%04X; addresses count from its start",
                        result->ram_size - 1);
    if (RBK_LENGTH(result->shown, int32_t) + *last - *first >= RAM_MAX_SHOWN)
        return rbk_fail(error, RBK_ERROR_LIMIT, "at most %d bytes can be shown", RAM_MAX_SHOWN);
    return RBK_OK;
}

rbk_status ram_shown_add(ram_result *result, const char *range, rbk_error *error) {
    int32_t first = 0, last = 0;
    if (read_range(result, range, &first, &last, error) != RBK_OK)
        return rbk_error_at(error, "--show %s", range);
    for (int32_t address = first; address <= last; address++)
        rbk_buffer_add(&result->shown, &address, sizeof address);
    return rbk_buffer_check(&result->shown, error);
}

void ram_row_add(ram_result *result, ram_row row, rbk_ram ram) {
    size_t count = (size_t)RBK_LENGTH(result->shown, int32_t);
    if (count == 0 || result->marks.size == 0)
        return;
    uint8_t values[RAM_MAX_SHOWN];
    for (size_t i = 0; i < count; i++)
        values[i] = ram.bytes[RBK_ITEMS(result->shown, int32_t)[i]];

    int32_t rows = RBK_LENGTH(result->rows, ram_row);
    bool is_same = rows > 0 && memcmp(RBK_ITEMS(result->rows, ram_row)[rows - 1].values, values, count) == 0;
    if (is_same && !row.names_mark && !row.step)
        return;
    row.values = (const uint8_t *)rbk_arena_copy(&result->arena, values, count);
    if (!result->arena.failed)
        rbk_buffer_add(&result->rows, &row, sizeof row);
}
