/* Finds where a figure changed. Runs are compared two at a time, and never pooled: those on the same seeds share their
 * luck, so a hundred of them may know no more than one. docs/reference/statistics.md gives the rule. */
#include "reports/trend/trend.h"

#include <runback/game.h>

#include <math.h>

enum { FEWEST_UNITS = 4, FEWEST_WITHOUT_SPREAD = 16 };

static const double false_alarm_risk = 0.05; /* for the whole history */
static const double least_bits = 0.02;       /* the gate's usual margin */

/* The chance of a false alarm that each comparison may take. */
typedef struct risks {
    double step, drift;
} risks;

/* Half of the risk is shared among the steps, and half among the pairs that are further apart. */
static risks share_risk(const trend *history) {
    double steps = 0, pairs = 0;
    for (trend_measure which = 0; which < TREND_MEASURES; which++) {
        double runs = 0;
        for (int32_t i = 0; i < history->count; i++) {
            const trend_figure *figure = &history->runs[i].figures[which];
            runs += figure->y.known && figure->source == FROM_PLAY;
        }
        steps += fmax(runs - 1, 0);
        pairs += runs > 2 ? (runs - 1) * (runs - 2) / 2 : 0;
    }
    return (risks){false_alarm_risk / 2 / fmax(steps, 1), false_alarm_risk / 2 / fmax(pairs, 1)};
}

/* The longer side of the interval, since a rate's stops at 0 and at 1. */
static double reach_of(const trend_figure *figure) {
    return fmax(figure->y.high - figure->y.value, figure->y.value - figure->y.low);
}

bool trend_is_too_small(const trend_figure *figure) {
    return figure->y.known && figure->source == FROM_PLAY && figure->units < FEWEST_UNITS;
}

static bool differs_in_play(const trend_figure *before, const trend_figure *after, double risk) {
    double gap = fabs(after->y.value - before->y.value), reach = hypot(reach_of(before), reach_of(after));
    int64_t units = before->units < after->units ? before->units : after->units;
    if (gap <= reach) /* most pairs end here, which saves working out the bounds */
        return false;
    if (reach == 0)
        return units >= FEWEST_WITHOUT_SPREAD;
    double error =
        hypot(reach_of(before) / t_bound(0.95, before->units - 1), reach_of(after) / t_bound(0.95, after->units - 1));
    return gap > t_bound(1 - risk, units - 1) * error;
}

/* Versions that predict the same recordings have no luck between them, so log-loss needs only to have moved. */
static bool differs(const trend_figure *before, const trend_figure *after, trend_measure which, double risk) {
    if (after->source == FROM_PLAY)
        return differs_in_play(before, after, risk);
    return which == TREND_LOG_LOSS && fabs(after->y.value - before->y.value) > least_bits;
}

/* Looks back over the comparable runs, as far as the last change. */
static void look_back(trend *history, int32_t index, trend_measure which, risks risk) {
    trend_run *run = &history->runs[index];
    trend_figure *figure = &run->figures[which];
    figure->previous = figure->changed_since = RBK_NOBODY;
    for (int32_t i = index - 1; i >= 0 && figure->y.known && !trend_is_too_small(figure); i--) {
        const trend_figure *earlier = &history->runs[i].figures[which];
        if (!earlier->y.known || trend_is_too_small(earlier) ||
            !trend_comparable(&history->runs[i], run, figure->source))
            continue;
        if (figure->previous == RBK_NOBODY)
            figure->previous = i;
        if (differs(earlier, figure, which, i == figure->previous ? risk.step : risk.drift))
            figure->changed_since = i;
        if (figure->changed_since != RBK_NOBODY || earlier->changed_since != RBK_NOBODY)
            return;
    }
}

void trend_find_changes(trend *history) {
    risks risk = share_risk(history);
    for (int32_t i = 0; i < history->count; i++)
        for (trend_measure which = 0; which < TREND_MEASURES; which++)
            look_back(history, i, which, risk);
}
