/* Estimates and intervals, against published values. */
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const scale rate = {0, 1, 1};

Test(tally, wilson_matches_the_reference_table) {
    char *at = strchr(read_text(shared_path("stats/wilson.csv")), '\n');
    int32_t rows = 0;
    for (; at && at[1]; at = strchr(at, '\n'), rows++) {
        double cells[5];
        for (int32_t i = 0; i < RBK_COUNT(cells); i++)
            cells[i] = strtod(at + 1, &at);
        estimate found = wilson_estimate(cells[0], cells[1], cells[2]);
        cr_assert(fabs(found.low - cells[3]) < 1e-9 && fabs(found.high - cells[4]) < 1e-9, "%g of %g", cells[0],
                  cells[1]);
    }
    cr_assert_gt(rows, 10);
}

Test(tally, t_bound_matches_known_values) {
    const struct {
        double confidence;
        int64_t freedom;
        double bound;
    } known[] = {{0.95, 1, 12.7062},    {0.95, 2, 4.3027},  {0.95, 5, 2.5706},   {0.95, 10, 2.2281},
                 {0.95, 30, 2.0423},    {0.99, 10, 3.1693}, {0.95, 100, 1.9840}, {0.95, 1000, 1.9623},
                 {0.95, 1000000, 1.96}, {0.95, 33, 2.0345}};
    for (int32_t i = 0; i < RBK_COUNT(known); i++)
        cr_assert(fabs(t_bound(known[i].confidence, known[i].freedom) - known[i].bound) < 1e-4, "row %d", i);
}

Test(tally, equal_units_give_the_textbook_t_interval) {
    tally sum = {0};
    for (int64_t amount = 3; amount <= 7; amount++)
        tally_add(&sum, amount, 10);
    estimate found = tally_estimate(&sum, rate);
    double margin = 2.776445 * sqrt(0.025 / 5);
    cr_assert(fabs(found.low - (0.5 - margin)) < 1e-6 && fabs(found.high - (0.5 + margin)) < 1e-6);
}

Test(tally, the_order_of_adding_changes_nothing) {
    const int64_t counts[] = {5, TALLY_KEPT, TALLY_KEPT + 1, 1000};
    for (int32_t i = 0; i < RBK_COUNT(counts); i++) {
        tally up = {0}, down = {0};
        for (int64_t low = 0, high = counts[i] - 1; high >= 0; low++, high--) {
            tally_add(&up, low * 37 % 101, 101 + low % 13);
            tally_add(&down, high * 37 % 101, 101 + high % 13);
        }
        estimate a = tally_estimate(&up, rate), b = tally_estimate(&down, rate);
        cr_assert(a.known && a.value == b.value && a.low == b.low && a.high == b.high);
    }
}

Test(tally, a_clean_sweep_still_has_an_interval) {
    tally sum = {0};
    for (int32_t i = 0; i < 10; i++)
        tally_add(&sum, 2, 2);
    estimate found = tally_estimate(&sum, rate);
    cr_assert(found.collapsed && found.value == 1 && fabs(found.low - 0.72247) < 1e-4);
}

Test(tally, empty_units_give_no_estimate) {
    tally sum = {0};
    tally_add(&sum, 0, 0);
    cr_assert_not(tally_estimate(&sum, rate).known);
}
