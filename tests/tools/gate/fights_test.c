/* The recordings that a failed gate leaves. */
#include "tools/gate/gate_support.h"

#include "tools/gate/input_text.h"

TestSuite(gate_fights, GATE_SUITE);

#define LIVE "runback gate --vs persona:poker --set round_seconds=10 --max-seeds 16 "
#define ACCEPT LIVE "--ai adaptive --baseline base.json --accept"
#define FAIL LIVE "--ai idle --baseline base.json --json"

Test(gate_fights, inputs_survive_as_text) {
    rbk_input rows[] = {9, 0, 17, 9, 0, 17, 9, INT32_MAX, 0}, again[RBK_COUNT(rows)] = {9, 1, 1, 9, 1, 1, 9, 1, 1};
    input_columns columns = {rows, .frames = 3, .seats = 3, .first_seat = 1, .end_seat = 3};
    rbk_buffer text = {0};
    input_text_write(columns, &text);
    cr_assert_str_eq(text.data, "a2hppppppp1bb2a1");
    columns.rows = again;
    cr_assert(input_text_read(text.data, columns));
    cr_assert_arr_eq(again, rows, sizeof rows);
    rbk_buffer_free(&text);

    const char *faulty[] = {"", "a5", "a7", "a0a6", "6", "a", "a6 ", "ippppppp6", "a-1a7", "a99999999999999999999"};
    for (int32_t i = 0; i < RBK_COUNT(faulty); i++)
        cr_assert_not(input_text_read(faulty[i], columns), "%s", faulty[i]);
}

static void must_be_fight_of(const char *agent, const char *path) {
    shell_exits(0, "runback verify %s", path);
    shell_exits(0, "runback replay %s --ai %s --mode decisions", path, agent);
}

Test(gate_fights, a_baseline_agent_plays_the_worst_fight_too) {
    const json_t *pooled = check_named(shell_json(1, LIVE "--ai idle --baseline adaptive --json"), "pooled");
    must_hold(get_text(pooled, "watch_both"), "watch runback-gate/worst-fight.rbk runback-gate/baseline-fight.rbk");
    must_be_fight_of("adaptive", get_text(pooled, "baseline_recording"));
}

Test(gate_fights, a_baseline_file_gives_the_fight_that_its_ai_played) {
    shell_exits(0, ACCEPT " && mv base.json first.json && " ACCEPT " --jobs 1 && cmp base.json first.json");
    must_be_fight_of("adaptive", get_text(check_named(shell_json(1, FAIL), "pooled"), "baseline_recording"));
}

static void must_fail_without_baseline_fight(const char *key, const char *cause) {
    const json_t *results = shell_json(1, FAIL);
    must_hold(json_string_value(json_array_get(json_object_get(results, key), 0)), cause);
    shell_exits(0, "test -e runback-gate/worst-fight.rbk && ! ls runback-gate/*baseline* && rm -r runback-gate");
}

Test(gate_fights, absent_or_damaged_fights_are_named_and_cost_no_verdict) {
    shell_exits(0, ACCEPT " && cp base.json sound.json");
    shell_exits(0, "sed 's/\"fights\"/\"other\"/' sound.json > base.json");
    must_fail_without_baseline_fight("notes", "holds no fights");
    shell_exits(0, "sed 's/\"side\": ./\"side\": 3/' sound.json > base.json");
    must_fail_without_baseline_fight("warnings", "base.json: session 1 of 'fights'");
    shell_exits(0, "sed '/\"sessions\"/,$s/^\\( *\"\\)[a-p]*\\([0-9]*[a-p][0-9]\\)/\\1p\\2/' sound.json > base.json");
    must_fail_without_baseline_fight("warnings", "doesn't replay as it was stored");
}

Test(gate_fights, a_failed_takeover_shows_each_ai_in_the_recorded_fight) {
    shell_exits(0, "runback record --p1 persona:poker --player ann --p2 random --max-frames 1500 --lean -o a.rbk");
    const json_t *takeover =
        check_named(shell_json(1, "runback gate a.rbk --ai idle --baseline adaptive --max-seeds 1 --json"), "takeover");
    const char *path = get_text(takeover, "recording"), *baseline = get_text(takeover, "baseline_recording");
    long frame = strtol(strrchr(get_text(takeover, "watch"), ' '), NULL, 10);
    shell_exits(0, "runback verify %s %s", path, baseline);
    must_hold(shell_exits(0, "runback info %s", path).out, "idle");
    must_hold(shell_exits(0, "runback info %s", baseline).out, "adaptive");

    /* Each is the recorded fight until then, and they part afterwards. */
    shell_exits(0, "n=0; for file in a.rbk %s %s; do n=$((n + 1)); runback export $file --frames > $n.csv; done", path,
                baseline);
    shell_exits(0,
                "for n in 1 2 3; do head -n %ld $n.csv > $n.start; done; cmp 1.start 2.start && cmp 1.start 3.start && "
                "! cmp 2.csv 3.csv",
                frame);
}
