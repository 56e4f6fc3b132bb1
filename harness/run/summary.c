#include "run/summary.h"

#include <runback/fixed.h>

#include <math.h>
#include <string.h>

/* A whole prediction's credit. Ties of up to 16 share it without rounding. */
enum { CREDIT = 720720 };

static const scale rate = {0, 1, 1}, credit = {0, 1, CREDIT}, unbounded = {-HUGE_VAL, HUGE_VAL, 1};

static int32_t share_of_credit(int32_t ties) {
    return ties > 0 ? CREDIT / ties : 0;
}

static int32_t guess_measure(const scored_guess *guess, measure which) {
    switch (which) {
    case ACCURACY: return share_of_credit(guess->made.ties);
    case ACCURACY_GIVEN_CATEGORY: return share_of_credit(guess->made.ties_in_category);
    case CHANCE: return share_of_credit(guess->choices);
    case CHANCE_GIVEN_CATEGORY: return share_of_credit(guess->choices_in_category);
    default: return rbk_surprise(guess->made.chance) + guess->correction;
    }
}

/* The number, from 1, of the exchange that starts the first lasting lead; 0 if there is none. */
static int32_t turning_point(const scorecard *card) {
    enum { TRAILING = 10, LASTING = 10 };
    const int32_t *balances = RBK_ITEMS(card->exchanges, int32_t);
    int64_t lead = 0;
    for (int32_t i = 0, run = 0; i < RBK_LENGTH(card->exchanges, int32_t); i++) {
        lead += (int64_t)balances[i] - (i >= TRAILING ? balances[i - TRAILING] : 0);
        run = i + 1 >= TRAILING && lead > 0 ? run + 1 : 0;
        if (run == LASTING)
            return i + 2 - LASTING;
    }
    return 0;
}

/* The attacks that all the recoveries took, out of how many there were. */
static tally_unit recoveries(const scorecard *card) {
    enum { RIGHT_IN_A_ROW = 3 };
    const int32_t *changes = RBK_ITEMS(card->changes, int32_t);
    int32_t count = RBK_LENGTH(card->changes, int32_t);
    tally_unit sum = {0};
    for (int32_t i = 0; i < count; i++) {
        int32_t at = changes[i], run = 0;
        int32_t end = i + 1 < count ? changes[i + 1] : RBK_LENGTH(card->guesses, scored_guess);
        for (; at < end && run < RIGHT_IN_A_ROW; at++)
            run = RBK_ITEMS(card->guesses, scored_guess)[at].made.ties == 1 ? run + 1 : 0;
        if (run == RIGHT_IN_A_ROW) {
            sum.amount += at - run - changes[i];
            sum.out_of++;
        }
    }
    return sum;
}

static tally_unit card_measure(const scorecard *card, measure which) {
    tally_unit sum = {0, RBK_LENGTH(card->guesses, scored_guess)};
    switch (which) {
    case WIN_RATE:
        return (tally_unit){scorecard_points(card), (int64_t)WIN_POINTS * RBK_LENGTH(card->matches, int32_t)};
    case DAMAGE_SHARE: return (tally_unit){card->dealt, card->dealt + card->taken};
    case ROUNDS_ON_TIME: return (tally_unit){card->rounds_on_time, card->rounds};
    case TURNING_POINT: sum.amount = turning_point(card); return (tally_unit){sum.amount, sum.amount > 0};
    case TURNING_POINT_REACHED: return (tally_unit){turning_point(card) > 0, 1};
    case RECOVERY_ATTACKS: return recoveries(card);
    case RECOVERED: return (tally_unit){recoveries(card).out_of, RBK_LENGTH(card->changes, int32_t)};
    default:
        for (int64_t i = 0; i < sum.out_of; i++)
            sum.amount += guess_measure(&RBK_ITEMS(card->guesses, scored_guess)[i], which);
        return sum;
    }
}

tally_unit unit_measure(unit sessions, measure which) {
    tally_unit sum = {0};
    for (int32_t i = 0; i < sessions.count; i++) {
        tally_unit part = card_measure(sessions.cards[i], which);
        sum.amount += part.amount;
        sum.out_of += part.out_of;
    }
    return sum;
}

static int32_t curve_length(const scorecard *card, curve_kind kind) {
    if (kind == ACCURACY_CURVE || kind == CATEGORY_CURVE)
        return RBK_LENGTH(card->guesses, scored_guess);
    return RBK_LENGTH(kind == WIN_CURVE ? card->matches : card->exchanges, int32_t);
}

static int32_t curve_value(const scorecard *card, curve_kind kind, int32_t place) {
    if (kind == ACCURACY_CURVE || kind == CATEGORY_CURVE)
        return guess_measure(&RBK_ITEMS(card->guesses, scored_guess)[place],
                             kind == ACCURACY_CURVE ? ACCURACY : ACCURACY_GIVEN_CATEGORY);
    return RBK_ITEMS(kind == WIN_CURVE ? card->matches : card->exchanges, int32_t)[place];
}

/* Points are reached in order, so a new one goes on the end. */
static void add_to_curve(rbk_buffer *curve, int32_t index, const curve_point *part) {
    if (index == RBK_LENGTH(*curve, curve_point))
        rbk_buffer_add(curve, &(curve_point){0}, sizeof(curve_point));
    if (index >= RBK_LENGTH(*curve, curve_point))
        return;
    curve_point *point = &RBK_ITEMS(*curve, curve_point)[index];
    tally_add(&point->sum, part->sum.total.amount, part->sum.total.out_of);
    point->sessions += part->sessions;
    point->x_total += part->x_total;
}

static void count_in(curve_point *part, int64_t x, int32_t value) {
    part->sum.total.amount += value;
    part->sum.total.out_of++;
    part->x_total += x;
}

static void add_curve(summary *row, unit sessions, curve_kind kind) {
    int32_t window = kind == WIN_CURVE ? row->match_window : row->window;
    for (int32_t index = 0; index < MAX_CURVE_POINTS; index++) {
        curve_point part = {0};
        for (int32_t i = 0; i < sessions.count; i++) {
            int32_t end = rbk_min((index + 1) * window, curve_length(sessions.cards[i], kind));
            part.sessions += end > index * window;
            for (int32_t place = index * window; place < end; place++)
                count_in(&part, place + (kind == WIN_CURVE), curve_value(sessions.cards[i], kind, place));
        }
        if (part.sessions == 0)
            return;
        add_to_curve(&row->curves[kind], index, &part);
    }
}

static void add_gauge(summary *row, unit sessions, int32_t gauge) {
    for (int32_t index = 0; index < MAX_CURVE_POINTS; index++) {
        curve_point part = {0};
        for (int32_t i = 0; i < sessions.count; i++) {
            const scorecard *card = sessions.cards[i];
            int32_t at = index * card->gauge_count + gauge;
            if (gauge < card->gauge_count && at < RBK_LENGTH(card->gauges, int32_t))
                count_in(&part, (int64_t)index * row->window * GAUGE_STRIDE, RBK_ITEMS(card->gauges, int32_t)[at]);
        }
        part.sessions = part.sum.total.out_of;
        if (part.sessions == 0)
            return;
        add_to_curve(&row->gauges[gauge], index, &part);
    }
}

static void add_guesses(summary *row, unit sessions) {
    size_t size = (size_t)row->action_count * (size_t)row->action_count * sizeof(int64_t);
    if (size > row->confusion.size && rbk_buffer_grow(&row->confusion, size))
        memset(row->confusion.data, 0, size);
    curve_point parts[CALIBRATION_BINS] = {0};
    for (int32_t i = 0; i < sessions.count; i++)
        for (int32_t j = 0; j < RBK_LENGTH(sessions.cards[i]->guesses, scored_guess); j++) {
            const scored_guess *guess = &RBK_ITEMS(sessions.cards[i]->guesses, scored_guess)[j];
            count_in(&parts[(guess->made.guess_chance - 1) * CALIBRATION_BINS / RBK_ONE], guess->made.guess_chance,
                     guess_measure(guess, ACCURACY));
            if (row->confusion.size > 0)
                RBK_ITEMS(row->confusion, int64_t)[guess->made.action * row->action_count + guess->made.guess]++;
        }
    for (int32_t bin = 0; bin < CALIBRATION_BINS; bin++) {
        tally_add(&row->calibration[bin].sum, parts[bin].sum.total.amount, parts[bin].sum.total.out_of);
        row->calibration[bin].x_total += parts[bin].x_total;
    }
}

summary summary_sized_for(unit sessions) {
    enum { USUAL_POINTS = 25 };
    int64_t length = 0, matches = 0;
    for (int32_t i = 0; i < sessions.count; i++) {
        length += rbk_max(curve_length(sessions.cards[i], ACCURACY_CURVE), 1);
        matches += curve_length(sessions.cards[i], WIN_CURVE);
    }
    int64_t points = (int64_t)USUAL_POINTS * rbk_max(sessions.count, 1);
    return (summary){.window = (int32_t)(length / points) + 1, .match_window = (int32_t)(matches / points) + 1};
}

void summary_add(summary *row, unit sessions) {
    row->sessions += sessions.count;
    for (int32_t i = 0; i < sessions.count; i++) {
        const scorecard *card = sessions.cards[i];
        row->matches += RBK_LENGTH(card->matches, int32_t);
        for (; row->gauge_count < card->gauge_count; row->gauge_count++)
            row->gauge_names[row->gauge_count] = card->gauge_names[row->gauge_count];
    }
    for (int32_t which = 0; which < MEASURE_COUNT; which++) {
        tally_unit part = unit_measure(sessions, (measure)which);
        tally_add(&row->measures[which], part.amount, part.out_of);
    }
    for (int32_t kind = 0; kind < CURVE_COUNT; kind++)
        add_curve(row, sessions, (curve_kind)kind);
    for (int32_t gauge = 0; gauge < row->gauge_count; gauge++)
        add_gauge(row, sessions, gauge);
    add_guesses(row, sessions);
}

estimate summary_estimate(const summary *row, measure which) {
    bool is_rate = which == WIN_RATE || which == DAMAGE_SHARE || which == ROUNDS_ON_TIME ||
                   which == TURNING_POINT_REACHED || which == RECOVERED;
    if (which == TURNING_POINT || which == RECOVERY_ATTACKS)
        return tally_estimate(&row->measures[which], (scale){0, HUGE_VAL, 1});
    if (which != LOG_LOSS)
        return tally_estimate(&row->measures[which], is_rate ? rate : credit);
    tally_unit total = row->measures[which].total;
    double most_bits = total.amount > 16 * total.out_of * RBK_ONE ? 24 : 16; /* only a large alphabet passes 16 */
    return tally_estimate(&row->measures[which],
                          (scale){0, row->measures[which].units > 1 ? HUGE_VAL : most_bits, RBK_ONE});
}

void summary_put_predictions(const summary *row, json_t *object) {
    put_number(object, "sessions", row->sessions);
    put_number(object, "actions", row->measures[ACCURACY].total.out_of);
    put(object, "accuracy", results_estimate(summary_estimate(row, ACCURACY)));
    put(object, "accuracy_given_category", results_estimate(summary_estimate(row, ACCURACY_GIVEN_CATEGORY)));
    put(object, "log_loss_bits", results_estimate(summary_estimate(row, LOG_LOSS)));
    bool any = row->measures[CHANCE].units > 0;
    put(object, "chance", any ? json_real(summary_estimate(row, CHANCE).value) : json_null());
    put(object, "chance_given_category",
        any ? json_real(summary_estimate(row, CHANCE_GIVEN_CATEGORY).value) : json_null());
}

static double odds(double share) {
    enum { GREATEST = 999 }; /* in place of infinity, for an AI that was never hit */
    return share < 1 ? fmin(share / (1 - share), GREATEST) : GREATEST;
}

void summary_put_fights(const summary *row, json_t *object) {
    estimate share = summary_estimate(row, DAMAGE_SHARE);
    put_number(object, "matches", row->matches);
    put(object, "win_rate", results_estimate(summary_estimate(row, WIN_RATE)));
    put(object, "damage_ratio",
        results_estimate(
            (estimate){share.known, share.collapsed, odds(share.value), odds(share.low), odds(share.high)}));
    put(object, "rounds_on_time", results_estimate(summary_estimate(row, ROUNDS_ON_TIME)));
}

void summary_put_adaptation(const summary *row, json_t *object) {
    put(object, "turning_point", results_estimate(summary_estimate(row, TURNING_POINT)));
    put(object, "turning_point_reached", results_estimate(summary_estimate(row, TURNING_POINT_REACHED)));
    put(object, "recovery_attacks", results_estimate(summary_estimate(row, RECOVERY_ATTACKS)));
    put(object, "recovered", results_estimate(summary_estimate(row, RECOVERED)));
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

static json_t *calibration_json(const summary *row) {
    enum { FEWEST_GUESSES = 20 };
    json_t *object = json_pack("{s:[]}", "points");
    for (const curve_point *bin = row->calibration; bin < row->calibration + CALIBRATION_BINS; bin++)
        if (bin->sum.total.out_of >= FEWEST_GUESSES)
            put_item(object, "points", point_json(bin, 100.0 / RBK_ONE, credit, bin->sum.total.out_of));
    return object;
}

void summary_put_curves(const summary *row, json_t *object) {
    json_t *curves = json_object();
    put(curves, "accuracy", curve_json(&row->curves[ACCURACY_CURVE], row->window, credit));
    put(curves, "accuracy_given_category", curve_json(&row->curves[CATEGORY_CURVE], row->window, credit));
    put(curves, "damage_balance", curve_json(&row->curves[BALANCE_CURVE], row->window, unbounded));
    put(curves, "win_rate", curve_json(&row->curves[WIN_CURVE], row->match_window, (scale){0, 1, WIN_POINTS}));
    put(curves, "calibration", calibration_json(row));
    put(object, "curves", curves);
    for (int32_t i = 0; i < row->gauge_count; i++) {
        json_t *gauge = curve_json(&row->gauges[i], row->window * GAUGE_STRIDE, unbounded);
        put_text(gauge, "name", row->gauge_names[i]);
        put_item(object, "gauges", gauge);
    }
    for (int32_t action = 0; row->confusion.size > 0 && action < row->action_count; action++) {
        json_t *counts = json_array();
        for (int32_t guess = 0; guess < row->action_count; guess++)
            json_array_append_new(counts,
                                  json_integer(RBK_ITEMS(row->confusion, int64_t)[action * row->action_count + guess]));
        put_item(object, "confusion", counts);
    }
}

void summary_free(summary *row) {
    for (int32_t kind = 0; kind < CURVE_COUNT; kind++)
        rbk_buffer_free(&row->curves[kind]);
    for (int32_t i = 0; i < RBK_MAX_GAUGES; i++)
        rbk_buffer_free(&row->gauges[i]);
    rbk_buffer_free(&row->confusion);
}
