/* A summary's measures and curves as JSON. */
#include "run/summary.h"

#include <runback/fixed.h>

#include <math.h>

static const scale credit = {0, 1, PREDICTION_CREDIT}, unbounded = {-HUGE_VAL, HUGE_VAL, 1};

void summary_put_predictions(const summary *totals, json_t *object) {
    put_number(object, "sessions", totals->sessions);
    put_number(object, "actions", totals->measures[ACCURACY].total.out_of);
    put(object, "accuracy", results_estimate(summary_estimate(totals, ACCURACY)));
    put(object, "accuracy_given_category", results_estimate(summary_estimate(totals, ACCURACY_GIVEN_CATEGORY)));
    put(object, "log_loss_bits", results_estimate(summary_estimate(totals, LOG_LOSS)));
    bool any = totals->measures[CHANCE].units > 0;
    put(object, "chance", any ? json_real(summary_estimate(totals, CHANCE).value) : json_null());
    put(object, "chance_given_category",
        any ? json_real(summary_estimate(totals, CHANCE_GIVEN_CATEGORY).value) : json_null());
}

void summary_put_fights(const summary *totals, json_t *object) {
    put_number(object, "matches", totals->matches);
    put(object, "win_rate", results_estimate(summary_estimate(totals, WIN_RATE)));
    put(object, "balance", results_estimate(summary_estimate(totals, BALANCE)));
    put(object, "damage_ratio", results_estimate(summary_damage_ratio(totals)));
    put(object, "rounds_on_time", results_estimate(summary_estimate(totals, ROUNDS_ON_TIME)));
}

void summary_put_adaptation(const summary *totals, json_t *object) {
    put(object, "turning_point", results_estimate(summary_estimate(totals, TURNING_POINT)));
    put(object, "turning_point_reached", results_estimate(summary_estimate(totals, TURNING_POINT_REACHED)));
    put(object, "recovery_attacks", results_estimate(summary_estimate(totals, RECOVERY_ATTACKS)));
    put(object, "recovered", results_estimate(summary_estimate(totals, RECOVERED)));
}

void summary_put_change(const summary *totals, int32_t rows, json_t *object) {
    estimate wins = summary_estimate(totals, WIN_RATE_CHANGE);
    put(object, "win_rate_change", results_estimate(wins));
    put(object, "balance_change", results_estimate(summary_estimate(totals, BALANCE_CHANGE)));
    put(object, "gets_worse", wins.known ? json_boolean(summary_gets_worse(totals, rows)) : json_null());
}

static double rounded(double value) {
    return round(value * 1e4) / 1e4;
}

static json_t *point_json(const curve_point *point, double x_factor, scale range, int64_t count) {
    estimate y = tally_estimate(&point->sum, range);
    if (y.collapsed) /* a band that says nothing would only hide the line */
        y.low = y.high = y.value;
    double x = x_factor * (double)point->x_total / (double)point->sum.total.out_of;
    return json_pack("[f,f,f,f,I]", rounded(x), rounded(y.value), rounded(y.low), rounded(y.high), (json_int_t)count);
}

static json_t *curve_json(const rbk_buffer *curve, int32_t window, scale range) {
    const curve_point *points = RBK_ITEMS(*curve, curve_point);
    json_t *object = json_pack("{s:i,s:[]}", "window", window, "points");
    for (int32_t i = 0; i < RBK_LENGTH(*curve, curve_point) && 2 * points[i].sessions >= points[0].sessions; i++)
        put_item(object, "points", point_json(&points[i], 1, range, points[i].sessions));
    return object;
}

static json_t *calibration_json(const summary *totals) {
    enum { FEWEST_GUESSES = 20 };
    json_t *object = json_pack("{s:[]}", "points");
    for (const curve_point *bin = totals->calibration; bin < totals->calibration + CALIBRATION_BINS; bin++)
        if (bin->sum.total.out_of >= FEWEST_GUESSES)
            put_item(object, "points", point_json(bin, 100.0 / RBK_ONE, credit, bin->sum.total.out_of));
    return object;
}

void summary_put_curves(const summary *totals, json_t *object) {
    json_t *curves = json_object();
    put(curves, "accuracy", curve_json(&totals->curves[ACCURACY_CURVE], totals->window, credit));
    put(curves, "accuracy_given_category", curve_json(&totals->curves[CATEGORY_CURVE], totals->window, credit));
    put(curves, "damage_balance", curve_json(&totals->curves[BALANCE_CURVE], totals->window, unbounded));
    put(curves, "win_rate", curve_json(&totals->curves[WIN_CURVE], totals->match_window, (scale){0, 1, WIN_POINTS}));
    put(curves, "calibration", calibration_json(totals));
    put(object, "curves", curves);
    for (int32_t i = 0; i < totals->gauge_count; i++) {
        json_t *gauge = curve_json(&totals->gauges[i], totals->window * GAUGE_STRIDE, unbounded);
        put_text(gauge, "name", totals->gauge_names[i]);
        put_item(object, "gauges", gauge);
    }
    for (int32_t action = 0; totals->confusion.size > 0 && action < totals->action_count; action++) {
        json_t *counts = json_array();
        for (int32_t guess = 0; guess < totals->action_count; guess++)
            json_array_append_new(
                counts, json_integer(RBK_ITEMS(totals->confusion, int64_t)[action * totals->action_count + guess]));
        put_item(object, "confusion", counts);
    }
}
