/* Win rates against ghosts and --vs opponents. They are looked at after 16 seeds, 32, 64 and so on, and an opponent is
 * paused once nothing more depends on it. */
#include "tools/gate/judge.h"

#include <runback/fixed.h>

/* How one check stands: one opponent's, or the pool's. */
typedef struct live_check {
    int32_t first, end; /* its opponents */
    double margin;
    verdict verdict;
    int32_t seeds; /* that the verdict rests on */
} live_check;

typedef struct live_checks {
    live_check pooled;
    live_check *opponents;
    bool *paused;
    bool cut_short; /* play stopped with seeds to spare */
} live_checks;

/* A check's opponents, taken together. */
typedef struct live_totals {
    tally differences;
    double rates[GATE_AIS];
    int32_t worst;     /* the opponent against which the candidate has lost most */
    int32_t differing; /* the first whose fights aren't the baseline's, or RBK_NOBODY */
} live_totals;

static int32_t first_differing_seed(const live_results *live, int32_t seeds) {
    for (int32_t i = 0; i < seeds; i++) {
        const seed_score *scores = live->seeds[i].scores;
        if (scores[CANDIDATE].points != scores[BASELINE].points || scores[CANDIDATE].digest != scores[BASELINE].digest)
            return i;
    }
    return RBK_NOBODY;
}

static live_totals add_up(const judging *self, const live_check *check) {
    const gate_plan *plan = self->plan;
    live_totals totals = {.differing = RBK_NOBODY};
    int32_t count = 0;
    double greatest_loss = -2;
    for (int32_t i = check->first; i < check->end; i++) {
        if (plan->opponents[i].stale)
            continue;
        const live_results *live = &self->measured->opponents[i];
        double rates[GATE_AIS];
        count++;
        for (int32_t ai = 0; ai < GATE_AIS; ai++) {
            rates[ai] = live_win_rate(plan->config, live, ai, check->seeds);
            totals.rates[ai] += (rates[ai] - totals.rates[ai]) / count;
        }
        if (rates[BASELINE] - rates[CANDIDATE] > greatest_loss) {
            greatest_loss = rates[BASELINE] - rates[CANDIDATE];
            totals.worst = i;
        }
        if (totals.differing == RBK_NOBODY && first_differing_seed(live, check->seeds) != RBK_NOBODY)
            totals.differing = i;
    }

    for (int32_t seed = 0; seed < check->seeds; seed++) {
        int64_t difference = 0;
        for (int32_t i = check->first; i < check->end; i++) {
            const seed_score *scores = self->measured->opponents[i].seeds[seed].scores;
            difference += plan->opponents[i].stale ? 0 : scores[CANDIDATE].points - scores[BASELINE].points;
        }
        tally_add(&totals.differences, difference, (int64_t)count * points_a_seed(plan->config));
    }
    return totals;
}

static verdict look_at(const judging *self, live_check *check, int32_t seeds) {
    check->seeds = seeds;
    live_totals totals = add_up(self, check);
    if (totals.differing == RBK_NOBODY)
        return PASS;
    if (self->plan->config->exact)
        return REGRESSION;
    double grain = WIN_POINTS / (double)totals.differences.total.out_of;
    return rule_judge((rule){check->margin, self->tries}, &totals.differences, grain);
}

/* Returns whether more seeds could change the gate's verdict. */
static bool look_at_all(const judging *self, live_checks *all, int32_t seeds) {
    if (all->pooled.verdict == INCONCLUSIVE)
        all->pooled.verdict = look_at(self, &all->pooled, seeds);
    verdict worst = all->pooled.verdict;
    for (int32_t i = 0; i < self->plan->opponent_count; i++) {
        if (all->paused[i])
            continue;
        live_check *check = &all->opponents[i];
        verdict latest = look_at(self, check, seeds);
        if (latest != INCONCLUSIVE) /* a pass stands unless it turns into a regression */
            check->verdict = latest;
        if (check->verdict > worst)
            worst = check->verdict;
        all->paused[i] = check->verdict == PASS && all->pooled.verdict == PASS;
    }
    return worst == INCONCLUSIVE && self->result->verdict != REGRESSION;
}

/* Returns false if a look needs seeds that haven't been played. */
static bool take_looks(judging *self, live_checks *all, int32_t limit) {
    for (int32_t seeds = rbk_min(GATE_FIRST_LOOK, limit);; seeds = rbk_min(2 * seeds, limit)) {
        for (int32_t i = 0; i < self->plan->opponent_count; i++)
            if (!all->paused[i] && self->measured->opponents[i].count < seeds) {
                self->request = (gate_request){.live_seeds = seeds, .paused = all->paused};
                return false;
            }
        all->cut_short = seeds < limit;
        if (!look_at_all(self, all, seeds) || seeds == limit)
            return true;
    }
}

/* Under --exact, the first fight that differs; otherwise the worst. */
static gate_fight fight_to_show(const judging *self, const live_checks *all, const live_totals *totals) {
    const live_results *results = self->measured->opponents;
    if (self->plan->config->exact)
        return (gate_fight){totals->differing,
                            first_differing_seed(&results[totals->differing], (int32_t)totals->differences.units), 0};

    const live_seed *seeds = results[totals->worst].seeds;
    int32_t worst = 0;
    for (int32_t seed = 1; seed < all->opponents[totals->worst].seeds; seed++)
        if (seeds[seed].badness > seeds[worst].badness)
            worst = seed;
    return (gate_fight){totals->worst, worst, seeds[worst].side};
}

static const char *why_inconclusive(const judging *self, const live_checks *all) {
    if (all->cut_short)
        return "; stopped early, since the gate had already failed";
    return self->plan->config->baseline_path
               ? "; it needs more seeds: --accept the baseline again with a higher --max-seeds"
               : "; it needs more seeds: raise --max-seeds";
}

static void add_check(judging *self, const live_checks *all, const live_check *live, const char *name,
                      check_kind kind) {
    bool exact = self->plan->config->exact;
    live_totals totals = add_up(self, live);
    gate_check check = {.name = name,
                        .kind = kind,
                        .verdict = live->verdict,
                        .message = "the fights are identical",
                        .unit = UNIT_WIN_RATE,
                        .values = {totals.rates[CANDIDATE], totals.rates[BASELINE]},
                        .difference = tally_estimate(&totals.differences, (scale){-1, 1, 1}),
                        .margin = live->margin,
                        .seeds = live->seeds,
                        .has_fight = live->verdict == REGRESSION && (!exact || kind == CHECK_POOLED)};
    if (check.has_fight)
        check.fight = fight_to_show(self, all, &totals);

    const char *ending = live->verdict == INCONCLUSIVE ? why_inconclusive(self, all) : "";
    if (check.has_fight && kind == CHECK_POOLED)
        ending = RESULT_TEXT(self->result, "; %s against %s", exact ? "first" : "worst",
                             self->plan->opponents[check.fight.opponent].name);
    if (totals.differing != RBK_NOBODY)
        check.message =
            RESULT_TEXT(self->result, "%swin rate went from %.1f%% to %.1f%%%s", exact ? "the fights differ: " : "",
                        100 * totals.rates[BASELINE], 100 * totals.rates[CANDIDATE], ending);
    gate_add_check(self->result, check);
}

static void add_opponent_check(judging *self, const live_checks *all, int32_t index) {
    const planned_opponent *opponent = &self->plan->opponents[index];
    check_kind kind = opponent->recording_ids.count > 0 ? CHECK_GHOST : CHECK_VS;
    if (opponent->stale) {
        const char *message =
            RESULT_TEXT(self->result, "stale: %s; run --accept to renew the baseline", opponent->stale);
        gate_add_check(self->result, (gate_check){opponent->name, kind, INCONCLUSIVE, message, .stale = true});
        return;
    }
    add_check(self, all, &all->opponents[index], opponent->name, kind);
    for (int32_t seed = 0; seed < all->opponents[index].seeds; seed++)
        self->result->frames += self->measured->opponents[index].seeds[seed].frames;
}

void judge_live(judging *self) {
    const gate_plan *plan = self->plan;
    live_checks all = {.pooled = {0, plan->opponent_count, self->result->margins[MARGIN_POOLED], INCONCLUSIVE, 0},
                       .opponents = RBK_NEW(self->result->arena, live_check, plan->opponent_count),
                       .paused = RBK_NEW(self->result->arena, bool, plan->opponent_count)};
    if (!all.opponents || !all.paused)
        return;
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        all.opponents[i] = (live_check){i, i + 1, plan->opponents[i].margin, INCONCLUSIVE, 0};
        all.paused[i] = plan->opponents[i].stale != NULL;
    }

    int32_t limit = gate_plan_seeds(plan);
    if (limit > 0 && !take_looks(self, &all, limit))
        return;
    if (limit > 0)
        add_check(self, &all, &all.pooled, "pooled", CHECK_POOLED);
    for (int32_t i = 0; i < plan->opponent_count; i++)
        add_opponent_check(self, &all, i);
}
