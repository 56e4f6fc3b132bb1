/* `runback lint` tries a profile on its ROM. Each run takes a second, so a test plants several faults at once. */
#include "spar.h"

TestSuite(profile_lint, IN_SCRATCH);

/* The edits are by turns a piece of Spar's profile and what takes its place, and end with NULL. */
static const char *lint(int code, const char *const *edits) {
    const char *text = read_text(SPAR_PROFILE);
    for (; *edits; edits += 2)
        text = replaced(text, edits[0], edits[1]);
    write_text("a.retro", text);
    return shell_exits(code, "runback lint a.retro 2>&1" WITH_ROM).out;
}

#define NO_CPU "cpu levels 2\ncpu press ram[0x07]\ncpu bits right left down up - - sweep punch", ""

Test(profile_lint, a_true_profile_passes_and_its_attacks_measure_as_written) {
    const char *report = lint(0, (const char *[]){"cpu levels 2", "cpu levels 1", NULL});
    must_hold(report, "reach 22 startup 8 length 20 damage 12");
    must_hold(report, "reach 28 startup 12 length 30 damage 16");
    must_hold(report, "'cpu press' can't be checked");
}

Test(profile_lint, a_wrong_rate_button_guard_and_winner_are_named) {
    const char *report = lint(1, (const char *[]){"rate 60", "rate 50", "press sweep", "press punch", "guard up",
                                                  "guard left", "won wins = 2", "won other.wins = 2", NO_CPU, NULL});
    must_hold(report, "the core runs this ROM at 60");
    must_hold(report, "the buttons of sweep make punch instead");
    must_hold(report, "no attack on a guarding fighter was blocked");
    must_hold(report, "'match won' held for the other");
}

Test(profile_lint, steps_that_ignore_the_seed_or_the_cpu_and_a_match_that_never_ends_are_named) {
    const char *report =
        lint(1, (const char *[]){"wait random(100)", "wait 1", "random 12 left right", "", "tap right times cpu", "",
                                 "cpu levels 2", "cpu levels 1", "cpu press ram[0x07]", "", "cpu bits", "#",
                                 "limit 2000", "limit 20", NULL});
    must_hold(report, "every seed starts the same fight");
    must_hold(report, "at level 1 the game's own AI never attacked");
    must_hold(report, "no match of random attacks ended before the limit of 20 frames");
}

Test(profile_lint, steps_that_stop_short_of_a_fight_are_named) {
    const char *report = lint(1, (const char *[]){"tap start\nwait until screen = 2", "", NULL});
    must_hold(report, "'fighting'");
}

Test(profile_lint, an_attack_that_never_ends_gets_no_length_and_a_lack_of_reach_is_noted) {
    const char *report = lint(0, (const char *[]){"reach 22", "", "reach 28", "", "when state = 5",
                                                  "when state = 5 or before.attack = 2", NO_CPU, NULL});
    must_hold(report, "sweep            still going after 300 frames");
    must_hold(report, "'adaptive' can't play until");
}
