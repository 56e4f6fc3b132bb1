/* Cuts features into bins that hold about as many rows each. */
#include "ghost/realtime/forest.h"

#include <stdlib.h>

enum { ALL_VALUES = 1 << 16 };

/* One number's values over all the rows. Only the span that is used is ever touched. */
typedef struct value_counts {
    int32_t low, high;
    int32_t counts[ALL_VALUES];
    uint8_t bins[ALL_VALUES];
} value_counts;

static int32_t place_of(int32_t value) {
    return value - INT16_MIN;
}

/* A value that fills a bin by itself leaves more bins for the others. */
static void choose_bins(value_counts *values, int32_t rows, int16_t *bounds) {
    int32_t distinct = 0;
    for (int32_t value = values->low; value <= values->high; value++)
        distinct += values->counts[place_of(value)] > 0;

    for (int32_t value = values->low, bin = 0, filled = 0; value <= values->high; value++) {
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
        bounds[bin] = (int16_t)value;
        filled += count;
        distinct--;
    }
}

static void count_values(const int16_t *rows, int32_t count, int32_t width, value_counts *values) {
    for (int32_t feature = 0; feature < width; feature++)
        values[feature].low = values[feature].high = rows[feature];
    for (int32_t row = 0; row < count; row++)
        for (value_counts *feature = values; feature < values + width; feature++) {
            int32_t value = *rows++;
            if (feature->counts[place_of(value)]++ > 0)
                continue;
            feature->low = rbk_min(feature->low, value);
            feature->high = rbk_max(feature->high, value);
        }
}

/* A few rows at a time, so that what is read and what is written both stay in the cache. */
static void fill_columns(const binned_rows *table) {
    enum { BLOCK_ROWS = 256 };
    size_t width = (size_t)table->feature_count;
    for (int32_t first = 0; first < table->row_count; first += BLOCK_ROWS) {
        int32_t count = rbk_min(BLOCK_ROWS, table->row_count - first);
        for (size_t feature = 0; feature < width; feature++) {
            const uint8_t *bins = table->bins + (size_t)first * width + feature;
            uint8_t *column = table->columns + feature * (size_t)table->row_count + first;
            for (int32_t row = 0; row < count; row++, bins += width)
                column[row] = *bins;
        }
    }
}

rbk_status binned_rows_fill(binned_rows *table, int16_t *rows, rbk_error *error) {
    int32_t width = table->feature_count, count = table->row_count;
    if (count == 0)
        return RBK_OK;
    value_counts *values = calloc((size_t)width, sizeof *values);
    if (!values)
        return rbk_fail_memory(error);
    uint8_t *bins = table->bins = (uint8_t *)rows;
    table->columns = bins + (size_t)width * (size_t)count;

    count_values(rows, count, width, values);
    for (int32_t feature = 0; feature < width; feature++) {
        bool is_label = table->label_features >> feature & 1;
        for (int32_t label = 0; is_label && label < FEATURE_VALUES; label++)
            values[feature].bins[place_of(label)] = (uint8_t)label;
        if (!is_label)
            choose_bins(&values[feature], count, table->bounds[feature]);
    }
    for (int32_t row = 0; row < count; row++)
        for (int32_t feature = 0; feature < width; feature++)
            *bins++ = values[feature].bins[place_of(*rows++)];
    free(values);
    fill_columns(table);
    return RBK_OK;
}
