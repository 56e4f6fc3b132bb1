#include "reports/stats/elo.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double next_number(const char **at) {
    char *end = NULL;
    double number = strtod(*at, &end);
    *at = end + 1;
    return number;
}

static void expect_next(const char **at, double found) {
    double wanted = next_number(at);
    cr_assert(fabs(found - wanted) <= 1e-6 * fmax(1, fabs(wanted)), "%.9g should be %.9g", found, wanted);
}

Test(elo, matches_the_reference_values) {
    int32_t rows = 0;
    for (const char *line = strchr(read_text(shared_path("stats/sprt.csv")), '\n'); line && line[1]; rows++) {
        const char *at = line + 1;
        line = strchr(at, '\n');
        pentanomial pairs;
        for (int32_t i = 0; i < PAIR_OUTCOMES; i++)
            pairs.counts[i] = (int64_t)next_number(&at);
        sprt test;
        test.elo0 = next_number(&at);
        test.elo1 = next_number(&at);
        test.alpha = next_number(&at);
        test.beta = next_number(&at);
        sprt_state state = sprt_look(&test, &pairs);
        expect_next(&at, state.lower);
        expect_next(&at, state.upper);
        expect_next(&at, state.llr);
        const char *decision = sprt_decision_name(state.decision);
        cr_assert(strncmp(at, decision, strlen(decision)) == 0, "row %d gave %s", rows + 1, decision);
        at += strlen(decision) + 1;
        mean_score score = pentanomial_score(&pairs);
        expect_next(&at, score.value);
        expect_next(&at, elo_estimate(score).value);
        expect_next(&at, elo_estimate(score).low);
        expect_next(&at, elo_estimate(score).high);
        expect_next(&at, elo_superiority(score));
    }
    cr_assert_geq(rows, 14);
}

Test(elo, lopsided_pairs_stay_finite) {
    for (int32_t outcome = 0; outcome < PAIR_OUTCOMES; outcome++) {
        pentanomial pairs = {0};
        pairs.counts[outcome] = INT32_MAX;
        cr_assert(isfinite(sprt_look(&(sprt){-MAX_SPRT_ELO, MAX_SPRT_ELO, 0.05, 0.05}, &pairs).llr));
        cr_assert(isfinite(elo_estimate(pentanomial_score(&pairs)).high));
    }
}
