#include "tools/gate/measure.h"

#include "tools/scenario/scenario.h"

#include <string.h>

rbk_status live_results_reserve(live_results *results, int32_t seeds, rbk_arena *arena, rbk_error *error) {
    if (seeds <= results->room)
        return RBK_OK;
    live_seed *larger = RBK_NEW(arena, live_seed, seeds);
    if (!larger)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < results->room; i++)
        larger[i] = results->seeds[i];
    results->seeds = larger;
    results->room = seeds;
    return RBK_OK;
}

rbk_status gate_measurements_make(const gate_plan *plan, int32_t seeds, gate_measurements *measured, rbk_error *error) {
    const gate_config *config = plan->config;
    rbk_arena *arena = plan->findings.arena;
    *measured = (gate_measurements){
        .recordings = rbk_arena_array(arena, (size_t)config->recordings.count, sizeof *measured->recordings),
        .opponents = RBK_NEW(arena, live_results, plan->opponent_count),
        .scenarios = RBK_NEW(arena, gate_check, config->scenarios.count)};
    for (int32_t i = 0; measured->opponents && i < plan->opponent_count; i++) {
        RBK_TRY(live_results_reserve(&measured->opponents[i], seeds, arena, error));
        for (int32_t ai = 0; ai < GATE_AIS; ai++)
            measured->opponents[i].forecast[ai] =
                RBK_NEW(arena, match_result, plan->forecast_seeds * plan->opponents[i].forecast_matches);
    }
    return rbk_arena_check(arena, error);
}

static void take_stored_results(const gate_plan *plan, gate_measurements *measured) {
    for (int32_t i = 0; i < plan->config->recordings.count; i++)
        if (plan->recordings[i].compared)
            measured->recordings[i][BASELINE] = plan->recordings[i].stored->scores;
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (plays_against_file(plan) && has_forecast(plan, &plan->opponents[i]))
            measured->opponents[i].forecast[BASELINE] = plan->opponents[i].stored->forecast;
}

bool baseline_lacks_moves(const gate_plan *plan) {
    if (!compares_with_file(plan))
        return false;
    const rbk_game_info *info = plan->config->rules.game->info;
    table_shape shape = table_shape_of(info->actions.count, info->contexts.count, plan->config->rules.matches);
    return memcmp(&shape, &plan->baseline.moves_shape, sizeof shape) != 0;
}

static void take_stored_moves(const gate_plan *plan, const reason_sums *moves) {
    ptrdiff_t length = table_length(moves->shape);
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        const planned_opponent *opponent = &plan->opponents[i];
        int32_t looks = opponent->stale ? 0 : looks_within(opponent->stored_seeds);
        for (int32_t look = 0; look < looks; look++)
            memcpy(reason_sums_total(moves, i, BASELINE, look), opponent->stored->moves + look * length,
                   (size_t)length * sizeof(int64_t));
    }
}

static rbk_status prepare_moves(const gate_plan *plan, gate_measurements *measured, rbk_error *error) {
    const tournament_rules *rules = &plan->config->rules;
    measured->baseline_lacks_moves = baseline_lacks_moves(plan);
    if (measured->baseline_lacks_moves || plan->opponent_count == 0 || has_band(plan->config))
        return RBK_OK;
    measured->moves = reason_sums_make(rules->game->info, rules->matches, plan->opponent_count, plan->findings.arena);
    RBK_TRY(rbk_arena_check(plan->findings.arena, error));
    if (compares_with_file(plan))
        take_stored_moves(plan, &measured->moves);
    return RBK_OK;
}

/* They ask nothing of the baseline, so they use today's data. */
static rbk_status measure_scenarios(gate_measurer *measurer, rbk_error *error) {
    const gate_config *config = measurer->plan->asked;
    rbk_arena *arena = measurer->plan->findings.arena;
    if (config->scenarios.count > 0)
        gate_begin_stage(config, "scenarios");
    for (int32_t i = 0; i < config->scenarios.count; gate_show_progress(config, ++i, config->scenarios.count)) {
        if (!shard_holds(config->rules.shard, i))
            continue;
        const char *path = config->scenarios.items[i];
        scenario_outcome outcome = {0};
        RBK_TRY(scenario_run(path, &config->rules, &config->ais[CANDIDATE], config->folder, arena, &outcome, error));
        measurer->measured.scenarios[i] = (gate_check){.name = rbk_arena_print(arena, "scenario:%s", outcome.name),
                                                       .kind = CHECK_SCENARIO,
                                                       .verdict = outcome.holds ? PASS : REGRESSION,
                                                       .message = outcome.message,
                                                       .file = path,
                                                       .recordings = {outcome.recording},
                                                       .frame = outcome.frame};
    }
    return RBK_OK;
}

rbk_status gate_measurer_open(const gate_plan *plan, gate_measurer *measurer, rbk_error *error) {
    const gate_config *config = plan->config;
    *measurer = (gate_measurer){.plan = plan};
    bool is_shard = config->rules.shard.count > 0; /* it passes on all the seeds */
    RBK_TRY(gate_measurements_make(plan, is_shard ? gate_plan_seeds(plan) : 0, &measurer->measured, error));
    if (compares_with_file(plan))
        take_stored_results(plan, &measurer->measured);
    RBK_TRY(prepare_moves(plan, &measurer->measured, error));
    RBK_TRY(measure_forecasts(measurer, error));
    return config->accept ? RBK_OK : measure_scenarios(measurer, error);
}

rbk_status gate_measure(gate_measurer *measurer, gate_request request, rbk_error *error) {
    if (request.takeover_seeds > 0)
        RBK_TRY(measure_recorded(measurer, request.takeover_seeds, error));
    if (request.live_seeds > 0)
        RBK_TRY(measure_live(measurer, request.live_seeds, request.paused, error));
    return request.retuned_seeds > 0 ? measure_retuned(measurer, request.retuned_seeds, error) : RBK_OK;
}

void gate_measurer_close(gate_measurer *measurer) {
    live_batch_close(measurer->live_batch);
    measurer->live_batch = NULL;
}
