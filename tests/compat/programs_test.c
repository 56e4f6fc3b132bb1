/* What users built and scripted against the first release still runs. The expected values are what that release gave.
 */
#include "support.h"

#define PROGRAMS TEST_PLUGINS "/compat"
#define PYTHON "/usr/bin/python3 -B"

static const char *const builds[] = {"binary", "source"};

TestSuite(compat_programs, IN_SCRATCH);

static const char *recorded_hash(const char *flags) {
    return get_text(shell_json(0, "runback record %s -o fight.rbk --force --json", flags), "hash");
}

static const char *duel_hash(const char *agent) {
    return recorded_hash(text_of("--p1 script:combo --p2 \"%s\" --set round_seconds=10", agent));
}

Test(compat_programs, functions_constants_and_layouts_are_kept) {
    outcome checked =
        shell_exits(0, PYTHON " '%s' '%s' '%s' '" TEST_PLUGINS "/../harness/library/librunback.so' '%s'",
                    source_path("tests/compat/interface.py"), source_path("tests/compat/1-programs/include"),
                    source_path("harness/include"), RUNBACK_PROGRAM);
    must_hold(checked.out, "138 functions, 384 sizes");
}

Test(compat_programs, an_agent_plugin_plays_as_it_did) {
    for (int32_t i = 0; i < RBK_COUNT(builds); i++) {
        const char *agent = text_of("plugin:" PROGRAMS "/counter-%s.so", builds[i]);
        cr_assert_str_eq(duel_hash(agent), "a6771b002b40332e");
        shell_exits(0, "runback verify fight.rbk --sync --ai '%s'", agent);
    }
}

Test(compat_programs, a_game_plugin_plays_as_it_did) {
    for (int32_t i = 0; i < RBK_COUNT(builds); i++) {
        const char *game = text_of("--game '" PROGRAMS "/rps-%s.so'", builds[i]);
        cr_assert_str_eq(recorded_hash(text_of("%s --p1 random --p2 frequent", game)), "5d73892d64efee38");
        shell_exits(0, "runback verify fight.rbk --sync %s", game);
    }
}

Test(compat_programs, a_program_that_links_the_library_plays_as_it_did) {
    for (int32_t i = 0; i < RBK_COUNT(builds); i++)
        cr_assert_str_eq(shell_exits(0, "rm -f *.rbk && '" PROGRAMS "/session-%s'", builds[i]).out,
                         "counter has salt 5 and 0 bytes of memory\n"
                         "duel, seed 7, counter:salt=5: 79 events, 13 predictions\n"
                         "1339 frames, cd74bdcbec7e14d0; recovered cd74bdcbec7e14d0\n");
}

Test(compat_programs, a_game_with_its_own_loop_records_and_replays) {
    for (int32_t i = 0; i < RBK_COUNT(builds); i++) {
        shell_exits(0, "'" PROGRAMS "/fighter-%s' record %s.rbk 1000000", builds[i], builds[i]);
        shell_exits(0, "'" PROGRAMS "/fighter-%s' replay %s.rbk", builds[!i], builds[i]);
        cr_assert_eq(get_number(shell_json(0, "runback info %s.rbk --json", builds[i]), "frames"), 828);
    }
}

Test(compat_programs, a_python_agent_plays_as_it_did_with_either_module) {
    const char *const modules[] = {"tests/compat/1-programs/runback.py", "harness/python/runback/protocol.py"};
    for (int32_t i = 0; i < RBK_COUNT(modules); i++) {
        shell_exits(0, "cp '%s' . && cp '%s' runback.py", source_path("tests/compat/1-programs/counter.py"),
                    source_path(modules[i]));
        cr_assert_str_eq(duel_hash("exec:" PYTHON " counter.py"), "c1c7450fe4d83e5d");
        shell_exits(0, "runback verify fight.rbk --sync --ai 'exec:" PYTHON " counter.py'");
    }
}

Test(compat_programs, command_lines_keep_their_flags_exit_codes_and_keys) {
    shell_exits(0, "cp -r '%s/.' . && " PYTHON " '%s' '%s'", source_path("tests/compat/1"),
                source_path("tests/compat/commands.py"), source_path("tests/compat/1-programs/commands.json"));
}
