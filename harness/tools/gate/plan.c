#include "tools/gate/plan.h"

#include "platform/files.h"
#include "tools/gate/margins.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <string.h>

typedef struct abilities {
    bool predicts, plays, takes_over;
} abilities;

static rbk_status abilities_of(gate_plan *plan, const rbk_agent_spec *ai, abilities *found, rbk_error *error) {
    gate_result *findings = &plan->findings;
    rbk_agent *agent = NULL;
    RBK_TRY(rbk_agent_spec_open(ai, plan->config->rules.game, &agent, error));
    const char *lack = takeover_lack(plan->config->rules.game, agent);
    *found = (abilities){agent->api.predict != NULL, agent->api.act != NULL, !lack};
    rbk_agent_close(agent);

    bool has_recordings = plan->config->recordings.count > 0;
    if (has_recordings && !found->predicts)
        gate_add_note(findings, RESULT_TEXT(findings, "Shadow is left out: %s makes no predictions.", ai->text));
    bool sits_out_live_play = has_band(plan->config) && ai == &plan->config->ais[BASELINE];
    if (!found->plays && !sits_out_live_play)
        gate_add_note(findings,
                      RESULT_TEXT(findings, "Takeover and live play are left out: %s only predicts.", ai->text));
    else if (has_recordings && lack)
        gate_add_note(findings, RESULT_TEXT(findings, "Takeover is left out for %s: it needs %s.", ai->text, lack));
    return RBK_OK;
}

static abilities stored_abilities(const baseline_file *file) {
    abilities found = {.plays = file->opponent_count > 0};
    for (int32_t i = 0; i < file->recording_count; i++) {
        found.predicts |= file->recordings[i].scores.shadow.actions > 0;
        found.takes_over |= file->recordings[i].scores.takeover[0].exchanges > 0;
    }
    return found;
}

static rbk_status plan_abilities(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    abilities now, then = compares_with_file(plan) ? stored_abilities(&plan->baseline) : (abilities){0};
    RBK_TRY(abilities_of(plan, &config->ais[CANDIDATE], &now, error));
    if (ais_run(config) == GATE_AIS)
        RBK_TRY(abilities_of(plan, &config->ais[BASELINE], &then, error));
    plan->predicts = now.predicts && (config->baseline_path || then.predicts);
    plan->plays = now.plays && (live_ais(config) == 1 || then.plays);
    plan->takes_over = now.takes_over && (config->baseline_path || then.takes_over);

    const char *lost = NULL;
    if (then.takes_over && !now.takes_over && config->recordings.count > 0)
        lost = "take over";
    if (then.predicts && !now.predicts && config->recordings.count > 0)
        lost = "predict";
    if (then.plays && !now.plays)
        lost = "play";
    if (lost)
        gate_leave_out(&plan->findings, "abilities", CHECK_ABILITIES,
                       RESULT_TEXT(&plan->findings,
                                   "the baseline can %s and the candidate can't, so they can't be compared in full",
                                   lost));
    return RBK_OK;
}

static void note_other_flag(gate_result *findings, const char *flag, bool given, uint64_t asked, uint64_t accepted) {
    if (asked == accepted)
        return;
    const char *fact =
        RESULT_TEXT(findings, "baseline was accepted with %s %" PRIu64 ", so that is played", flag, accepted);
    if (given)
        gate_leave_out(findings, flag, CHECK_UNMEASURED,
                       RESULT_TEXT(findings, "the %s and not %" PRIu64 "; run --accept to change it", fact, asked));
    else
        gate_add_note(findings, RESULT_TEXT(findings, "The %s.", fact));
}

/* The file speaks only for the sessions that it was accepted on, so the candidate plays those. */
static rbk_status follow_baseline_file(gate_plan *plan, rbk_error *error) {
    const baseline_file *file = &plan->baseline;
    gate_config *config = plan->config;
    note_other_flag(&plan->findings, "--seed", config->seed_given, config->rules.first_seed, file->first_seed);
    config->rules.first_seed = file->first_seed;
    if (!plays_against_file(plan))
        return RBK_OK;

    note_other_flag(&plan->findings, "--matches", config->matches_given, (uint64_t)config->rules.matches,
                    (uint64_t)file->matches);
    config->rules.matches = file->matches;

    plan->has_damage = file->version > 1;
    if (!plan->has_damage && file->opponent_count > 0)
        gate_add_caveat(
            &plan->findings,
            "The balance of damage is not checked, as this baseline is too old to hold it; --accept adds it.");
    return file->opponent_count > 0 ? plan_accepted_game(plan, error) : RBK_OK;
}

static void note_limits_of_ais(gate_plan *plan) {
    const gate_config *config = plan->config;
    gate_result *findings = &plan->findings;
    for (int32_t i = 0; i < config->other_ais.count; i++)
        if (strcmp(config->other_ais.items[i], config->ais[CANDIDATE].text) != 0)
            gate_leave_out(findings, RESULT_TEXT(findings, "ai:%s", config->other_ais.items[i]), CHECK_UNMEASURED,
                           "a gate has one candidate, which is the last --ai");

    const char *folder = config->ais[CANDIDATE].data_folder;
    if (ais_run(config) == GATE_AIS && folder && rbk_path_is_folder(RESULT_TEXT(findings, "%s/tactics", folder)))
        gate_add_caveat(findings,
                        RESULT_TEXT(findings,
                                    "Both AIs can read %s/tactics, so only a baseline file would show a change there.",
                                    folder));
    if (findings->same_build && !has_band(config))
        gate_add_note(
            findings,
            "The candidate and the baseline are the same build with the same options and data, so they can't differ.");
}

/* Says what a band leaves undone. */
static void plan_band(gate_plan *plan) {
    gate_config *config = plan->config;
    gate_result *findings = &plan->findings;
    if (!has_band(config))
        return;
    if (config->accept) {
        gate_add_caveat(findings, "The band is not judged under --accept; run the gate again without it.");
        config->band = (gate_band){0};
        return;
    }

    findings->band = config->band;
    const char *baseline = findings->ais[BASELINE];
    bool has_recordings = config->recordings.count > 0;
    if (baseline && has_recordings)
        gate_add_caveat(findings,
                        RESULT_TEXT(findings,
                                    "Live play is held to the band, so only shadow and takeover are compared with %s.",
                                    baseline));
    else if (baseline)
        gate_add_caveat(
            findings,
            RESULT_TEXT(findings,
                        "Live play is held to the band and there are no recordings, so nothing is compared with %s.",
                        baseline));
    else if (has_recordings)
        gate_add_caveat(findings, "Shadow and takeover are not run on the recordings, since there is no --baseline.");
}

static void plan_paths(gate_plan *plan) {
    gate_result *findings = &plan->findings;
    rbk_names empty = plan->config->empty_folders, given = plan->config->scenarios, stored = plan->baseline.scenarios;
    for (int32_t i = 0; i < empty.count; i++)
        gate_leave_out(findings, RESULT_TEXT(findings, "folder:%s", empty.items[i]), CHECK_UNMEASURED,
                       "there is no recording or scenario in it");
    for (int32_t i = 0; i < plan->config->unread_files.count; i++)
        gate_leave_out(findings, RESULT_TEXT(findings, "file:%s", plan->config->unread_files.items[i]),
                       CHECK_UNMEASURED, "it may hold a recording or a scenario, and can't be read as it is");

    bool *matched = RBK_NEW(findings->arena, bool, given.count);
    for (int32_t i = 0; matched && compares_with_file(plan) && i < stored.count; i++) {
        int32_t at = 0;
        while (at < given.count && (matched[at] || strcmp(rbk_path_name(given.items[at]), stored.items[i]) != 0))
            at++;
        if (at < given.count)
            matched[at] = true;
        else
            gate_leave_out(findings, RESULT_TEXT(findings, "scenario:%s", stored.items[i]), CHECK_MISSING,
                           "the baseline was accepted with this scenario, and it is not on these paths");
    }
}

rbk_status gate_plan_make(const gate_config *config, rbk_arena *arena, gate_plan *plan, rbk_error *error) {
    const char *candidate = config->ais[CANDIDATE].text, *path = config->baseline_path;
    const char *agent = path ? NULL : config->ais[BASELINE].text;
    *plan = (gate_plan){.asked = config, .config = RBK_NEW(arena, gate_config, 1), .has_damage = true};
    plan->findings = (gate_result){.arena = arena,
                                   .ais = {candidate, path ? path : agent},
                                   .watch_flags = config->rules.watch_flags,
                                   .exact = config->exact,
                                   .accept = config->accept,
                                   .same_build = agent && strcmp(candidate, agent) == 0,
                                   .policy = config->policy};
    if (!plan->config)
        return rbk_fail_memory(error);
    *plan->config = *config;
    plan_band(plan);

    if (path && (!config->accept || rbk_file_size(path) > 0))
        RBK_TRY(baseline_file_open(path, arena, &plan->baseline, error));
    if (compares_with_file(plan))
        RBK_TRY(follow_baseline_file(plan, error));
    RBK_TRY(plan_abilities(plan, error));
    RBK_TRY(plan_recordings(plan, error));
    plan_paths(plan);
    RBK_TRY(plan_opponents(plan, error));
    RBK_TRY(plan_ghost_check(plan, error));
    RBK_TRY(plan_margins(plan, error));
    note_limits_of_ais(plan);
    return gate_result_check(&plan->findings, error);
}

void gate_plan_free(gate_plan *plan) {
    for (int32_t i = plan->temporary_paths.count - 1; i >= 0; i--)
        rbk_file_remove(plan->temporary_paths.items[i]);
    if (plan->ghost_recordings.count > 0)
        ghost_set_free(&plan->ghosts);
    rbk_game_close(plan->accepted_game);
    baseline_file_close(&plan->baseline);
    gate_result_free(&plan->findings);
}

int32_t gate_plan_seeds(const gate_plan *plan) {
    int32_t seeds = plan->config->max_seeds;
    bool any = false;
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        const planned_opponent *opponent = &plan->opponents[i];
        any |= !opponent->stale;
        if (!opponent->stale && plan->config->baseline_path && !has_band(plan->config))
            seeds = rbk_min(seeds, opponent->stored_seeds);
    }
    return any ? seeds : 0;
}
