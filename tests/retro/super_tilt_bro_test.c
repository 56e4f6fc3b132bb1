/* The profile that ships. Its ROM is not in the repository: RUNBACK_SUPER_TILT_BRO gives the path. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

#define IN_GAME " --game super-tilt-bro --set \"rom=$RUNBACK_SUPER_TILT_BRO\""

TestSuite(super_tilt_bro, IN_SCRATCH);

/* Criterion gives the reason for a skip only with --verbose, and a warning would fail the run. */
static void need_rom(void) {
    if (getenv("RUNBACK_SUPER_TILT_BRO"))
        return;
    fprintf(stderr, "skipped %s: it needs the path of Super Tilt Bro.'s ROM in RUNBACK_SUPER_TILT_BRO\n",
            criterion_current_test->name);
    cr_skip_test();
}

Test(super_tilt_bro, without_its_rom_it_says_what_to_add) {
    const char *refusal = shell_exits(2, "runback record --game super-tilt-bro --p1 idle --p2 cpu -o a.rbk").err;
    must_hold(refusal, "442a9e481d0bf73adde870c10922a163103d262d; add --set rom=FILE");
    must_hold(shell_exits(2, "runback record --game super-tilt --p1 idle --p2 cpu -o a.rbk").err, "super-tilt-bro");
}

Test(super_tilt_bro, a_match_against_the_cpu_verifies_and_passes_the_sync_test) {
    need_rom();
    const json_t *recorded =
        shell_json(0, "runback record --p1 random --p2 cpu:level=3 --set stock=1 -o a.rbk --json" IN_GAME);
    const json_t *file = get_item(shell_json(0, "runback verify a.rbk --json" IN_GAME), "files", 0);
    cr_assert_str_eq(get_text(file, "hash"), get_text(recorded, "hash"));

    shell_exits(0, "runback record --p1 cpu --p2 adaptive --max-frames 200 -o b.rbk" IN_GAME);
    file = get_item(shell_json(0, "runback verify b.rbk --sync --json" IN_GAME), "files", 0);
    cr_assert(json_is_true(json_object_get(json_object_get(file, "sync"), "game_ok")));
}

Test(super_tilt_bro, one_job_and_two_give_the_same_results) {
    need_rom();
    const char *compare = "runback compare random cpu:level=3 --seeds 2 --set stock=1 --set stage=1 --json" IN_GAME;
    const json_t *alone = shell_json(0, "%s --jobs 1", compare);
    cr_assert_eq(get_number(result_row(alone, "random", "cpu:level=3"), "sessions"), 4);
    cr_assert(json_equal(alone, shell_json(0, "%s --jobs 2", compare)));
}

Test(super_tilt_bro, the_random_opening_costs_no_life_on_any_stage) {
    need_rom();
    write_text("brief.retro",
               replaced(read_text(source_path("fixtures/profiles/super-tilt-bro.retro")), "limit 9000", "limit 1"));
    const json_t *recorded =
        shell_json(0, "runback record --game brief.retro --set \"rom=$RUNBACK_SUPER_TILT_BRO\" "
                      "--set stage=any --set stock=1 --p1 idle --p2 idle --matches 30 -o a.rbk --json");
    cr_assert_eq(get_number(recorded, "matches"), 30);
}
