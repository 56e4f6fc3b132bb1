/* What a change to the data did: the candidate on today's data, against itself on the data that was accepted. */
#include "tools/gate/judge.h"

#include "tools/gate/live_totals.h"

#include <runback/fixed.h>

/* Its verdict counts for nothing in the gate's. --accept names it if it is a regression. */
static gate_check add_effect(judging *self, const char *name, live_selection part) {
    live_totals totals = live_add_up(self->plan, self->measured, part);
    gate_check effect = live_figures(self->result->arena, part, &totals);
    effect.name = name;
    effect.verdict = rule_judge(live_rule(part, &totals, 0, self->tries), &totals.differences);
    rbk_buffer_add(&self->result->retune, &effect, sizeof effect);
    return effect;
}

void judge_retune(judging *self) {
    const gate_plan *plan = self->plan;
    gate_result *result = self->result;
    int32_t seeds = rbk_min(self->pooled_seeds, GATE_EXACT_SEEDS);
    if (!plan->retuned || seeds == 0)
        return;
    if (seeds > self->measured->retuned_seeds) {
        self->request.retuned_seeds = seeds;
        return;
    }
    live_selection all = {0, plan->opponent_count, seeds, UNIT_WIN_RATE, {RETUNED, CANDIDATE}};
    if (live_add_up(plan, self->measured, all).differing == RBK_NOBODY)
        return; /* the change is cosmetic */

    result->retuned = plan->retuned;
    gate_check wins = add_effect(self, "pooled", all);
    all.unit = UNIT_DAMAGE;
    add_effect(self, "balance", all);
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (!plan->opponents[i].stale)
            add_effect(self, plan->opponents[i].name,
                       (live_selection){i, i + 1, seeds, UNIT_WIN_RATE, {RETUNED, CANDIDATE}});

    EACH_CHECK(check, result) {
        check->on_accepted_data =
            check->unit != UNIT_NONE && check->kind != CHECK_SHADOW && check->kind != CHECK_TAKEOVER;
    }
    gate_add_caveat(result, RESULT_TEXT(result,
                                        "Live play was judged on the baseline's data, since %s has changed. With the "
                                        "change, the candidate's %s.",
                                        plan->retuned, wins.message));
}
