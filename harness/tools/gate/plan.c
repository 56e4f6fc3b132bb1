#include "tools/gate/plan.h"

#include "tools/gate/margins.h"

#include <runback/fixed.h>

#include <string.h>

void plan_lost_ability(gate_plan *plan) {
    const char *message =
        "the baseline can predict or play where the candidate can't, so they can't be compared in full";
    gate_add_check(&plan->findings, (gate_check){"abilities", CHECK_ABILITIES, INCONCLUSIVE, .message = message});
}

/* The candidate comes first. */
static rbk_status plan_abilities(gate_plan *plan, int32_t ai, rbk_error *error) {
    const gate_config *config = plan->config;
    gate_result *findings = &plan->findings;
    rbk_agent *agent = NULL;
    RBK_TRY(rbk_agent_spec_open(&config->ais[ai], config->rules.game, &agent, error));
    bool predicts = agent->api.predict, plays = agent->api.act, has_recordings = config->recordings.count > 0;
    const char *name = config->ais[ai].text, *lack = takeover_lack(config->rules.game, agent);
    rbk_agent_close(agent);

    if (has_recordings && !predicts)
        gate_add_note(findings, RESULT_TEXT(findings, "Shadow is left out: %s makes no predictions.", name));
    if (!plays)
        gate_add_note(findings, RESULT_TEXT(findings, "Takeover and live play are left out: %s only predicts.", name));
    else if (has_recordings && lack)
        gate_add_note(findings, RESULT_TEXT(findings, "Takeover is left out for %s: it needs %s.", name, lack));
    if ((predicts && !plan->predicts && has_recordings) || (plays && !plan->plays))
        plan_lost_ability(plan);

    plan->predicts &= predicts;
    plan->plays &= plays;
    plan->takes_over &= !lack;
    return RBK_OK;
}

rbk_status gate_plan_make(const gate_config *config, rbk_arena *arena, gate_plan *plan, rbk_error *error) {
    const char *candidate = config->ais[CANDIDATE].text, *path = config->baseline_path;
    *plan = (gate_plan){.config = config, .predicts = true, .plays = true, .takes_over = true};
    plan->findings = (gate_result){.arena = arena,
                                   .ais = {candidate, path ? path : config->ais[BASELINE].text},
                                   .exact = config->exact,
                                   .accept = config->accept,
                                   .same_build = !path && strcmp(candidate, config->ais[BASELINE].text) == 0,
                                   .policy = config->policy};

    for (int32_t ai = 0; ai < ais_run(config); ai++)
        RBK_TRY(plan_abilities(plan, ai, error));
    if (path)
        RBK_TRY(baseline_file_open(path, config->accept, &plan->baseline, error));
    RBK_TRY(plan_recordings(plan, error));
    RBK_TRY(plan_opponents(plan, error));
    RBK_TRY(plan_margins(plan, error));
    if (plan->findings.same_build)
        gate_add_note(&plan->findings, "The candidate and the baseline are the same build with the same options and "
                                       "data, so they can't differ.");
    return gate_result_check(&plan->findings, error);
}

void gate_plan_free(gate_plan *plan) {
    baseline_file_close(&plan->baseline);
    gate_result_free(&plan->findings);
}

int32_t gate_plan_seeds(const gate_plan *plan) {
    int32_t seeds = plan->config->max_seeds;
    bool any = false;
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        const planned_opponent *opponent = &plan->opponents[i];
        any |= !opponent->stale;
        if (!opponent->stale && plan->config->baseline_path)
            seeds = rbk_min(seeds, opponent->stored_seeds);
    }
    return any ? seeds : 0;
}
