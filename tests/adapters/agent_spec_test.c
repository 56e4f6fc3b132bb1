#include "support.h"

#include "adapters/agent_spec.h"

TestSuite(agent_spec, IN_SCRATCH);

Test(agent_spec, the_name_of_a_file_or_folder_is_never_split_into_options) {
    static const struct {
        const char *text, *path;
        int32_t option_count;
        const char *first_value;
    } cases[] = {
        {"ghost:lr=1,seed=2", "lr=1,seed=2", 0, NULL},
        {"ghost:lr=1,seed=2/a.rbk", "lr=1,seed=2/a.rbk", 0, NULL},
        {"ghost:lr=1,seed=2/absent.rbk,side=1", "lr=1,seed=2/absent.rbk", 1, "1"},
        {"plugin:./lr=1,seed=2/b,c=3.so,salt=3", "./lr=1,seed=2/b,c=3.so", 1, "3"},
        {"adaptive:tactics=lr=1,seed=2/a.rbk,order=2", "", 2, "lr=1,seed=2/a.rbk"},
        {"ghost:lr=1,seed=3", "lr=1", 1, "3"},
    };
    shell_exits(0, "mkdir lr=1 lr=1,seed=2 && touch lr=1,seed=2/a.rbk lr=1,seed=2/b,c=3.so");

    rbk_arena arena = {0};
    for (int32_t i = 0; i < RBK_COUNT(cases); i++) {
        rbk_agent_spec spec;
        must(rbk_agent_spec_parse(&built_in_catalog, cases[i].text, &arena, &spec, &error));
        cr_assert_str_eq(spec.path ? spec.path : "", cases[i].path);
        cr_assert_eq(spec.options.count, cases[i].option_count, "%s", cases[i].text);
        if (cases[i].first_value)
            cr_assert_str_eq(spec.options.items[0].value, cases[i].first_value);
    }
    rbk_arena_free(&arena);
}
