/* Verifies the recordings, and finds which of them the baseline file has results for. */
#include "tools/gate/plan.h"

#include "tools/replay/recorded_instance.h"
#include "tools/verify/verify.h"

#include <inttypes.h>
#include <string.h>

static verdict verify_recording(gate_result *findings, planned_recording *recording, rbk_error *error) {
    const char *path = recording->entry->path;
    verify_result verified = {0};
    recording->playable = verify_file(path, recording->entry->offered, &verified, error) == RBK_OK;
    recording->frames = verified.frames;
    recording->hash = verified.hash;
    recording->cut_short = recording->playable && !verified.complete;

    gate_check check = {.name = RESULT_TEXT(findings, "verify:%s", path), .kind = CHECK_VERIFY};
    if (!recording->playable) {
        check.verdict = INCONCLUSIVE;
        check.message = RESULT_TEXT(findings, "%s", error->message);
    } else if (verified.mismatched) {
        check.verdict = REGRESSION;
        check.message = RESULT_TEXT(findings, "%s", verified.message);
        check.recordings[CANDIDATE] = path;
        check.frame = verified.mismatch.frame;
    } else if (!verified.complete || verified.unchecked_frames > 0) {
        gate_add_warning(findings, RESULT_TEXT(findings, "%s: %s", path, verified.message));
    }
    if (check.verdict != PASS)
        gate_add_check(findings, check);
    verify_result_free(&verified);
    return check.verdict;
}

static void plan_takeover(gate_plan *plan, planned_recording *recording) {
    const corpus_entry *entry = recording->entry;
    rbk_error cause;
    if (!plan->takes_over || !recording->playable || !plan->config->rules.game->api->instances)
        return;
    recording->refuses_takeover = recorded_instance_try(entry->path, entry->offered, &cause) != RBK_OK;
    if (recording->refuses_takeover)
        gate_add_note(&plan->findings,
                      RESULT_TEXT(&plan->findings, "Takeover is left out for %s: %s.", entry->path, cause.message));
}

/* Only its own game can verify it, so this just finds whether it is whole. */
static rbk_status read_own_loop_recording(gate_result *findings, planned_recording *recording, rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(recording->entry->path, &reader, error));
    while (rbk_reader_next(reader)) {
    }
    const rbk_ending *ending = rbk_reader_ending(reader);
    recording->hash = ending->hash;
    recording->cut_short = !ending->complete;
    if (!ending->complete)
        gate_add_warning(findings, ending->fault);
    rbk_reader_close(reader);
    return RBK_OK;
}

static rbk_status verify_recordings(gate_plan *plan, rbk_error *error) {
    gate_result *findings = &plan->findings;
    int32_t count = plan->config->recordings.count, own_loop = 0, exact = 0;
    int64_t frames = 0;
    verdict worst = PASS;
    if (count > 0)
        gate_begin_stage(plan->config, "verifying the recordings");
    for (int32_t i = 0; i < count; gate_show_progress(plan->config, ++i, count)) {
        planned_recording *recording = &plan->recordings[i];
        if (recording->entry->own_loop) {
            own_loop++;
            RBK_TRY(read_own_loop_recording(findings, recording, error));
            continue;
        }
        verdict outcome = verify_recording(findings, recording, error);
        if (!recording->playable && error->status == RBK_ERROR_GAME)
            return RBK_ERROR_GAME;
        if (outcome == PASS)
            plan_takeover(plan, recording);
        else /* an instance can reach only the frames that replay */
            recording->refuses_takeover = plan->config->rules.game->api->instances != NULL;
        worst = outcome > worst ? outcome : worst;
        exact += outcome == PASS;
        frames += outcome == PASS ? recording->frames : 0;
    }

    if (own_loop > 0)
        gate_add_note(findings, RESULT_TEXT(findings,
                                            "Only shadow is run on recordings of a game that keeps its own loop (%d "
                                            "here). The other checks would need it plugged in with --game FILE.so.",
                                            own_loop));
    const char *message = RESULT_TEXT(findings, "%d of %d recordings replay bit for bit (%" PRId64 " frames)", exact,
                                      count - own_loop, frames);
    if (count > own_loop)
        gate_add_check(findings, (gate_check){"verify", CHECK_VERIFY, worst, .message = message});
    return RBK_OK;
}

/* Each stored recording is matched once: by its id, or failing that by its fight, which may have been recorded again.
 */
static void match_recordings(gate_plan *plan, bool *matched, bool by_fight) {
    const baseline_file *file = &plan->baseline;
    for (int32_t i = 0; i < plan->config->recordings.count; i++) {
        planned_recording *recording = &plan->recordings[i];
        for (int32_t at = 0; !recording->stored && at < file->recording_count; at++) {
            const stored_recording *stored = &file->recordings[at];
            bool same = by_fight ? stored->hash != 0 && stored->hash == recording->hash
                                 : strcmp(stored->id, recording->id) == 0;
            if (matched[at] || !same)
                continue;
            matched[at] = true;
            recording->stored = stored;
            recording->id = stored->id;
        }
    }
}

static void check_match(gate_result *findings, planned_recording *recording) {
    const stored_recording *stored = recording->stored;
    const char *name = RESULT_TEXT(findings, "recording:%s", recording->entry->path);
    recording->compared = false;
    if (!stored) {
        gate_leave_out(findings, name, CHECK_UNMEASURED,
                       "it is new since the baseline, and so verified but not compared; --accept adds it");
        return;
    }
    bool same_length = !recording->playable || stored->frames == recording->frames;
    bool same_fight = stored->hash == 0 || recording->hash == 0 || stored->hash == recording->hash;
    recording->compared = stored->side == recording->entry->side && same_length && same_fight;
    const char *message =
        "stale: its length or --side is not what the baseline measured; run --accept to renew the baseline";
    if (!recording->compared)
        gate_add_check(findings, (gate_check){name, CHECK_SHADOW, INCONCLUSIVE, message, .stale = true});
}

static rbk_status match_with_baseline(gate_plan *plan, rbk_error *error) {
    gate_result *findings = &plan->findings;
    const baseline_file *file = &plan->baseline;
    bool *matched = RBK_NEW(findings->arena, bool, file->recording_count);
    if (!matched)
        return rbk_fail_memory(error);
    match_recordings(plan, matched, false);
    match_recordings(plan, matched, true);

    for (int32_t i = 0; i < file->recording_count; i++)
        if (!matched[i])
            gate_leave_out(findings, RESULT_TEXT(findings, "recording:%s", file->recordings[i].file), CHECK_MISSING,
                           "the baseline holds this recording, and it is not on these paths");
    for (int32_t i = 0; i < plan->config->recordings.count; i++)
        check_match(findings, &plan->recordings[i]);
    return RBK_OK;
}

rbk_status plan_recordings(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    plan->recordings = RBK_NEW(plan->findings.arena, planned_recording, config->recordings.count);
    if (!plan->recordings)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < config->recordings.count; i++)
        plan->recordings[i] = (planned_recording){
            .entry = &config->recordings.entries[i], .id = config->recordings.entries[i].id, .compared = true};

    RBK_TRY(verify_recordings(plan, error));
    int32_t cut_short = 0;
    for (int32_t i = 0; i < config->recordings.count; i++)
        cut_short += plan->recordings[i].cut_short;
    if (cut_short > 0)
        gate_add_caveat(&plan->findings,
                        RESULT_TEXT(&plan->findings,
                                    "Incomplete, and measured only as far as they go: %d of the recordings.",
                                    cut_short));
    return compares_with_file(plan) ? match_with_baseline(plan, error) : RBK_OK;
}
