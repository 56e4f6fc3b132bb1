/* Cuts features into bins that hold about as many rows each. */
#include "ghost/realtime/forest.h"

/* One feature's values over all the rows. The lists run from the lowest value to the highest. */
typedef struct value_counts {
    int32_t low, high;
    int32_t *counts;
    uint8_t *bins;
} value_counts;

/* A value that fills a bin by itself leaves more bins for the others. */
static void choose_bins(const value_counts *values, int32_t rows, int16_t *bounds) {
    int32_t distinct = 0;
    for (int32_t value = values->low; value <= values->high; value++)
        distinct += values->counts[value - values->low] > 0;

    for (int32_t value = values->low, bin = 0, filled = 0; value <= values->high; value++) {
        int32_t count = values->counts[value - values->low], bins_left = FEATURE_VALUES - bin;
        if (count == 0)
            continue;
        bool is_full = filled + count / 2 >= rows / bins_left || distinct < bins_left;
        if (filled > 0 && is_full && bins_left > 1) {
            bin++;
            rows -= filled;
            filled = 0;
        }
        values->bins[value - values->low] = (uint8_t)bin;
        bounds[bin] = (int16_t)value;
        filled += count;
        distinct--;
    }
}

static void find_spans(const binned_rows *table, const int16_t *rows, value_counts *values) {
    int16_t lows[MAX_FEATURES], highs[MAX_FEATURES];
    int32_t width = table->feature_count;
    for (int32_t feature = 0; feature < width; feature++)
        lows[feature] = highs[feature] = rows[feature];
    for (int32_t row = 0; row < table->row_count; row++, rows += width)
        for (int32_t feature = 0; feature < width; feature++) {
            lows[feature] = (int16_t)(rows[feature] < lows[feature] ? rows[feature] : lows[feature]);
            highs[feature] = (int16_t)(rows[feature] > highs[feature] ? rows[feature] : highs[feature]);
        }
    for (int32_t feature = 0; feature < width; feature++)
        values[feature] = (value_counts){.low = lows[feature], .high = highs[feature]};
}

static void label_bins(const value_counts *values) {
    for (int32_t label = rbk_max(values->low, 0); label <= rbk_min(values->high, FEATURE_VALUES - 1); label++)
        values->bins[label - values->low] = (uint8_t)label;
}

/* The bins are half as wide as the values, so each is written behind what is still to be read. */
static void fill_bins(binned_rows *table, const int16_t *rows, const value_counts *values) {
    int32_t width = table->feature_count;
    uint64_t numbers = ~table->label_features & UINT64_MAX >> (64 - width);
    const int16_t *value = rows;
    for (int32_t row = 0; row < table->row_count; row++, value += width)
        for (uint64_t left = numbers; left; left &= left - 1) {
            int32_t feature = __builtin_ctzll(left);
            values[feature].counts[value[feature] - values[feature].low]++;
        }

    for (int32_t feature = 0; feature < width; feature++) {
        if (table->label_features >> feature & 1)
            label_bins(&values[feature]);
        else
            choose_bins(&values[feature], table->row_count, table->bounds[feature]);
    }
    uint8_t *bin = table->bins;
    for (int32_t row = 0; row < table->row_count; row++)
        for (const value_counts *feature = values; feature < values + width; feature++)
            *bin++ = feature->bins[*rows++ - feature->low];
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
#pragma GCC unroll 8
            for (int32_t row = 0; row < count; row++, bins += width)
                column[row] = *bins;
        }
    }
}

rbk_status binned_rows_fill(binned_rows *table, int16_t *rows, rbk_error *error) {
    if (table->row_count == 0)
        return RBK_OK;
    table->bins = (uint8_t *)rows;
    table->columns = table->bins + (size_t)table->feature_count * (size_t)table->row_count;

    rbk_arena arena = {0};
    value_counts values[MAX_FEATURES];
    find_spans(table, rows, values);
    for (value_counts *feature = values; feature < values + table->feature_count; feature++) {
        feature->counts = RBK_NEW(&arena, int32_t, feature->high - feature->low + 1);
        feature->bins = RBK_NEW(&arena, uint8_t, feature->high - feature->low + 1);
    }
    rbk_status status = rbk_arena_check(&arena, error);
    if (status == RBK_OK) {
        fill_bins(table, rows, values);
        fill_columns(table);
    }
    rbk_arena_free(&arena);
    return status;
}
