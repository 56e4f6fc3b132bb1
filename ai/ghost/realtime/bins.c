/* Cuts features into bins that hold about as many rows each. */
#include "ghost/realtime/forest.h"

#include <string.h>

enum { ALL_VALUES = 1 << 16 };

typedef struct value_counts {
    int32_t counts[ALL_VALUES];
    uint8_t bins[ALL_VALUES];
} value_counts;

static int32_t place_of(int32_t value) {
    return value - INT16_MIN;
}

/* A value that fills a bin by itself leaves more bins for the others. */
static void choose_bins(value_counts *values, int32_t low, int32_t high, int32_t rows, int16_t *bounds) {
    int32_t distinct = 0;
    for (int32_t value = low; value <= high; value++)
        distinct += values->counts[place_of(value)] > 0;

    for (int32_t value = low, bin = 0, filled = 0; value <= high; value++) {
        int32_t count = values->counts[place_of(value)], bins_left = FEATURE_VALUES - bin;
        if (count == 0)
            continue;
        bool is_full = filled + count / 2 >= rows / bins_left || distinct < bins_left;
        if (filled > 0 && is_full && bins_left > 1) {
            bin++;
            rows -= filled;
            filled = 0;
        }
        values->bins[place_of(value)] = (uint8_t)bin;
        values->counts[place_of(value)] = 0;
        bounds[bin] = (int16_t)value;
        filled += count;
        distinct--;
    }
}

static void fill_number(binned_rows *table, int32_t feature, const int16_t *rows, int32_t count, value_counts *values) {
    size_t width = (size_t)table->feature_count, end = width * (size_t)count;
    int32_t low = INT16_MAX, high = INT16_MIN;
    for (size_t i = (size_t)feature; i < end; i += width) {
        values->counts[place_of(rows[i])]++;
        low = rbk_min(low, rows[i]);
        high = rbk_max(high, rows[i]);
    }
    choose_bins(values, low, high, count, table->bounds[feature]);
    for (size_t i = (size_t)feature; i < end; i += width)
        table->bins[i] = values->bins[place_of(rows[i])];
}

void binned_rows_fill(binned_rows *table, const int16_t *rows, int32_t count, rbk_arena *arena) {
    size_t size = (size_t)table->feature_count * (size_t)count;
    value_counts *values = RBK_NEW(arena, value_counts, 1);
    table->bins = RBK_NEW(arena, uint8_t, size);
    if (!values || !table->bins)
        return;
    for (size_t i = 0; i < size; i++)
        table->bins[i] = (uint8_t)(rows[i] & (FEATURE_VALUES - 1));
    for (int32_t feature = 0; feature < table->feature_count; feature++)
        if (!(table->label_features >> feature & 1))
            fill_number(table, feature, rows, count, values);
}
