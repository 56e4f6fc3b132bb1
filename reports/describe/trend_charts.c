#include "reports/describe/describe.h"

#include "reports/trend/trend.h"

#include <string.h>

static bool ends_at(const json_t *results, const char *list, const char *measure, const json_t *run) {
    EACH(span, results, list) {
        if (get_number(span, "to") == get_number(run, "run") && strcmp(get_text(span, "measure"), measure) == 0)
            return true;
    }
    return false;
}

/* A series of the runs at which the list has something for this measure. */
static series *add_marks(const json_t *results, document *doc, chart *plot, const char *list, const char *measure) {
    series *marks = chart_add_series(doc, plot, "");
    EACH(run, results, "runs") {
        if (ends_at(results, list, measure, run))
            series_add(marks, (double)run_index, get_estimate(run, measure), 0);
    }
    return marks;
}

static void chart_history(const json_t *results, document *doc, trend_measure which) {
    static const char *const files[TREND_MEASURES] = {"trend-win-rate", "trend-balance", "trend-accuracy",
                                                      "trend-log-loss"};
    static const char *const titles[TREND_MEASURES] = {"Win rate", "Balance", "Prediction accuracy",
                                                       "Prediction log-loss"};
    const trend_measure_info *measure = &trend_measures[which];
    chart *plot = document_add_chart(doc, (chart){.kind = CHART_HISTORY,
                                                  .name = files[which],
                                                  .title = titles[which],
                                                  .y_label = measure->axis,
                                                  .caption = "Each run, in the order given, with its 95% interval.",
                                                  .percent = measure->style == AS_PERCENT});
    series *line = chart_add_series(doc, plot, "");
    EACH(run, results, "runs") {
        if (ends_at(results, "not_comparable", measure->key, run))
            line = chart_add_series(doc, plot, "");
        chart_add_label(plot, get_text(run, "label"));
        series_add(line, (double)run_index, get_estimate(run, measure->key),
                   get_number(json_object_get(run, "units"), measure->key));
    }
    add_marks(results, doc, plot, "changes", measure->key)->name = "changed";
    series *breaks = add_marks(results, doc, plot, "not_comparable", measure->key);
    breaks->name = "other conditions";
    breaks->reference = true;
}

void chart_histories(const json_t *results, document *doc) {
    for (trend_measure which = 0; which < TREND_MEASURES; which++)
        if (trend_has_measure(results, trend_measures[which].key))
            chart_history(results, doc, which);
}

static size_t most_points(const json_t *results, const char *curve) {
    size_t most = 0;
    EACH(run, results, "runs") {
        size_t count =
            json_array_size(json_object_get(json_object_get(json_object_get(run, "curves"), curve), "points"));
        most = count > most ? count : most;
    }
    return most;
}

void chart_overlaid_curves(const json_t *results, document *doc) {
    selection runs = {.results = results, .list = "runs", .suffix = ""};
    if (most_points(results, "accuracy") + most_points(results, "damage_balance") == 0)
        return;
    document_add(doc, BLOCK_HEADING, "How each version adapts");
    document_add(doc, BLOCK_TEXT,
                 "Up to five runs under the latest conditions: the first, the last, those that changed most recently, "
                 "and then some in between.");
    if (most_points(results, "accuracy") > 0)
        chart_accuracy(doc, runs, false);
    if (most_points(results, "damage_balance") > 0)
        chart_damage_balance(doc, runs);
    if (most_points(results, "win_rate") > 1)
        chart_win_rate_by_match(doc, runs);
}
