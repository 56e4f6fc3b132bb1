/* The tests that docs/internals/pitfalls.md needs beyond those of the other suites, and a check on the page itself. */
#include "support.h"

#include <string.h>

TestSuite(pitfalls, IN_SCRATCH);

Test(pitfalls, every_test_that_the_page_names_exists) {
    const char *tests = shell_exits(0, "grep -rh '^Test(' '%s' | tr ')' ,", source_path("tests")).out;
    int32_t rows = 0;
    const char *row = strstr(read_text(source_path("docs/internals/pitfalls.md")), "\n| ---");
    for (; row && (row = strstr(row + 1, "\n| ")); rows++) {
        const char *cell = row + 1 + strcspn(row + 1, "\n") - 2;
        while (*cell != '|')
            cell--;
        char suite[64], name[128];
        int32_t named = 0;
        for (int size = 0; sscanf(cell + 1, " `%63[a-z_]/%127[a-z_0-9]`%n", suite, name, &size) == 2; named++) {
            must_hold(tests, text_of("Test(%s, %s,", suite, name));
            cell += 1 + size;
        }
        cr_assert(named > 0 && strncmp(cell, " |", 2) == 0, "row %d should end in a list of tests", rows + 1);
    }
    cr_assert_geq(rows, 18);
}

static const char *hash_of(const char *flags) {
    return get_text(shell_json(0, "runback record --p1 random --p2 adaptive --max-frames 900 --json %s", flags),
                    "hash");
}

Test(pitfalls, colours_and_labels_stay_out_of_the_hash) {
    const char *dojo = read_text(source_path("fixtures/stages/dojo.stage"));
    write_text("a.stage", replaced(replaced(dojo, "\nsky ", "\nsky 000000 ffffff #"), "pillars", "trees"));
    cr_assert_str_eq(hash_of("-o a.rbk --set stage=a.stage --player Ada --tag mood=good"),
                     hash_of("-o b.rbk --set stage=dojo"));
}

Test(pitfalls, a_recording_outlives_a_change_to_its_fighter) {
    const char *ash = read_text(source_path("fixtures/fighters/ash.fgt"));
    write_text("a.fgt", ash);
    const char *before = hash_of("-o a.rbk --set p1.fighter=a.fgt");
    write_text("a.fgt", replaced(ash, "\nwalk ", "\nwalk 70 20 20 # "));
    cr_assert_str_neq(hash_of("-o b.rbk --set p1.fighter=a.fgt"), before);
    must_hold(shell_exits(0, "runback verify a.rbk --json").out, before);
}

Test(pitfalls, a_second_session_in_one_process_repeats_the_first) {
    const rbk_game *game = open_duel("");
    const char *const agents[] = {"adaptive", "yomi:budget=200", "persona:creature"};
    for (int32_t i = 0; i < RBK_COUNT(agents); i++) {
        uint64_t hashes[2] = {0};
        for (int32_t run = 0; run < 2; run++) {
            rbk_session *session = open_session(game, agents[i], "random", 5);
            for (int32_t frame = 0; frame < 900; frame++) {
                must(rbk_session_step(session, NULL, &error));
                hashes[run] = rbk_state_hash(rbk_session_frame(session)->state, game->info->state.count, hashes[run]);
            }
        }
        cr_assert_eq(hashes[0], hashes[1], "%s", agents[i]);
    }
}

Test(pitfalls, the_rules_and_the_ais_name_no_floating_point_type) {
    must_hold(shell_exits(0, "cd '%s' && grep -rlwE 'float|double' reports", source_path("")).out, "tally.c");
    const char *found =
        shell("cd '%s' && grep -rnE '\\b(float|double) +[*a-z_]+ *[=;,()[]|\\((float|double)\\)|<math\\.h>' "
              "ai harness/games harness/core/fixed.c harness/include/runback/fixed.h 2>&1",
              source_path(""))
            .out;
    cr_assert_str_empty(found, "%s", found);
}
