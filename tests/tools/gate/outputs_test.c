/* The gate's files never hold an old verdict, and trouble with them never costs the new one. */
#include "tools/gate/gate_support.h"

TestSuite(outputs, GATE_SUITE);

#define QUICK "runback gate --baseline random --vs idle --set round_seconds=2 --max-seeds 16"
#define FAILING "runback gate --ai idle --baseline adaptive --vs persona:masher --set round_seconds=8 --max-seeds 16"

static void expect_no_verdict(const char *reason) {
    must_hold(read_text("gate.xml"), "errors=\"1\"");
    const char *files[] = {"gate.xml", "out/summary.md", "out/index.html", "out/results.json"};
    for (int32_t i = 0; i < RBK_COUNT(files); i++) {
        must_hold(read_text(files[i]), reason);
        cr_assert(!strstr(read_text(files[i]), "Pass"), "%s", files[i]);
    }
    shell_exits(0, "cp -r green/. .");
}

Test(outputs, a_run_that_fails_leaves_nothing_green) {
    shell_exits(0, QUICK " --ai random --junit gate.xml --out out && mkdir green && cp -r gate.xml out green");
    shell_exits(2, "GITHUB_STEP_SUMMARY=step.md " QUICK " --ai exec:false --junit gate.xml --out out");
    expect_no_verdict("No verdict: agent");
    must_hold(read_text("step.md"), "No verdict");
    shell_exits(2, QUICK " --ai random --typo --junit gate.xml --out out");
    expect_no_verdict("typo");
    shell(QUICK " --ai 'exec:sh -c \"kill -9 $PPID\"' --junit gate.xml --out out");
    expect_no_verdict("was stopped");
    write_text("runback.ini", "[gate]\njunit = gate.xml\nout = out\n");
    shell_exits(2, QUICK " --ai random --game absent.so");
    expect_no_verdict("absent.so");
}

Test(outputs, paths_are_checked_before_the_work) {
    write_text("file", "");
    const char *flags[] = {"--junit file/gate.xml", "--out file/out", "--accept --baseline file/base.json"};
    for (int32_t i = 0; i < RBK_COUNT(flags); i++) {
        must_hold(shell_exits(2, QUICK " --ai 'exec:touch started' %s", flags[i]).err, "file/");
        shell_exits(1, "test -e started");
    }
    shell_exits(0, QUICK " --ai random --accept --baseline new/folder/base.json && test -s new/folder/base.json");
}

Test(outputs, a_verdict_outlives_the_files_that_cannot_be_saved) {
    write_text("runback-gate", "");
    write_text("a.scenario", "name a\nseeds 1\n9 forward\nframe 9: p1.health is at least 999\n");
    outcome run = shell_exits(1, FAILING " a.scenario");
    must_hold(run.out, "Regression");
    must_hold(run.out, "the fight was not saved");
    must_hold(run.err, "was not saved");
    shell_exits(0, "mkdir out && touch out/plots");
    run = shell_exits(1, FAILING " --out out --junit gate.xml");
    must_hold(run.out, "Regression");
    must_hold(run.err, "the report was not saved");
    must_hold(read_text("gate.xml"), "<failure");
}

Test(outputs, a_folders_name_is_never_an_option) {
    record("ann", 1);
    shell_exits(0, "mv replays 'lr=1,side=2'");
    expect(shell_json(0, "runback gate 'lr=1,side=2' --ai adaptive --baseline adaptive --max-seeds 2 --json"),
           "ghost:ann", "pass");
    const char *watch = get_text(check_named(shell_json(1, FAILING " --out=-x --json"), "pooled"), "watch");
    cr_assert_str_eq(watch, "runback watch ./-x/worst-fight.rbk");
}

Test(outputs, a_terminal_is_told_each_stage) {
    record("ann", 1);
    const char *shown =
        shell_exits(0,
                    "python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' '%s' gate replays --ai adaptive "
                    "--baseline adaptive --max-seeds 2 < /dev/null",
                    RUNBACK_PROGRAM)
            .out;
    const char *stages[] = {"finding", "verifying", "\rshadow", "takeover, up to 8", "live play, up to 2", "Pass"};
    for (int32_t i = 0; i < RBK_COUNT(stages); i++) {
        must_hold(shown, stages[i]);
        shown = strstr(shown, stages[i]);
    }
}
