/* Estimates with 95% intervals, over independent units: pairs of sessions, players, never frames or attacks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TALLY_KEPT = 32 };

typedef struct estimate {
    bool known;
    bool collapsed; /* the units show no spread, so the interval is a fallback */
    double value, low, high;
} estimate;

/* A 128-bit integer in two's complement. */
typedef struct wide {
    uint64_t low, high;
} wide;

typedef struct tally_unit {
    int64_t amount, out_of;
} tally_unit;

/* The ratio of two sums. It is held in integers, so the order of adding can't change a result. Start from zeroes. */
typedef struct tally {
    int64_t units;
    tally_unit total;
    wide amount_squares, products, out_of_squares;
    tally_unit kept[TALLY_KEPT]; /* the units themselves while they are few, in order */
} tally;

/* The values that a measure can take, and what the ratio is divided by to get them. */
typedef struct scale {
    double low, high, divisor;
} scale;

/* A unit with `out_of` 0 has nothing to say, and is left out. */
void tally_add(tally *sum, int64_t amount, int64_t out_of);

/* Adds the units of another tally. Of one with few units, only `units` and `kept` are read. */
void tally_merge(tally *sum, const tally *more);

/* The standard error of the ratio, by the jackknife while units are few and by the delta method after that; or a
 * negative number with fewer than two units. */
double tally_error(const tally *sum);

/* A t interval. With no spread it falls back to Wilson's over the units, stretched to the scale. */
estimate tally_estimate(const tally *sum, scale range);

/* A one-sided t test that the ratio is below zero, with this chance of a false alarm. It takes at least so many units
 * that luck would rarely put them all below zero. */
bool tally_is_negative(const tally *sum, double risk);

estimate wilson_estimate(double successes, double trials, double confidence);

double normal_below(double z);
/* The size that Student's t stays within, with this confidence. */
double t_bound(double confidence, int64_t freedom);
