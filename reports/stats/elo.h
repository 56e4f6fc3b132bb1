/* Elo and the sequential test, from pairs: one seed played from both sides. */
#pragma once

#include "reports/stats/tally.h"

enum { PAIR_OUTCOMES = 5, MAX_SPRT_ELO = 1000 };

/* How many pairs scored 0, 1/4, 1/2, 3/4 and 1. */
typedef struct pentanomial {
    int64_t counts[PAIR_OUTCOMES];
} pentanomial;

/* A share of the points, and its standard error. */
typedef struct mean_score {
    double value, error;
} mean_score;

mean_score pentanomial_score(const pentanomial *pairs);
/* With a 95% interval. Scores are held between 0.001 and 0.999, so it stays within 1200 of zero. */
estimate elo_estimate(mean_score score);
/* The likelihood of superiority. */
double elo_superiority(mean_score score);

/* H0 is a lead of `elo0` and H1 a lead of `elo1`, both within MAX_SPRT_ELO of zero. */
typedef struct sprt {
    double elo0, elo1;
    double alpha, beta; /* the chances of accepting H1 wrongly, and H0 */
} sprt;

/* With the usual chances of error. */
static inline sprt sprt_between(double elo0, double elo1) {
    return (sprt){elo0, elo1, 0.05, 0.05};
}

typedef enum sprt_decision { SPRT_CONTINUE, SPRT_H0, SPRT_H1 } sprt_decision;

typedef struct sprt_state {
    double llr, lower, upper;
    sprt_decision decision;
} sprt_state;

sprt_state sprt_look(const sprt *test, const pentanomial *pairs);
const char *sprt_decision_name(sprt_decision decision);
