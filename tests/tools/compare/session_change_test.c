/* The change over a session, and when `compare` says that an AI gets worse. */
#include "run/summary.h"
#include "support.h"

TestSuite(session_change, IN_SCRATCH);

/* A digit is a match's points. Each point is worth 10 damage, from -10 for a loss. */
static scorecard card_of(const char *story) {
    scorecard card = {0};
    for (int64_t balance = 0; *story; story++) {
        int32_t points = *story - '0';
        balance += 10 * (points - 1);
        rbk_buffer_add(&card.matches, &points, sizeof points);
        rbk_buffer_add(&card.balances, &balance, sizeof balance);
    }
    return card;
}

static void add_sessions(summary *totals, const char *story, int32_t count) {
    scorecard card = card_of(story);
    const scorecard *cards[] = {&card};
    for (int32_t i = 0; i < count; i++) {
        measure_add(&totals->measures[WIN_RATE_CHANGE], (unit){cards, 1}, WIN_RATE_CHANGE);
        measure_add(&totals->measures[BALANCE_CHANGE], (unit){cards, 1}, BALANCE_CHANGE);
    }
    scorecard_free(&card);
}

Test(session_change, it_is_the_later_half_minus_the_earlier_without_the_middle) {
    summary totals = {0};
    add_sessions(&totals, "2", 1);
    cr_assert_not(summary_estimate(&totals, WIN_RATE_CHANGE).known);
    cr_assert_not(summary_estimate(&totals, BALANCE_CHANGE).known);
    add_sessions(&totals, "22201", 1);
    cr_assert_float_eq(summary_estimate(&totals, WIN_RATE_CHANGE).value, -0.75, 1e-9);
    cr_assert_float_eq(summary_estimate(&totals, BALANCE_CHANGE).value, -15, 1e-9);
}

Test(session_change, more_rows_need_more_evidence) {
    summary totals = {0};
    add_sessions(&totals, "20", 64);
    add_sessions(&totals, "02", 36);
    cr_assert(summary_gets_worse(&totals, 2));
    cr_assert_not(summary_gets_worse(&totals, 20));
}

Test(session_change, a_few_units_that_agree_are_not_enough) {
    summary totals = {0};
    add_sessions(&totals, "20", 7);
    cr_assert_not(summary_gets_worse(&totals, 2));
    add_sessions(&totals, "20", 1);
    cr_assert(summary_gets_worse(&totals, 2));
}

Test(session_change, luck_rarely_raises_the_alarm) {
    enum { REPORTS = 1000, ROWS = 2, SEEDS = 20 };
    static const char *const stories[] = {"00", "02", "20", "22"};
    rbk_random random = {1};
    int32_t alarms = 0;
    for (int32_t row = 0; row < REPORTS * ROWS; row++) {
        summary totals = {0};
        for (int32_t seed = 0; seed < SEEDS; seed++)
            add_sessions(&totals, stories[rbk_random_below(&random, RBK_COUNT(stories))], 1);
        alarms += summary_gets_worse(&totals, ROWS);
    }
    cr_assert_leq(alarms, REPORTS / 40);
}

Test(session_change, the_terminal_and_the_page_name_the_ai_that_gets_worse) {
    const char *said = "adaptive:learn=off gets worse as a session goes on";
    must_hold(shell_exits(0, "runback compare adaptive:learn=off yomi --matches 4 --seeds 30 --out out").out, said);
    must_hold(read_text("out/index.html"), said);
    must_hold(read_text("out/index.html"), "Win rate by match");

    const json_t *results = shell_json(0, "cat out/results.json");
    const json_t *frozen = result_row(results, "adaptive:learn=off", NULL),
                 *learner = result_row(results, "yomi", NULL);
    cr_assert(json_is_true(json_object_get(frozen, "gets_worse")));
    cr_assert(json_is_false(json_object_get(learner, "gets_worse")));
    cr_assert_eq(get_estimate(frozen, "balance_change").value, -get_estimate(learner, "balance_change").value);
}

Test(session_change, a_fall_against_one_opponent_is_named_and_plotted) {
    const char *printed =
        shell_exits(0,
                    "runback compare adaptive:learn=off --vs yomi --vs persona:masher --matches 4 --seeds 30 --out out")
            .out;
    must_hold(printed, "gets worse as a session goes on");
    must_hold(read_text("out/index.html"), "Win rate by match against yomi");
    cr_assert_null(strstr(read_text("out/index.html"), "Win rate by match against persona:masher"));
}

Test(session_change, single_matches_have_none) {
    cr_assert_null(strstr(shell_exits(0, "runback compare adaptive random --seeds 2").out, "Over a session"));
    const json_t *row = result_row(shell_json(0, "runback compare adaptive random --seeds 2 --json"), "adaptive", NULL);
    cr_assert(json_is_null(json_object_get(row, "win_rate_change")));
    cr_assert(json_is_null(json_object_get(row, "gets_worse")));
}

Test(session_change, recorded_play_has_it_too) {
    shell_exits(0, "runback record --p1 persona:masher --p2 adaptive --player Sam --matches 2 -o a.rbk");
    must_hold(shell_exits(0, "runback compare --recorded a.rbk --out out").out, "Over a session");
    const json_t *row = result_row(shell_json(0, "cat out/results.json"), "adaptive", NULL);
    cr_assert(get_estimate(row, "balance_change").known);
    cr_assert(json_is_false(json_object_get(row, "gets_worse")));
}
