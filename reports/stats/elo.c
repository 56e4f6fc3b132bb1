#include "reports/stats/elo.h"

#include <math.h>

static const double normal_bound = 1.959963984540054; /* for 95% */

/* An outcome that never came keeps a trace of weight, so that a clean sweep still has a variance and a likelihood. */
static double weight(const pentanomial *pairs, int32_t outcome) {
    return pairs->counts[outcome] > 0 ? (double)pairs->counts[outcome] : 0.001;
}

static double worth(int32_t outcome) {
    return (double)outcome / (PAIR_OUTCOMES - 1);
}

mean_score pentanomial_score(const pentanomial *pairs) {
    double total = 0, points = 0, squares = 0;
    for (int32_t i = 0; i < PAIR_OUTCOMES; i++) {
        total += weight(pairs, i);
        points += weight(pairs, i) * worth(i);
    }
    double mean = points / total;
    for (int32_t i = 0; i < PAIR_OUTCOMES; i++)
        squares += weight(pairs, i) * (worth(i) - mean) * (worth(i) - mean);
    return (mean_score){mean, sqrt(squares) / total};
}

static double elo_of(double score) {
    double held = fmin(fmax(score, 0.001), 0.999);
    return 400 * log10(held / (1 - held));
}

estimate elo_estimate(mean_score score) {
    double reach = normal_bound * score.error;
    return (estimate){true, false, elo_of(score.value), elo_of(score.value - reach), elo_of(score.value + reach)};
}

double elo_superiority(mean_score score) {
    if (score.error > 0)
        return normal_below((score.value - 0.5) / score.error);
    if (score.value > 0.5)
        return 1;
    return score.value < 0.5 ? 0 : 0.5;
}

/* The log-likelihood that is lost by holding the distribution of pairs to this Elo. The Lagrange multiplier of that
 * constraint is the root of a falling function, between its two poles. */
static double misfit(const pentanomial *pairs, double elo) {
    enum { HALVINGS = 100 };
    double expected = 1 / (1 + pow(10, -elo / 400)), low = -1 / (1 - expected), high = 1 / expected;
    double multiplier = 0, loss = 0;
    for (int32_t step = 0; step < HALVINGS; step++) {
        double slope = 0;
        multiplier = (low + high) / 2;
        for (int32_t i = 0; i < PAIR_OUTCOMES; i++)
            slope += weight(pairs, i) * (worth(i) - expected) / (1 + multiplier * (worth(i) - expected));
        *(slope > 0 ? &low : &high) = multiplier;
    }
    for (int32_t i = 0; i < PAIR_OUTCOMES; i++)
        loss += weight(pairs, i) * log1p(multiplier * (worth(i) - expected));
    return loss;
}

sprt_state sprt_look(const sprt *test, const pentanomial *pairs) {
    sprt_state state = {.llr = misfit(pairs, test->elo0) - misfit(pairs, test->elo1),
                        .lower = log(test->beta / (1 - test->alpha)),
                        .upper = log((1 - test->beta) / test->alpha)};
    if (state.llr >= state.upper)
        state.decision = SPRT_H1;
    else if (state.llr <= state.lower)
        state.decision = SPRT_H0;
    return state;
}

const char *sprt_decision_name(sprt_decision decision) {
    static const char *const names[] = {[SPRT_CONTINUE] = "continue", [SPRT_H0] = "H0", [SPRT_H1] = "H1"};
    return names[decision];
}
