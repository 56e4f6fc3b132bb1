/* Evidence must be what its recordings really show. */
#include "tools/gate/gate_support.h"

#include "run/loaded_recording.h"

TestSuite(evidence, GATE_SUITE);

#define LIVE "runback gate --vs persona:poker --set round_seconds=20 --max-seeds 32 --ai adaptive:tactics=my.tactics "

static void write_guard(const char *seconds) {
    shell_exits(0, "sed 's/Block 0.6/Block %s/' '%s' > my.tactics", seconds,
                source_path("fixtures/tactics/default.tactics"));
}

/* The latest action of the opponent's by this frame. */
static action_outcome outcome_at(const char *path, int32_t frame) {
    loaded_recording recording = {0};
    scorer score = {0};
    rbk_error error;
    cr_assert_eq(recording_load(&recording, path, NULL, false, &error), RBK_OK, "%s", error.message);
    cr_assert_eq(recording_score(&recording, &score, &error), RBK_OK, "%s", error.message);
    action_outcome found = {0};
    EACH_OUTCOME(outcome, &score.cards[rbk_header_player_side(recording.header, RBK_NOBODY)].actions) {
        if (outcome->frame <= frame)
            found = *outcome;
    }
    scorer_free(&score);
    recording_unload(&recording);
    return found;
}

static const json_t *first_evidence(const json_t *results) {
    const json_t *reason = json_array_get(json_object_get(results, "reasons"), 0);
    cr_assert_str_eq(get_text(reason, "by"), "opponent", "%s", get_text(reason, "text"));
    return json_object_get(reason, "evidence");
}

static void must_show_a_short_guard(const json_t *evidence) {
    const char *path = get_text(evidence, "recording"), *baseline = get_text(evidence, "baseline_recording");
    shell_exits(0, "runback verify %s %s", path, baseline);
    must_hold(get_text(evidence, "command"), baseline);
    must_hold(get_text(evidence, "text"), "the candidate is hit by");

    action_outcome now = outcome_at(path, (int32_t)get_number(evidence, "frame"));
    action_outcome then = outcome_at(baseline, (int32_t)get_number(evidence, "baseline_frame"));
    cr_assert_eq(now.result, RBK_RESULT_HIT);
    cr_assert_neq(then.result, RBK_RESULT_HIT);
    cr_assert_str_eq(get_text(evidence, "same"), "moment");
    cr_assert(now.action == then.action && now.frame == then.frame);
}

Test(evidence, a_baseline_agent_answers_the_same_attack) {
    write_guard("0.1");
    must_show_a_short_guard(first_evidence(shell_json(1, LIVE "--baseline adaptive --json")));
}

Test(evidence, so_does_a_baseline_file_and_a_merge_finds_the_same) {
    write_guard("0.6");
    shell_exits(0, LIVE "--baseline base.json --accept");
    write_guard("0.1");
    const json_t *whole = first_evidence(shell_json(1, LIVE "--baseline base.json --json --out out"));
    must_show_a_short_guard(whole);

    shell_exits(0, LIVE "--baseline base.json --shard 1/1 --out s1 && rm -r base.json out");
    const json_t *merged = first_evidence(shell_json(1, "runback report s1/results.json --json --out out"));
    cr_assert(json_equal(merged, whole));
    must_show_a_short_guard(merged);
}

Test(evidence, an_older_file_leaves_the_candidates_fight_alone) {
    write_guard("0.6");
    shell_exits(0, LIVE "--baseline new.json --accept && sed 's/\"fights\"/\"other\"/' new.json > base.json");
    write_guard("0.1");
    const json_t *evidence = first_evidence(shell_json(1, LIVE "--baseline base.json --json"));
    cr_assert(json_is_null(json_object_get(evidence, "baseline_recording")));
    cr_assert_eq(outcome_at(get_text(evidence, "recording"), (int32_t)get_number(evidence, "frame")).result,
                 RBK_RESULT_HIT);
}
