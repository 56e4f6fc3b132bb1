/* `runback ghost`, and the commands that read its file. */
#include "support.h"

#include "run/ghosts/saved.h"

TestSuite(ghost_command, IN_SCRATCH);

#define QUICK " --set round_seconds=5 "

static void record_players(void) {
    shell_exits(0, "runback record --p1 persona:poker --p2 adaptive -o in/a.rbk --matches 2 --player ann" QUICK);
    shell_exits(0, "runback record --p1 random --p2 adaptive -o in/b.rbk --matches 2 --player bob --seed 2" QUICK);
}

static void save_players(void) {
    record_players();
    shell_exits(0, "runback ghost in -o all.ghost" QUICK);
}

static const json_t *forecast(const char *arguments) {
    return json_object_get(shell_json(0, "runback replay %s --ai yomi --mode ghost --seeds 4 --json", arguments),
                           "ghost");
}

static void assert_same(const json_t *first, const json_t *second, const char *key) {
    cr_assert(json_is_object(json_object_get(first, key)), "%s", key);
    cr_assert(json_equal(json_object_get(first, key), json_object_get(second, key)), "%s", key);
}

static void assert_same_forecast(const json_t *first, const json_t *second) {
    assert_same(first, second, "win_rate");
    assert_same(first, second, "balance");
}

Test(ghost_command, a_file_forecasts_as_its_recordings_do) {
    save_players();
    const json_t *recorded = forecast("in" QUICK), *saved = forecast("all.ghost" QUICK);
    assert_same_forecast(recorded, saved);
    assert_same_forecast(get_item(recorded, "players", 1), get_item(saved, "players", 1));
    assert_same(recorded, saved, "check");
    assert_same(recorded, shell_json(0, "runback info all.ghost --json"), "check");
    must_hold(shell_exits(2, "runback replay all.ghost --ai yomi --mode shadow").err, "holds only ghosts");
    must_hold(shell_exits(2, "runback replay all.ghost in --ai yomi").err, "the only path");
    must_hold(shell_exits(2, "runback replay all.ghost --ai yomi --side 2").err, "fitted and checked already");
}

Test(ghost_command, a_file_holds_no_paths_and_depends_on_none) {
    shell_exits(0, "mkdir secret && echo '20 forward' > secret/walk.inputs");
    shell_exits(0, "runback record --p1 random --p2 adaptive -o secret/a.rbk --matches 2" QUICK);
    shell_exits(0, "runback record --p1 random --p2 script:secret/walk.inputs -o secret/b.rbk --seed 2" QUICK);
    must_hold(shell_exits(0, "runback ghost secret -o first.ghost -j 1").out, "(saved as player-2)");
    shell_exits(1, "grep -q secret first.ghost");
    shell_exits(0, "mv secret/a.rbk z.rbk && runback ghost . -o second.ghost -j 2 --seed 9");
    shell_exits(0, "cmp first.ghost second.ghost");
}

Test(ghost_command, the_output_is_checked_and_never_replaced_unasked) {
    record_players();
    must_hold(shell_exits(2, "runback ghost in -o all.json").err, "must end in .ghost");
    write_text("all.ghost", "mine");
    must_hold(shell_exits(2, "runback ghost in -o all.ghost").err, "--force");
    shell_exits(2, "runback ghost in -o all.ghost --force --recorded-ai nobody=idle");
    cr_assert_str_eq(read_text("all.ghost"), "mine");
    shell_exits(0, "runback ghost in -o all.ghost --force && runback info all.ghost");
}

Test(ghost_command, a_recording_that_stops_short_is_a_fault) {
    record_players();
    rbk_bytes whole = read_bytes("in/a.rbk");
    write_bytes("in/a.rbk", (rbk_bytes){whole.data, whole.size - 10});
    must_hold(json_string_value(get_item(shell_json(1, "runback ghost in --json"), "warnings", 0)), "a.rbk");
}

Test(ghost_command, a_cut_file_is_refused) {
    save_players();
    rbk_bytes whole = read_bytes("all.ghost");
    write_bytes("cut.ghost", (rbk_bytes){whole.data, whole.size - 1});
    saved_ghosts saved;
    must_fail(saved_ghosts_read("cut.ghost", &saved, &error), "cut.ghost: this is not a whole ghost file");
    saved_ghosts_free(&saved);
}

Test(ghost_command, the_report_names_its_points_as_text_and_can_be_redrawn) {
    shell_exits(0, "runback record --p1 random --p2 adaptive -o a.rbk --matches 2 --player '<b>`x`'" QUICK);
    shell_exits(0, "runback ghost a.rbk --out first && runback report first/results.json --out second");
    must_hold(read_text("first/plots/ghost-check.gp"), "set label 1 \"\\074b\\076\\140x\\140\"");
    cr_assert_eq(occurrences(read_text("first/index.html"), "<b>`"), 0);
    shell_exits(0, "cmp first/index.html second/index.html");
}

Test(ghost_command, compare_adds_replays_forecast_and_its_shards_merge) {
    save_players();
    const char *compare = "runback compare yomi --vs ghost:all.ghost --seeds 8 --json" QUICK;
    const json_t *whole = shell_json(0, "%s", compare), *ghost = get_item(whole, "ghosts", 0);
    assert_same_forecast(get_item(ghost, "forecasts", 0), forecast("all.ghost" QUICK));
    must_hold(get_text(json_object_get(ghost, "check"), "summary"), "Checked on 4 matches");
    shell_exits(0, "%s --shard 1/2 > 1.json && %s --shard 2/2 > 2.json", compare, compare);
    cr_assert(json_equal(whole, shell_json(0, "runback report 2.json 1.json --json")));

    ghost =
        get_item(shell_json(0, "runback compare ghost:all.ghost,player=bob yomi --seeds 4 --json" QUICK), "ghosts", 0);
    assert_same_forecast(get_item(ghost, "forecasts", 0), get_item(forecast("all.ghost" QUICK), "players", 1));
}

Test(ghost_command, compare_says_that_a_ghost_of_recordings_is_uncorrected) {
    record_players();
    const char *out = shell_exits(0, "runback compare yomi ghost:in/a.rbk,also=in/b.rbk --seeds 1" QUICK).out;
    must_hold(out, "uncorrected, with intervals over seeds only");
    must_hold(out, "runback replay in/a.rbk in/b.rbk --mode ghost --ai yomi --set round_seconds=5");
}
