/* When a difference between two AIs is clear. */
#pragma once

#include "reports/stats/tally.h"

typedef enum verdict { PASS, INCONCLUSIVE, REGRESSION } verdict; /* from best to worst */

typedef struct rule {
    double margin;
    int32_t tries; /* every look at every check that could raise a false alarm */
    /* How far one lucky match or exchange moves the mean. A spread that small is assumed even when none was seen. */
    double grain;
    /* What a seed loses when the AI fails outright. Such seeds may be too rare to have come up yet. */
    double worst_loss;
    /* Seeds are left, and cheap enough to look for a loss smaller than the margin before passing. */
    bool can_go_on;
} rule;

/* `differences` holds the candidate's result minus the baseline's, seed by seed. */
verdict rule_judge(rule test, const tally *differences);

/* How many looks it takes to get from `first` seeds to `most`, doubling. */
int32_t rule_looks(int32_t first, int32_t most);
