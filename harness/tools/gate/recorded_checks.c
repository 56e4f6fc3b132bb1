/* Shadow and takeover. Both hold the recordings fixed and use the data embedded in each. */
#include "tools/gate/trial.h"

#include "platform/batch.h"
#include "tools/predict/shadow.h"

#include <runback/fixed.h>

#include <math.h>

static const scale unbounded = {-HUGE_VAL, HUGE_VAL, 1};

/* Tasks count through the contenders, then the recordings, then the seeds. */
static int64_t tasks_a_seed(const trial *self) {
    return (int64_t)self->running * self->config->recordings.count;
}

static exhibit *exhibit_of(const trial *self, int64_t task) {
    return &self->exhibits[task / self->running % self->config->recordings.count];
}

static rbk_status shadow_task(void *user, int64_t number, rbk_error *error) {
    const trial *self = user;
    exhibit *item = exhibit_of(self, number);
    if (!item->known || !shard_holds(self->config->rules.shard, number / self->running))
        return RBK_OK;
    scorecard card = {0};
    const tournament_rules *rules = &self->config->rules;
    rbk_arena arena = {0};
    rbk_agent_spec ai;
    rbk_status status = rbk_agent_spec_parse(rules->catalog, self->specs[number % self->running], &arena, &ai, error);
    if (status == RBK_OK)
        status = shadow_recording(&ai, item->entry, rules->first_seed, &card, NULL, error);
    rbk_arena_free(&arena);
    unit sessions = {(const scorecard *[]){&card}, 1};
    tally_unit bits = unit_measure(sessions, LOG_LOSS);
    shadow_score *score = &item->shadow[number % self->running];
    *score = (shadow_score){bits.out_of, bits.amount, 0};
    for (int32_t i = 0; i < RBK_LENGTH(card.guesses, scored_guess); i++) {
        const rbk_prediction *made = &RBK_ITEMS(card.guesses, scored_guess)[i].made;
        score->digest = digest_add(digest_add(score->digest, made->chance), made->guess);
    }
    scorecard_free(&card);
    return status;
}

rbk_status measure_shadow(trial *self, rbk_error *error) {
    return self->predicts && !self->shards
               ? rbk_batch_each(self->config->rules.jobs, tasks_a_seed(self), shadow_task, self, error)
               : RBK_OK;
}

typedef struct takeovers {
    const trial *trial;
    int32_t first_seed;
} takeovers;

static rbk_status takeover_task(void *user, int64_t number, rbk_error *error) {
    const takeovers *all = user;
    const trial *self = all->trial;
    number += all->first_seed * tasks_a_seed(self);
    exhibit *item = exhibit_of(self, number);
    int64_t contender = number % self->running, seed = number / self->running / self->config->recordings.count;
    if (!item->known || !item->playable || item->entry->is_crowd ||
        !shard_holds(self->config->rules.shard, number / self->running))
        return RBK_OK;
    rbk_arena arena = {0};
    rbk_agent_spec ai;
    rbk_status status = rbk_agent_spec_parse(self->config->rules.catalog, self->specs[contender], &arena, &ai, error);
    if (status == RBK_OK)
        status = takeover_recording(&ai, item->entry, self->config->rules.first_seed + (uint64_t)seed,
                                    &item->takeover[contender][seed], error);
    rbk_arena_free(&arena);
    return status;
}

rbk_status measure_takeover(trial *self, int32_t first_seed, int32_t end_seed, rbk_error *error) {
    if (!self->takes_over || self->shards)
        return RBK_OK;
    return rbk_batch_each(self->config->rules.jobs, (end_seed - first_seed) * tasks_a_seed(self), takeover_task,
                          &(takeovers){self, first_seed}, error);
}

/* The recording on which the candidate has lost most. */
typedef struct culprit {
    const exhibit *item;
    double loss;
} culprit;

static void accuse(culprit *worst, const exhibit *item, double loss, bool differs) {
    if (differs && (!worst->item || loss > worst->loss))
        *worst = (culprit){item, loss};
}

static const char *blame(trial *self, culprit worst) {
    return WORDS(self, "; worst against %s", worst.item->entry->player);
}

static void judge_shadow(trial *self, const tally *gaps, const tally *own, culprit worst) {
    double gap = (double)gaps->total.amount / (double)gaps->total.out_of / RBK_ONE,
           margin = trial_margin(self, "shadow", "shadow");
    double now = (double)own->total.amount / (double)own->total.out_of / RBK_ONE, values[] = {now, now - gap};
    verdict outcome = (self->config->exact ? worst.item != NULL : gap > margin) ? REGRESSION : PASS;
    const char *message = worst.item ? WORDS(self, "%slog-loss went from %.3f to %.3f bits over %.0f actions%s",
                                             self->config->exact ? "the predictions differ: " : "", values[BASELINE],
                                             now, (double)own->total.out_of, outcome == PASS ? "" : blame(self, worst))
                                     : "the predictions are identical";
    json_t *check = trial_add_check(self, "shadow", "shadow", outcome, message);
    check_put_figures(check, "bits", values, tally_estimate(gaps, (scale){-HUGE_VAL, HUGE_VAL, RBK_ONE}), margin);
    if (outcome == REGRESSION && worst.item)
        check_put_watch(check, worst.item->entry->path, 0);
}

rbk_status check_shadow(trial *self, rbk_error *error) {
    const corpus *all = &self->config->recordings;
    RBK_TRY(measure_shadow(self, error));
    tally gaps = {0}, own = {0};
    culprit worst = {0};
    for (int32_t first = 0, end = 0; first < all->count; first = end) {
        int64_t gap = 0, bits = 0, actions = 0;
        end = corpus_player_end(all, first);
        for (const exhibit *item = self->exhibits + first; item < self->exhibits + end; item++) {
            const shadow_score *now = &item->shadow[CANDIDATE], *then = &item->shadow[BASELINE];
            if (now->actions == 0 || now->actions != then->actions)
                continue;
            gap += now->bits - then->bits;
            bits += now->bits;
            actions += now->actions;
            accuse(&worst, item, (double)(now->bits - then->bits), now->digest != then->digest);
        }
        tally_add(&gaps, gap, actions);
        tally_add(&own, bits, actions);
    }
    if (gaps.units > 0)
        judge_shadow(self, &gaps, &own, worst);
    return RBK_OK;
}

/* One look at takeover. The unit is a pass over all the recordings with one seed. */
typedef struct takeover_look {
    tally gaps, own;
    culprit worst;
} takeover_look;

static takeover_look look_at_takeover(const trial *self, int32_t seeds) {
    takeover_look look = {0};
    tally_unit gaps[TAKEOVER_SEEDS] = {0}, own[TAKEOVER_SEEDS] = {0};
    for (const exhibit *item = self->exhibits; item < self->exhibits + self->config->recordings.count; item++) {
        const takeover_score *now = item->takeover[CANDIDATE], *then = item->takeover[BASELINE];
        if (now->exchanges == 0 || now->exchanges != then->exchanges)
            continue;
        int64_t loss = 0;
        for (int32_t seed = 0; seed < seeds; seed++) {
            loss += then[seed].advantage - now[seed].advantage;
            gaps[seed].amount += now[seed].advantage - then[seed].advantage;
            own[seed].amount += now[seed].advantage;
            own[seed].out_of += now->exchanges;
        }
        accuse(&look.worst, item, (double)loss, loss != 0 || now->digest != then->digest);
    }
    for (int32_t seed = 0; seed < seeds; seed++) {
        tally_add(&look.gaps, gaps[seed].amount, own[seed].out_of);
        tally_add(&look.own, own[seed].amount, own[seed].out_of);
    }
    return look;
}

static void report_takeover(trial *self, const takeover_look *look, verdict outcome, double margin) {
    estimate gap = tally_estimate(&look->gaps, unbounded);
    double now = tally_estimate(&look->own, unbounded).value, values[] = {now, now - gap.value};
    const char *ending = outcome == REGRESSION && look->worst.item ? blame(self, look->worst)
                         : outcome == INCONCLUSIVE ? "; it needs more recorded attacks, or a wider --margin takeover"
                                                   : "";
    const char *message = look->worst.item
                              ? WORDS(self, "%sadvantage went from %+.2f to %+.2f an exchange over %.0f actions%s",
                                      self->config->exact ? "the decisions differ: " : "", values[BASELINE], now,
                                      (double)look->own.total.out_of / (double)look->own.units, ending)
                              : "the decisions are identical";
    json_t *check = trial_add_check(self, "takeover", "takeover", outcome, message);
    check_put_figures(check, "damage", values, gap, margin);
    put_number(check, "seeds", look->own.units);
    if (outcome == REGRESSION && look->worst.item)
        check_put_watch(check, look->worst.item->entry->path, look->worst.item->takeover[CANDIDATE][0].worst_frame);
}

rbk_status check_takeover(trial *self, rbk_error *error) {
    rule test = {trial_margin(self, "takeover", "takeover"), self->tries};
    for (int32_t done = 0, seeds = TAKEOVER_FIRST_LOOK;; done = seeds, seeds *= 2) {
        RBK_TRY(measure_takeover(self, done, seeds, error));
        takeover_look look = look_at_takeover(self, seeds);
        if (look.own.units == 0)
            return RBK_OK;
        double grain = (double)seeds / (double)look.own.total.out_of;
        verdict outcome = !look.worst.item      ? PASS
                          : self->config->exact ? REGRESSION
                                                : rule_judge(test, &look.gaps, grain);
        if (outcome != INCONCLUSIVE || seeds == TAKEOVER_SEEDS) {
            report_takeover(self, &look, outcome, test.margin);
            return RBK_OK;
        }
    }
}
