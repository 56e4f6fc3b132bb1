#include "checks/ledger.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int64_t pass(ledger *book, int64_t value, int64_t low, int64_t high) {
    if (!book->unread) {
        rbk_buffer_print(&book->text, "%s%" PRId64, book->text.size > 0 ? " " : "", value);
        return value;
    }
    char *end = NULL;
    value = strtoll(book->unread, &end, 10);
    book->failed |= end == book->unread || value < low || value > high;
    book->unread = end;
    return book->failed ? (low > 0 ? low : 0) : value;
}

void ledger_bits(ledger *book, uint64_t *value) {
    *value = (uint64_t)pass(book, (int64_t)*value, INT64_MIN, INT64_MAX);
}

void ledger_sum(ledger *book, int64_t *value) {
    const int64_t most = (int64_t)1 << 61;
    *value = pass(book, *value, -most, most);
}

void ledger_number(ledger *book, int32_t *value, int32_t low, int32_t high) {
    *value = (int32_t)pass(book, *value, low, high);
}

void ledger_count(ledger *book, int64_t *count) {
    int64_t part = *count;
    ledger_sum(book, &part);
    if (book->unread)
        *count = (int64_t)((uint64_t)*count + (uint64_t)part);
}

/* A few units are given one by one, since the jackknife needs them; many as their sums. */
void ledger_tally(ledger *book, tally *sum) {
    tally part = book->unread ? (tally){0} : *sum;
    part.units = pass(book, part.units, 0, INT32_MAX);
    tally_unit *units = part.units <= TALLY_KEPT ? part.kept : &part.total;
    for (int64_t i = 0; i < (part.units <= TALLY_KEPT ? part.units : 1); i++) {
        ledger_sum(book, &units[i].amount);
        ledger_sum(book, &units[i].out_of);
    }
    wide *squares[] = {&part.amount_squares, &part.products, &part.out_of_squares};
    for (int32_t i = 0; part.units > TALLY_KEPT && i < RBK_COUNT(squares); i++) {
        ledger_bits(book, &squares[i]->low);
        ledger_bits(book, &squares[i]->high);
    }
    if (book->unread)
        tally_merge(sum, &part);
}

static void ledger_point(ledger *book, curve_point *point) {
    ledger_tally(book, &point->sum);
    ledger_count(book, &point->sessions);
    ledger_count(book, &point->x_total);
}

/* Passes a list's length, and pads the list with zeroes to at least that. */
static int32_t ledger_length(ledger *book, rbk_buffer *list, size_t item_size, int32_t most) {
    int32_t count = (int32_t)(list->size / item_size);
    ledger_number(book, &count, 0, most);
    size_t size = (size_t)count * item_size, missing = size > list->size ? size - list->size : 0;
    void *added = missing > 0 ? rbk_buffer_grow(list, missing) : NULL;
    if (added)
        memset(added, 0, missing);
    book->failed |= list->failed;
    return list->failed ? 0 : count;
}

static void ledger_curve(ledger *book, rbk_buffer *curve) {
    for (int32_t i = 0, count = ledger_length(book, curve, sizeof(curve_point), MAX_CURVE_POINTS); i < count; i++)
        ledger_point(book, &RBK_ITEMS(*curve, curve_point)[i]);
}

void ledger_summary(ledger *book, summary *row) {
    ledger_count(book, &row->sessions);
    ledger_count(book, &row->matches);
    for (int32_t i = 0; i < MEASURE_COUNT; i++)
        ledger_tally(book, &row->measures[i]);
    for (int32_t i = 0; i < CURVE_COUNT; i++)
        ledger_curve(book, &row->curves[i]);
    for (int32_t i = 0; i < CALIBRATION_BINS; i++)
        ledger_point(book, &row->calibration[i]);
    int32_t whole = row->action_count * row->action_count,
            cells = ledger_length(book, &row->confusion, sizeof(int64_t), whole);
    book->failed |= cells != 0 && cells != whole;
    for (int32_t i = 0; i < cells; i++)
        ledger_count(book, &RBK_ITEMS(row->confusion, int64_t)[i]);
    int32_t gauges = row->gauge_count;
    ledger_number(book, &gauges, 0, RBK_MAX_GAUGES);
    row->gauge_count = rbk_max(row->gauge_count, gauges);
    for (int32_t i = 0; i < gauges; i++)
        ledger_curve(book, &row->gauges[i]);
}
