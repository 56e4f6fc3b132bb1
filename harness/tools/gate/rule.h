/* When a difference between two AIs is clear. */
#pragma once

#include "reports/stats/tally.h"

typedef enum verdict { PASS, INCONCLUSIVE, REGRESSION } verdict; /* from best to worst */

typedef struct rule {
    double margin;
    int32_t tries; /* every look at every check that could raise a false alarm */
} rule;

/* `gaps` holds the candidate's result minus the baseline's, seed by seed. `grain` is how far one lucky match or
 * exchange moves their mean: a spread that small is assumed even when none was seen. */
verdict rule_judge(rule test, const tally *gaps, double grain);

/* How many looks it takes to get from `first` seeds to `most`, doubling. */
int32_t rule_looks(int32_t first, int32_t most);
