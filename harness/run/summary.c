#include "run/summary.h"

#include <runback/fixed.h>

#include <math.h>
#include <string.h>

static int32_t share_of_credit(int32_t ties) {
    return ties > 0 ? PREDICTION_CREDIT / ties : 0;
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

/* Both changes leave out the middle match of an odd number, so that the halves are equal. */
static tally_unit win_rate_change(const scorecard *card) {
    const int32_t *points = RBK_ITEMS(card->matches, int32_t);
    int32_t count = RBK_LENGTH(card->matches, int32_t), half = count / 2;
    tally_unit change = {0, (int64_t)WIN_POINTS * half};
    for (int32_t i = 0; i < half; i++)
        change.amount += points[count - half + i] - points[i];
    return change;
}

static tally_unit balance_change(const scorecard *card) {
    int32_t count = RBK_LENGTH(card->matches, int32_t), half = count / 2;
    int64_t earlier = scorecard_balance(card, half);
    int64_t later = scorecard_balance(card, count) - scorecard_balance(card, count - half);
    return (tally_unit){later - earlier, half};
}

static tally_unit card_measure(const scorecard *card, measure which) {
    tally_unit sum = {0, RBK_LENGTH(card->guesses, scored_guess)};
    int32_t matches = RBK_LENGTH(card->matches, int32_t);
    switch (which) {
    case WIN_RATE: return (tally_unit){scorecard_points(card), (int64_t)WIN_POINTS * matches};
    case DAMAGE_SHARE: return (tally_unit){card->dealt, card->dealt + card->taken};
    case BALANCE: return (tally_unit){scorecard_balance(card, matches), matches};
    case WIN_RATE_CHANGE: return win_rate_change(card);
    case BALANCE_CHANGE: return balance_change(card);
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

void measure_add(tally *sum, unit sessions, measure which) {
    tally_unit part = unit_measure(sessions, which);
    tally_add(sum, part.amount, part.out_of);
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

static void add_curve(summary *totals, unit sessions, curve_kind kind) {
    int32_t window = kind == WIN_CURVE ? totals->match_window : totals->window;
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
        add_to_curve(&totals->curves[kind], index, &part);
    }
}

static void add_gauge(summary *totals, unit sessions, int32_t gauge) {
    for (int32_t index = 0; index < MAX_CURVE_POINTS; index++) {
        curve_point part = {0};
        for (int32_t i = 0; i < sessions.count; i++) {
            const scorecard *card = sessions.cards[i];
            int32_t at = index * card->gauge_count + gauge;
            if (gauge < card->gauge_count && at < RBK_LENGTH(card->gauges, int32_t))
                count_in(&part, (int64_t)index * totals->window * GAUGE_STRIDE, RBK_ITEMS(card->gauges, int32_t)[at]);
        }
        part.sessions = part.sum.total.out_of;
        if (part.sessions == 0)
            return;
        add_to_curve(&totals->gauges[gauge], index, &part);
    }
}

static void add_guesses(summary *totals, unit sessions) {
    size_t size = (size_t)totals->action_count * (size_t)totals->action_count * sizeof(int64_t);
    if (size > totals->confusion.size && rbk_buffer_grow(&totals->confusion, size))
        memset(totals->confusion.data, 0, size);
    curve_point parts[CALIBRATION_BINS] = {0};
    for (int32_t i = 0; i < sessions.count; i++)
        for (int32_t j = 0; j < RBK_LENGTH(sessions.cards[i]->guesses, scored_guess); j++) {
            const scored_guess *guess = &RBK_ITEMS(sessions.cards[i]->guesses, scored_guess)[j];
            count_in(&parts[(guess->made.guess_chance - 1) * CALIBRATION_BINS / RBK_ONE], guess->made.guess_chance,
                     guess_measure(guess, ACCURACY));
            if (totals->confusion.size > 0)
                RBK_ITEMS(totals->confusion, int64_t)[guess->made.action * totals->action_count + guess->made.guess]++;
        }
    for (int32_t bin = 0; bin < CALIBRATION_BINS; bin++) {
        tally_add(&totals->calibration[bin].sum, parts[bin].sum.total.amount, parts[bin].sum.total.out_of);
        totals->calibration[bin].x_total += parts[bin].x_total;
    }
}

int32_t curve_window(int64_t total_length, int32_t sessions) {
    enum { USUAL_POINTS = 25 };
    return (int32_t)(total_length / ((int64_t)USUAL_POINTS * rbk_max(sessions, 1))) + 1;
}

summary summary_sized_for(unit sessions) {
    int64_t length = 0, matches = 0;
    for (int32_t i = 0; i < sessions.count; i++) {
        length += rbk_max(curve_length(sessions.cards[i], ACCURACY_CURVE), 1);
        matches += curve_length(sessions.cards[i], WIN_CURVE);
    }
    return (summary){.window = curve_window(length, sessions.count),
                     .match_window = curve_window(matches, sessions.count)};
}

void summary_add(summary *totals, unit sessions) {
    totals->sessions += sessions.count;
    for (int32_t i = 0; i < sessions.count; i++) {
        const scorecard *card = sessions.cards[i];
        totals->matches += RBK_LENGTH(card->matches, int32_t);
        for (; totals->gauge_count < card->gauge_count; totals->gauge_count++)
            totals->gauge_names[totals->gauge_count] = card->gauge_names[totals->gauge_count];
    }
    for (int32_t which = 0; which < MEASURE_COUNT; which++)
        measure_add(&totals->measures[which], sessions, (measure)which);
    for (int32_t kind = 0; kind < CURVE_COUNT; kind++)
        add_curve(totals, sessions, (curve_kind)kind);
    for (int32_t gauge = 0; gauge < totals->gauge_count; gauge++)
        add_gauge(totals, sessions, gauge);
    add_guesses(totals, sessions);
}

static scale log_loss_scale(const tally *bits) {
    if (bits->units > 1)
        return (scale){0, HUGE_VAL, RBK_ONE};
    bool is_large_alphabet = bits->total.amount > 16 * bits->total.out_of * RBK_ONE;
    return (scale){0, is_large_alphabet ? 24 : 16, RBK_ONE};
}

estimate measure_estimate(const tally *sum, measure which) {
    switch (which) {
    case ACCURACY:
    case ACCURACY_GIVEN_CATEGORY:
    case CHANCE:
    case CHANCE_GIVEN_CATEGORY: return tally_estimate(sum, (scale){0, 1, PREDICTION_CREDIT});
    case LOG_LOSS: return tally_estimate(sum, log_loss_scale(sum));
    case TURNING_POINT:
    case RECOVERY_ATTACKS: return tally_estimate(sum, (scale){0, HUGE_VAL, 1});
    case WIN_RATE_CHANGE: return tally_estimate(sum, (scale){-1, 1, 1});
    case BALANCE:
    case BALANCE_CHANGE: return tally_estimate(sum, (scale){-HUGE_VAL, HUGE_VAL, 1});
    default: return tally_estimate(sum, (scale){0, 1, 1});
    }
}

estimate summary_estimate(const summary *totals, measure which) {
    return measure_estimate(&totals->measures[which], which);
}

static double odds(double share) {
    enum { GREATEST = 999 }; /* in place of infinity, for an AI that was never hit */
    return share < 1 ? fmin(share / (1 - share), GREATEST) : GREATEST;
}

estimate summary_damage_ratio(const summary *totals) {
    estimate share = summary_estimate(totals, DAMAGE_SHARE);
    return (estimate){share.known, share.collapsed, odds(share.value), odds(share.low), odds(share.high)};
}

bool summary_gets_worse(const summary *totals, int32_t rows) {
    const double false_alarms = 0.025;         /* for the whole report: what one end of a 95% interval allows */
    double risk = false_alarms / (2.0 * rows); /* each row has two tests */
    return tally_is_negative(&totals->measures[WIN_RATE_CHANGE], risk) ||
           tally_is_negative(&totals->measures[BALANCE_CHANGE], risk);
}

void summary_free(summary *totals) {
    for (int32_t kind = 0; kind < CURVE_COUNT; kind++)
        rbk_buffer_free(&totals->curves[kind]);
    for (int32_t i = 0; i < RBK_MAX_GAUGES; i++)
        rbk_buffer_free(&totals->gauges[i]);
    rbk_buffer_free(&totals->confusion);
}
