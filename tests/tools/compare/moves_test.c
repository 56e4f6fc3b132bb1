/* The per-move tables of `compare`, `compare --recorded` and `info`, and `export --results`. */
#include "support.h"

#include <runback/log.h>

#include <string.h>

TestSuite(moves, IN_SCRATCH);

#define QUICK " --set round_seconds=10 "

static const char *const counts[] = {"thrown",      "landed",   "blocked", "missed",
                                     "interrupted", "punished", "damage",  "punish_damage"};

static const json_t *move_named(const json_t *object, const char *key, const char *name) {
    EACH(move, object, key) {
        if (strcmp(get_text(move, "move"), name) == 0)
            return move;
    }
    return NULL;
}

static const json_t *side_of(const char *path, size_t side) {
    return get_item(shell_json(0, "runback info %s --json", path), "sides", side);
}

static void assert_is_sum(const json_t *row, const char *key, const json_t *first, const json_t *second) {
    cr_assert_gt(json_array_size(json_object_get(row, key)), 1);
    EACH(move, row, key) {
        const char *name = get_text(move, "move");
        for (int32_t i = 0; i < RBK_COUNT(counts); i++) {
            double sum = get_number(move_named(first, "moves", name), counts[i]) +
                         get_number(move_named(second, "moves", name), counts[i]);
            cr_assert_eq(get_number(move, counts[i]), sum, "%s of %s", counts[i], name);
        }
    }
}

Test(moves, a_comparison_sums_the_sessions_from_both_sides) {
    shell_exits(0, "runback record --p1 adaptive --p2 persona:jumper -o a.rbk" QUICK);
    shell_exits(0, "runback record --p1 persona:jumper --p2 adaptive -o b.rbk" QUICK);
    const json_t *results = shell_json(0, "runback compare adaptive persona:jumper --seeds 1 --json" QUICK);
    const json_t *row = result_row(results, "adaptive", NULL), *mirror = result_row(results, "persona:jumper", NULL);
    assert_is_sum(row, "moves", side_of("a.rbk", 0), side_of("b.rbk", 1));
    assert_is_sum(row, "opponent_moves", side_of("a.rbk", 1), side_of("b.rbk", 0));
    cr_assert(json_equal(json_object_get(row, "moves"), json_object_get(mirror, "opponent_moves")));
}

Test(moves, recordings_of_different_fighters_are_summed_by_name) {
    shell_exits(0, "runback record --p1 persona:masher --p2 random -o a.rbk" QUICK);
    shell_exits(0, "runback record --p1 persona:masher --p2 random --set p1.fighter=bruno --set p2.fighter=bruno "
                   "-o b.rbk" QUICK);
    const json_t *row = result_row(shell_json(0, "runback compare --recorded a.rbk b.rbk --json"), "random", NULL);
    assert_is_sum(row, "moves", side_of("a.rbk", 1), side_of("b.rbk", 1));
    assert_is_sum(row, "opponent_moves", side_of("a.rbk", 0), side_of("b.rbk", 0));
    must_hold(shell_exits(0, "runback compare --recorded a.rbk b.rbk").out, "answers the moves of the players");
}

Test(moves, the_terminal_shows_the_first_ai_and_the_page_all) {
    const char *printed =
        shell_exits(0, "runback compare adaptive random --vs script:sweeps --seeds 2 --out out" QUICK).out;
    must_hold(printed, "How adaptive answers the moves of its opponents");
    cr_assert_eq(occurrences(printed, "The moves of"), 1);
    must_hold(read_text("out/index.html"), "The moves of random");

    const json_t *row = result_row(shell_json(0, "cat out/results.json"), "adaptive", "all");
    const json_t *sweep = move_named(row, "opponent_moves", "sweep");
    double thrown = get_number(sweep, "thrown");
    must_hold(read_text("out/index.html"),
              text_of(">sweep</td><td>%.0f</td><td>%.0f%%</td>", thrown, 100 * get_number(sweep, "landed") / thrown));
}

Test(moves, a_lean_recording_has_no_punishes_to_count) {
    shell_exits(0, "runback record --p1 script:sweeps --p2 adaptive --lean -o a.rbk" QUICK);
    const json_t *sweep = move_named(side_of("a.rbk", 0), "moves", "sweep");
    cr_assert_gt(get_number(sweep, "blocked") + get_number(sweep, "missed"), 0);
    cr_assert(json_is_null(json_object_get(sweep, "punished")));
    must_hold(shell_exits(0, "runback info a.rbk").out, "no data");
}

Test(moves, results_only_add_columns_to_an_export) {
    shell_exits(0,
                "runback record --game brawl --set battle=skirmish --p1 random --p2 random --max-frames 900 -o a.rbk");
    shell_exits(0, "runback export a.rbk --actions --results > results.csv");
    cr_assert_str_eq(shell_exits(0, "cut -d, -f1-5 results.csv").out,
                     shell_exits(0, "runback export a.rbk --actions").out);
    must_hold(read_text("results.csv"), ",action,result,damage\n");

    double damage = get_number(side_of("a.rbk", 0), "damage") + get_number(side_of("a.rbk", 1), "damage");
    cr_assert_gt(damage, 0);
    cr_assert_str_eq(shell_exits(0, "awk -F, '$6 == \"hit\" { sum += $7 } END { print sum }' results.csv").out,
                     text_of("%.0f\n", damage));
    shell_exits(0, "runback predict results.csv --ai random");
    must_hold(shell_exits(2, "runback export a.rbk --frames --results").err, "not to --frames");
}

Test(moves, a_game_that_tells_no_results_gives_no_data) {
    static const char *const names[] = {"=high"};
    static const rbk_field field = {"x", RBK_FIELD_NUMBER, 0};
    rbk_log_config config = {.path = "a.rbk",
                             .game = "toy",
                             .revision = 1,
                             .info = {.frame_rate = 60, .seats = {1, 1}, .state = {&field, 1}, .actions = {names, 1}}};
    rbk_log *log = NULL;
    int32_t state = 0;
    must(rbk_log_open(&config, &state, &log, &error));
    rbk_log_action(log, 0, 1, 0, 0);
    must(rbk_log_frame(log, (rbk_input[]){0, 0}, &state, &error));
    must(rbk_log_close(log, &error));

    outcome exported = shell_exits(0, "runback export a.rbk --actions --results");
    must_hold(exported.out, "p1,1,0,any,'=high,,\n");
    must_hold(exported.err, "a.rbk: no action has a result");
    const json_t *move = move_named(side_of("a.rbk", 0), "moves", "=high");
    cr_assert(get_number(move, "thrown") == 1 && json_is_null(json_object_get(move, "landed")));
}
