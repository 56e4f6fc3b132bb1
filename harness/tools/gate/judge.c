#include "tools/gate/judge.h"

static void judge_scenarios(judging *self) {
    for (int32_t i = 0; i < self->plan->config->scenarios.count; i++)
        gate_add_check(self->result, self->measured->scenarios[i]);
}

static void judge_matches(judging *self) {
    if (has_band(self->plan->config))
        judge_band(self);
    else
        judge_live(self);
}

/* A band has two edges. */
static int32_t live_tests(const gate_plan *plan) {
    return has_band(plan->config) ? 2 : plan->opponent_count + 1 + plan->has_damage;
}

/* In the order of the results. Live play stops early if a check before it has failed. */
static void (*const judges[])(judging *self) = {judge_shadow,  judge_takeover, judge_scenarios,
                                                judge_matches, judge_retune,   judge_reasons};

void judge_nothing_checked(gate_result *result) {
    EACH_CHECK(check, result) {
        if (check->unit != UNIT_NONE || check->kind == CHECK_SCENARIO || check->verdict == REGRESSION)
            return;
    }
    const char *why = result->verdict == PASS ? "nothing about the AI was checked; give recordings in which the player "
                                                "attacks, scenarios, or an opponent with --vs"
                                              : "nothing about the AI was checked, since everything was left out";
    gate_leave_out(result, "nothing", CHECK_NOTHING, why);
}

bool gate_judge(const gate_plan *plan, const gate_measurements *measured, gate_result *result, gate_request *request) {
    int32_t live_tries = live_tests(plan) * rule_looks(GATE_FIRST_LOOK, plan->config->max_seeds);
    *result = gate_result_copy(&plan->findings);
    judging self = {plan, measured, live_tries + rule_looks(TAKEOVER_FIRST_LOOK, TAKEOVER_SEEDS), .result = result};

    for (int32_t i = 0; i < RBK_COUNT(judges); i++) {
        judges[i](&self);
        *request = self.request;
        if (request->takeover_seeds > 0 || request->live_seeds > 0 || request->retuned_seeds > 0)
            return false;
    }
    judge_forecasts(plan, measured, result);
    judge_nothing_checked(result);
    return true;
}
