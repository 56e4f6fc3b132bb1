/* Real people's inputs and attacks. */
#include "support.h"

#include <glob.h>
#include <math.h>

enum { TEN_MINUTES = 36000 };

TestSuite(human, IN_SCRATCH);

Test(human, every_script_records_and_verifies) {
    glob_t scripts;
    cr_assert(glob(text_of("%s/*.inputs", shared_path("human/inputs")), 0, NULL, &scripts) == 0);
    for (size_t i = 0; i < scripts.gl_pathc; i++)
        shell_exits(0, "runback record --p1 'script:%s' --p2 adaptive -o %zu.rbk", scripts.gl_pathv[i], i);
    const json_t *results = shell_json(0, "runback verify . --json");
    cr_assert_eq(json_array_size(json_object_get(results, "files")), scripts.gl_pathc);
    globfree(&scripts);
}

Test(human, adaptive_predicts_melee_players_and_random_does_not) {
    const json_t *results =
        shell_json(0, "runback predict '%s' --ai adaptive --ai random --json", shared_path("human/melee.csv"));
    const json_t *adaptive = result_row(results, "adaptive", NULL), *blind = result_row(results, "random", NULL);
    cr_assert_geq(get_estimate(adaptive, "accuracy").value, 0.31);
    cr_assert_geq(get_estimate(adaptive, "accuracy_given_category").value, 0.485);
    cr_assert_lt(fabs(get_estimate(blind, "accuracy").value - 0.053), 0.001);
    cr_assert_lt(fabs(get_estimate(blind, "accuracy_given_category").value - 0.222), 0.001);
}

static double median_bytes_a_frame(const char *flags) {
    const char *names[] = {"m008a", "m039b", "m058a"};
    double sizes[3];
    for (int32_t i = 0; i < RBK_COUNT(names); i++) {
        const char *script = read_text(shared_path(text_of("human/inputs/%s.inputs", names[i])));
        write_text("loop.inputs", text_of("%s\nrepeat\n", script));
        const json_t *results =
            shell_json(0, "runback record --p1 script:loop.inputs --p2 adaptive --max-frames %d -o %d.rbk --json %s",
                       TEN_MINUTES, i, flags);
        cr_assert_eq((int32_t)get_number(results, "frames"), TEN_MINUTES);
        sizes[i] = get_number(results, "bytes") / TEN_MINUTES;
    }
    return fmax(fmin(sizes[0], sizes[1]), fmin(fmax(sizes[0], sizes[1]), sizes[2]));
}

Test(human, full_recordings_are_small) {
    cr_assert_leq(median_bytes_a_frame(""), 8.0);
}

Test(human, lean_recordings_are_smaller) {
    cr_assert_leq(median_bytes_a_frame("--lean"), 1.25);
}
