/* The example engine. docs/guide/your-game.md takes it through each command; this checks what they give. */
#include "support.h"

#include <string.h>

#define GAME "--game '" TEST_PLUGINS "/engine.so'"

TestSuite(engine_example, IN_SCRATCH);

Test(engine_example, the_glue_is_under_100_lines_and_the_engine_knows_nothing_of_runback) {
    cr_assert_lt(occurrences(read_text(source_path("docs/examples/engine/plugin.c")), "\n"), 100);
    shell_exits(1, "cd '%s' && grep -E 'rbk_|runback/' engine.c engine.h", source_path("docs/examples/engine"));
}

static const json_t *same_on_one_job_and_two(int code, const char *command) {
    const json_t *one = shell_json(code, "runback %s " GAME " --json --jobs 1", command);
    cr_assert(json_equal(one, shell_json(code, "runback %s " GAME " --json --jobs 2", command)), "%s", command);
    return one;
}

Test(engine_example, its_global_world_gives_the_same_results_on_one_job_and_two) {
    const json_t *results = same_on_one_job_and_two(0, "compare adaptive random --seeds 10");
    cr_assert_gt(get_estimate(result_row(results, "adaptive", "random"), "win_rate").low, 0.5);

    shell_exits(0, "runback record " GAME " --p1 cpu:level=2 --p2 adaptive --player ann -o ann.rbk");
    shell_exits(0, "runback record " GAME " --p1 cpu:level=2 --p2 adaptive --player ann --seed 2 -o again.rbk");
    same_on_one_job_and_two(0, "verify ann.rbk again.rbk --sync");
    same_on_one_job_and_two(0, "replay ann.rbk again.rbk --mode ghost --ai random --seeds 4");
}
