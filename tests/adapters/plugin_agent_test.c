#include "support.h"

#include "run/record_session.h"

TestSuite(plugin, IN_SCRATCH);

static uint64_t hash_of(const char *agent) {
    rbk_arena arena = {0};
    rbk_agent_specs specs;
    must(rbk_agent_specs_parse(&built_in_catalog, (rbk_names){(const char *[]){agent, "persona:rushdown"}, 2}, &arena,
                               &specs, &error));
    record_config config = {.game = open_duel(""),
                            .agents = {&specs.items[0], &specs.items[1]},
                            .seed = 3,
                            .matches = 1,
                            .frames = INT32_MAX,
                            .file = {.path = "fight.rbk", .replace = true}};
    rbk_ending ending = {0};
    must(record_session(&config, &ending, NULL, &error));
    rbk_arena_free(&arena);
    return ending.hash;
}

Test(plugin, plays_as_the_built_in_does) {
    cr_assert_eq(hash_of("plugin:" RUNBACK_PLUGINS "/adaptive.so"), hash_of("adaptive"));
    cr_assert_eq(hash_of("plugin:" RUNBACK_PLUGINS "/adaptive.so,learn=off"), hash_of("adaptive:learn=off"));
    cr_assert_eq(hash_of("plugin:" RUNBACK_PLUGINS "/random.so"), hash_of("random"));
    cr_assert_neq(hash_of("adaptive"), hash_of("adaptive:learn=off"));
}

Test(plugin, a_built_in_one_shares_no_symbol_but_its_entry) {
    outcome listed = shell_exits(0, "nm -D '%s/adaptive.so' | grep -o '\\brbk_.*'", RUNBACK_PLUGINS);
    cr_assert_str_eq(listed.out, "rbk_agent_plugin\n");
}

Test(plugin, a_short_table_that_links_nothing_loads_by_its_bare_name) {
    shell_exits(0, "cp '%s/stub.so' . && runback record --p1 plugin:stub.so,level=2 --p2 random -o a.rbk",
                TEST_PLUGINS);
}

Test(plugin, refusals_name_the_cause) {
    static const char *const cases[][2] = {
        {"", "needs a path"},
        {"absent.so", "absent.so"},
        {"text.so", "text.so: cannot load"},
        {TEST_PLUGINS "/nameless.so", "no function rbk_agent_plugin"},
        {TEST_PLUGINS "/future.so", "version 99"},
        {TEST_PLUGINS "/stub.so,levle=1", "level"},
        {TEST_PLUGINS "/stub.so,level=9", "level"},
    };
    write_text("text.so", "not a library\n");
    for (int32_t i = 0; i < RBK_COUNT(cases); i++)
        must_hold(shell_exits(2, "runback record --p1 'plugin:%s' --p2 idle -o a.rbk", cases[i][0]).err, cases[i][1]);
}
