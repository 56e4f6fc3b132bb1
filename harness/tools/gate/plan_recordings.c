/* Verifies the recordings, and finds which of them the baseline file has results for. */
#include "tools/gate/plan.h"

#include "tools/verify/verify.h"

#include <inttypes.h>

/* Returns whether the recording is bit-exact. */
static bool verify_recording(gate_result *findings, planned_recording *recording) {
    const char *path = recording->entry->path;
    rbk_error error;
    verify_result verified = {0};
    recording->playable = verify_file(path, recording->entry->offered, &verified, &error) == RBK_OK;
    recording->frames = verified.frames;

    gate_check check = {.name = RESULT_TEXT(findings, "verify:%s", path), .kind = CHECK_VERIFY};
    if (!recording->playable) {
        check.verdict = INCONCLUSIVE;
        check.message = RESULT_TEXT(findings, "%s", error.message);
    } else if (verified.mismatched) {
        check.verdict = REGRESSION;
        check.message = RESULT_TEXT(findings, "%s", verified.message);
        check.recordings[CANDIDATE] = path;
        check.frame = verified.mismatch.frame;
    } else if (!verified.complete) {
        gate_add_warning(findings, RESULT_TEXT(findings, "%s: %s", path, verified.message));
    }
    if (check.verdict != PASS)
        gate_add_check(findings, check);
    verify_result_free(&verified);
    return check.verdict == PASS;
}

/* Only its own game can verify it, so this just finds whether it is whole. */
static rbk_status read_own_loop_recording(gate_result *findings, const char *path, rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(path, &reader, error));
    while (rbk_reader_next(reader)) {
    }
    const rbk_ending *ending = rbk_reader_ending(reader);
    if (!ending->complete)
        gate_add_warning(findings, ending->fault);
    rbk_reader_close(reader);
    return RBK_OK;
}

static rbk_status verify_recordings(gate_plan *plan, rbk_error *error) {
    gate_result *findings = &plan->findings;
    int32_t count = plan->config->recordings.count, own_loop = 0, exact = 0;
    int64_t frames = 0;
    for (int32_t i = 0; i < count; i++) {
        planned_recording *recording = &plan->recordings[i];
        if (recording->entry->own_loop) {
            own_loop++;
            RBK_TRY(read_own_loop_recording(findings, recording->entry->path, error));
        } else if (verify_recording(findings, recording)) {
            exact++;
            frames += recording->frames;
        }
    }

    if (own_loop > 0)
        gate_add_note(findings, RESULT_TEXT(findings,
                                            "Only shadow is run on recordings of a game that keeps its own loop (%d "
                                            "here). The other checks would need it plugged in with --game FILE.so.",
                                            own_loop));
    const char *message = RESULT_TEXT(findings, "%d of %d recordings replay bit for bit (%" PRId64 " frames)", exact,
                                      count - own_loop, frames);
    if (count > own_loop)
        gate_add_check(findings, (gate_check){"verify", CHECK_VERIFY, findings->verdict, .message = message});
    return RBK_OK;
}

static void add_stale_check(gate_result *findings, const char *path) {
    const char *message =
        "stale: its length or --side is not what the baseline measured; run --accept to renew the baseline";
    gate_add_check(findings, (gate_check){RESULT_TEXT(findings, "recording:%s", path), CHECK_SHADOW, INCONCLUSIVE,
                                          message, .stale = true});
}

static void match_with_baseline(gate_plan *plan) {
    gate_result *findings = &plan->findings;
    int32_t count = plan->config->recordings.count, found = 0;
    bool lost_ability = false;
    for (int32_t i = 0; i < count; i++) {
        planned_recording *recording = &plan->recordings[i];
        stored_recording stored;
        recording->compared = false;
        if (!baseline_file_recording(&plan->baseline, recording->entry->id, &stored))
            continue;
        found++;
        lost_ability |= stored.scores.shadow.actions > 0 && !plan->predicts;
        lost_ability |= stored.scores.takeover[0].exchanges > 0 && !plan->plays;
        bool same_length = !recording->playable || stored.frames == recording->frames;
        recording->compared = stored.side == recording->entry->side && same_length;
        if (!recording->compared)
            add_stale_check(findings, recording->entry->path);
    }

    int32_t absent = baseline_file_recording_count(&plan->baseline) - found;
    if (lost_ability)
        plan_lost_ability(plan);
    if (found < count)
        gate_add_note(findings, RESULT_TEXT(findings,
                                            "New since the baseline, and so verified but not compared: %d of the "
                                            "recordings. --accept adds them.",
                                            count - found));
    if (absent > 0)
        gate_add_note(
            findings,
            RESULT_TEXT(findings, "The baseline also holds %d recordings that are not on these paths.", absent));
}

rbk_status plan_recordings(gate_plan *plan, rbk_error *error) {
    const gate_config *config = plan->config;
    plan->recordings = RBK_NEW(plan->findings.arena, planned_recording, config->recordings.count);
    if (!plan->recordings)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < config->recordings.count; i++)
        plan->recordings[i] = (planned_recording){.entry = &config->recordings.entries[i], .compared = true};

    RBK_TRY(verify_recordings(plan, error));
    if (config->baseline_path && !config->accept)
        match_with_baseline(plan);
    return RBK_OK;
}
