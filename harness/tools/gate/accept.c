#include "tools/gate/accept.h"

#include "tools/gate/judge.h"
#include "tools/gate/measure.h"

#include <runback/fixed.h>

#include <math.h>

/* A usual --max-seeds is cut down to what this many opponents need; any other is taken at its word. */
static int32_t seeds_to_store(const gate_plan *plan) {
    enum { FEWEST = 256, ENOUGH_IN_ALL = 8192 /* over all opponents, for the usual margins */ };
    int32_t seeds = plan->config->max_seeds;
    if (seeds != GATE_USUAL_MAX_SEEDS)
        return seeds;
    while (seeds > FEWEST && (int64_t)seeds * plan->opponent_count >= ENOUGH_IN_ALL)
        seeds /= 2;
    return seeds;
}

static void add_figure(const gate_plan *plan, gate_result *result, const char *name, check_unit in, double value) {
    accepted_figure figure = {.name = name, .unit = in, .after = round(value * 1e4) / 1e4};
    figure.is_new = !baseline_file_figure(&plan->baseline, name, &figure.before);
    rbk_buffer_add(&result->accepted, &figure, sizeof figure);
}

static void add_figures(const gate_plan *plan, const gate_measurements *measured, gate_result *result) {
    double bits = 0, actions = 0, advantage = 0, exchanges = 0, pooled = 0;
    for (int32_t i = 0; i < plan->config->recordings.count; i++) {
        const recording_scores *scores = &measured->recordings[i][CANDIDATE];
        bits += (double)scores->shadow.surprise / RBK_ONE;
        actions += (double)scores->shadow.actions;
        for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++) {
            advantage += (double)scores->takeover[seed].advantage;
            exchanges += scores->takeover[seed].exchanges;
        }
    }
    if (actions > 0)
        add_figure(plan, result, "shadow", UNIT_BITS, bits / actions);
    if (exchanges > 0)
        add_figure(plan, result, "takeover", UNIT_DAMAGE, advantage / exchanges);

    for (int32_t i = 0; i < plan->opponent_count; i++) {
        const live_results *live = &measured->opponents[i];
        double rate = live_win_rate(plan->config, live, CANDIDATE, live->count);
        add_figure(plan, result, plan->opponents[i].name, UNIT_WIN_RATE, rate);
        pooled += rate / plan->opponent_count;
    }
    if (plan->opponent_count > 0)
        add_figure(plan, result, "pooled", UNIT_WIN_RATE, pooled);
}

rbk_status gate_accept(const gate_plan *plan, gate_result *result, rbk_error *error) {
    *result = gate_result_copy(&plan->findings);
    if (result->verdict == REGRESSION) {
        gate_add_note(result, "Nothing was accepted, because a recording fails to verify.");
        return RBK_OK;
    }

    gate_measurer measurer;
    gate_request everything = {TAKEOVER_SEEDS, .live_seeds = plan->opponent_count > 0 ? seeds_to_store(plan) : 0};
    rbk_status status = gate_measurer_open(plan, &measurer, error);
    if (status == RBK_OK)
        status = gate_measure(&measurer, everything, error);
    gate_measurer_close(&measurer);
    RBK_TRY(status);

    add_figures(plan, &measurer.measured, result);
    if (result->accepted.size > 0)
        return baseline_file_write(plan, &measurer.measured, result, error);
    judge_nothing_checked(result);
    return RBK_OK;
}
