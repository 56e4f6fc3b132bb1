/* What the AIs would do against the recorded players themselves. It is no part of the verdict. */
#include "tools/gate/judge.h"

#include <string.h>

static const char *describe_rate(rbk_arena *arena, estimate rate) {
    return rbk_arena_print(arena, "%.1f%% (%.1f to %.1f)", 100 * rate.value, 100 * rate.low, 100 * rate.high);
}

static const char *describe_forecast(rbk_arena *arena, const gate_forecast *forecast, const char *subject) {
    const char *now = describe_rate(arena, forecast->ais[CANDIDATE].win_rate);
    if (!forecast->has_baseline)
        return rbk_arena_print(arena, "Forecast for %s: the AI wins %s.", subject, now);
    estimate gap = forecast->difference.win_rate;
    return rbk_arena_print(arena,
                           "Forecast for %s: the AI's win rate goes from %s to %s, a change of %+.1f points (%+.1f to "
                           "%+.1f).",
                           subject, describe_rate(arena, forecast->ais[BASELINE].win_rate), now, 100 * gap.value,
                           100 * gap.low, 100 * gap.high);
}

/* For the ghosts among these opponents; NULL if there are none. */
static const gate_forecast *make_forecast(const gate_plan *plan, const gate_measurements *measured,
                                          const ghost_errors *errors, int32_t first, int32_t end, const char *subject) {
    rbk_arena *arena = plan->findings.arena;
    gate_forecast *forecast = RBK_NEW(arena, gate_forecast, 1);
    ghost_sample *now = RBK_NEW(arena, ghost_sample, end - first), *then = RBK_NEW(arena, ghost_sample, end - first);
    if (!forecast || !now || !then)
        return NULL;
    int32_t count = 0;
    for (int32_t i = first; i < end; i++) {
        const planned_opponent *ghost = &plan->opponents[i];
        if (!has_forecast(plan, ghost))
            continue;
        match_result *const *matches = measured->opponents[i].forecast;
        now[count] = (ghost_sample){ghost->player, matches[CANDIDATE], plan->forecast_seeds, ghost->forecast_matches};
        then[count++] = (ghost_sample){ghost->player, matches[BASELINE], plan->forecast_seeds, ghost->forecast_matches};
    }
    if (count == 0)
        return NULL;

    forecast->ais[CANDIDATE] = ghost_forecast_of(errors, now, count);
    forecast->has_baseline = !plan->config->accept && !has_band(plan->config);
    if (forecast->has_baseline) {
        forecast->ais[BASELINE] = ghost_forecast_of(errors, then, count);
        forecast->difference = ghost_forecast_difference(errors, now, then, count);
    }
    forecast->message = describe_forecast(arena, forecast, subject);
    return forecast;
}

static void attach(gate_result *result, const char *name, const gate_forecast *forecast) {
    EACH_CHECK(check, result) {
        if (check->kind == CHECK_GHOST && strcmp(check->name, name) == 0)
            check->forecast = forecast;
    }
    for (int32_t i = 0; i < RBK_LENGTH(result->band_opponents, gate_check); i++) {
        gate_check *row = &RBK_ITEMS(result->band_opponents, gate_check)[i];
        if (strcmp(row->name, name) == 0)
            row->forecast = forecast;
    }
    for (int32_t i = 0; i < RBK_LENGTH(result->accepted, accepted_figure); i++) {
        accepted_figure *figure = &RBK_ITEMS(result->accepted, accepted_figure)[i];
        if (strcmp(figure->name, name) == 0)
            figure->forecast = forecast;
    }
}

void judge_forecasts(const gate_plan *plan, const gate_measurements *measured, gate_result *result) {
    if (!plan->ghost_check)
        return;
    ghost_errors errors = ghost_errors_of(&plan->ghost_check->evidence);
    for (int32_t i = 0; i < plan->opponent_count; i++)
        attach(result, plan->opponents[i].name, make_forecast(plan, measured, &errors, i, i + 1, "the real player"));
    result->ghost_check = plan->ghost_check;
    result->forecast_seeds = plan->forecast_seeds;
    result->forecast = make_forecast(plan, measured, &errors, 0, plan->opponent_count, "the real players, pooled");
}
