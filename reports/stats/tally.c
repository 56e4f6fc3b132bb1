#include "reports/stats/tally.h"

#include <math.h>

static const double pi = 3.14159265358979323846, usual_confidence = 0.95;

static void wide_add(wide *sum, wide more) {
    sum->low += more.low;
    sum->high += more.high + (sum->low < more.low);
}

static wide wide_negated(wide value) {
    return (wide){0 - value.low, ~value.high + (value.low == 0)};
}

static wide wide_product(int64_t a, int64_t b) {
    uint64_t x = (uint64_t)(a < 0 ? -a : a), y = (uint64_t)(b < 0 ? -b : b);
    uint64_t middle = (x >> 32) * (y & UINT32_MAX) + (x & UINT32_MAX) * (y >> 32);
    wide product = {(x & UINT32_MAX) * (y & UINT32_MAX), (x >> 32) * (y >> 32)};
    wide_add(&product, (wide){middle << 32, middle >> 32});
    return (a < 0) != (b < 0) ? wide_negated(product) : product;
}

static double wide_value(wide value) {
    bool negative = value.high >> 63;
    wide size = negative ? wide_negated(value) : value;
    return (negative ? -1 : 1) * (ldexp((double)size.high, 64) + (double)size.low);
}

static bool comes_after(tally_unit a, tally_unit b) {
    return a.amount != b.amount ? a.amount > b.amount : a.out_of > b.out_of;
}

void tally_add(tally *sum, int64_t amount, int64_t out_of) {
    if (out_of == 0)
        return;
    tally_unit unit = {amount, out_of};
    if (sum->units < TALLY_KEPT) {
        int64_t at = sum->units;
        for (; at > 0 && comes_after(sum->kept[at - 1], unit); at--)
            sum->kept[at] = sum->kept[at - 1];
        sum->kept[at] = unit;
    }
    sum->units++;
    sum->total.amount += amount;
    sum->total.out_of += out_of;
    wide_add(&sum->amount_squares, wide_product(amount, amount));
    wide_add(&sum->products, wide_product(amount, out_of));
    wide_add(&sum->out_of_squares, wide_product(out_of, out_of));
}

void tally_merge(tally *sum, const tally *more) {
    if (more->units <= TALLY_KEPT) {
        for (int64_t i = 0; i < more->units; i++)
            tally_add(sum, more->kept[i].amount, more->kept[i].out_of);
        return;
    }
    sum->units += more->units;
    sum->total.amount += more->total.amount;
    sum->total.out_of += more->total.out_of;
    wide_add(&sum->amount_squares, more->amount_squares);
    wide_add(&sum->products, more->products);
    wide_add(&sum->out_of_squares, more->out_of_squares);
}

static double ratio_without(const tally *sum, tally_unit unit) {
    return (double)(sum->total.amount - unit.amount) / (double)(sum->total.out_of - unit.out_of);
}

static double jackknife_variance(const tally *sum) {
    double count = (double)sum->units, mean = 0, squares = 0;
    for (int64_t i = 0; i < sum->units; i++)
        mean += ratio_without(sum, sum->kept[i]) / count;
    for (int64_t i = 0; i < sum->units; i++)
        squares += pow(ratio_without(sum, sum->kept[i]) - mean, 2);
    return squares * (count - 1) / count;
}

static double delta_variance(const tally *sum) {
    double count = (double)sum->units, ratio = ratio_without(sum, (tally_unit){0});
    double whole = wide_value(sum->amount_squares);
    double squares = whole - 2 * ratio * wide_value(sum->products) + ratio * ratio * wide_value(sum->out_of_squares);
    return squares <= whole * 1e-14 ? 0 : squares * count / (count - 1) / pow((double)sum->total.out_of, 2);
}

double tally_error(const tally *sum) {
    if (sum->units < 2)
        return -1;
    double error = sqrt(sum->units <= TALLY_KEPT ? jackknife_variance(sum) : delta_variance(sum));
    return error > fabs(ratio_without(sum, (tally_unit){0})) * 1e-12 ? error : 0;
}

estimate tally_estimate(const tally *sum, scale range) {
    if (sum->units == 0)
        return (estimate){0};
    double value = ratio_without(sum, (tally_unit){0}) / range.divisor, error = tally_error(sum) / range.divisor;
    if (error > 0) {
        double reach = t_bound(usual_confidence, sum->units - 1) * error;
        return (estimate){true, false, value, fmax(value - reach, range.low), fmin(value + reach, range.high)};
    }
    if (!isfinite(range.high - range.low))
        return (estimate){true, true, value, value, value};
    double width = range.high - range.low, count = (double)sum->units;
    estimate share = wilson_estimate(fmin((value - range.low) / width, 1) * count, count, usual_confidence);
    return (estimate){true, true, value, fmin(range.low + share.low * width, value),
                      fmax(range.low + share.high * width, value)};
}

bool tally_is_negative(const tally *sum, double risk) {
    if (sum->units < 2 || pow(0.5, (double)sum->units) > risk)
        return false;
    double reach = t_bound(1 - 2 * risk, sum->units - 1) * tally_error(sum);
    return ratio_without(sum, (tally_unit){0}) + reach < 0;
}

double normal_below(double z) {
    return erfc(-z / sqrt(2)) / 2;
}

/* The chance that Student's t is smaller than this in size (Abramowitz and Stegun, 26.7.3 and 26.7.4). */
static double t_within(double t, int64_t freedom) {
    double angle = atan(t / sqrt((double)freedom)), cosine = cos(angle);
    bool odd = freedom % 2;
    double term = odd ? cosine : 1, sum = 0;
    for (int64_t power = odd; power < freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) * 2 / pi : sin(angle) * sum;
}

/* With `freedom` 0, for the normal distribution. */
static double search_bound(double confidence, int64_t freedom) {
    double low = 0, high = freedom > 0 ? 1e7 : 40;
    for (int step = 0; step < 64; step++) {
        double middle = (low + high) / 2;
        double within = freedom > 0 ? t_within(middle, freedom) : 2 * normal_below(middle) - 1;
        *(within < confidence ? &low : &high) = middle;
    }
    return high;
}

/* A report asks for the same few bounds thousands of times. */
static double remembered_bound(double confidence, int64_t freedom) {
    enum { SLOTS = 32 };
    static _Thread_local struct known_bound {
        double confidence, bound; /* which is never 0 */
        int64_t freedom;
    } known[SLOTS];
    struct known_bound *slot = &known[(uint64_t)freedom % SLOTS];
    if (slot->bound == 0 || slot->confidence != confidence || slot->freedom != freedom)
        *slot = (struct known_bound){confidence, search_bound(confidence, freedom), freedom};
    return slot->bound;
}

double t_bound(double confidence, int64_t freedom) {
    enum { MANY = 200 };
    if (freedom <= MANY)
        return remembered_bound(confidence, freedom);
    double z = remembered_bound(confidence, 0), n = (double)freedom; /* Cornish and Fisher's expansion */
    return z + (pow(z, 3) + z) / (4 * n) + (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / (96 * n * n);
}

estimate wilson_estimate(double successes, double trials, double confidence) {
    if (trials <= 0)
        return (estimate){0};
    double z = remembered_bound(confidence, 0), centre = successes + z * z / 2, whole = trials + z * z;
    double reach = z * sqrt(successes * (trials - successes) / trials + z * z / 4);
    return (estimate){true, false, successes / trials, fmax((centre - reach) / whole, 0),
                      fmin((centre + reach) / whole, 1)};
}
