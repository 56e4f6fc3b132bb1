/* Wins and damage against ghosts and --vs opponents. They are looked at after 16 seeds, 32, 64 and so on, and an
 * opponent is paused once nothing more depends on it. */
#include "tools/gate/judge.h"

#include "tools/gate/live_totals.h"

#include <runback/fixed.h>

#include <string.h>

/* How one check stands. */
typedef struct live_check {
    const char *name;
    check_kind kind;
    live_selection part; /* its seeds are those that the verdict rests on */
    double margin;
    verdict verdict;
} live_check;

typedef struct live_checks {
    live_check pooled[2]; /* wins, then damage */
    int32_t pooled_count;
    live_check *opponents;
    bool *paused;
    int32_t limit, seeds; /* that can be played; that were */
} live_checks;

static bool is_pooled(const live_check *check) {
    return check->kind == CHECK_POOLED || check->kind == CHECK_BALANCE;
}

static verdict verdict_of(const judging *self, const live_checks *all, const live_check *check) {
    live_totals totals = live_add_up(self->plan, self->measured, check->part);
    bool identical = totals.differing == RBK_NOBODY, is_last = all->seeds == all->limit;
    if (identical && self->result->same_build)
        return PASS;
    if (self->plan->config->exact && !identical)
        return REGRESSION;
    if (self->plan->config->exact)
        return is_last ? PASS : INCONCLUSIVE;

    rule test = live_rule(check->part, &totals, check->margin, self->tries);
    test.can_go_on = is_pooled(check) && !is_last;
    return rule_judge(test, &totals.differences);
}

/* A regression is final, and a pass stands unless it turns into one. */
static void look_at(const judging *self, const live_checks *all, live_check *check) {
    if (check->verdict == REGRESSION)
        return;
    check->part.seeds = all->seeds;
    verdict latest = verdict_of(self, all, check);
    if (latest != INCONCLUSIVE)
        check->verdict = latest;
}

static bool any_is(const live_check *checks, int32_t count, verdict outcome) {
    for (int32_t i = 0; i < count; i++)
        if (checks[i].verdict == outcome)
            return true;
    return false;
}

/* Returns whether more seeds are wanted. */
static bool look_at_all(judging *self, live_checks *all) {
    int32_t opponents = self->plan->opponent_count;
    if (any_is(all->pooled, all->pooled_count, INCONCLUSIVE)) {
        self->pooled_seeds = all->seeds;
        for (int32_t i = 0; i < all->pooled_count; i++)
            look_at(self, all, &all->pooled[i]);
    }

    bool pool_is_open = any_is(all->pooled, all->pooled_count, INCONCLUSIVE), any_playing = false;
    for (int32_t i = 0; i < opponents; i++) {
        if (all->paused[i])
            continue;
        look_at(self, all, &all->opponents[i]);
        all->paused[i] = all->opponents[i].verdict != INCONCLUSIVE && !pool_is_open;
        any_playing |= !all->paused[i];
    }
    bool failed = self->result->verdict == REGRESSION || any_is(all->pooled, all->pooled_count, REGRESSION) ||
                  any_is(all->opponents, opponents, REGRESSION);
    return any_playing && (!failed || self->plan->config->judges_all);
}

/* Returns false if a look needs seeds that haven't been played. */
static bool take_looks(judging *self, live_checks *all) {
    do {
        all->seeds = rbk_min(rbk_max(GATE_FIRST_LOOK, 2 * all->seeds), all->limit);
        for (int32_t i = 0; i < self->plan->opponent_count; i++)
            if (!all->paused[i] && self->measured->opponents[i].count < all->seeds) {
                self->request = (gate_request){.live_seeds = all->seeds, .paused = all->paused};
                return false;
            }
    } while (look_at_all(self, all) && all->seeds < all->limit);
    return true;
}

/* Under --exact, the first fight that differs; otherwise the worst. */
static gate_fight fight_to_show(const judging *self, const live_checks *all, const live_totals *totals) {
    if (self->plan->config->exact)
        return (gate_fight){totals->differing, totals->differing_seed, 0};

    const live_seed *seeds = self->measured->opponents[totals->worst].seeds;
    int32_t worst = 0;
    for (int32_t seed = 1; seed < all->opponents[totals->worst].part.seeds; seed++)
        if (seeds[seed].badness > seeds[worst].badness)
            worst = seed;
    return (gate_fight){totals->worst, worst, seeds[worst].side};
}

static const char *why_inconclusive(const judging *self, const live_checks *all) {
    const gate_config *config = self->plan->config;
    if (all->seeds < all->limit)
        return "; stopped early, since the gate had already failed";
    if (all->limit < config->max_seeds)
        return "; it needs more seeds: --accept the baseline again with a higher --max-seeds";
    return config->baseline_path ? "; it needs more seeds: raise --max-seeds, here and for --accept"
                                 : "; it needs more seeds: raise --max-seeds";
}

static void add_check(judging *self, const live_checks *all, const live_check *live) {
    bool exact = self->plan->config->exact;
    live_totals totals = live_add_up(self->plan, self->measured, live->part);
    gate_check check = live_figures(self->result->arena, live->part, &totals);
    check.name = live->name;
    check.kind = live->kind;
    check.verdict = live->verdict;
    check.margin = live_rule(live->part, &totals, live->margin, self->tries).margin;
    check.has_fight = live->verdict == REGRESSION && (!exact || is_pooled(live));
    if (check.has_fight)
        check.fight = fight_to_show(self, all, &totals);

    if (has_forecast(self->plan, &self->plan->opponents[live->part.first]) && !is_pooled(live))
        check.message = RESULT_TEXT(self->result, "%s against the ghost", check.message);
    const char *start = exact && totals.differing != RBK_NOBODY ? "the fights differ: " : "";
    const char *ending = live->verdict == INCONCLUSIVE ? why_inconclusive(self, all) : "";
    if (check.has_fight && is_pooled(live))
        ending = RESULT_TEXT(self->result, "; %s against %s", exact ? "first" : "worst",
                             self->plan->opponents[check.fight.opponent].name);
    check.message = RESULT_TEXT(self->result, "%s%s%s", start, check.message, ending);
    gate_add_check(self->result, check);
}

static void add_opponent_check(judging *self, const live_checks *all, int32_t index) {
    const live_check *live = &all->opponents[index];
    const char *stale = self->plan->opponents[index].stale;
    if (stale) {
        const char *remedy = strstr(stale, "--accept") ? "" : "; run --accept to renew the baseline";
        const char *message = RESULT_TEXT(self->result, "stale: %s%s", stale, remedy);
        gate_add_check(self->result, (gate_check){live->name, live->kind, INCONCLUSIVE, message, .stale = true});
        return;
    }
    add_check(self, all, live);
    for (int32_t seed = 0; seed < live->part.seeds; seed++)
        self->result->frames += self->measured->opponents[index].seeds[seed].frames;
}

static live_check undecided(const char *name, check_kind kind, int32_t first, int32_t end, double margin) {
    check_unit in = kind == CHECK_BALANCE ? UNIT_DAMAGE : UNIT_WIN_RATE;
    return (live_check){name, kind, {first, end, 0, in, {CANDIDATE, BASELINE}}, margin, INCONCLUSIVE};
}

void judge_live(judging *self) {
    const gate_plan *plan = self->plan;
    const double *margins = self->result->margins;
    live_checks all = {
        .pooled = {undecided("pooled", CHECK_POOLED, 0, plan->opponent_count, margins[MARGIN_POOLED]),
                   undecided("balance", CHECK_BALANCE, 0, plan->opponent_count, margins[MARGIN_BALANCE])},
        .pooled_count = plan->has_damage && !plan->config->exact ? 2 : 1,
        .opponents = RBK_NEW(self->result->arena, live_check, plan->opponent_count),
        .paused = RBK_NEW(self->result->arena, bool, plan->opponent_count),
        .limit = gate_plan_seeds(plan)};
    if (!all.opponents || !all.paused)
        return;
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        const planned_opponent *opponent = &plan->opponents[i];
        check_kind kind = opponent->recording_ids.count > 0 ? CHECK_GHOST : CHECK_VS;
        all.opponents[i] = undecided(opponent->name, kind, i, i + 1, opponent->margin);
        all.paused[i] = opponent->stale != NULL;
    }

    if (all.limit > 0 && !take_looks(self, &all))
        return;
    for (int32_t i = 0; all.limit > 0 && i < all.pooled_count; i++)
        add_check(self, &all, &all.pooled[i]);
    for (int32_t i = 0; i < plan->opponent_count; i++)
        add_opponent_check(self, &all, i);
}
