/* Fits the players' ghosts together, and plans the forecasts for the players themselves. */
#include "tools/gate/plan.h"

#include "platform/files.h"
#include "run/ghosts/warnings.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <string.h>

enum { FORECAST_SESSIONS = 300 /* of one match, from each side, over all ghosts */, FEWEST_FORECAST_SEEDS = 4 };

static const char name_start[] = "ghost:";

/* Only the recordings that the baseline knows are fitted, so that a new one changes nothing. */
static rbk_status add_ghost(gate_plan *plan, int32_t first, int32_t end, rbk_error *error) {
    gate_result *findings = &plan->findings;
    corpus *fitted = &plan->ghost_recordings;
    corpus_entry *own = fitted->entries + fitted->count;
    const char **ids = RBK_NEW(findings->arena, const char *, end - first);
    if (!ids)
        return rbk_fail_memory(error);
    int32_t count = 0;
    int64_t frames = 0;
    for (const planned_recording *recording = plan->recordings + first; recording < plan->recordings + end; recording++)
        if (recording->compared && recording->playable) {
            ids[count] = recording->id;
            own[count++] = *recording->entry;
            frames += recording->frames;
        }
    if (count == 0)
        return RBK_OK;

    const char *warning = ghost_doubt(own->player, frames, plan->config->rules.game->info->frame_rate, findings->arena);
    if (warning)
        gate_add_warning(findings, warning);
    if (frames == 0)
        return RBK_OK;

    const char *player = own->named ? own->player : RESULT_TEXT(findings, "unnamed-%.8s", ids[0]);
    fitted->count += count;
    plan->opponents[plan->opponent_count++] =
        (planned_opponent){.name = RESULT_TEXT(findings, "%s%s", name_start, player), .recording_ids = {ids, count}};
    return RBK_OK;
}

static ghost_set_config set_config(const gate_plan *plan) {
    /* A stored check is not made again, and a label may be that of a new recording. */
    rbk_names recorded_ais = plays_against_file(plan) ? (rbk_names){0} : plan->config->recorded_ais;
    return (ghost_set_config){plan->config->rules, plan->ghost_recordings, .recorded_ais = recorded_ais};
}

static int32_t forecast_seeds(const gate_plan *plan) {
    if (plays_against_file(plan))
        return plan->baseline.ghosts.seeds;
    int32_t wanted = FORECAST_SESSIONS / plan->ghosts.player_count / plan->config->rules.matches;
    return rbk_min(rbk_clamp(wanted, FEWEST_FORECAST_SEEDS, GATE_MAX_FORECAST_SEEDS), plan->config->max_seeds);
}

static rbk_status fit_ghosts(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    const corpus *all = &config->recordings;
    plan->ghost_recordings.entries = RBK_NEW(plan->findings.arena, corpus_entry, all->count);
    if (!plan->ghost_recordings.entries)
        return rbk_fail_memory(error);
    for (int32_t first = 0; first < all->count; first = corpus_player_end(all, first))
        RBK_TRY(add_ghost(plan, first, corpus_player_end(all, first), error));
    if (plan->opponent_count == 0)
        return RBK_OK;

    gate_begin_stage(config, "fitting the ghosts");
    ghost_set_config fit = set_config(plan);
    return ghost_set_fit(&fit, &plan->ghosts, error);
}

/* The file's hash stands in for the ids of its recordings. */
static rbk_status take_saved_ghosts(gate_plan *plan, rbk_error *error) {
    gate_result *findings = &plan->findings;
    const char **id = RBK_NEW(findings->arena, const char *, 1);
    if (!id)
        return rbk_fail_memory(error);
    rbk_buffer bytes = {0};
    rbk_status status = rbk_file_read(plan->config->ghost_file->path, &bytes, error);
    *id = RESULT_TEXT(findings, "ghost-file-%016" PRIx64, rbk_bytes_hash(rbk_buffer_bytes(&bytes), 0));
    rbk_buffer_free(&bytes);
    RBK_TRY(status);

    plan->ghosts = plan->config->ghost_file->set;
    ghost_set_add_doubts(&plan->ghosts, plan->config->rules.game->info->frame_rate, &findings->warnings,
                         findings->arena);
    for (int32_t i = 0; i < plan->ghosts.player_count; i++) {
        const char *name = RESULT_TEXT(findings, "%s%s", name_start, plan->ghosts.players[i].name);
        plan->opponents[plan->opponent_count++] = (planned_opponent){.name = name, .recording_ids = {id, 1}};
    }
    return RBK_OK;
}

rbk_status plan_ghosts(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    RBK_TRY(config->ghost_file ? take_saved_ghosts(plan, error) : fit_ghosts(plan, error));
    if (plan->opponent_count == 0)
        return RBK_OK;

    plan->forecast_seeds = forecast_seeds(plan);
    for (int32_t i = 0; i < plan->ghosts.player_count; i++) {
        const ghost_set_player *player = &plan->ghosts.players[i];
        planned_opponent *ghost = &plan->opponents[i];
        int32_t sides = ghost_side(player, config->rules.game) == RBK_NOBODY ? RBK_SIDES : 1;
        bool is_shard = config->rules.shard.count > 0; /* its merge must fit the ghost again */
        ghost->spec = ghost->today =
            is_shard ? ghost_portable_spec(&plan->ghosts, player, plan->findings.arena) : player->spec;
        ghost->player = player->number;
        ghost->forecast_matches = sides * config->rules.matches;
    }
    return RBK_OK;
}

static bool is_fitted(const gate_plan *plan, const char *id) {
    for (int32_t i = 0; i < plan->ghosts.player_count; i++)
        if (rbk_names_find(plan->opponents[i].recording_ids, id) >= 0)
            return true;
    return false;
}

static bool was_fitted(const baseline_file *file, const char *id) {
    for (int32_t i = 0; i < file->opponent_count; i++)
        if (rbk_names_find(file->opponents[i].recording_ids, id) >= 0)
            return true;
    return false;
}

static const char *fate_of(const gate_plan *plan, const stored_recording *stored) {
    for (int32_t i = 0; i < plan->config->recordings.count; i++)
        if (plan->recordings[i].stored == stored)
            return plan->recordings[i].playable ? "has changed" : "can't be played";
    return "is gone";
}

const char *plan_ghosts_change(gate_plan *plan) {
    const baseline_file *file = &plan->baseline;
    if (!baseline_has_todays_ghosts(file))
        return "ghosts have changed in this release and need one --accept";
    const char *first = NULL;
    int32_t others = 0;
    for (const stored_recording *stored = file->recordings; stored < file->recordings + file->recording_count;
         stored++) {
        if (!was_fitted(file, stored->id) || is_fitted(plan, stored->id))
            continue;
        if (first)
            others++;
        else
            first = RESULT_TEXT(&plan->findings, "the ghosts were fitted together, from recordings of which %s %s",
                                stored->file, fate_of(plan, stored));
    }
    return others > 0 ? RESULT_TEXT(&plan->findings, "%s, and %d more can't be used", first, others) : first;
}

static bool same_texts(rbk_names first, rbk_names second) {
    for (int32_t i = 0; i < first.count; i++)
        if (rbk_names_find(second, first.items[i]) < 0)
            return false;
    return first.count == second.count;
}

static rbk_status run_check(gate_plan *plan, rbk_error *error) {
    rbk_arena *arena = plan->findings.arena;
    ghost_check *check = RBK_NEW(arena, ghost_check, 1);
    const char **names = RBK_NEW(arena, const char *, plan->ghosts.player_count);
    RBK_TRY(rbk_arena_check(arena, error));
    gate_begin_stage(plan->config, "checking the ghosts");
    ghost_set_config fit = set_config(plan);
    RBK_TRY(ghost_check_run(&fit, &plan->ghosts, arena, check, error));

    /* The set knows an unnamed player by a path, which must not reach the baseline file. */
    for (int32_t i = 0; i < plan->ghosts.player_count; i++)
        names[plan->opponents[i].player] = plan->opponents[i].name + strlen(name_start);
    check->players.items = names;
    plan->ghost_check = check;
    return RBK_OK;
}

rbk_status plan_ghost_check(gate_plan *plan, rbk_error *error) {
    gate_result *findings = &plan->findings;
    rbk_names given = plan->config->recorded_ais;
    bool any_plays = false;
    for (int32_t i = 0; i < plan->ghosts.player_count; i++)
        any_plays |= !plan->opponents[i].stale;
    if (!any_plays && given.count > 0)
        gate_add_note(findings, "--recorded-ai is not used, since no ghost is played.");
    if (!any_plays)
        return RBK_OK;

    if (ghost_length_doubt(&plan->ghosts, plan->config->rules.matches, findings->arena))
        gate_add_note(findings, RESULT_TEXT(findings,
                                            "The forecasts for the players are for --matches %d, and were checked on "
                                            "sessions of another length. Both sides may learn as one goes on.",
                                            plan->config->rules.matches));
    if (plan->config->ghost_file) {
        plan->ghost_check = &plan->config->ghost_file->check;
        return RBK_OK;
    }
    if (!plays_against_file(plan))
        return run_check(plan, error);
    plan->ghost_check = plan->baseline.ghosts.check;
    if (given.count > 0 && !same_texts(given, plan->baseline.ghosts.recorded_ais))
        gate_add_warning(findings, "the baseline file holds the ghosts' check, so this --recorded-ai counts only from "
                                   "the next --accept");
    return RBK_OK;
}
