#include "tools/gate/rule.h"

#include <math.h>

/* Shared out over all tries. */
static const double false_alarm = 0.002;
/* At each look, for a loss as large as the margin. */
static const double false_pass = 0.01;

/* While it can go on, a check passes only once it has ruled out this share of its margin. */
static const double early_share = 0.5;

verdict rule_judge(rule test, const tally *differences) {
    int64_t seeds = differences->units;
    if (seeds < 2)
        return INCONCLUSIVE;
    double mean = (double)differences->total.amount / (double)differences->total.out_of;
    double error = sqrt(pow(tally_error(differences), 2) + 3 * test.grain * test.grain);
    if (mean + t_bound(1 - 2 * false_alarm / test.tries, seeds - 1) * error < 0)
        return REGRESSION;

    double noise = t_bound(1 - 2 * false_pass, seeds - 1) * error;
    double unseen_share = 1 - pow(false_pass, 1 / (double)seeds); /* of seeds that could fail with none seen so far */
    bool within_margin = mean - hypot(noise, unseen_share * test.worst_loss) > -test.margin;
    bool worth_going_on = test.can_go_on && mean - noise <= -early_share * test.margin;
    return within_margin && !worth_going_on ? PASS : INCONCLUSIVE;
}

int32_t rule_looks(int32_t first, int32_t most) {
    int32_t looks = 1;
    for (int64_t seeds = first; seeds < most; seeds *= 2)
        looks++;
    return looks;
}
