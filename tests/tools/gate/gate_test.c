/* `gate`: its verdicts, baseline files, runback.ini and what it writes for CI services. */
#include "tools/gate/gate_support.h"

#include "reports/writers/ci_services.h"

#include <stdlib.h>
#include <string.h>

#define SAME "runback gate --ai adaptive --baseline adaptive"
#define FAULTY "runback gate --ai adaptive:learn=off --baseline adaptive"
#define UNDECIDED "runback gate --ai adaptive:salt=1 --baseline adaptive --vs random --max-seeds 2 --margin pooled=0"

TestSuite(gate, GATE_SUITE);

Test(gate, the_same_build_passes_and_says_so) {
    record("ann", 1);
    const char *out = shell_exits(0, SAME " replays --vs random --max-seeds 2 --out report").out;
    must_hold(out, "Pass: adaptive is the same build");
    must_hold(out, "Margins: win rate 5 points pooled");
    must_hold(out, "ghost:ann");
    shell_exits(0, "runback report report/results.json --out again && cmp report/summary.md again/summary.md");
    shell_exits(0, "test -s report/plots/win-rate-difference.csv && test ! -e runback-gate");
}

Test(gate, a_fault_is_named_and_leaves_its_worst_fight) {
    const json_t *results = shell_json(1, FAULTY " --vs persona:jumper --vs persona:switcher --max-seeds 64 --json");
    cr_assert_str_eq(get_text(results, "verdict"), "regression");
    expect(results, "pooled", "regression");
    const json_t *pooled = check_named(results, "pooled");
    must_hold(get_text(pooled, "message"), "worst against vs:persona:");
    must_hold(get_text(pooled, "watch"), "runback watch runback-gate/worst-fight");
    shell_exits(0, "runback verify %s", get_text(pooled, "recording"));
}

/* The worst fight names only the opponent, and the candidate may be on either side of it. */
Test(gate, a_fight_replays_from_the_side_that_has_no_player) {
    shell_exits(0,
                "runback record --p1 adaptive --p2 persona:poker --player '' --player poker --max-frames 600 -o a.rbk");
    shell_exits(0, "runback replay a.rbk --ai adaptive --mode decisions");
}

Test(gate, nothing_checked_never_passes) {
    expect(shell_json(3, SAME " --json"), "nothing", "inconclusive");
    shell_exits(3, SAME " --inconclusive pass");
    shell_exits(1, SAME " --inconclusive fail");
    shell_exits(3, "runback gate --ai adaptive --baseline base.json --accept");
    shell_exits(0, "test ! -e base.json");
}

Test(gate, exact_fails_on_another_salt) {
    const char *out =
        shell_exits(1, "runback gate --ai adaptive:salt=1 --baseline adaptive --vs random --max-seeds 2 --exact").out;
    must_hold(out, "the fights differ");
    must_hold(out, "runback diff runback-gate/baseline-fight.rbk runback-gate/worst-fight.rbk");
    shell_exits(0, SAME " --vs random --max-seeds 2 --exact");
}

Test(gate, an_accepted_file_stands_in_for_the_baseline) {
    record("ann", 1);
    must_hold(shell_exits(2, STORED " --ai adaptive").err, "--accept");
    must_hold(shell_exits(0, STORED " --ai adaptive --accept").out, "before");
    shell_exits(0, STORED " --ai adaptive");
    expect(shell_json(1, STORED " --ai adaptive:learn=off --json"), "shadow", "regression");
    record("ann", 2);
    record("bob", 3);
    must_hold(shell_exits(3, STORED " --ai adaptive").out, "replays/bob-3.rbk: it is new since the baseline");
}

static void survives(const char *old, const char *new) {
    record("ann", 1);
    retune(old, new);
    expect(shell_json(0, SAME " replays --data data --max-seeds 2 --json"), "verify", "pass");
    expect(shell_json(1, FAULTY " replays --data data --max-seeds 2 --json"), "shadow", "regression");
}

Test(gate, survives_a_slowed_move) {
    survives("timing 12 3 14", "timing 18 3 14");
}

Test(gate, survives_a_renamed_move) {
    survives("attack cross ", "attack straight ");
}

Test(gate, survives_an_added_move) {
    survives("attack cross ", "attack poke punch high\n buttons forward punch\n timing 14 3 14\n damage 4\n"
                              " stun 19 9\n push 22\n track 12\n poses jab_ready jab\n attacking fist_l\n"
                              "attack cross ");
}

Test(gate, a_recording_that_fails_to_verify_is_a_regression) {
    const char *path = source_path("tests/data/must-fail.rbk");
    expect(shell_json(1, SAME " '%s' --max-seeds 1 --json", path), "verify", "regression");
}

Test(gate, exit_codes_follow_the_policy) {
    must_hold(shell_exits(3, UNDECIDED).out, "Inconclusive");
    shell_exits(0, UNDECIDED " --inconclusive pass");
    shell_exits(1, UNDECIDED " --inconclusive fail");
    shell_exits(125, UNDECIDED " --bisect");
    shell_exits(128, "runback gate --no-such-flag --bisect");
    shell_exits(128, "runback gate --ai nobody --baseline adaptive --bisect");
    shell_exits(2, SAME " --inconclusive maybe");
    shell_exits(2, SAME " --matches 9");
    must_hold(shell_exits(2, SAME " --margin poled=3").err, "pooled");
}

Test(gate, options_come_from_the_ini_unless_given) {
    write_text("runback.ini",
               text_of("\xef\xbb\xbf; %0300d\r\n[Gate]\r\nAI = adaptive ; ours\r\n  baseline = adaptive\r\n"
                       "vs = idle\r\nvs = random:salt=%0300d\r\nmax-seeds = 1\r\njson = yes\r\nexact = no\r\n"
                       "margin = pooled=7\r\nmargin = shadow=1",
                       0, 1));
    const json_t *results = shell_json(0, "runback gate");
    expect(results, "vs:idle", "pass");
    expect(results, text_of("vs:random:salt=%0300d", 1), "pass");
    cr_assert(json_is_false(json_object_get(results, "exact")));
    results = shell_json(0, "runback gate --vs random:salt=2 --margin shadow=2 --margin vs:random:salt=2=50");
    cr_assert_eq(json_array_size(json_object_get(results, "checks")), 3);
    cr_assert_float_eq(get_number(json_object_get(results, "margins"), "pooled"), 0.07, 1e-9);
    cr_assert_float_eq(get_number(json_object_get(results, "margins"), "shadow"), 2, 1e-9);
    cr_assert_float_eq(get_number(check_named(results, "vs:random:salt=2"), "margin"), 0.5, 1e-9);
}

Test(gate, a_faulty_ini_names_the_line) {
    write_text("other.ini", "[gate]\nbisect = on\nbasline = adaptive\n");
    const char *err = shell_exits(128, "runback gate --config other.ini").err;
    must_hold(err, "other.ini:3");
    must_hold(err, "'baseline'");
    write_text("runback.ini", "[gate]\nexact\n");
    must_hold(shell_exits(2, SAME).err, "runback.ini:2");
    write_text("runback.ini", "[gate]\npath = a;b\n");
    must_hold(shell_exits(2, SAME).err, "a;b");
    must_hold(shell_exits(2, SAME " --config absent.ini").err, "absent.ini");
}

Test(gate, junit_skips_or_fails_what_is_inconclusive) {
    shell_exits(3, UNDECIDED " --junit ci/gate.xml");
    must_hold(read_text("ci/gate.xml"), "<skipped message=");
    shell_exits(1, UNDECIDED " --junit ci/gate.xml --inconclusive fail");
    must_hold(read_text("ci/gate.xml"), "<failure message=");
    cr_assert(!strstr(read_text("ci/gate.xml"), "<skipped"));
}

Test(gate, github_gets_a_summary_and_annotations) {
    write_text("summary.md", "earlier\n");
    outcome run = shell_exits(3, "GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary.md " UNDECIDED);
    must_hold(run.out, "\n::warning title=runback gate%3A pooled::win rate");
    must_hold(read_text("summary.md"), "earlier\n\n# Gate");
    run = shell_exits(3, "GITHUB_ACTIONS=true " UNDECIDED " --json");
    must_hold(run.err, "::warning");
    cr_assert(!strstr(run.out, "::warning"));
}

Test(gate, many_awkward_checks_stay_within_what_services_take) {
    json_t *results = results_create("gate");
    for (int32_t i = 0; i < 12; i++)
        put_item(results, "checks",
                 json_pack("{s:s,s:s,s:s,s:s}", "name", "a,<b>&\"\xef\xbf\xbf", "kind", "vs", "verdict", "regression",
                           "message", "5%\r\n::error"));
    rbk_buffer xml = {0}, notes = {0}, page = {0};
    junit_print(results, false, &xml);
    write_text("gate.xml", xml.data);
    shell_exits(0, "python3 -c 'import xml.etree.ElementTree as tree; "
                   "assert len({case.get(\"name\") for case in tree.parse(\"gate.xml\").iter(\"testcase\")}) == 12'");
    github_annotations(results, false, &notes);
    cr_assert_eq(occurrences(notes.data, "\n"), 10);
    cr_assert_eq(occurrences(notes.data, "::5%25%0D%0A"), 10);
    must_hold(notes.data, "a%2C<b>");
    must(github_summary(results, (1 << 20) - 600, &page, &error));
    cr_assert_lt(page.size, 600);
    must_hold(page.data, "does not fit");
    rbk_buffer_free(&xml);
    rbk_buffer_free(&notes);
    rbk_buffer_free(&page);
    json_decref(results);
}
