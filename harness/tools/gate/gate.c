#include "tools/gate/gate.h"

#include "run/conditions.h"
#include "tools/gate/accept.h"
#include "tools/gate/fights.h"
#include "tools/gate/judge.h"
#include "tools/gate/measure.h"
#include "tools/gate/partial.h"
#include "tools/gate/shards.h"

#include <assert.h>

static rbk_status measure_and_judge(const gate_plan *plan, gate_result *result, rbk_error *error) {
    gate_measurer measurer;
    gate_request request;
    rbk_status status = gate_measurer_open(plan, &measurer, error);
    while (status == RBK_OK && !gate_judge(plan, &measurer.measured, result, &request)) {
        gate_result_free(result);
        status = gate_measure(&measurer, request, error);
    }
    if (status == RBK_ERROR_AGENT)
        gate_note_finished(plan, &measurer.measured, result);
    gate_measurer_close(&measurer);
    return status;
}

/* A file that can't be compared with must not stand in the way of replacing it. */
static void compare_with_old_file(const gate_config *asked, gate_result *result) {
    gate_config config = *asked;
    config.accept = config.exact = false;
    config.judges_all = true;
    config.band = (gate_band){0};
    gate_plan plan;
    gate_result against_old = {.arena = result->arena};
    rbk_error error;
    if (gate_plan_make(&config, result->arena, &plan, &error) == RBK_OK &&
        measure_and_judge(&plan, &against_old, &error) == RBK_OK)
        gate_note_changes(&plan, &against_old, result);
    else
        gate_add_caveat(result,
                        RESULT_TEXT(result, "It could not be compared with the old baseline: %s.", error.message));
    gate_result_free(&against_old);
    gate_plan_free(&plan);
}

static rbk_status accept(const gate_plan *plan, gate_result *result, rbk_error *error) {
    *result = gate_result_copy(&plan->findings);
    if (result->verdict == REGRESSION) {
        gate_add_caveat(result, "Nothing was accepted, because a recording fails to verify.");
        return RBK_OK;
    }
    if (plan->baseline.json)
        compare_with_old_file(plan->asked, result);
    return gate_accept(plan, result, error);
}

static json_t *conditions_of(const gate_plan *plan, const shard_set *merged) {
    const gate_config *config = plan->config;
    json_t *conditions = json_object();
    conditions_put_game(conditions, &config->rules, merged);
    conditions_put_recordings(conditions, config->recordings, 0);
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (!plan->opponents[i].stale)
            conditions_put_opponent(conditions, plan->opponents[i].name, &plan->opponents[i].spec, config->rules.game,
                                    merged);
    return conditions;
}

static rbk_status carry_out(const gate_plan *plan, gate_result *result, rbk_error *error) {
    if (plan->config->accept)
        return accept(plan, result, error);
    if (plan->config->rules.shard.count > 0)
        return gate_run_shard(plan, result, error);
    RBK_TRY(measure_and_judge(plan, result, error));
    result->conditions = conditions_of(plan, NULL);
    gate_record_fights(plan, NULL, result);
    return RBK_OK;
}

rbk_status gate_run(const gate_config *config, gate_result *result, rbk_error *error) {
    gate_plan plan;
    rbk_status status = gate_plan_make(config, result->arena, &plan, error);
    if (status == RBK_OK)
        status = carry_out(&plan, result, error);
    gate_plan_free(&plan);
    return status == RBK_OK ? gate_result_check(result, error) : status;
}

rbk_status gate_merge(shard_set *set, const rbk_catalog *catalog, const char *folder, gate_result *result,
                      rbk_error *error) {
    gate_config config = {.rules.catalog = catalog, .folder = folder};
    gate_plan plan = {.findings.arena = result->arena};
    gate_measurements measured;
    rbk_status status = gate_read_shards(set, &config, &plan, &measured, error);
    if (status == RBK_OK) {
        bool is_final = gate_judge(&plan, &measured, result, &(gate_request){0});
        assert(is_final); /* the shards measured all that can be asked for */
        (void)is_final;
        result->conditions = conditions_of(&plan, set);
        gate_record_fights(&plan, set, result);
    }
    gate_plan_free(&plan);
    return status == RBK_OK ? gate_result_check(result, error) : status;
}
