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
    bench_data bench = {.config = &config};
    must(bench_data_open(&bench, &error));
    cr_assert_str_eq(read_text(bench.scripts[0].agent.path), "20 forward\n3 \n2 down kick\nrepeat\n");
    cr_assert_eq(bench.scripts[0].inputs[BENCH_FRAMES - 25], bench.scripts[0].inputs[0]);
    int64_t frames = 0;
    must(work_record(&bench, true, &frames, &error));
    must(work_verify(&bench, true, &frames, &error));
    cr_assert_eq(frames, 2 * BENCH_SCRIPTS * BENCH_FRAMES);
    bench_data_close(&bench);
    shell_exits(0, "rmdir scratch");
}

Test(bench, a_ghost_is_fitted_on_the_recordings_and_then_played) {
    write_text("a.inputs", "20 forward\n3\n2 down kick\n");
    bench_config config = {.rules = {.catalog = &built_in_catalog, .game = open_duel("")},
                           .scripts = {(const char *[]){"a.inputs"}, 1}};
    bench_data bench = {.config = &config};
    int64_t recorded = 0, fitted = 0, played = 0;
    must(bench_data_open(&bench, &error));
    must(work_record(&bench, false, &recorded, &error));
    must(work_fit_ghost(&bench, 0, &fitted, &error));
    cr_assert_eq(fitted, (int64_t)bench.ghost->player_count * BENCH_FRAMES);
    must(work_play_ghost(&bench, 0, &played, &error));
    cr_assert_gt(played, BENCH_FRAMES);
    bench_data_close(&bench);
}

Test(bench, made_up_queries_all_need_sampling) {
    rbk_avoidance queries[100];
    make_avoidance_queries(queries, RBK_COUNT(queries));
    for (int32_t i = 0; i < RBK_COUNT(queries); i++)
        cr_assert(queries[i].hazard_count == 6 && rbk_avoid(&queries[i]).samples > 50);
}

Test(bench, a_bad_script_is_named) {
    write_text("a.inputs", "20 fowrard\n");
    must_hold(shell_exits(2, "runback bench a.inputs").err, "a.inputs:1");
}
