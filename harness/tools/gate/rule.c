#include "tools/gate/rule.h"

#include <math.h>

/* Shared out over all tries. */
static const double false_alarm = 0.002;
/* At each look, for a loss as large as the margin. */
static const double false_pass = 0.01;

verdict rule_judge(rule test, const tally *gaps, double grain) {
    if (gaps->units < 2)
        return INCONCLUSIVE;
    double gap = (double)gaps->total.amount / (double)gaps->total.out_of;
    double error = sqrt(pow(tally_error(gaps), 2) + 3 * grain * grain);
    if (gap + t_bound(1 - 2 * false_alarm / test.tries, gaps->units - 1) * error < 0)
        return REGRESSION;
    return gap - t_bound(1 - 2 * false_pass, gaps->units - 1) * error > -test.margin ? PASS : INCONCLUSIVE;
}

int32_t rule_looks(int32_t first, int32_t most) {
    int32_t looks = 1;
    for (int64_t seeds = first; seeds < most; seeds *= 2)
        looks++;
    return looks;
}
