/* `compare --sprt`, and the other measures that only live play has. */
#include "support.h"

TestSuite(sprt, IN_SCRATCH);

static const char *decision(const json_t *results) {
    return get_text(json_object_get(results, "sprt"), "decision");
}

Test(sprt, the_exit_code_is_the_decision) {
    write_text("still.inputs", "1\n");
    const char *command = "runback compare --set round_seconds=10 --sprt 0,100";
    const json_t *won = shell_json(0, "%s random script:still.inputs --json --jobs 1", command);
    cr_assert_str_eq(decision(won), "H1");
    cr_assert_null(json_object_get(won, "warnings"));
    cr_assert(json_equal(won, shell_json(0, "%s random script:still.inputs --json --jobs 3", command)));
    cr_assert(get_estimate(result_row(won, "random", NULL), "elo").value > 0);
    must_hold(shell_exits(1, "%s script:still.inputs random", command).out, "accepts H0");
    const json_t *capped = shell_json(3, "%s random script:still.inputs --seeds 2 --json", command);
    cr_assert_str_eq(decision(capped), "continue");
    double pairs = 0;
    EACH(count, result_row(capped, "random", NULL), "pairs") {
        pairs += json_number_value(count);
    }
    cr_assert_eq((int32_t)pairs, 2);
}

Test(sprt, wrong_usage_is_refused) {
    const char *const endings[] = {"0,5 --vs random", "0,5 random", "0,5 --matches 2", "5,5", "5", "0,",
                                   "nan,5",           "0,1e9"};
    for (int32_t i = 0; i < RBK_COUNT(endings); i++)
        must_hold(shell_exits(2, "runback compare adaptive random --sprt %s", endings[i]).err, "--sprt");
}

Test(sprt, only_an_opponent_that_changes_gives_a_recovery) {
    const json_t *results =
        shell_json(0, "runback compare adaptive --vs persona:switcher --vs random --seeds 3 --matches 3 --json");
    cr_assert(get_estimate(result_row(results, "adaptive", "persona:switcher"), "recovered").known);
    cr_assert(json_is_null(json_object_get(result_row(results, "adaptive", "random"), "recovered")));
}

Test(sprt, an_elo_that_is_surer_than_the_win_rate_is_doubted) {
    shell_exits(0, "runback compare random idle --set round_seconds=10 --seeds 8 --out sure");
    cr_assert_null(strstr(read_text("sure/summary.md"), "too sure"));

    json_t *results = json_load_file("sure/results.json", 0, NULL);
    json_t *wins = json_object_get(json_array_get(json_object_get(results, "results"), 0), "win_rate");
    json_object_set_new(wins, "low", json_real(0.45));
    json_dump_file(results, "doubtful.json", 0);
    json_decref(results);
    must_hold(shell_exits(0, "runback report doubtful.json --out doubtful >&2 && cat doubtful/summary.md").out,
              "too sure on few seeds");
}
