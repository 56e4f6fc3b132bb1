/* The duel is fair, and reading the opponent is what wins. docs/reference/figures.md has the same at full size. */
#include "support.h"

TestSuite(balance, IN_SCRATCH);

static double win_rate(const json_t *results, const char *ai, const char *opponent) {
    return get_estimate(result_row(results, ai, opponent), "win_rate").value;
}

Test(balance, learning_and_predicting_are_why_adaptive_wins) {
    json_t *results = shell_json(0, "runback compare adaptive random adaptive:learn=off adaptive:predictor=uniform "
                                    "--vs personas --seeds 20 --json");
    double adaptive = win_rate(results, "adaptive", "all");
    cr_assert_geq(adaptive - win_rate(results, "random", "all"), 0.25);
    cr_assert_geq(adaptive - win_rate(results, "adaptive:learn=off", "all"), 0.15);
    cr_assert_geq(adaptive - win_rate(results, "adaptive:predictor=uniform", "all"), 0.10);
    cr_assert_gt(win_rate(results, "random", "persona:masher"), 0.5);
    cr_assert_lt(win_rate(results, "random", "persona:jumper"), 0.25);
}

Test(balance, no_single_move_beats_adaptive) {
    const char *moves[] = {"punch", "heavy punch", "down punch", "down heavy punch",
                           "kick",  "heavy kick",  "down kick",  "down heavy kick",
                           "jump",  "block",       "down block"};
    const char *opponents = "";
    for (int i = 0; i < RBK_COUNT(moves); i++) {
        write_text(text_of("hold%d.inputs", i), text_of("1 %s\nrepeat\n", moves[i]));
        write_text(text_of("walk%d.inputs", i), text_of("2 %s\n40 forward\nrepeat\n", moves[i]));
        opponents = text_of("%s --vs script:hold%d.inputs --vs script:walk%d.inputs", opponents, i, i);
    }
    json_t *results = shell_json(0, "runback compare adaptive %s --seeds 10 --json", opponents);
    cr_assert_eq(json_array_size(json_object_get(results, "results")), 2 * RBK_COUNT(moves) + 1);
    EACH(row, results, "results") {
        cr_expect_geq(get_estimate(row, "win_rate").value, 2.0 / 3, "%s", get_text(row, "opponent"));
    }
}

Test(balance, neither_side_is_favoured_and_rounds_end_in_knockouts) {
    json_t *results = shell_json(0, "runback compare adaptive adaptive:salt=1 --seeds 200 --json");
    cr_assert_float_eq(get_estimate(results, "side_1_win_rate").value, 0.5, 0.08);
    cr_assert_lt(get_estimate(result_row(results, "adaptive", NULL), "rounds_on_time").value, 0.2);
}

Test(balance, accuracy_dips_and_recovers_when_the_switcher_switches) {
    json_t *results = shell_json(0, "runback compare adaptive --vs persona:switcher --seeds 20 --json");
    const json_t *curve = json_object_get(json_object_get(result_row(results, "adaptive", NULL), "curves"), "accuracy");
    size_t at_switch = (size_t)(20 / get_number(curve, "window"));
    double accuracy[3];
    const size_t places[] = {at_switch - 1, at_switch, 2 * at_switch - 1};
    for (int i = 0; i < 3; i++)
        accuracy[i] = json_number_value(json_array_get(get_item(curve, "points", places[i]), 1));
    cr_assert(accuracy[0] > 0.8 && accuracy[1] < 0.4 && accuracy[2] > 0.8, "%g, %g, %g", accuracy[0], accuracy[1],
              accuracy[2]);
}
