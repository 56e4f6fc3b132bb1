/* --band: the candidate's own win rate, pooled over every opponent. Each edge is judged by the rule, as if it were a
 * baseline with no margin. */
#include "tools/gate/judge.h"

#include <runback/fixed.h>

typedef enum band_edge { EDGE_LOW, EDGE_HIGH, BAND_EDGES } band_edge;

static int64_t points_on(const judging *self, int32_t opponent, int32_t seed) {
    return self->measured->opponents[opponent].seeds[seed].scores[CANDIDATE].points;
}

/* Adds up how far each seed's wins against these opponents are above `level`, times `sign`. */
static tally wins_above(const judging *self, int32_t first, int32_t end, int32_t seeds, int32_t level, int32_t sign) {
    int64_t whole = (int64_t)WIN_POINTS * RBK_SIDES * self->plan->config->rules.matches * (end - first);
    tally wins = {0};
    for (int32_t seed = 0; seed < seeds; seed++) {
        int64_t points = 0;
        for (int32_t i = first; i < end; i++)
            points += points_on(self, i, seed);
        tally_add(&wins, sign * (points * BAND_WHOLE - whole * level), whole * BAND_WHOLE);
    }
    return wins;
}

static gate_check win_rate_check(const judging *self, const char *name, int32_t first, int32_t end, int32_t seeds) {
    tally wins = wins_above(self, first, end, seeds, 0, 1);
    estimate rate = tally_estimate(&wins, (scale){0, 1, 1});
    return (gate_check){name, CHECK_BAND, .unit = UNIT_WIN_RATE, .values = {rate.value}, .own = rate, .seeds = seeds};
}

static verdict edge_verdict(const judging *self, band_edge edge, const gate_check *pooled) {
    const gate_config *config = self->plan->config;
    bool is_low = edge == EDGE_LOW;
    int32_t level = is_low ? config->band.low : config->band.high;
    if (level == 0 || level == BAND_WHOLE)
        return PASS;
    int32_t opponents = self->plan->opponent_count, seeds = (int32_t)pooled->seeds;
    tally inside = wins_above(self, 0, opponents, seeds, level, is_low ? 1 : -1);
    double matches = (double)RBK_SIDES * config->rules.matches * opponents * seeds, rate = pooled->own.value;
    rule test = {.tries = self->tries, .grain = 1 / matches, .worst_loss = is_low ? rate : 1 - rate};

    /* With no spread, the interval that is shown can be wider than the rule's bounds. */
    bool shown_across = pooled->own.low < band_share(level) && band_share(level) < pooled->own.high;
    return shown_across ? INCONCLUSIVE : rule_judge(test, &inside);
}

static gate_check look_at_band(const judging *self, int32_t seeds) {
    gate_check check = win_rate_check(self, "band", 0, self->plan->opponent_count, seeds);
    for (band_edge edge = 0; edge < BAND_EDGES; edge++) {
        verdict outcome = edge_verdict(self, edge, &check);
        check.verdict = outcome > check.verdict ? outcome : check.verdict;
    }
    return check;
}

static bool is_too_weak(const judging *self, const gate_check *check) {
    return check->own.value < band_share(self->plan->config->band.low);
}

static const char *how_it_stands(const judging *self, const gate_check *check) {
    if (check->verdict == PASS)
        return "inside";
    if (check->verdict == INCONCLUSIVE)
        return "not clearly inside or outside";
    return is_too_weak(self, check) ? "too weak for" : "too strong for";
}

static const char *what_it_needs(const judging *self, const gate_check *check) {
    if (check->verdict != INCONCLUSIVE)
        return "";
    if (check->seeds < self->plan->config->max_seeds)
        return "; stopped early, since the gate had already failed";
    return "; it needs more seeds or more room: raise --max-seeds, or widen --band";
}

/* `sign` is 1 for the AI's worst fight against the opponent that it beats least, and -1 for its best against the one
 * that it beats most. */
static gate_fight fight_to_show(const judging *self, int32_t seeds, int32_t sign) {
    const gate_check *rates = RBK_ITEMS(self->result->band_opponents, gate_check);
    int32_t opponent = 0, seed = 0;
    for (int32_t i = 1; i < RBK_LENGTH(self->result->band_opponents, gate_check); i++)
        if (sign * rates[i].own.value < sign * rates[opponent].own.value)
            opponent = i;
    const live_seed *played = self->measured->opponents[opponent].seeds;
    for (int32_t i = 1; i < seeds; i++)
        if (sign > 0 ? played[i].badness > played[seed].badness : played[i].badness < played[seed].badness)
            seed = i;
    return (gate_fight){opponent, seed, played[seed].side};
}

static void add_opponents(judging *self, int32_t seeds) {
    for (int32_t i = 0; i < self->plan->opponent_count; i++) {
        gate_check row = win_rate_check(self, self->plan->opponents[i].name, i, i + 1, seeds);
        rbk_buffer_add(&self->result->band_opponents, &row, sizeof row);
        for (int32_t seed = 0; seed < seeds; seed++)
            self->result->frames += self->measured->opponents[i].seeds[seed].frames;
    }
}

static void add_band_check(judging *self, gate_check check) {
    gate_band band = self->plan->config->band;
    estimate rate = check.own;
    add_opponents(self, (int32_t)check.seeds);
    check.message = RESULT_TEXT(self->result, "a win rate of %.1f%% (%.1f to %.1f) is %s the band of %g%% to %g%%%s",
                                100 * rate.value, 100 * rate.low, 100 * rate.high, how_it_stands(self, &check),
                                band_percent(band.low), band_percent(band.high), what_it_needs(self, &check));
    check.has_fight = check.verdict == REGRESSION;
    if (check.has_fight) {
        bool weak = is_too_weak(self, &check);
        check.fight = fight_to_show(self, (int32_t)check.seeds, weak ? 1 : -1);
        check.message = RESULT_TEXT(self->result, "%s; %s against %s", check.message, weak ? "weakest" : "strongest",
                                    self->plan->opponents[check.fight.opponent].name);
    }
    gate_add_check(self->result, check);
}

void judge_band(judging *self) {
    int32_t limit = gate_plan_seeds(self->plan), seeds = 0;
    if (limit == 0) {
        gate_leave_out(self->result, "band", CHECK_BAND,
                       "no match was played; it needs an AI that plays, and recordings or an opponent with --vs");
        return;
    }
    gate_check check;
    do {
        seeds = rbk_min(rbk_max(GATE_FIRST_LOOK, 2 * seeds), limit);
        if (self->measured->opponents[0].count < seeds) {
            self->request.live_seeds = seeds;
            return;
        }
        check = look_at_band(self, seeds);
    } while (check.verdict == INCONCLUSIVE && seeds < limit && self->result->verdict != REGRESSION);
    add_band_check(self, check);
}
