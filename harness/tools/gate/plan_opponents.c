/* Lists who the AIs play against, and finds which of them the baseline file has results for. */
#include "tools/gate/plan.h"

#include "run/fingerprint.h"
#include "run/ghosts.h"

#include <runback/fixed.h>

#include <string.h>

static void add_opponent(gate_plan *plan, planned_opponent opponent) {
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (strcmp(plan->opponents[i].name, opponent.name) == 0)
            return; /* named twice, it would weigh double */
    plan->opponents[plan->opponent_count++] = opponent;
}

/* A ghost is made of the recordings that the baseline knows, so that a new one changes nothing. */
static rbk_status add_ghost(gate_plan *plan, int32_t first, int32_t end, rbk_error *error) {
    gate_result *findings = &plan->findings;
    const tournament_rules *rules = &plan->config->rules;
    corpus own = {RBK_NEW(findings->arena, corpus_entry, end - first), 0};
    const char **ids = RBK_NEW(findings->arena, const char *, end - first);
    if (!own.entries || !ids)
        return rbk_fail_memory(error);
    int64_t frames = 0;
    for (const planned_recording *recording = plan->recordings + first; recording < plan->recordings + end; recording++)
        if (recording->compared && recording->playable) {
            ids[own.count] = recording->entry->id;
            own.entries[own.count++] = *recording->entry;
            frames += recording->frames;
        }
    if (own.count == 0)
        return RBK_OK;

    const corpus_entry *entry = &own.entries[0];
    const char *warning = ghost_doubt(entry->player, frames, rules->game->info->frame_rate, findings->arena);
    if (warning)
        gate_add_warning(findings, warning);
    if (frames == 0)
        return RBK_OK;

    planned_opponent ghost = {.recording_ids = {ids, own.count}};
    ghost.name = entry->named ? RESULT_TEXT(findings, "ghost:%s", entry->player)
                              : RESULT_TEXT(findings, "ghost:unnamed-%.8s", entry->id);
    RBK_TRY(ghost_spec(rules->catalog, own, findings->arena, &ghost.spec, error));
    add_opponent(plan, ghost);
    return RBK_OK;
}

static rbk_status list_opponents(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    const corpus *recordings = &config->recordings;
    for (int32_t first = 0; first < recordings->count; first = corpus_player_end(recordings, first))
        RBK_TRY(add_ghost(plan, first, corpus_player_end(recordings, first), error));
    for (int32_t i = 0; i < config->opponents.count; i++) {
        rbk_agent_spec spec = config->opponents.items[i];
        add_opponent(plan, (planned_opponent){RESULT_TEXT(&plan->findings, "vs:%s", spec.text), .spec = spec});
    }

    for (int32_t i = 0; config->baseline_path && i < plan->opponent_count; i++) {
        agent_hashes hashes = {0};
        RBK_TRY(agent_fingerprint(&plan->opponents[i].spec, config->rules.game, &hashes, error));
        plan->opponents[i].fingerprint = hashes.fighting;
    }
    const char *changes = ghost_action_changes(*recordings, config->rules.game, plan->findings.arena);
    if (changes)
        gate_add_note(&plan->findings, changes);
    return RBK_OK;
}

static const char *why_stale(const gate_plan *plan, const planned_opponent *opponent, const char *game_change) {
    stored_opponent stored;
    if (!baseline_file_opponent(&plan->baseline, opponent->name, &stored))
        return "the baseline never met this opponent";
    if (game_change)
        return game_change;
    if (opponent->recording_ids.count > 0 && !stored_ghost_is_made_of(&stored, opponent->recording_ids))
        return "some of this player's recordings are gone";
    if (stored.fingerprint != opponent->fingerprint)
        return "this opponent fights differently now";
    return stored.seeds == 0 ? "the baseline holds no matches against it" : NULL;
}

static rbk_status match_with_baseline(gate_plan *plan, rbk_error *error) {
    const char *changed = NULL;
    RBK_TRY(baseline_file_game_change(&plan->baseline, &plan->config->rules, plan->findings.arena, &changed, error));
    const char *game_change =
        changed ? RESULT_TEXT(&plan->findings, "%s has changed since the baseline", changed) : NULL;

    for (int32_t i = 0; i < plan->opponent_count; i++) {
        planned_opponent *opponent = &plan->opponents[i];
        stored_opponent stored;
        opponent->stale = why_stale(plan, opponent, game_change);
        if (!opponent->stale && baseline_file_opponent(&plan->baseline, opponent->name, &stored))
            opponent->stored_seeds = rbk_min(stored.seeds, plan->config->max_seeds);
    }
    return RBK_OK;
}

rbk_status plan_opponents(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    int32_t most = config->recordings.count + config->opponents.count;
    plan->opponents = RBK_NEW(plan->findings.arena, planned_opponent, most);
    if (!plan->opponents)
        return rbk_fail_memory(error);
    if (plan->plays)
        RBK_TRY(list_opponents(plan, error));
    return config->baseline_path && !config->accept ? match_with_baseline(plan, error) : RBK_OK;
}
