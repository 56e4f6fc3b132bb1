/* `--game FILE.so`, with the rock-paper-scissors example. */
#include "support.h"

/* Builds the example, with one piece of it replaced. */
static void build(const char *library, const char *old, const char *new) {
    write_text("game.c", replaced(read_text(source_path("docs/examples/rps/rps.c")), old, new));
    shell_exits(0, "cc -shared -fPIC -I'%s' game.c -o %s", source_path("harness/include"), library);
}

static void begin(void) {
    scratch_enter();
    build("rps.so", "ROCK", "ROCK");
    write_text("habit.inputs", read_text(source_path("docs/examples/rps/habit.inputs")));
    shell_exits(0, "runback record --game rps.so --p1 script:habit.inputs --p2 random --matches 3 -o a.rbk");
}

TestSuite(game_plugin, .init = begin, .fini = scratch_leave);

Test(game_plugin, any_predictor_plays_by_answering_its_prediction) {
    json_t *results = shell_json(
        0, "runback compare adaptive match frequent random --vs script:habit.inputs --game rps.so --seeds 30 --json");
    for (const char *const *ai = (const char *[]){"adaptive", "match", "frequent", NULL}; *ai; ai++)
        cr_expect_gt(get_estimate(result_row(results, *ai, "all"), "win_rate").value, 0.95, "%s", *ai);
    cr_assert_float_eq(get_estimate(result_row(results, "random", "all"), "win_rate").value, 0.5, 0.25);
    cr_assert_gt(get_estimate(result_row(results, "adaptive", "all"), "damage_ratio").value, 10);
}

Test(game_plugin, its_recordings_verify_only_when_it_is_given) {
    shell_exits(0, "runback verify a.rbk --game rps.so");
    must_hold(shell_exits(2, "runback verify a.rbk").err, "lacks the game 'rps'; give it with --game");
    must_hold(shell_exits(0, "runback export a.rbk --frames").out, "p1.wins");
    build("changed.so", "+ 1) % 3", "+ 2) % 3");
    must_hold(shell_exits(1, "runback verify a.rbk --game changed.so").out, ".wins was recorded as");
    build("newer.so", ".revision = 1", ".revision = 2");
    must_hold(shell_exits(2, "runback verify a.rbk --game newer.so").err, "needs revision 1 of 'rps'");
}

Test(game_plugin, it_goes_through_replay_and_the_gate) {
    json_t *same = shell_json(0, "runback replay a.rbk --ai random --game rps.so --seeds 4 --json");
    cr_assert(json_is_true(json_object_get(json_object_get(same, "decisions"), "same")));
    json_t *better = shell_json(0, "runback replay a.rbk --ai adaptive --game rps.so --seeds 4 --json");
    cr_assert_gt(get_estimate(json_object_get(better, "takeover"), "advantage").value, 0.8);
    cr_assert_gt(get_estimate(json_object_get(better, "ghost"), "win_rate").value, 0.8);
    shell_exits(0, "runback gate a.rbk --ai adaptive --baseline random --game rps.so");
    shell_exits(1, "runback gate a.rbk --ai random --baseline adaptive --game rps.so");
    shell_exits(0, "runback demo --game rps.so --out demo && test -s demo/index.html");
}

Test(game_plugin, a_faulty_one_is_refused_with_the_cause) {
    const char *faults[][3] = {{"RBK_GAME_VERSION", "99", "game interface version 99"},
                               {".step = step,", "", "either start and step or `instances`"},
                               {"rbk_game_plugin", "other", "rbk_game_plugin"},
                               {".frame_rate = 1,", "", "frame rate must be from 1"},
                               {".action = throw_of(inputs[side])", ".action = 3", "gave an event"}};
    for (int i = 0; i < RBK_COUNT(faults); i++) {
        build("bad.so", faults[i][0], faults[i][1]);
        must_hold(shell_exits(2, "runback compare idle random --game bad.so --seeds 1").err, faults[i][2]);
    }
}

Test(game_plugin, a_float_field_starts_from_a_decimal) {
    build("floats.so", "{\"p1.wins\", RBK_FIELD_NUMBER", "{\"p1.wins\", RBK_FIELD_FLOAT");
    static const char record[] = "runback record --game floats.so --p1 idle --p2 idle --max-frames 1 --force -o f.rbk";
    must_hold(shell_exits(0, "%s --set start.p1.wins=-1.5 >&2 && runback export f.rbk --frames", record).out, ",-1.5,");
    must_hold(shell_exits(0, "%s --set start.p1.wins=-3 >&2 && runback export f.rbk --frames", record).out, ",-3,");
    must_hold(shell_exits(2, "%s --set start.p1.wins=1,5", record).err, "needs a number, such as 1.5");
}

Test(game_plugin, what_is_no_library_is_told_the_other_ways_in) {
    write_text("game.py", "print('hello')\n");
    must_hold(shell_exits(2, "runback compare idle random --game game.py").err, "--game 'exec:COMMAND'");
    cr_assert_null(strstr(shell_exits(2, "runback compare idle random --game absent.so").err, "exec:"));
}

Test(game_plugin, the_wrong_one_is_named) {
    build("other.so", ".name = \"rps\"", ".name = \"other\"");
    must_hold(shell_exits(2, "runback verify a.rbk --game other.so").err,
              "it needs the game 'rps', and --game gives 'other'");
}

Test(game_plugin, a_gate_without_it_says_which_game_was_played) {
    const char *gate = "runback gate a.rbk --ai random --baseline random --vs idle --max-seeds 2";
    const char *said = shell_exits(3, "%s --set round_seconds=10 2>&1", gate).out;
    must_hold(said, "live play is in the game 'duel', but a.rbk is of 'rps'");
    cr_assert_null(strstr(said, "Actions added"));
    cr_assert_null(strstr(shell("%s --game rps.so 2>&1", gate).out, "live play is in"));
}
