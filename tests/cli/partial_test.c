/* When an agent fails late, what came before is reported: marked, with exit code 2, and whatever --jobs is. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

#define FAILER "plugin:" TEST_PLUGINS "/failer.so"
#define SOMETIMES FAILER ",one_in=40"
#define QUICK " --set round_seconds=4 "

TestSuite(partial, IN_SCRATCH);

/* The same results come from one thread and from many. */
static json_t *partial_results(const char *command) {
    json_t *results = shell_json(2, "%s --json --jobs 1", command);
    cr_assert(json_equal(results, shell_json(2, "%s --json --jobs 6", command)));
    cr_assert(json_is_true(json_object_get(results, "partial")));
    must_hold(get_text(results, "error"), "it gave up");
    return results;
}

static int32_t failed_seed(const json_t *results) {
    return (int32_t)strtol(strstr(get_text(results, "error"), "seed ") + strlen("seed "), NULL, 10);
}

static void must_match(const json_t *first, const json_t *second, const char *key) {
    cr_assert(json_object_get(first, key) && json_equal(json_object_get(first, key), json_object_get(second, key)),
              "%s", key);
}

Test(partial, compare_gives_the_figures_of_the_seeds_before_the_failure) {
    const char *command = "runback compare " SOMETIMES " random" QUICK;
    const json_t *results = partial_results(text_of("%s --seeds 300", command));
    int32_t seeds = failed_seed(results) - 1;
    cr_assert(seeds > 1 && get_number(results, "seeds") == seeds);
    const json_t *whole = shell_json(0, "%s --seeds %d --json", command, seeds);
    must_match(results, whole, "results");
    must_match(results, whole, "frames");

    outcome run = shell_exits(2, "%s --seeds 300", command);
    must_hold(run.out, text_of("Partial results, with no verdict: an agent failed after %d of 300 seeds.", seeds));
    must_hold(run.out, "biased");
    must_hold(run.err, "it gave up");
    cr_assert_null(json_object_get(partial_results(text_of("%s --sprt 0,1", command)), "sprt"));
}

Test(partial, with_no_finished_seed_or_in_a_shard_there_are_no_results) {
    cr_assert_str_eq(shell_exits(2, "runback compare " FAILER ",frame=5 random --json").out, "");
    cr_assert_str_eq(shell_exits(2, "runback compare " SOMETIMES " random --seeds 300 --shard 1/1 --json" QUICK).out,
                     "");
}

Test(partial, a_gate_gives_win_rates_but_no_verdict) {
    const char *command =
        "runback gate --ai " SOMETIMES " --baseline " FAILER ",salt=1 --vs random --margin pooled=0.1 "
        "--inconclusive pass" QUICK;
    const json_t *results = partial_results(command), *row = get_item(results, "opponents", 0);
    int32_t seeds = failed_seed(results) - 1;
    cr_assert(json_is_null(json_object_get(results, "verdict")) && get_number(row, "seeds") == seeds);
    const json_t *whole = shell_json(0, "runback compare " SOMETIMES " --vs random --seeds %d --json" QUICK, seeds);
    cr_assert_float_eq(get_estimate(row, "win_rate").value,
                       get_estimate(get_item(whole, "results", 0), "win_rate").value, 1e-6);

    shell_exits(2, "%s --out out --junit junit.xml", command);
    must_hold(read_text("junit.xml"), "<error");
    must_hold(read_text("out/index.html"), "Partial results");
    must_hold(shell_exits(2, "runback report out/results.json --out again").out, "Partial results");
    must_hold(shell_exits(2, "runback report out/results.json --trend").err, "partial");
}

static void record_short_and_long(void) {
    shell_exits(0, "runback record --p1 random --p2 adaptive --max-frames 600 --player ann -o r/a.rbk && "
                   "runback record --p1 random --p2 adaptive --max-frames 1200 --player bo --seed 2 -o r/b.rbk");
}

Test(partial, predict_gives_the_players_or_the_ais_before_the_failure) {
    record_short_and_long();
    const json_t *results = partial_results("runback predict r --ai " FAILER ",frame=900 --ai adaptive");
    cr_assert_str_eq(get_text(results, "finished"), "1 of 2 players");
    must_match(results, shell_json(0, "runback predict r/a.rbk --ai " FAILER ",frame=900 --json"), "results");

    results = partial_results("runback predict r --ai adaptive --ai " FAILER ",frame=900");
    cr_assert_str_eq(get_text(results, "finished"), "1 of 2 AIs");
    must_match(results, shell_json(0, "runback predict r --ai adaptive --json"), "results");
}

Test(partial, replay_gives_the_modes_and_the_seeds_before_the_failure) {
    record_short_and_long();
    const char *command = "runback replay r/a.rbk --ai " SOMETIMES " --mode shadow --mode ghost" QUICK;
    const json_t *results = partial_results(text_of("%s --seeds 300", command));
    const json_t *ghost = json_object_get(results, "ghost");
    int32_t seeds = (int32_t)get_number(ghost, "seeds");
    must_hold(get_text(results, "finished"), text_of("%d of 300 seeds", seeds));
    const json_t *whole = shell_json(0, "%s --seeds %d --json", command, seeds);
    must_match(results, whole, "shadow");
    must_match(results, whole, "ghost");
    shell_exits(2, "%s --seeds %d", command, seeds + 1);
}
