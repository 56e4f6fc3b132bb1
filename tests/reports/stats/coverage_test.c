/* On simulated sessions with a known answer, 95% intervals must hold it 93 to 97% of the time. */
#include "support.h"

#include <runback/random.h>

#include <math.h>

enum { REPETITIONS = 5000, MATCHES = 5 };

typedef tally_unit (*model)(rbk_random *random);

static double uniform(rbk_random *random) {
    return ldexp((double)(rbk_random_next(random) >> 11), -53);
}

/* A bell around `mean` that ends `reach` from it, with a standard deviation of a third of that. */
static double around(rbk_random *random, double mean, double reach) {
    double sum = 0;
    for (int32_t i = 0; i < 3; i++)
        sum += uniform(random);
    return mean + reach * (sum - 1.5) / 1.5;
}

static int64_t successes(rbk_random *random, int32_t trials, double chance) {
    int64_t count = 0;
    for (int32_t i = 0; i < trials; i++)
        count += uniform(random) < chance;
    return count;
}

/* Each session has its own skill, and from 20 to 200 attacks. */
static tally_unit accuracy(rbk_random *random) {
    int32_t attacks = 20 + rbk_random_below(random, 181);
    return (tally_unit){successes(random, attacks, around(random, 0.45, 0.36)), attacks};
}

/* A seed has its own strength, and is played from both sides. */
static int64_t wins(rbk_random *random, int32_t matches) {
    return successes(random, 2 * matches, around(random, 0.6, 0.39));
}

static tally_unit win_rate(rbk_random *random) {
    return (tally_unit){wins(random, MATCHES), 2 * MATCHES};
}

static tally_unit single_win_rate(rbk_random *random) {
    return (tally_unit){wins(random, 1), 2};
}

/* Two AIs meet the same seed, and the gap between them varies too. */
static tally_unit gap(rbk_random *random, int32_t matches) {
    double weaker = around(random, 0.4, 0.3), stronger = weaker + around(random, 0.15, 0.15);
    int64_t won = successes(random, 2 * matches, stronger);
    return (tally_unit){won - successes(random, 2 * matches, weaker), 2 * matches};
}

static tally_unit difference(rbk_random *random) {
    return gap(random, MATCHES);
}

static tally_unit single_difference(rbk_random *random) {
    return gap(random, 1);
}

static double coverage(model draw, double truth, double lowest, int32_t units) {
    rbk_random random = rbk_random_stream(1, (uint64_t)units);
    int32_t covered = 0;
    for (int32_t i = 0; i < REPETITIONS; i++) {
        tally sum = {0};
        for (int32_t j = 0; j < units; j++) {
            tally_unit unit = draw(&random);
            tally_add(&sum, unit.amount, unit.out_of);
        }
        estimate found = tally_estimate(&sum, (scale){lowest, 1, 1});
        covered += found.low <= truth && truth <= found.high;
    }
    return 100.0 * covered / REPETITIONS;
}

/* The runner's --verbose shows the figures. */
static void must_cover(const char *name, model draw, double truth, double lowest) {
    static const int32_t sizes[] = {6, 12, 30};
    for (int32_t i = 0; i < RBK_COUNT(sizes); i++) {
        double percent = coverage(draw, truth, lowest, sizes[i]);
        cr_log_info("%s, %d units: %.2f%%", name, sizes[i], percent);
        cr_expect(percent >= 93 && percent <= 97, "%s, %d units: %.2f%%", name, sizes[i], percent);
    }
}

Test(coverage, of_accuracy) {
    must_cover("accuracy", accuracy, 0.45, 0);
}

Test(coverage, of_a_win_rate) {
    must_cover("win rate", win_rate, 0.6, 0);
}

Test(coverage, of_a_paired_difference) {
    must_cover("difference", difference, 0.15, -1);
}

Test(coverage, of_a_win_rate_over_single_matches) {
    must_cover("win rate, single matches", single_win_rate, 0.6, 0);
}

Test(coverage, of_a_paired_difference_over_single_matches) {
    must_cover("difference, single matches", single_difference, 0.15, -1);
}
