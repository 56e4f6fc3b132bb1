#include "support.h"

TestSuite(report, IN_SCRATCH);

static void expect_the_same_again(const char *command) {
    shell_exits(0, "runback %s --out first", command);
    shell_exits(0, "runback report first/results.json --out second");
    shell_exits(0, "diff -r -x '*.pdf' first second"); /* a PDF holds its date */
}

Test(report, redraws_a_comparison) {
    expect_the_same_again("compare adaptive random --seeds 3");
    must_hold(read_text("second/summary.md"), "turning point");
}

Test(report, redraws_predictions) {
    write_text("moves.csv", "action\njab\nkick\njab\nkick\njab\n");
    expect_the_same_again("predict moves.csv --ai adaptive");
}

static const char *refusal(const char *text) {
    write_text("saved.json", text);
    return shell_exits(2, "runback report saved.json --out out").err;
}

Test(report, says_what_is_wrong_with_a_file) {
    must_hold(refusal("{\n\"schema\": 1,\n?"), "line 3");
    must_hold(refusal("{\"schema\": 2}"), "newer");
    must_hold(refusal("[1]"), "not results");
    must_hold(refusal("{\"schema\": 1, \"command\": \"verify\"}"), "not results");
    must_hold(shell_exits(2, "runback report missing.json --out out").err, "missing.json");
    write_text("saved.json", "{\"schema\": 1, \"command\": \"compare\", \"results\": []}");
    must_hold(shell_exits(2, "runback report saved.json saved.json --out out").err, "not a shard");
}

Test(report, survives_edited_results) {
    write_text("saved.json",
               "{\"schema\": 1, \"command\": \"compare\", \"sprt\": 4, \"action_names\": [7], \"differences\": [null],"
               "\"results\": [{\"ai\": 3, \"win_rate\": {\"value\": 1e308}, \"elo\": [], \"pairs\": [\"x\"],"
               "\"gauges\": [1], \"confusion\": [[1, 2, 3]],"
               "\"curves\": {\"accuracy\": {\"points\": [[1e308, -1e308], 5, []]}}}, null, 2]}");
    shell_exits(0, "runback report saved.json --out out --plot");
}
