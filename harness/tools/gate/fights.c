#include "tools/gate/fights.h"

#include "tools/gate/evidence.h"

static const char *const file_names[GATE_AIS] = {[CANDIDATE] = "worst-fight", [BASELINE] = "baseline-fight"};

/* For a merge that can't run the agents. */
static rbk_status leave_to_user(fight_saver *saver, int32_t ai, gate_check *check, rbk_error *error) {
    const gate_plan *plan = saver->player.plan;
    int32_t number = 1 + saver->left_to_user[ai]++;
    const char *name = number > 1 ? RESULT_TEXT(saver->result, "%s-%d", file_names[ai], number) : file_names[ai];
    RBK_TRY(fight_saver_path(saver, name, &check->recordings[ai], error));

    const char *texts[RBK_SIDES];
    texts[check->fight.side] = plan->config->ais[ai].text;
    texts[!check->fight.side] = plan->opponents[check->fight.opponent].spec.text;
    rbk_buffer command = {0};
    add_record_command(&plan->config->rules, texts, plan->config->rules.first_seed + (uint64_t)check->fight.seed,
                       check->recordings[ai], &command);
    gate_add_note(saver->result,
                  RESULT_TEXT(saver->result, "The merge can't play this fight itself. Record it first, with: %s",
                              rbk_buffer_text(&command)));
    rbk_buffer_free(&command);
    return RBK_OK;
}

static rbk_status record_run_ai(fight_saver *saver, int32_t ai, gate_check *check, rbk_error *error) {
    if (!fight_can_be_played(&saver->player, ai, check->fight))
        return leave_to_user(saver, ai, check, error);
    return fight_save(saver, ai, check->fight, file_names[ai], &check->recordings[ai], error);
}

/* The same fight if the file has it, or else its first against that opponent. */
static rbk_status record_stored(fight_saver *saver, gate_check *check, rbk_error *error) {
    const stored_fights *stored = &saver->player.stored;
    gate_fight fight = check->fight;
    for (int32_t i = 0; i < stored->count && !fight_can_be_played(&saver->player, BASELINE, fight); i++)
        if (stored->items[i].fight.opponent == fight.opponent)
            fight = stored->items[i].fight;
    if (!fight_can_be_played(&saver->player, BASELINE, fight))
        return RBK_OK;
    check->baseline_is_other_fight = !is_same_fight(fight, check->fight);
    return fight_save(saver, BASELINE, fight, file_names[BASELINE], &check->recordings[BASELINE], error);
}

/* `pooled` may point at the same fight as one opponent's check. */
static const gate_check *first_with_same_opponent(const gate_result *result, const gate_check *later) {
    EACH_CHECK(check, result) {
        if (check->has_fight && check->fight.opponent == later->fight.opponent)
            return check;
    }
    return later;
}

static rbk_status record_live(fight_saver *saver, gate_check *check, rbk_error *error) {
    const gate_check *first = first_with_same_opponent(saver->result, check);
    if (first != check) {
        check->recordings[CANDIDATE] = first->recordings[CANDIDATE];
        check->recordings[BASELINE] = first->recordings[BASELINE];
        check->baseline_is_other_fight = first->baseline_is_other_fight;
        return RBK_OK;
    }
    const gate_config *config = saver->player.plan->config;
    RBK_TRY(record_run_ai(saver, CANDIDATE, check, error));
    if (has_band(config))
        return RBK_OK;
    return config->baseline_path ? record_stored(saver, check, error) : record_run_ai(saver, BASELINE, check, error);
}

static bool shows_live_fights(const gate_result *result) {
    EACH_CHECK(check, result) {
        if (check->has_fight)
            return true;
    }
    return result->reason_count > 0;
}

static rbk_status read_stored(fight_saver *saver, rbk_error *error) {
    const gate_plan *plan = saver->player.plan;
    const shard_set *shards = saver->player.shards;
    if (!plays_against_file(plan) || !shows_live_fights(saver->result))
        return RBK_OK;
    const json_t *saved =
        shards ? json_object_get(shards->plan, "baseline fights") : json_object_get(plan->baseline.json, "fights");
    if (!saved)
        gate_add_note(saver->result, "The baseline file holds no fights, so only the candidate's can be shown. "
                                     "The next --accept will store some.");
    return stored_fights_read(plan, saved, &saver->player.stored, error);
}

/* One cause, such as a folder that can't be written, may stop every fight. */
static void warn_once(gate_result *result, rbk_status status, const rbk_error *error) {
    if (status == RBK_OK)
        return;
    const char *warning = RESULT_TEXT(result, "a fight that shows the failure was not saved: %s", error->message);
    if (rbk_names_find(result->warnings, warning) < 0)
        gate_add_warning(result, warning);
}

void gate_record_fights(const gate_plan *plan, const shard_set *shards, gate_result *result) {
    fight_saver saver = {.player = {plan, .shards = shards}, .result = result};
    rbk_error error;
    warn_once(result, read_stored(&saver, &error), &error);
    EACH_CHECK(check, result) {
        if (check->has_fight)
            warn_once(result, record_live(&saver, check, &error), &error);
        if (check->kind == CHECK_TAKEOVER && check->verdict == REGRESSION)
            warn_once(result, record_takeovers(&saver, check, &error), &error);
    }
    warn_once(result, gate_find_evidence(&saver, &error), &error);
    fight_saver_close(&saver);
}
