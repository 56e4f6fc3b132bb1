/* Lists who the AIs play against, and finds which of them the baseline file has results for. */
#include "tools/gate/plan.h"

#include "run/fingerprint.h"
#include "run/ghosts/warnings.h"

#include <runback/fixed.h>

#include <string.h>

static void add_opponent(gate_plan *plan, planned_opponent opponent) {
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (strcmp(plan->opponents[i].name, opponent.name) == 0)
            return; /* named twice, it would weigh double */
    opponent.today = opponent.spec;
    plan->opponents[plan->opponent_count++] = opponent;
}

/* Forgetting --game would otherwise measure the AIs in the duel, with nothing to say so. */
static void warn_of_another_game(gate_plan *plan) {
    const corpus *recordings = &plan->config->recordings;
    const char *live = plan->config->rules.game->api->name;
    if (recordings->count == 0 || plan->opponent_count == 0)
        return;
    for (int32_t i = 0; i < recordings->count; i++)
        if (strcmp(recordings->entries[i].game, live) == 0)
            return;
    gate_add_warning(&plan->findings,
                     RESULT_TEXT(&plan->findings, "live play is in the game '%s', but %s is of '%s'; --game chooses it",
                                 live, recordings->entries[0].path, recordings->entries[0].game));
}

static rbk_status list_opponents(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    const corpus *recordings = &config->recordings;
    RBK_TRY(plan_ghosts(plan, error));
    gate_begin_stage(config, "preparing the opponents");
    for (int32_t i = 0; i < config->opponents.count; i++) {
        rbk_agent_spec spec = config->opponents.items[i];
        add_opponent(plan, (planned_opponent){RESULT_TEXT(&plan->findings, "vs:%s", spec.text), .spec = spec});
    }
    warn_of_another_game(plan);

    for (int32_t i = 0; config->accept && i < plan->opponent_count; i++) {
        agent_hashes hashes = {0};
        RBK_TRY(agent_fingerprint(&plan->opponents[i].spec, config->rules.game, &hashes, error));
        plan->opponents[i].fingerprint = hashes.fighting;
    }
    const rbk_game *today = plan->asked->rules.game;
    const char *changes =
        config->ghost_file ? ghost_action_changes_since(plan->ghosts.model->action_names, today, plan->findings.arena)
                           : ghost_action_changes(*recordings, today, plan->findings.arena);
    if (changes)
        gate_add_note(&plan->findings, changes);
    return RBK_OK;
}

static bool same_ids(rbk_names now, rbk_names then) {
    for (int32_t i = 0; i < now.count; i++)
        if (rbk_names_find(then, now.items[i]) < 0)
            return false;
    return now.count == then.count;
}

bool is_same_ghost(const gate_plan *plan, const planned_opponent *ghost, const stored_opponent *stored) {
    return baseline_has_todays_ghosts(&plan->baseline) && same_ids(ghost->recording_ids, stored->recording_ids);
}

static rbk_status match_opponent(gate_plan *plan, planned_opponent *opponent, const char *ghosts_change,
                                 rbk_error *error) {
    const stored_opponent *stored = opponent->stored = baseline_file_opponent(&plan->baseline, opponent->name);
    bool is_ghost = opponent->recording_ids.count > 0;
    if (!stored)
        opponent->stale = "the baseline never met this opponent";
    else if (is_ghost && ghosts_change)
        opponent->stale = ghosts_change;
    else if (plan->stale_game)
        opponent->stale = plan->stale_game;
    else if (is_ghost && !is_same_ghost(plan, opponent, stored))
        opponent->stale = plan->config->ghost_file ? "the ghost file has changed"
                                                   : "this player's recordings are not those that the baseline had";
    else if (stored->seed_count == 0)
        opponent->stale = "the baseline holds no matches against it";
    else if (stored->forecast_count != plan->forecast_seeds * opponent->forecast_matches)
        opponent->stale = "the baseline's forecast for this player is of other matches";
    if (opponent->stale)
        return agent_fingerprint(&opponent->today, plan->asked->rules.game, &(agent_hashes){0}, error);

    opponent->stored_seeds = rbk_min(stored->seed_count, plan->config->max_seeds);
    return plan_accepted_opponent(plan, opponent, error);
}

static rbk_status match_with_baseline(gate_plan *plan, rbk_error *error) {
    const char *ghosts_change = plan_ghosts_change(plan);
    for (int32_t i = 0; i < plan->opponent_count; gate_show_progress(plan->config, ++i, plan->opponent_count))
        RBK_TRY(match_opponent(plan, &plan->opponents[i], ghosts_change, error));

    for (int32_t i = 0; i < plan->baseline.opponent_count; i++) {
        const stored_opponent *stored = &plan->baseline.opponents[i];
        bool listed = false;
        for (int32_t j = 0; j < plan->opponent_count; j++)
            listed |= plan->opponents[j].stored == stored;
        if (!listed)
            gate_leave_out(&plan->findings, RESULT_TEXT(&plan->findings, "%s", stored->name), CHECK_MISSING,
                           "the baseline holds results against this opponent, and this run doesn't play it");
    }
    return RBK_OK;
}

static void leave_out_opponents(gate_plan *plan) {
    for (int32_t i = 0; i < plan->config->opponents.count; i++) {
        const char *name = RESULT_TEXT(&plan->findings, "vs:%s", plan->config->opponents.items[i].text);
        if (!plays_against_file(plan) || !baseline_file_opponent(&plan->baseline, name))
            gate_leave_out(&plan->findings, name, CHECK_UNMEASURED, "an AI that only predicts can't play it");
    }
}

rbk_status plan_opponents(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    int32_t most = config->recordings.count + config->opponents.count;
    if (config->ghost_file)
        most += config->ghost_file->set.player_count;
    plan->opponents = RBK_NEW(plan->findings.arena, planned_opponent, most);
    if (!plan->opponents)
        return rbk_fail_memory(error);
    if (plan->plays)
        RBK_TRY(list_opponents(plan, error));
    else
        leave_out_opponents(plan);
    return plays_against_file(plan) ? match_with_baseline(plan, error) : RBK_OK;
}
