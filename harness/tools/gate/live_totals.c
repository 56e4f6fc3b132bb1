#include "tools/gate/live_totals.h"

#include <math.h>

static int64_t amount_of(const seed_score *score, check_unit in) {
    return in == UNIT_WIN_RATE ? score->points : score->dealt - score->taken;
}

static bool fights_differ(const gate_plan *plan, const seed_score *now, const seed_score *then) {
    bool other_damage = plan->has_damage && (now->dealt != then->dealt || now->taken != then->taken);
    return now->points != then->points || now->digest != then->digest || other_damage;
}

static void find_worst_and_differing(const gate_plan *plan, const gate_measurements *measured, live_selection part,
                                     live_totals *totals) {
    int64_t greatest_loss = INT64_MIN;
    for (int32_t i = part.first; i < part.end; i++) {
        if (plan->opponents[i].stale)
            continue;
        int64_t loss = 0;
        for (int32_t seed = 0; seed < part.seeds; seed++) {
            const seed_score *scores = measured->opponents[i].seeds[seed].scores;
            const seed_score *now = &scores[part.scores[CANDIDATE]], *then = &scores[part.scores[BASELINE]];
            loss += amount_of(then, part.unit) - amount_of(now, part.unit);
            if (totals->differing == RBK_NOBODY && fights_differ(plan, now, then)) {
                totals->differing = i;
                totals->differing_seed = seed;
            }
        }
        if (loss > greatest_loss) {
            greatest_loss = loss;
            totals->worst = i;
        }
    }
}

live_totals live_add_up(const gate_plan *plan, const gate_measurements *measured, live_selection part) {
    int64_t matches = (int64_t)RBK_SIDES * plan->config->rules.matches; /* a seed and an opponent */
    int64_t whole = part.unit == UNIT_WIN_RATE ? WIN_POINTS * matches : matches;
    live_totals totals = {.differing = RBK_NOBODY};
    for (int32_t seed = 0; seed < part.seeds; seed++) {
        int64_t amounts[GATE_AIS] = {0}, damage = 0, opponents = 0;
        for (int32_t i = part.first; i < part.end; i++) {
            if (plan->opponents[i].stale)
                continue;
            const seed_score *scores = measured->opponents[i].seeds[seed].scores;
            opponents++;
            for (int32_t ai = 0; ai < GATE_AIS; ai++)
                amounts[ai] += amount_of(&scores[part.scores[ai]], part.unit);
            damage += scores[part.scores[BASELINE]].dealt + scores[part.scores[BASELINE]].taken;
        }
        tally_add(&totals.differences, amounts[CANDIDATE] - amounts[BASELINE], opponents * whole);
        tally_add(&totals.candidate, amounts[CANDIDATE], opponents * whole);
        for (int32_t ai = 0; ai < GATE_AIS; ai++)
            totals.values[ai] += (double)amounts[ai];
        totals.damage += (double)damage / (double)(opponents * matches) / part.seeds;
    }
    for (int32_t ai = 0; ai < GATE_AIS; ai++)
        totals.values[ai] /= (double)totals.differences.total.out_of;
    find_worst_and_differing(plan, measured, part, &totals);
    return totals;
}

rule live_rule(live_selection part, const live_totals *totals, double margin, int32_t tries) {
    double out_of = (double)totals->differences.total.out_of;
    if (part.unit == UNIT_WIN_RATE)
        return (rule){margin, tries, .grain = WIN_POINTS / out_of, .worst_loss = totals->values[BASELINE]};
    double damage = fmax(totals->damage, 1); /* so that fights with no damage still have a margin */
    return (rule){margin * damage, tries, .grain = damage / 2 / out_of, .worst_loss = damage};
}

gate_check live_figures(rbk_arena *arena, live_selection part, const live_totals *totals) {
    double now = totals->values[CANDIDATE], then = totals->values[BASELINE];
    bool is_rate = part.unit == UNIT_WIN_RATE;
    scale range = is_rate ? (scale){-1, 1, 1} : (scale){-HUGE_VAL, HUGE_VAL, 1};
    gate_check check = {.unit = part.unit,
                        .values = {now, then},
                        .difference = tally_estimate(&totals->differences, range),
                        .own = tally_estimate(&totals->candidate, is_rate ? (scale){0, 1, 1} : range),
                        .seeds = part.seeds};
    if (totals->differing == RBK_NOBODY)
        check.message = rbk_arena_print(arena, "the fights are identical on %d seeds", part.seeds);
    else if (is_rate)
        check.message = rbk_arena_print(arena, "win rate went from %.1f%% to %.1f%%", 100 * then, 100 * now);
    else
        check.message = rbk_arena_print(arena, "damage dealt minus taken went from %+.1f to %+.1f a match", then, now);
    return check;
}
