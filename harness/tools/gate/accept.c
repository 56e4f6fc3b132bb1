#include "tools/gate/accept.h"

#include "run/text_list.h"
#include "tools/gate/judge.h"
#include "tools/gate/live_totals.h"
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

static bool ghosts_are_as_before(const gate_plan *plan) {
    int32_t stored_count = 0;
    for (int32_t i = 0; i < plan->baseline.opponent_count; i++)
        stored_count += plan->baseline.opponents[i].recording_ids.count > 0;
    for (int32_t i = 0; i < plan->ghosts.player_count; i++) {
        const stored_opponent *stored = baseline_file_opponent(&plan->baseline, plan->opponents[i].name);
        if (!stored || !is_same_ghost(plan, &plan->opponents[i], stored))
            return false;
    }
    return stored_count == plan->ghosts.player_count;
}

static bool opponents_are_as_before(const gate_plan *plan) {
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (!baseline_file_opponent(&plan->baseline, plan->opponents[i].name))
            return false;
    return plan->opponent_count == plan->baseline.opponent_count;
}

/* Why the old file's figure for these opponents measured something else; or NULL. */
static const char *why_not_comparable(const gate_plan *plan, live_selection part, bool is_pooled) {
    if (plan->baseline.matches != plan->config->rules.matches)
        return rbk_arena_print(plan->findings.arena, "--matches was %d, and is now %d", plan->baseline.matches,
                               plan->config->rules.matches);
    if (is_pooled && !opponents_are_as_before(plan))
        return "the opponents are not the same";
    if (part.first >= plan->ghosts.player_count || ghosts_are_as_before(plan))
        return NULL;
    return baseline_has_todays_ghosts(&plan->baseline) ? "the ghosts are not the same"
                                                       : "ghosts have changed in this release";
}

static void add_figure(const gate_plan *plan, gate_result *result, const char *name, check_unit in, double value,
                       const char *not_comparable) {
    accepted_figure figure = {.name = name, .unit = in, .after = round(value * 1e4) / 1e4};
    figure.is_new = !baseline_file_figure(&plan->baseline, name, &figure.before);
    figure.not_comparable = figure.is_new ? NULL : not_comparable;
    rbk_buffer_add(&result->accepted, &figure, sizeof figure);
}

static void add_live_figure(const gate_plan *plan, const gate_measurements *measured, gate_result *result,
                            const char *name, live_selection part) {
    part.seeds = measured->opponents[part.first].count;
    part.scores[CANDIDATE] = part.scores[BASELINE] = CANDIDATE;
    bool is_pooled = rbk_choices_find("pooled balance", name) >= 0;
    add_figure(plan, result, name, part.unit, live_add_up(plan, measured, part).values[CANDIDATE],
               why_not_comparable(plan, part, is_pooled));
}

static void add_figures(const gate_plan *plan, const gate_measurements *measured, gate_result *result) {
    double bits = 0, actions = 0, advantage = 0, exchanges = 0;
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
        add_figure(plan, result, "shadow", UNIT_BITS, bits / actions, NULL);
    if (exchanges > 0)
        add_figure(plan, result, "takeover", UNIT_DAMAGE, advantage / exchanges, NULL);

    if (plan->opponent_count == 0)
        return;
    for (int32_t i = 0; i < plan->opponent_count; i++)
        add_live_figure(plan, measured, result, plan->opponents[i].name,
                        (live_selection){i, i + 1, .unit = UNIT_WIN_RATE});
    add_live_figure(plan, measured, result, "pooled", (live_selection){0, plan->opponent_count, .unit = UNIT_WIN_RATE});
    add_live_figure(plan, measured, result, "balance", (live_selection){0, plan->opponent_count, .unit = UNIT_DAMAGE});
}

/* An opponent that is merely new had no results to fall short of. */
static void note_stale_opponents(const gate_plan *old_plan, gate_result *result) {
    for (int32_t i = 0; i < old_plan->opponent_count; i++) {
        const planned_opponent *opponent = &old_plan->opponents[i];
        bool is_replaced_ghost = opponent->recording_ids.count > 0 && !baseline_has_todays_ghosts(&old_plan->baseline);
        const char *why = is_replaced_ghost ? "ghosts have changed in this release" : opponent->stale;
        if (opponent->stale && opponent->stored)
            gate_add_note(result,
                          RESULT_TEXT(result, "Not shown to be as good as before: %s: %s", opponent->name, why));
    }
}

void gate_note_changes(const gate_plan *old_plan, const gate_result *against_old, gate_result *result) {
    note_stale_opponents(old_plan, result);
    EACH_CHECK(check, against_old) {
        if (check->stale && (check->kind == CHECK_GHOST || check->kind == CHECK_VS))
            continue;
        const char *line = RESULT_TEXT(result, "%s: %s", check->name, check->message);
        if (check->forecast)
            line = RESULT_TEXT(result, "%s. %s", line, check->forecast->message);
        bool is_held = check->kind == CHECK_MISSING || check->kind == CHECK_ABILITIES;
        if (check->verdict == REGRESSION)
            text_list_add(&result->worse, line, result->arena);
        else if (is_held)
            text_list_add(&result->dropped, check->kind == CHECK_MISSING ? check->name : line, result->arena);
        else if (check->verdict == INCONCLUSIVE && check->kind != CHECK_UNMEASURED && check->kind != CHECK_NOTHING)
            gate_add_note(result, RESULT_TEXT(result, "Not shown to be as good as before: %s", line));
    }
    for (int32_t i = 0; i < RBK_LENGTH(against_old->retune, gate_check); i++) {
        const gate_check *effect = &RBK_ITEMS(against_old->retune, gate_check)[i];
        if (effect->verdict == REGRESSION)
            text_list_add(&result->worse,
                          RESULT_TEXT(result, "%s, from the change to %s: %s", effect->name, against_old->retuned,
                                      effect->message),
                          result->arena);
    }
}

rbk_status gate_accept(const gate_plan *plan, gate_result *result, rbk_error *error) {
    gate_measurer measurer;
    gate_request everything = {TAKEOVER_SEEDS, .live_seeds = plan->opponent_count > 0 ? seeds_to_store(plan) : 0};
    rbk_status status = gate_measurer_open(plan, &measurer, error);
    if (status == RBK_OK)
        status = gate_measure(&measurer, everything, error);
    gate_measurer_close(&measurer);
    RBK_TRY(status);

    add_figures(plan, &measurer.measured, result);
    judge_forecasts(plan, &measurer.measured, result);
    if (result->accepted.size > 0)
        return baseline_file_write(plan, &measurer.measured, result, error);
    judge_nothing_checked(result);
    return RBK_OK;
}
