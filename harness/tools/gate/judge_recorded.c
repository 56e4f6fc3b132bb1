/* Shadow and takeover. */
#include "tools/gate/judge.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <math.h>

/* Of the recordings on which the two AIs differ, the one on which the candidate has lost most. */
typedef struct worst_recording {
    int32_t index; /* RBK_NOBODY while they differ on none */
    int64_t loss;
} worst_recording;

typedef struct recorded_totals {
    tally differences, candidate;
    worst_recording worst;
} recorded_totals;

static void note_difference(worst_recording *worst, int32_t index, int64_t loss) {
    if (worst->index == RBK_NOBODY || loss > worst->loss)
        *worst = (worst_recording){index, loss};
}

static void point_at_worst(const judging *self, gate_check *check, worst_recording worst) {
    const corpus_entry *entry = self->plan->recordings[worst.index].entry;
    check->message = RESULT_TEXT(self->result, "%s; worst against %s", check->message, entry->player);
    check->recordings[CANDIDATE] = entry->path;
}

/* The unit is a player. */
static recorded_totals add_up_shadow(const judging *self) {
    const corpus *all = &self->plan->config->recordings;
    recorded_totals totals = {.worst.index = RBK_NOBODY};
    for (int32_t first = 0, end = 0; first < all->count; first = end) {
        int64_t difference = 0, surprise = 0, actions = 0;
        end = corpus_player_end(all, first);
        for (int32_t i = first; i < end; i++) {
            const shadow_score *now = &self->measured->recordings[i][CANDIDATE].shadow;
            const shadow_score *then = &self->measured->recordings[i][BASELINE].shadow;
            if (now->actions == 0 || now->actions != then->actions)
                continue;
            difference += now->surprise - then->surprise;
            surprise += now->surprise;
            actions += now->actions;
            if (now->digest != then->digest)
                note_difference(&totals.worst, i, now->surprise - then->surprise);
        }
        tally_add(&totals.differences, difference, actions);
        tally_add(&totals.candidate, surprise, actions);
    }
    return totals;
}

/* Both AIs face the same recorded actions, so other counts mean that a baseline file is not about this recording. */
static void leave_out_miscounted(judging *self, int32_t index, int64_t now, int64_t then, check_kind kind) {
    if (now == 0 || then == 0 || now == then)
        return;
    const char *path = self->plan->recordings[index].entry->path;
    const char *message = "stale: the baseline counted other actions in it; run --accept to renew the baseline";
    gate_add_check(self->result, (gate_check){RESULT_TEXT(self->result, "recording:%s", path), kind, INCONCLUSIVE,
                                              message, .stale = true});
}

void judge_shadow(judging *self) {
    if (self->measured->takeover_seeds == 0) { /* it is measured along with the first of those */
        self->request.takeover_seeds = TAKEOVER_FIRST_LOOK;
        return;
    }
    for (int32_t i = 0; i < self->plan->config->recordings.count; i++) {
        const recording_scores *scores = self->measured->recordings[i];
        leave_out_miscounted(self, i, scores[CANDIDATE].shadow.actions, scores[BASELINE].shadow.actions, CHECK_SHADOW);
    }

    recorded_totals totals = add_up_shadow(self);
    if (totals.differences.units == 0)
        return;
    bool exact = self->plan->config->exact, differs = totals.worst.index != RBK_NOBODY;
    scale bits = {-HUGE_VAL, HUGE_VAL, RBK_ONE};
    estimate rise = tally_estimate(&totals.differences, bits);
    double now = tally_estimate(&totals.candidate, bits).value, margin = self->result->margins[MARGIN_SHADOW];
    bool fails = exact ? differs : rise.value > margin;

    gate_check check = {.name = "shadow",
                        .kind = CHECK_SHADOW,
                        .verdict = fails ? REGRESSION : PASS,
                        .message = "the predictions are identical",
                        .unit = UNIT_BITS,
                        .values = {now, now - rise.value},
                        .difference = rise,
                        .margin = margin};
    if (differs)
        check.message = RESULT_TEXT(self->result, "%slog-loss went from %.3f to %.3f bits over %" PRId64 " actions",
                                    exact ? "the predictions differ: " : "", check.values[BASELINE], now,
                                    totals.candidate.total.out_of);
    if (differs && fails)
        point_at_worst(self, &check, totals.worst);
    gate_add_check(self->result, check);
}

/* The unit is a pass over all the recordings with one seed. */
static recorded_totals add_up_takeover(const judging *self, int32_t seeds) {
    recorded_totals totals = {.worst.index = RBK_NOBODY};
    int64_t differences[TAKEOVER_SEEDS] = {0}, advantages[TAKEOVER_SEEDS] = {0}, exchanges = 0;
    for (int32_t i = 0; i < self->plan->config->recordings.count; i++) {
        const takeover_score *now = self->measured->recordings[i][CANDIDATE].takeover;
        const takeover_score *then = self->measured->recordings[i][BASELINE].takeover;
        if (now->exchanges == 0 || now->exchanges != then->exchanges)
            continue;
        int64_t loss = 0;
        exchanges += now->exchanges;
        for (int32_t seed = 0; seed < seeds; seed++) {
            loss += then[seed].advantage - now[seed].advantage;
            differences[seed] += now[seed].advantage - then[seed].advantage;
            advantages[seed] += now[seed].advantage;
        }
        if (loss != 0 || now->digest != then->digest)
            note_difference(&totals.worst, i, loss);
    }
    for (int32_t seed = 0; seed < seeds; seed++) {
        tally_add(&totals.differences, differences[seed], exchanges);
        tally_add(&totals.candidate, advantages[seed], exchanges);
    }
    return totals;
}

/* Rare failures are left to live play, which every AI that can take over also has. */
static verdict takeover_verdict(const judging *self, const recorded_totals *totals) {
    bool differs = totals->worst.index != RBK_NOBODY;
    if (self->plan->config->exact || (self->result->same_build && !differs))
        return differs ? REGRESSION : PASS;
    rule test = {.margin = self->result->margins[MARGIN_TAKEOVER],
                 .tries = self->tries,
                 .grain = (double)totals->candidate.units / (double)totals->candidate.total.out_of};
    return rule_judge(test, &totals->differences);
}

static int32_t worst_takeover_seed(const recording_scores scores[GATE_AIS], int64_t seeds) {
    const takeover_score *now = scores[CANDIDATE].takeover, *then = scores[BASELINE].takeover;
    int32_t worst = 0;
    for (int32_t seed = 1; seed < seeds; seed++)
        if (then[seed].advantage - now[seed].advantage > then[worst].advantage - now[worst].advantage)
            worst = seed;
    return worst;
}

static void add_takeover_check(judging *self, const recorded_totals *totals, verdict outcome) {
    scale damage = {-HUGE_VAL, HUGE_VAL, 1};
    estimate gain = tally_estimate(&totals->differences, damage);
    double now = tally_estimate(&totals->candidate, damage).value;
    gate_check check = {.name = "takeover",
                        .kind = CHECK_TAKEOVER,
                        .verdict = outcome,
                        .message = "the decisions are identical",
                        .unit = UNIT_DAMAGE,
                        .values = {now, now - gain.value},
                        .difference = gain,
                        .margin = self->result->margins[MARGIN_TAKEOVER],
                        .seeds = totals->candidate.units};
    if (totals->worst.index != RBK_NOBODY)
        check.message =
            RESULT_TEXT(self->result, "%sadvantage went from %+.2f to %+.2f an exchange over %" PRId64 " actions",
                        self->plan->config->exact ? "the decisions differ: " : "", check.values[BASELINE], now,
                        totals->candidate.total.out_of / check.seeds);
    if (outcome == INCONCLUSIVE)
        check.message = RESULT_TEXT(self->result, "%s; it needs more recorded attacks, or a wider --margin takeover",
                                    check.message);
    if (outcome == REGRESSION) {
        point_at_worst(self, &check, totals->worst);
        check.frame = self->measured->recordings[totals->worst.index][CANDIDATE].takeover[0].worst_frame;
        check.takeover.recording = totals->worst.index;
        check.takeover.seed = worst_takeover_seed(self->measured->recordings[totals->worst.index], check.seeds);
    }
    gate_add_check(self->result, check);
}

void judge_takeover(judging *self) {
    for (int32_t seeds = TAKEOVER_FIRST_LOOK;; seeds *= 2) {
        if (seeds > self->measured->takeover_seeds) {
            self->request.takeover_seeds = seeds;
            return;
        }
        for (int32_t i = 0; seeds == TAKEOVER_FIRST_LOOK && i < self->plan->config->recordings.count; i++) {
            const recording_scores *scores = self->measured->recordings[i];
            leave_out_miscounted(self, i, scores[CANDIDATE].takeover->exchanges, scores[BASELINE].takeover->exchanges,
                                 CHECK_TAKEOVER);
        }
        recorded_totals totals = add_up_takeover(self, seeds);
        if (totals.candidate.units == 0)
            return;
        verdict outcome = takeover_verdict(self, &totals);
        if (outcome != INCONCLUSIVE || seeds == TAKEOVER_SEEDS) {
            add_takeover_check(self, &totals, outcome);
            return;
        }
    }
}
