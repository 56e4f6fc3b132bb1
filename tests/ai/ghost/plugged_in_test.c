/* Ghosts in a real-time game that is not built in, and after that game's revision changes. */
#include "ghost_support.h"

#define FENCER "plugin:" TEST_PLUGINS "/fencer.so"
#define FENCING_1 TEST_PLUGINS "/fencing1.so"
#define FENCING_2 TEST_PLUGINS "/fencing2.so"
#define RECORDED_AI FENCER ",parry=60,attack=8,lunge=50"

enum { TEN_MINUTES = 18000 };

static void begin(void) {
    scratch_enter();
    record_player("ann", FENCER, RECORDED_AI, TEN_MINUTES, "--game '" FENCING_1 "'");
}

TestSuite(ghost_plugged_in, .init = begin, .fini = scratch_leave);

static double win_rate(const char *game, const char *ai, const char *opponent) {
    const json_t *results =
        shell_json(0, "runback compare '%s' --vs '%s' --game '%s' --seeds 100 --json", ai, opponent, game);
    return get_estimate(result_row(results, ai, "all"), "win_rate").value;
}

/* The player met neither AI. One is far weaker than the recorded AI, and the other far stronger. */
static void assert_forecasts(const char *game, const char *ghost) {
    const char *reckless = FENCER ",parry=50,attack=30,lunge=0", *patient = FENCER ",parry=95,attack=3";
    double low = win_rate(game, reckless, FENCER), high = win_rate(game, patient, FENCER);
    cr_assert(low < 0.3 && high > 0.8);
    cr_assert_float_eq(win_rate(game, reckless, ghost), low, 0.15);
    cr_assert_float_eq(win_rate(game, patient, ghost), high, 0.15);
}

static void save_ghost(const char *game) {
    write_bytes("ann.ghost", ghost_bytes(fit_ghost(open_library(game), &(ghost_source){"ann.rbk", "ann", 0, 0}, 1)));
}

Test(ghost_plugged_in, it_forecasts_ais_that_its_player_never_met) {
    assert_forecasts(FENCING_1, "ghost:ann.rbk");
}

Test(ghost_plugged_in, a_recording_outlives_its_revision) {
    assert_forecasts(FENCING_2, "ghost:ann.rbk");
}

Test(ghost_plugged_in, replay_checks_recordings_whose_rules_are_gone) {
    const json_t *results =
        shell_json(0, "runback replay ann.rbk --mode ghost --game '%s' --ai '%s' --recorded-ai '%s=%s' --json",
                   FENCING_2, RECORDED_AI, RECORDED_AI, RECORDED_AI);
    const json_t *ghost = json_object_get(results, "ghost");
    cr_assert_str_eq(get_text(json_object_get(ghost, "check"), "left_out"), "matches");
    estimate forecast = get_estimate(ghost, "win_rate");
    double real = win_rate(FENCING_2, RECORDED_AI, FENCER);
    cr_assert(forecast.low < real && real < forecast.high && forecast.high - forecast.low < 0.5);
}

Test(ghost_plugged_in, recordings_of_two_revisions_make_one_ghost) {
    shell_exits(0, "runback record --game '%s' --p1 '%s' --p2 '%s' --player ann --seed 2 --max-frames %d -o after.rbk",
                FENCING_2, FENCER, RECORDED_AI, TEN_MINUTES);
    assert_forecasts(FENCING_2, "ghost:.");
}

static const char *actions_of_saved_ghost(const char *game) {
    shell_exits(0, "runback record --game '%s' --p1 ghost:ann.ghost --p2 '%s' --matches 20 -o fight.rbk --force", game,
                FENCER);
    return shell_exits(0, "runback export fight.rbk --actions --game '%s'", game).out;
}

Test(ghost_plugged_in, a_file_plays_just_the_same_when_only_the_lists_of_names_change) {
    save_ghost(FENCING_1);
    const char *before = actions_of_saved_ghost(FENCING_1);
    cr_assert_gt(occurrences(before, "thrust"), 50);
    cr_assert_str_eq(actions_of_saved_ghost(FENCING_2), before);
}

/* The same name, but the bits mean something else. */
Test(ghost_plugged_in, a_field_that_was_a_float_and_is_not_is_refused) {
    save_ghost(FENCING_1);
    const char *source = replaced(read_text(source_path("tests/plugins/fencing.c")), "X(gap, FLOAT)", "X(gap, NUMBER)");
    write_text("whole.c", replaced(source, ".revision = REVISION", ".revision = 3"));
    shell_exits(0, "cc -shared -fPIC -DREVISION=1 -I'%s' whole.c -o whole.so", source_path("harness/include"));
    must_hold(shell_exits(2, "runback compare idle ghost:ann.ghost --game whole.so").err, "'gap' was a float");

    write_text("whole.c", replaced(read_text("whole.c"), "X(place, FLOAT)", "X(place, NUMBER)"));
    shell_exits(0, "cc -shared -fPIC -DREVISION=1 -I'%s' whole.c -o whole.so", source_path("harness/include"));
    must_hold(shell_exits(2, "runback compare idle ghost:ann.rbk --game whole.so").err, "'p1.place' was a float");
}

Test(ghost_plugged_in, a_lean_recording_needs_its_own_revision_and_says_so) {
    record_player("lean", FENCER, RECORDED_AI, 2000, "--lean --game '" FENCING_1 "'");
    shell_exits(0, "runback compare idle ghost:lean.rbk --game '%s' --seeds 1", FENCING_1);
    const char *refusal = shell_exits(2, "runback compare idle ghost:lean.rbk --game '%s'", FENCING_2).err;
    must_hold(refusal, "lean.rbk");
    must_hold(refusal, "it is lean");
}

Test(ghost_plugged_in, another_game_is_refused) {
    save_ghost(FENCING_1);
    must_hold(shell_exits(2, "runback compare random ghost:ann.rbk").err, "of the game 'fencing', not of 'duel'");
    must_hold(shell_exits(2, "runback compare random ghost:ann.ghost").err, "of the game 'fencing', not of 'duel'");
}
