/* The charts that reports share. */
#include "reports/describe/describe.h"

#include <math.h>

/* A saved point is [x, value, low, high, count]. Returns the last x. */
static double add_curve(series *line, const json_t *curve) {
    double last = 0;
    EACH(point, curve, "points") {
        double numbers[5];
        for (size_t i = 0; i < 5; i++)
            numbers[i] = json_number_value(json_array_get(point, i));
        series_add(line, numbers[0], (estimate){true, false, numbers[1], numbers[2], numbers[3]}, numbers[4]);
        last = numbers[0];
    }
    return last;
}

/* What the selected rows' curves have in common. */
typedef struct span {
    double last_x, window;
    const json_t *row;
} span;

static span add_curves(document *doc, chart *plot, selection rows, const char *name) {
    span all = {0};
    EACH(row, rows.results, rows.list) {
        const json_t *curve = selects(rows, row) ? json_object_get(json_object_get(row, "curves"), name) : NULL;
        if (json_array_size(json_object_get(curve, "points")) == 0)
            continue;
        double last = add_curve(
            chart_add_series(doc, plot, get_text(row, json_object_get(row, "label") ? "label" : "ai")), curve);
        all = (span){fmax(all.last_x, last), get_number(curve, "window"), row};
    }
    return all;
}

static void add_level(document *doc, chart *plot, const char *name, double level, span all) {
    chart_add_reference(doc, plot, name, (const double[]){0, level}, (const double[]){all.last_x, level});
}

static const char *window_caption(document *doc, const char *what, span all, const char *noun) {
    return TEXT(doc,
                "%s Each point covers %s. Bands are 95%% intervals, left out where all sessions agree. A curve stops "
                "when under half of its sessions remain.",
                what, describe_count(doc, all.window, noun));
}

void chart_accuracy(document *doc, selection rows, bool given_category) {
    chart *plot = document_add_chart(
        doc, (chart){.name = given_category ? "accuracy-given-category" : "accuracy",
                     .title = TEXT(doc, "%s%s", given_category ? "Accuracy given the category" : "Prediction accuracy",
                                   rows.suffix),
                     .x_label = "attacks seen",
                     .y_label = "attacks predicted (%)",
                     .percent = true,
                     .shows_counts = true});
    span all = add_curves(doc, plot, rows, given_category ? "accuracy_given_category" : "accuracy");
    add_level(doc, plot, "chance", get_number(all.row, given_category ? "chance_given_category" : "chance"), all);
    plot->caption = window_caption(
        doc,
        given_category
            ? "How often the AI's top guess is right once it is told the kind of attack."
            : "How often the AI's top guess names the attack before it is told anything. A rising line is learning.",
        all, "attack");
}

void chart_damage_balance(document *doc, selection rows) {
    chart *plot = document_add_chart(doc, (chart){.name = "damage-balance",
                                                  .title = TEXT(doc, "Damage balance%s", rows.suffix),
                                                  .x_label = "exchanges fought",
                                                  .y_label = "dealt minus taken, per exchange",
                                                  .shows_counts = true});
    span all = add_curves(doc, plot, rows, "damage_balance");
    add_level(doc, plot, "even", 0, all);
    plot->caption = window_caption(
        doc, "An exchange runs from an attack until neither fighter is busy. Above zero the AI is ahead.", all,
        "exchange");
}

void chart_win_rate_by_match(document *doc, selection rows) {
    chart *plot = document_add_chart(doc, (chart){.name = "win-rate-by-match",
                                                  .title = TEXT(doc, "Win rate by match%s", rows.suffix),
                                                  .x_label = "match of the session",
                                                  .y_label = "matches won (%)",
                                                  .percent = true,
                                                  .shows_counts = true});
    span all = add_curves(doc, plot, rows, "win_rate");
    add_level(doc, plot, "even", 0.5, all);
    plot->caption = window_caption(doc, "An AI keeps its memory from one match to the next.", all, "match");
}

void chart_calibration(document *doc, selection rows) {
    chart *plot = document_add_chart(
        doc, (chart){.name = "calibration",
                     .title = TEXT(doc, "Calibration%s", rows.suffix),
                     .x_label = "confidence in the top guess (%)",
                     .y_label = "top guess right (%)",
                     .caption = "On the diagonal, an AI is right as often as it expects to be; below it, it is too "
                                "sure. Guesses are grouped in tenths of confidence, with 95% intervals.",
                     .percent = true});
    add_curves(doc, plot, rows, "calibration");
    chart_add_reference(doc, plot, "as sure as it is right", (const double[]){0, 0}, (const double[]){100, 1});
}

void chart_confusion(document *doc, const json_t *results, const json_t *row) {
    chart *plot = document_add_chart(doc, (chart){.kind = CHART_GRID,
                                                  .name = "confusion",
                                                  .title = TEXT(doc, "What %s expected", get_text(row, "ai")),
                                                  .x_label = "top guess",
                                                  .y_label = "what came",
                                                  .caption = "Each row is the attack that came, shared out in percent "
                                                             "by the AI's blind top guess. The diagonal is right.",
                                                  .percent = true});
    EACH(name, results, "action_names") {
        const char *label = json_is_string(name) ? json_string_value(name) : "";
        const json_t *counts = json_array_get(json_object_get(row, "confusion"), name_index);
        double total = 0;
        for (size_t i = 0; i < json_array_size(counts); i++)
            total += json_number_value(json_array_get(counts, i));
        chart_add_label(plot, label);
        series *line = chart_add_series(doc, plot, label);
        for (size_t i = 0; total > 0 && i < json_array_size(counts) && i < json_array_size(name_list); i++) {
            double count = json_number_value(json_array_get(counts, i)), share = count / total;
            series_add(line, (double)i, (estimate){true, false, share, share, share}, count);
        }
    }
}

static double swing(const json_t *curve) {
    const json_t *points = json_object_get(curve, "points");
    return fabs(json_number_value(json_array_get(json_array_get(points, json_array_size(points) - 1), 1)) -
                json_number_value(json_array_get(json_array_get(points, 0), 1)));
}

void chart_gauges(document *doc, const json_t *row) {
    enum { SHOWN = 6 };
    chart *plot = document_add_chart(
        doc, (chart){.name = "tactic-points",
                     .title = TEXT(doc, "Tactic points of %s", get_text(row, "ai")),
                     .x_label = "exchanges fought",
                     .y_label = "points",
                     .caption = "The six tactics whose points moved most, with 95% intervals, over at most the first "
                                "100 seeds. A tactic is picked in proportion to its points."});
    EACH(gauge, row, "gauges") {
        int32_t ahead = 0;
        EACH(other, row, "gauges") {
            ahead += swing(other) > swing(gauge) || (swing(other) == swing(gauge) && other_index < gauge_index);
        }
        if (ahead < SHOWN)
            add_curve(chart_add_series(doc, plot, get_text(gauge, "name")), gauge);
    }
}

chart *chart_win_rates(document *doc, const json_t *results, const char *list, const char *label_key) {
    chart *plot = document_add_chart(doc, (chart){.kind = CHART_INTERVALS,
                                                  .name = "win-rate",
                                                  .title = TEXT(doc, "Win rate against each %s", label_key),
                                                  .y_label = "matches won by the AI (%)",
                                                  .caption = "Bars are 95% intervals. A draw counts half.",
                                                  .percent = true});
    rbk_names labels = distinct_values(doc, results, list, label_key), ais = distinct_values(doc, results, list, "ai");
    for (int32_t i = 0; i < labels.count; i++)
        chart_add_label(plot, labels.items[i]);
    for (int32_t ai = 0; ai < ais.count; ai++) {
        series *line = chart_add_series(doc, plot, ais.items[ai]);
        for (int32_t i = 0; i < labels.count; i++)
            EACH(row, results, list) {
                if (selects((selection){.key = "ai", .text = ais.items[ai]}, row) &&
                    selects((selection){.key = label_key, .text = labels.items[i]}, row))
                    series_add(line, i, get_estimate(row, "win_rate"), get_number(row, "sessions"));
            }
    }
    chart_add_reference(doc, plot, "", (const double[]){-0.5, 0.5}, (const double[]){labels.count - 0.5, 0.5});
    return plot;
}
