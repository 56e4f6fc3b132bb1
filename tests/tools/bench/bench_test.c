/* The speeds themselves are never tested: they belong to the machine. */
#include "support.h"

#include "tools/bench/workloads.h"

#include <stdlib.h>

TestSuite(bench, IN_SCRATCH);

Test(bench, a_script_is_looped_and_nothing_is_left_behind) {
    write_text("a.inputs", "20 forward\n3\n2 down kick\n");
    shell_exits(0, "mkdir scratch");
    setenv("TMPDIR", "scratch", true);
    bench_config config = {.rules = {.catalog = &built_in_catalog, .game = open_duel("")},
                           .scripts = {(const char *[]){"a.inputs"}, 1}};
    workshop shop = {.config = &config};
    must(workshop_open(&shop, &error));
    cr_assert_str_eq(read_text(shop.takes[0].script), "20 forward\n3 \n2 down kick\nrepeat\n");
    cr_assert_eq(shop.takes[0].inputs[BENCH_FRAMES - 25], shop.takes[0].inputs[0]);
    int64_t frames = 0;
    must(work_record(&shop, true, &frames, &error));
    must(work_verify(&shop, true, &frames, &error));
    cr_assert_eq(frames, 2 * BENCH_TAKES * BENCH_FRAMES);
    workshop_close(&shop);
    shell_exits(0, "rmdir scratch");
}

Test(bench, made_up_situations_all_need_sampling) {
    rbk_avoidance queries[100];
    situations_make(queries, RBK_COUNT(queries));
    for (int32_t i = 0; i < RBK_COUNT(queries); i++)
        cr_assert(queries[i].hazard_count == 6 && rbk_avoid(&queries[i]).samples > 50);
}

Test(bench, a_bad_script_is_named) {
    write_text("a.inputs", "20 fowrard\n");
    must_hold(shell_exits(2, "runback bench a.inputs").err, "a.inputs:1");
}
