/* The fights that a page can show. */
#include "reports/describe/describe.h"

#include "reports/shell_command.h"

#include <math.h>

/* Frame 0, or none, means from the start. */
static int32_t frame_of(const json_t *object, const char *key) {
    double frame = get_number(object, key);
    return frame >= 1 ? (int32_t)fmin(frame, INT32_MAX) : RBK_NOBODY;
}

static void add_pair(document *doc, const json_t *object, bool has_baseline, const char *baseline_frame_key,
                     bool under_item) {
    shown_fight fight = {
        .recordings = {{get_text(object, "recording"), get_text(object, "recording_hash"), frame_of(object, "frame")},
                       {get_text(object, "baseline_recording"), get_text(object, "baseline_recording_hash"),
                        frame_of(object, baseline_frame_key)}},
        .count = has_baseline ? 2 : 1,
        .label = has_baseline ? "the candidate (A) beside the baseline (B)" : "this fight",
        .under_item = under_item};
    if (*fight.recordings[0].path)
        document_add_fight(doc, fight);
}

void describe_check_fight(const json_t *check, document *doc) {
    add_pair(doc, check, *get_text(check, "watch_both"), "frame", false);
}

void describe_evidence_fight(const json_t *evidence, document *doc) {
    add_pair(doc, evidence, *get_text(evidence, "baseline_recording"), "baseline_frame", true);
}

void describe_demo_fight(const json_t *results, document *doc) {
    const json_t *first = json_array_get(json_object_get(results, "recordings"), 0);
    if (!*get_text(first, "path"))
        return;
    shown_recording recording = {get_text(first, "path"), get_text(first, "hash"), RBK_NOBODY};
    document_add_fight(doc, (shown_fight){{recording}, .count = 1, .label = "a fight, with the AI's thoughts"});

    rbk_buffer command = {0};
    command_add_watch(&command, recording.path, 0);
    doc->brief = false;
    document_add(doc, BLOCK_COMMAND, TEXT(doc, "%s", rbk_buffer_text(&command)));
    doc->brief = true;
    rbk_buffer_free(&command);
}
