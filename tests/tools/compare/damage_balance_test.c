/* The `balance` estimate, against the damage that `info` finds in recordings of the same fights. */
#include "support.h"

#include <math.h>

TestSuite(damage_balance, IN_SCRATCH);

#define QUICK " --set round_seconds=10 "

static double balance_of(const json_t *row) {
    estimate found = get_estimate(row, "balance");
    cr_assert(found.known);
    return found.value;
}

/* Records a session, and gives the damage that the second side dealt minus what it took. */
static double record_balance(const char *path, const char *first, const char *second, const char *flags) {
    shell_exits(0, "runback record --p1 %s --p2 %s -o %s --force %s" QUICK, first, second, path, flags);
    const json_t *info = shell_json(0, "runback info %s --json", path);
    return get_number(get_item(info, "sides", 1), "damage") - get_number(get_item(info, "sides", 0), "damage");
}

/* A match's, over two sessions of two matches. */
static double seed_balance(const char *ai, int seed) {
    const char *flags = text_of("--matches 2 --seed %d", seed);
    double as_second = record_balance("a.rbk", "persona:poker", ai, flags);
    double as_first = -record_balance("a.rbk", ai, "persona:poker", flags);
    return (as_first + as_second) / 4;
}

/* With two units, the standard error is half the gap between them. */
static void assert_over_two_units(const json_t *row, double first, double second) {
    const double student_t = 12.7062;
    double mean = (first + second) / 2, reach = student_t * fabs(first - second) / 2;
    cr_assert(mean != 0 && reach > 0);
    cr_assert_float_eq(balance_of(row), mean, 1e-6);
    cr_assert_float_eq(get_estimate(row, "balance").low, mean - reach, 1e-2);
    cr_assert_float_eq(get_estimate(row, "balance").high, mean + reach, 1e-2);
}

Test(damage_balance, compare_gives_it_by_the_match_over_seeds) {
    const double adaptive[] = {seed_balance("adaptive", 1), seed_balance("adaptive", 2)};
    const double random[] = {seed_balance("random", 1), seed_balance("random", 2)};
    const char *command = "runback compare adaptive random --vs persona:poker --seeds 2 --matches 2" QUICK;
    const json_t *results = shell_json(0, "%s --json", command);
    assert_over_two_units(result_row(results, "adaptive", "persona:poker"), adaptive[0], adaptive[1]);
    assert_over_two_units(result_row(results, "random", "all"), random[0], random[1]);
    assert_over_two_units(get_item(results, "differences", 0), adaptive[0] - random[0], adaptive[1] - random[1]);
    must_hold(shell_exits(0, "%s", command).out, text_of("%+.2f (", balance_of(result_row(results, "random", "all"))));
}

Test(damage_balance, recorded_play_gives_it_over_players) {
    double adaptive[2], random[2];
    for (int i = 0; i < 2; i++) {
        const char *flags = text_of("--player p%d --seed %d", i, i + 1);
        adaptive[i] = record_balance(text_of("adaptive-%d.rbk", i), "persona:poker", "adaptive", flags);
        random[i] = record_balance(text_of("random-%d.rbk", i), "persona:poker", "random", flags);
    }
    const json_t *results = shell_json(0, "runback compare --recorded . --json");
    cr_assert_eq(balance_of(get_item(results, "players", 0)), adaptive[0]);
    assert_over_two_units(result_row(results, "random", "all"), random[0], random[1]);
    assert_over_two_units(get_item(results, "differences", 0), adaptive[0] - random[0], adaptive[1] - random[1]);
}

Test(damage_balance, an_unfinished_match_is_left_out) {
    double first_match = record_balance("one.rbk", "idle", "adaptive", "");
    double frames = get_number(shell_json(0, "runback info one.rbk --json"), "frames");
    const char *flags = text_of("--matches 2 --max-frames %.0f", frames + 500);
    cr_assert_gt(record_balance("more.rbk", "idle", "adaptive", flags), first_match);
    const json_t *row = result_row(shell_json(0, "runback compare --recorded more.rbk --json"), "adaptive", "all");
    cr_assert_eq(get_number(row, "matches"), 1);
    cr_assert_eq(balance_of(row), first_match);

    cr_assert_gt(record_balance("none.rbk", "idle", "adaptive", "--max-frames 500"), 0);
    row = result_row(shell_json(0, "runback compare --recorded none.rbk --json"), "adaptive", "all");
    cr_assert(json_is_null(json_object_get(row, "balance")));
}

Test(damage_balance, replay_gives_it_for_each_ghost_and_over_players) {
    record_balance("ann.rbk", "persona:poker", "random", "--player ann");
    record_balance("bob.rbk", "persona:masher", "random", "--player bob");
    const json_t *results = shell_json(0, "runback replay . --ai adaptive --mode ghost --seeds 3 --json" QUICK);
    const json_t *ghosts = json_object_get(results, "ghost");
    double expected[2];
    for (size_t i = 0; i < 2; i++) {
        const json_t *player = get_item(ghosts, "players", i);
        const json_t *live = shell_json(0, "runback compare adaptive '%s' --seeds 3 --seed %.0f --json" QUICK,
                                        get_text(player, "ghost"), get_number(player, "seed"));
        expected[i] = balance_of(result_row(live, "adaptive", NULL));
        cr_assert_eq(get_estimate(player, "uncorrected_balance").value, expected[i]);
    }
    cr_assert_float_eq(get_estimate(ghosts, "uncorrected_balance").value, (expected[0] + expected[1]) / 2, 1e-9);
}
