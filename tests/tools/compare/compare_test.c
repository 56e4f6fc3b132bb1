/* `compare` and `demo`. */
#include "support.h"

TestSuite(compare, IN_SCRATCH);

Test(compare, adaptive_beats_random) {
    const json_t *results = shell_json(0, "runback compare adaptive random --seeds 100 --json");
    const json_t *row = result_row(results, "adaptive", "random");
    cr_assert_eq((int32_t)get_number(row, "sessions"), 200);
    estimate wins = get_estimate(row, "win_rate");
    cr_assert(wins.low > 0.5 && wins.high >= 0.7, "it won %g", wins.value);
}

Test(compare, adaptive_is_even_with_itself) {
    const json_t *results = shell_json(0, "runback compare adaptive adaptive:salt=1 --seeds 100 --json");
    double wins = get_estimate(result_row(results, "adaptive", NULL), "win_rate").value;
    cr_assert(wins > 0.38 && wins < 0.62, "it won %g", wins);
}

Test(compare, results_do_not_depend_on_the_run_or_the_jobs) {
    const char *command = "runback compare adaptive random --seeds 9 --json";
    const json_t *first = shell_json(0, "%s --jobs 1", command);
    cr_assert(json_equal(first, shell_json(0, "%s --jobs 1", command)));
    cr_assert(json_equal(first, shell_json(0, "%s --jobs 4", command)));
    cr_assert(get_number(first, "frames") != get_number(shell_json(0, "%s --seed 50", command), "frames"));
}

Test(compare, each_ai_has_a_row_for_each_opponent_and_for_all) {
    const json_t *results =
        shell_json(0, "runback compare adaptive random --vs script:combo --vs script:sweeps --seeds 2 --json");
    cr_assert_eq((int32_t)get_number(result_row(results, "random", "script:sweeps"), "sessions"), 4);
    const json_t *all = result_row(results, "adaptive", "all");
    cr_assert_eq((int32_t)get_number(all, "sessions"), 8);
    const char *keys[] = {"win_rate", "accuracy", "accuracy_given_category", "log_loss_bits"};
    for (int32_t i = 0; i < RBK_COUNT(keys); i++) {
        estimate found = get_estimate(all, keys[i]);
        cr_assert(found.known && found.low <= found.value && found.value <= found.high, "%s", keys[i]);
    }
}

Test(compare, the_demo_writes_recordings_and_a_report) {
    shell_exits(0, "runback demo --out demo --set round_seconds=4");
    shell_exits(0, "runback verify demo/adaptive.rbk demo/random.rbk");
    must_hold(read_text("demo/results.json"), "\"win_rate\"");
    must_hold(read_text("demo/index.html"), "adaptive");
    must_hold(read_text("demo/plots/accuracy.gp"), "accuracy.csv");
    cr_assert_gt(read_bytes("demo/plots/accuracy.csv").size, 0);
    if (shell("command -v gnuplot").code == 0)
        must_hold(read_text("demo/plots/win-rate.svg"), "<svg");
}

Test(compare, without_gnuplot_the_demo_gives_figures_and_a_hint) {
    outcome run = shell_exits(0, "PATH=${PATH%%%%:*} runback demo --out demo --set round_seconds=2");
    must_hold(run.err, "apt install gnuplot");
    must_hold(run.out, "adaptive");
    must_hold(run.out, "%");
    must_hold(read_text("demo/index.html"), "gnuplot");
    must_hold(read_text("demo/results.json"), "\"win_rate\"");
}

Test(compare, on_a_terminal_it_shows_the_time_left_and_after_ctrl_c_reports_what_it_has) {
    write_text("watch.py", "import os, pty, signal, subprocess, sys\n"
                           "ours, theirs = pty.openpty()\n"
                           "run = subprocess.Popen(sys.argv[1:], stderr=theirs)\n"
                           "seen = b''\n"
                           "while b' left' not in seen:\n"
                           "    seen += os.read(ours, 100)\n"
                           "run.send_signal(signal.SIGINT)\n"
                           "sys.exit(run.wait())\n");
    const json_t *results = shell_json(
        3, "timeout 100 python3 watch.py '%s' compare adaptive random --seeds 500000 --json", RUNBACK_PROGRAM);
    double seeds = get_number(results, "seeds");
    cr_assert(seeds > 0 && seeds < 500000 &&
              get_number(result_row(results, "adaptive", NULL), "sessions") == 2 * seeds);
}
