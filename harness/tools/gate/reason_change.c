#include "tools/gate/reason_change.h"

#include <math.h>
#include <string.h>

/* A set's rows added up, for one AI. */
typedef struct set_sums {
    int64_t of[MOVE_SUMS];
    int64_t frames;
} set_sums;

static void add_table(const change_question *asked, const move_set *moves, const int64_t *table, set_sums *sums) {
    table_shape shape = asked->sums->shape;
    sums->frames += table[TABLE_FRAMES];
    for (int32_t row = 0; row < shape.rows[moves->by]; row++)
        for (move_sum i = 0; moves->has[row] && i < MOVE_SUMS; i++)
            sums->of[i] += table[table_row(shape, asked->owner, moves->by, row) + (int32_t)i];
}

static void add_opponent(const change_question *asked, const move_set *moves, int32_t opponent,
                         set_sums sums[GATE_AIS]) {
    for (int32_t ai = 0; ai < GATE_AIS; ai++)
        add_table(asked, moves, reason_sums_total(asked->sums, opponent, ai, asked->look), &sums[ai]);
}

static double ratio(int64_t amount, int64_t out_of) {
    return out_of > 0 ? (double)amount / (double)out_of : 0;
}

/* Amounts are taken a frame, since an AI that loses sooner does less of everything in a match. */
static tally_unit rate_of(change_kind kind, const set_sums *sums) {
    switch (kind) {
    case CHANGE_THROWN: return (tally_unit){sums->of[SUM_THROWN], sums->frames};
    case CHANGE_LANDED: return (tally_unit){sums->of[SUM_LANDED], sums->of[SUM_THROWN]};
    case CHANGE_PUNISHED: return (tally_unit){sums->of[SUM_PUNISHED], sums->of[SUM_BLOCKED] + sums->of[SUM_MISSED]};
    default: return (tally_unit){sums->of[SUM_DAMAGE], sums->frames};
    }
}

static bool is_share(change_kind kind) {
    return kind == CHANGE_LANDED || kind == CHANGE_PUNISHED;
}

static double both(const set_sums sums[GATE_AIS], move_sum amount, move_sum out_of) {
    return ratio(sums[CANDIDATE].of[amount] + sums[BASELINE].of[amount],
                 sums[CANDIDATE].of[out_of] + sums[BASELINE].of[out_of]);
}

/* What the AI loses by one more throw, hit or punish. */
static double loss_from_one(const change_question *asked, const set_sums sums[GATE_AIS]) {
    double sign = asked->owner == MOVES_OWN ? -1 : 1;
    switch (asked->kind) {
    case CHANGE_THROWN: return sign * (both(sums, SUM_DAMAGE, SUM_THROWN) - both(sums, SUM_PUNISH_DAMAGE, SUM_THROWN));
    case CHANGE_LANDED: return sign * both(sums, SUM_DAMAGE, SUM_LANDED);
    case CHANGE_PUNISHED: return -sign * both(sums, SUM_PUNISH_DAMAGE, SUM_PUNISHED);
    default: return sign;
    }
}

/* How many more there were for the change in the rate alone. An amount counts only as far as it changed both a frame
 * and a match. */
static double extra_events(change_kind kind, tally_unit now, tally_unit then) {
    if (now.out_of <= 0 || then.out_of <= 0)
        return 0;
    double rise = ratio(now.amount, now.out_of) - ratio(then.amount, then.out_of);
    double by_rate = rise * (double)(now.out_of + then.out_of) / 2, by_count = (double)(now.amount - then.amount);
    if (is_share(kind))
        return by_rate;
    return by_rate * by_count > 0 ? copysign(fmin(fabs(by_rate), fabs(by_count)), rise) : 0;
}

static double damage_lost(const change_question *asked, const set_sums sums[GATE_AIS]) {
    tally_unit now = rate_of(asked->kind, &sums[CANDIDATE]), then = rate_of(asked->kind, &sums[BASELINE]);
    return extra_events(asked->kind, now, then) * loss_from_one(asked, sums);
}

/* What the rate's variance would be, for each of `out_of`, if events were independent. */
static double least_variance(change_kind kind, const set_sums sums[GATE_AIS], double rate) {
    if (is_share(kind))
        return rate * (1 - rate);
    return kind == CHANGE_THROWN ? rate : fabs(rate * both(sums, SUM_DAMAGE, SUM_THROWN));
}

/* If nothing has changed, the baseline's seeds vary as the candidate's do. So only the candidate's are needed one by
 * one, and a baseline file need hold only totals. */
static void test_against_noise(const change_question *asked, const set_sums sums[GATE_AIS], move_change *change) {
    tally seeds = {0};
    for (int32_t seed = 0; seed < look_seeds(asked->look); seed++) {
        set_sums one = {0};
        add_table(asked, &change->moves, reason_sums_seed(asked->sums, seed), &one);
        tally_unit part = rate_of(asked->kind, &one);
        tally_add(&seeds, part.amount, part.out_of);
    }
    if (seeds.units < 2)
        return;

    tally_unit now = rate_of(asked->kind, &sums[CANDIDATE]), then = rate_of(asked->kind, &sums[BASELINE]);
    double step = ratio(1, now.out_of) + ratio(1, then.out_of); /* how far one event each moves the difference */
    double seen = pow(tally_error(&seeds), 2) * (double)now.out_of;
    double least = least_variance(asked->kind, sums, ratio(now.amount + then.amount, now.out_of + then.out_of));
    double gap = fabs(ratio(now.amount, now.out_of) - ratio(then.amount, then.out_of));
    change->score = copysign(fmax(gap - step / 2, 0) / sqrt(fmax(seen, least) * step), change->cost);
    change->is_clear = fabs(change->score) > t_bound(1 - asked->risk, seeds.units - 1);
}

static double size_of(change_kind kind, const set_sums sums[GATE_AIS]) {
    tally_unit now = rate_of(kind, &sums[CANDIDATE]), then = rate_of(kind, &sums[BASELINE]);
    double rates[] = {ratio(now.amount, now.out_of), ratio(then.amount, then.out_of)};
    double gap = fabs(rates[0] - rates[1]);
    return is_share(kind) ? gap : gap / fmax(fabs(rates[0]), fabs(rates[1]));
}

move_change change_measure(const change_question *asked, const move_set *moves) {
    set_sums sums[GATE_AIS] = {0};
    for (int32_t i = 0; i < asked->sums->opponent_count; i++)
        add_opponent(asked, moves, i, sums);

    move_change change = {.moves = *moves};
    for (int32_t ai = 0; ai < GATE_AIS; ai++)
        memcpy(change.sums[ai], sums[ai].of, sizeof sums[ai].of);
    change.matches = (double)look_seeds(asked->look) * asked->opponents * RBK_SIDES * asked->sums->shape.rows[BY_MATCH];
    change.cost = damage_lost(asked, sums) / change.matches;
    if (change.cost == 0)
        return change;
    change.size = copysign(size_of(asked->kind, sums), change.cost);
    test_against_noise(asked, sums, &change);
    return change;
}

int32_t change_worst_opponent(const change_question *asked, const move_change *change) {
    int32_t worst = 0;
    double most = -HUGE_VAL;
    for (int32_t i = 0; i < asked->sums->opponent_count; i++) {
        set_sums sums[GATE_AIS] = {0};
        add_opponent(asked, &change->moves, i, sums);
        double lost = damage_lost(asked, sums) * change->cost;
        if (sums[CANDIDATE].frames > 0 && lost > most) {
            most = lost;
            worst = i;
        }
    }
    return worst;
}

double change_value(const move_change *change, reason_measure which, int32_t ai) {
    const int64_t *sums = change->sums[ai];
    switch (which) {
    case MEASURE_THROWN: return (double)sums[SUM_THROWN] / change->matches;
    case MEASURE_LANDED: return ratio(sums[SUM_LANDED], sums[SUM_THROWN]);
    case MEASURE_BLOCKED: return ratio(sums[SUM_BLOCKED], sums[SUM_THROWN]);
    case MEASURE_MISSED: return ratio(sums[SUM_MISSED], sums[SUM_THROWN]);
    case MEASURE_INTERRUPTED: return ratio(sums[SUM_INTERRUPTED], sums[SUM_THROWN]);
    case MEASURE_PUNISHED: return ratio(sums[SUM_PUNISHED], sums[SUM_BLOCKED] + sums[SUM_MISSED]);
    default: return (double)sums[SUM_DAMAGE] / change->matches;
    }
}
