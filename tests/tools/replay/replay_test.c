/* `replay` in each of its modes. */
#include "support.h"

TestSuite(replay, IN_SCRATCH);

static void record(const char *path, const char *ai, const char *flags) {
    shell_exits(0, "runback record --p1 random --p2 %s --set round_seconds=10 -o %s %s", ai, path, flags);
}

static json_t *replay(int code, const char *arguments) {
    return shell_json(code, "runback replay %s --seeds 3 --set round_seconds=10 --json", arguments);
}

static const json_t *first_player(const json_t *results) {
    return get_item(json_object_get(results, "ghost"), "players", 0);
}

Test(replay, the_recorded_ai_decides_the_same) {
    record("full.rbk", "adaptive", "--seed 7 --save-p2 mind");
    record("lean.rbk", "adaptive:memory=mind", "--lean");
    shell_exits(0, "rm mind");
    const json_t *results = replay(0, ". --ai adaptive --mode decisions"), *way = json_object_get(results, "decisions");
    cr_assert(json_is_true(json_object_get(way, "same")) && json_is_null(json_object_get(way, "first_difference")));
    cr_assert_null(json_object_get(results, "ghost"));
}

Test(replay, a_difference_fails_only_when_decisions_are_named) {
    record("a.rbk", "adaptive", "");
    const json_t *found = json_object_get(json_object_get(replay(1, "a.rbk --ai idle --mode decisions"), "decisions"),
                                          "first_difference");
    cr_assert_str_eq(get_text(found, "replayed"), "nothing");
    cr_assert_str_neq(get_text(found, "recorded"), "nothing");
    cr_assert_gt(json_array_size(json_object_get(found, "recorded_thoughts")), 0);
    cr_assert_str_eq(get_text(found, "watch"), text_of("runback watch a.rbk --frame %.0f", get_number(found, "frame")));
    replay(0, "a.rbk --ai idle");
}

Test(replay, another_release_is_named_with_the_agent_that_reproduces_it) {
    record("old.rbk", "adaptive:release=1", "--matches 3");
    const json_t *found = json_object_get(
        json_object_get(replay(1, "old.rbk --ai adaptive --mode decisions"), "decisions"), "first_difference");
    cr_assert_str_eq(get_text(found, "recorded_release"), "1");
    cr_assert_str_eq(get_text(found, "release"), "2");
    replay(0, text_of("old.rbk --ai %s --mode decisions", get_text(found, "reproducing_ai")));
    shell_exits(0, "runback replay old.rbk --ai adaptive --mode decisions | grep -q 'recorded with release 1'");
    shell_exits(1, "runback replay old.rbk --ai random --mode decisions | grep -q 'releases differ'");
}

Test(replay, shadow_is_a_row_of_predict) {
    record("a.rbk", "random", "");
    const json_t *row = result_row(shell_json(0, "runback predict a.rbk --ai adaptive --json"), "adaptive", NULL);
    const json_t *results = replay(0, "a.rbk --ai adaptive --mode shadow --mode takeover");
    cr_assert(
        json_equal(json_object_get(json_object_get(results, "shadow"), "accuracy"), json_object_get(row, "accuracy")));
    cr_assert(get_estimate(json_object_get(results, "takeover"), "advantage").known);
    cr_assert_gt(get_number(json_object_get(results, "takeover"), "exchanges"), 0);
}

Test(replay, ghost_intervals_are_over_players_when_there_are_several) {
    record("a.rbk", "random", "--player ann");
    record("b.rbk", "random", "--player ann --seed 2");
    const json_t *one = replay(0, ". --ai adaptive --mode ghost -j 1"), *way = json_object_get(one, "ghost");
    cr_assert(rbk_word_is(get_text(way, "unit"), "seed") && get_number(way, "units") == 3);
    cr_assert(get_estimate(first_player(one), "ghost_win_rate").known);
    cr_assert(get_number(first_player(one), "attack_overlap") > 0 &&
              get_number(first_player(one), "range_overlap") <= 1);
    must_hold(json_string_value(get_item(one, "warnings", 0)), "too little play");
    cr_assert(json_equal(one, replay(0, ". --ai adaptive --mode ghost -j 2")));
    record("c.rbk", "random", "--player bob --seed 3");
    way = json_object_get(replay(0, ". --ai adaptive --mode ghost"), "ghost");
    cr_assert(rbk_word_is(get_text(way, "unit"), "player") && get_number(way, "units") == 2);
}

Test(replay, a_recorded_ai_that_names_a_file_is_not_run) {
    record("plain.rbk", "adaptive:order=2,salt=1", "--save-p2 mind");
    cr_assert(get_estimate(first_player(replay(0, "plain.rbk --ai random --mode ghost")), "ghost_win_rate").known);
    write_text("wait.inputs", "10\n");
    const char *ais[] = {"adaptive:order=2,memory=mind", "script:wait.inputs"};
    for (int32_t i = 0; i < RBK_COUNT(ais); i++) {
        record("a.rbk", ais[i], "--force");
        const json_t *row = first_player(replay(0, "a.rbk --ai random --mode ghost"));
        cr_assert(!get_estimate(row, "ghost_win_rate").known && get_estimate(row, "player_win_rate").known);
        must_hold(get_text(row, "unavailable"), "name no file");
    }
}

Test(replay, a_mode_that_cannot_run_is_an_error_only_when_named) {
    record("a.rbk", "random", "");
    const json_t *results = replay(0, "a.rbk --ai frequent");
    cr_assert(json_is_null(json_object_get(results, "ghost")) && json_is_object(json_object_get(results, "shadow")));
    must_hold(get_text(json_object_get(results, "unavailable"), "takeover"), "act");
    must_hold(shell_exits(2, "runback replay a.rbk --ai frequent --mode ghost").err, "only predicts");
    shell_exits(2, "runback replay a.rbk --ai adaptiv");
    shell_exits(2, "runback replay a.rbk --ai adaptive --mode playback");
}

Test(replay, an_incomplete_recording_is_a_fault) {
    record("a.rbk", "random", "--matches 3");
    rbk_bytes bytes = read_bytes("a.rbk");
    bytes.size -= 8;
    write_bytes("a.rbk", bytes);
    cr_assert_eq(json_array_size(json_object_get(replay(1, "a.rbk --ai adaptive --mode shadow"), "warnings")), 1);
}

Test(replay, the_report_labels_each_way_with_its_data) {
    record("a.rbk", "random", "");
    const char *out = shell_exits(0, "runback replay a.rbk --ai adaptive --seeds 2 --out report").out;
    must_hold(out, "Takeover, on the recorded data");
    must_hold(out, "Ghost, on today's data: adaptive wins");
    shell_exits(0, "runback report report/results.json --out again && cmp report/summary.md again/summary.md");
}
