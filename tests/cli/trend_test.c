#include "support.h"

TestSuite(trend, IN_SCRATCH);

#define QUICK "--set round_seconds=3"

static size_t length_of(const json_t *results, const char *key) {
    return json_array_size(json_object_get(results, key));
}

/* A comparison whose win rate has a standard error of about one point. */
static void write_run(int32_t number, double win_rate, int32_t matches) {
    write_text(text_of("%03d.json", number),
               text_of("{\"schema\": 1, \"command\": \"compare\", \"seeds\": 400, \"matches\": %d, \"conditions\": {},"
                       "\"results\": [{\"ai\": \"mine\", \"opponent\": \"idle\", \"win_rate\":"
                       "{\"value\": %f, \"low\": %f, \"high\": %f}}]}",
                       matches, win_rate, win_rate - 0.02, win_rate + 0.02));
}

static const json_t *trend_of_all(void) {
    return shell_json(0, "runback report *.json --trend --json");
}

static void expect_one_change(const json_t *trend, double from, double to) {
    cr_assert_eq(length_of(trend, "changes"), 1);
    cr_assert_eq(get_number(get_item(trend, "changes", 0), "from"), from);
    cr_assert_eq(get_number(get_item(trend, "changes", 0), "to"), to);
}

Test(trend, allows_for_the_number_of_steps) {
    write_run(1, 0.6, 1);
    write_run(2, 0.56, 1);
    expect_one_change(trend_of_all(), 1, 2);
    for (int32_t i = 3; i <= 100; i++)
        write_run(i, 0.56, 1);
    cr_assert_eq(length_of(trend_of_all(), "changes"), 0);

    write_run(100, 0.45, 1);
    const char *text = shell_exits(0, "runback report *.json --trend").out;
    must_hold(text, "worse at 100, where win rate fell from 56.0% to 45.0%");
    cr_assert_lt(occurrences(text, "\n"), 25);
}

Test(trend, finds_a_drift_that_no_step_shows) {
    for (int32_t i = 1; i <= 4; i++)
        write_run(i, 0.6 - 0.015 * i, 1);
    expect_one_change(trend_of_all(), 1, 4);
}

Test(trend, compares_across_a_run_under_other_conditions) {
    write_run(1, 0.6, 1);
    write_run(2, 0.9, 3);
    write_run(3, 0.4, 1);
    const json_t *trend = trend_of_all();
    expect_one_change(trend, 1, 3);
    cr_assert_str_eq(get_text(get_item(trend, "not_comparable", 0), "why"), "--matches went from 1 to 3");
    must_hold(shell_exits(0, "runback report 003.json 001.json --trend").out, "better at 001");
}

Test(trend, names_the_version_that_changed_and_not_one_with_other_luck) {
    const char *ais[] = {"random", "random:salt=1", "idle"}, *tags[] = {"v1", "v2", "=<i>`touch ran`%s"};
    for (int32_t i = 0; i < RBK_COUNT(ais); i++)
        shell_exits(0,
                    "runback compare %s --vs idle --seeds 16 --set round_seconds=10 --tag branch=main --tag "
                    "'commit=%s' --json >%d.json",
                    ais[i], tags[i], i);
    const json_t *trend = shell_json(0, "runback report ?.json --trend --out first --json");
    cr_assert_gt(length_of(trend, "changes"), 0);
    EACH(change, trend, "changes") {
        cr_assert_str_eq(get_text(change, "to_label"), tags[2]);
    }
    must_hold(read_text("first/index.html"), "=&lt;i&gt;`touch ran`%s");
    must_hold(read_text("first/runs.csv"), "'=<i>");
    must_hold(read_text("first/plots/trend-win-rate.svg"), "`touch ran`%s");
    shell_exits(1, "test -e first/plots/ran");
    cr_assert(json_equal(trend, shell_json(0, "runback report first/results.json --json")));
}

static const char *why_not_comparable(const char *first, const char *second) {
    shell_exits(0, "%s --json >1.json; %s --json >2.json", first, second);
    const json_t *trend = trend_of_all();
    cr_assert_eq(length_of(trend, "changes"), 0);
    return get_text(get_item(trend, "not_comparable", 0), "why");
}

#define COMPARE "runback compare random --seeds 4 " QUICK " --vs "
#define GATE "runback gate --ai random --baseline random " QUICK " --vs "

Test(trend, says_what_else_changed) {
    cr_assert_str_empty(why_not_comparable(COMPARE "idle", COMPARE "idle --seed 99"));
    must_hold(why_not_comparable(COMPARE "idle", COMPARE "idle --vs random"), "the opponent random is new");
    must_hold(why_not_comparable(GATE "idle", GATE "idle --set delay=9"), "delay went from 6 to 9");
    must_hold(why_not_comparable(COMPARE "idle", GATE "idle"), "from compare to gate");
    must_hold(why_not_comparable("echo 9 kick >a.inputs; " GATE "script:a.inputs",
                                 "echo 9 jump >a.inputs; " GATE "script:a.inputs"),
              "the play of vs:script:a.inputs has changed");

    shell_exits(0, "mkdir -p data/fighters; sed 's/^health .*/health 77/' %s >data/fighters/ash.fgt",
                source_path("fixtures/fighters/ash.fgt"));
    must_hold(why_not_comparable(COMPARE "idle", COMPARE "idle --data data"), "ash.fgt has changed");
}

Test(trend, follows_predictions_of_the_same_play_only) {
    write_text("a.csv", "action\njab\nkick\njab\nkick\njab\nkick\njab\nkick\n");
    write_text("b.csv", "action\njab\njab\njab\nkick\nkick\nkick\njab\nkick\n");
    must_hold(why_not_comparable("runback predict a.csv --ai adaptive", "runback predict b.csv --ai adaptive"),
              "the recorded play has changed");
    shell_exits(0, "runback predict a.csv --ai adaptive:learn=off --json >2.json");
    expect_one_change(trend_of_all(), 1, 2);
}

Test(trend, gives_a_gate_its_intervals) {
    shell_exits(0, GATE "random:salt=1 --json >gate.json");
    const json_t *compared = shell_json(0, "runback compare random --vs random:salt=1 --seeds 16 --json " QUICK);
    const json_t *run = get_item(trend_of_all(), "runs", 0), *row = result_row(compared, "random", "all");
    cr_assert(json_equal(json_object_get(run, "win_rate"), json_object_get(row, "win_rate")));
    cr_assert(json_equal(json_object_get(run, "balance"), json_object_get(row, "balance")));
}

Test(trend, takes_the_first_release_and_leaves_out_what_has_no_figures) {
    shell_exits(0, "cp %s/*.json .", source_path("tests/compat/1"));
    write_text("failed.json", "{\"schema\": 1, \"verdict\": null, \"error\": \"No verdict\"}");
    const char *text = shell_exits(0, "runback report results.json shard-1.json failed.json --trend").out;
    must_hold(text, "25.0% (0.0 to 100.0)");
    must_hold(text, "An earlier Runback made 1 run");
    must_hold(text, "shard-1.json is left out: it is only one shard");
    must_hold(text, "failed.json is left out");
    must_hold(shell_exits(0, "runback report results.json --trend --ai random").out, "75.0%");
    must_hold(shell_exits(2, "runback report results.json --trend --ai yomi").err, "no AI called 'yomi'");
    must_hold(shell_exits(2, "runback report shard-?.json --trend").err, "merge the shards");
    must_hold(shell_exits(2, "runback report results.json --trend --out .").err, "would replace");
}

Test(trend, survives_being_edited) {
    write_text(
        "saved.json",
        "{\"schema\": 1, \"command\": \"trend\", \"tags\": [1], \"runs\": [3, {\"run\": 1e300, \"balance\":"
        "{\"value\": 1}}], \"changes\": [null, {\"to\": 1e300, \"measure\": \"balance\"}], \"not_comparable\": [[]]}");
    shell_exits(0, "runback report saved.json --out out");
}
