/* The matches behind the forecasts for the players. The verdict's seeds won't do: they are the same for every ghost,
 * they put it on both sides, and they keep only sums. */
#include "tools/gate/measure.h"

static bool is_played_here(const gate_plan *plan, int32_t opponent) {
    return has_forecast(plan, &plan->opponents[opponent]) && shard_holds(plan->config->rules.shard, opponent);
}

static rbk_status measure_ai(gate_measurer *measurer, int32_t ai, rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    const gate_config *config = plan->config;
    ghost_series *series = RBK_NEW(plan->findings.arena, ghost_series, plan->ghosts.player_count);
    if (!series)
        return rbk_fail_memory(error);
    int32_t count = 0;
    for (int32_t i = 0; i < plan->ghosts.player_count; i++)
        if (is_played_here(plan, i))
            series[count++] =
                ghost_series_for(&plan->ghosts.players[i], &config->ais[ai], &config->rules, plan->forecast_seeds);

    RBK_TRY(ghost_series_play(&config->rules, series, count, plan->findings.arena, error));
    for (int32_t i = 0; i < plan->ghosts.player_count; i++)
        if (is_played_here(plan, i))
            measurer->measured.opponents[i].forecast[ai] = series++->results;
    return RBK_OK;
}

rbk_status measure_forecasts(gate_measurer *measurer, rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    for (int32_t ai = 0; plan->ghost_check && ai < live_ais(plan->config); ai++) {
        gate_begin_stage(plan->config, "forecasting for the players");
        RBK_TRY(measure_ai(measurer, ai, error));
    }
    return RBK_OK;
}
