#include "run/shard_sums.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int64_t pass(shard_sums *sums, int64_t value, int64_t low, int64_t high) {
    if (!sums->unread) {
        rbk_buffer_print(&sums->text, "%s%" PRId64, sums->text.size > 0 ? " " : "", value);
        return value;
    }
    char *end = NULL;
    value = strtoll(sums->unread, &end, 10);
    sums->failed |= end == sums->unread || value < low || value > high;
    sums->unread = end;
    return sums->failed ? (low > 0 ? low : 0) : value;
}

bool sums_is_version_1(const shard_sums *sums) {
    return sums->version == 1;
}

void sums_bits(shard_sums *sums, uint64_t *value) {
    *value = (uint64_t)pass(sums, (int64_t)*value, INT64_MIN, INT64_MAX);
}

void sums_sum(shard_sums *sums, int64_t *value) {
    const int64_t most = (int64_t)1 << 61;
    *value = pass(sums, *value, -most, most);
}

void sums_number(shard_sums *sums, int32_t *value, int32_t low, int32_t high) {
    *value = (int32_t)pass(sums, *value, low, high);
}

void sums_count(shard_sums *sums, int64_t *count) {
    int64_t part = *count;
    sums_sum(sums, &part);
    if (sums->unread)
        *count = (int64_t)((uint64_t)*count + (uint64_t)part);
}

/* A few units are given one by one, since the jackknife needs them; many as their sums. */
void sums_tally(shard_sums *sums, tally *sum) {
    tally part = sums->unread ? (tally){0} : *sum;
    part.units = pass(sums, part.units, 0, INT32_MAX);
    tally_unit *units = part.units <= TALLY_KEPT ? part.kept : &part.total;
    for (int64_t i = 0; i < (part.units <= TALLY_KEPT ? part.units : 1); i++) {
        sums_sum(sums, &units[i].amount);
        sums_sum(sums, &units[i].out_of);
    }
    wide *squares[] = {&part.amount_squares, &part.products, &part.out_of_squares};
    for (int32_t i = 0; part.units > TALLY_KEPT && i < RBK_COUNT(squares); i++) {
        sums_bits(sums, &squares[i]->low);
        sums_bits(sums, &squares[i]->high);
    }
    if (sums->unread)
        tally_merge(sum, &part);
}

static void sums_point(shard_sums *sums, curve_point *point) {
    sums_tally(sums, &point->sum);
    sums_count(sums, &point->sessions);
    sums_count(sums, &point->x_total);
}

/* Passes a list's length, and pads the list with zeroes to at least that. */
static int32_t sums_length(shard_sums *sums, rbk_buffer *list, size_t item_size, int32_t most) {
    int32_t count = (int32_t)(list->size / item_size);
    sums_number(sums, &count, 0, most);
    size_t size = (size_t)count * item_size, missing = size > list->size ? size - list->size : 0;
    void *added = missing > 0 ? rbk_buffer_grow(list, missing) : NULL;
    if (added)
        memset(added, 0, missing);
    sums->failed |= list->failed;
    return list->failed ? 0 : count;
}

static void sums_curve(shard_sums *sums, rbk_buffer *curve) {
    for (int32_t i = 0, count = sums_length(sums, curve, sizeof(curve_point), MAX_CURVE_POINTS); i < count; i++)
        sums_point(sums, &RBK_ITEMS(*curve, curve_point)[i]);
}

void sums_moves(shard_sums *sums, move_counts *counts, int32_t action_count) {
    int32_t misses_punishes = counts->misses_punishes;
    sums_number(sums, &misses_punishes, 0, 1);
    counts->misses_punishes |= misses_punishes;

    int32_t length = sums_length(sums, &counts->by_action, sizeof(move_count), action_count);
    for (int32_t action = 0; action < length; action++) {
        move_count *count = &RBK_ITEMS(counts->by_action, move_count)[action];
        int64_t *parts[] = {&count->thrown,      &count->landed,   &count->blocked, &count->missed,
                            &count->interrupted, &count->punished, &count->damage,  &count->punish_damage};
        for (int32_t i = 0; i < RBK_COUNT(parts); i++)
            sums_count(sums, parts[i]);
    }
}

void sums_summary(shard_sums *sums, summary *row) {
    sums_count(sums, &row->sessions);
    sums_count(sums, &row->matches);
    int32_t measures = sums_is_version_1(sums) ? BALANCE : MEASURE_COUNT; /* version 1 stops before the balance */
    for (int32_t i = 0; i < measures; i++)
        sums_tally(sums, &row->measures[i]);
    for (int32_t i = 0; i < CURVE_COUNT; i++)
        sums_curve(sums, &row->curves[i]);
    for (int32_t i = 0; i < CALIBRATION_BINS; i++)
        sums_point(sums, &row->calibration[i]);
    int32_t whole = row->action_count * row->action_count,
            cells = sums_length(sums, &row->confusion, sizeof(int64_t), whole);
    sums->failed |= cells != 0 && cells != whole;
    for (int32_t i = 0; i < cells; i++)
        sums_count(sums, &RBK_ITEMS(row->confusion, int64_t)[i]);
    int32_t gauges = row->gauge_count;
    sums_number(sums, &gauges, 0, RBK_MAX_GAUGES);
    row->gauge_count = rbk_max(row->gauge_count, gauges);
    for (int32_t i = 0; i < gauges; i++)
        sums_curve(sums, &row->gauges[i]);
}
