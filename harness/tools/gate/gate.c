#include "tools/gate/gate.h"

#include "tools/gate/accept.h"
#include "tools/gate/fights.h"
#include "tools/gate/judge.h"
#include "tools/gate/measure.h"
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
    gate_measurer_close(&measurer);
    return status == RBK_OK ? gate_record_fights(plan, NULL, result, error) : status;
}

static rbk_status carry_out(const gate_plan *plan, gate_result *result, rbk_error *error) {
    if (plan->config->accept)
        return gate_accept(plan, result, error);
    if (plan->config->rules.shard.count > 0)
        return gate_run_shard(plan, result, error);
    return measure_and_judge(plan, result, error);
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
        status = gate_record_fights(&plan, set, result, error);
    }
    gate_plan_free(&plan);
    return status == RBK_OK ? gate_result_check(result, error) : status;
}
