/* A report folder holds one whole report, whatever went wrong or ran beside it. */
#include "support.h"

#include "platform/files.h"

/* A stand-in for gnuplot, which is slow. Its pictures hold the chart's data, and lack their end if CUT is set. */
#define PLOTTER                                                                                                 \
    "#!/bin/sh\nfor pair in 'svg:</svg>' png:IEND pdf:%%EOF; do\n"                                              \
    "  { echo '<svg'; cat \"${2%.gp}.csv\"; [ \"$CUT\" ] || echo \"${pair#*:}\"; } >\"${2%.gp}.${pair%%:*}\"\n" \
    "done\n"
#define WITH_PLOTTER "PATH=$PWD/bin:$PATH; "

static void prepare(void) {
    scratch_enter();
    shell_exits(0, "mkdir bin");
    write_text("bin/gnuplot", PLOTTER);
    shell_exits(0, "chmod +x bin/gnuplot && runback compare adaptive random --vs idle --seeds 2 --json >a.json && "
                   "runback compare idle random --seeds 2 --json >b.json");
    shell_exits(0, WITH_PLOTTER "runback report a.json --out a && runback report b.json --out b");
}

TestSuite(publish, .init = prepare, .fini = scratch_leave);

Test(publish, a_report_replaces_all_of_an_earlier_one_and_nothing_else) {
    cr_assert(rbk_path_exists("a/differences.csv") && !rbk_path_exists("b/differences.csv"));
    cr_assert_str_neq(shell_exits(0, "ls a/plots").out, shell_exits(0, "ls b/plots").out);
    shell_exits(0, "for own in a b; do echo mine >$own/players.csv; cp b/plots/$(ls b/plots | grep -m1 gp$) "
                   "$own/plots/mine.gp; done");
    shell_exits(0, WITH_PLOTTER "runback report b.json --out a && diff -r a b");
}

Test(publish, a_gate_leaves_no_table_of_an_earlier_comparison) {
    shell_exits(3, WITH_PLOTTER "runback gate --ai idle --baseline random --vs idle --max-seeds 1 --out a");
    cr_assert_str_eq(shell_exits(0, "cd a && ls *.csv").out, "checks.csv\n");
}

Test(publish, of_runs_side_by_side_one_report_stays_whole) {
    shell_exits(
        0, WITH_PLOTTER
        "for i in 1 2 3; do runback report a.json --out $i -q & first=$!; "
        "runback report b.json --out $i -q && wait $first && { diff -r a $i || diff -r b $i; } || exit 1; done");
}

Test(publish, a_report_that_does_not_fit_changes_nothing_and_is_still_printed) {
    int blocks = (int)(rbk_file_size("a/index.html") / 512) - 1; /* most other files fit */
    shell_exits(0, "cp -r b kept");
    outcome run = shell_exits(2, WITH_PLOTTER "ulimit -f %d; runback report a.json --out b", blocks);
    must_hold(run.err, "File too large");
    must_hold(run.out, "adaptive");
    shell_exits(0, "diff -r b kept");
    shell_exits(2, WITH_PLOTTER "ulimit -f %d; runback report a.json --out new", blocks);
    cr_assert_str_eq(shell_exits(0, "ls -A new").out, "");
}

Test(publish, pictures_that_are_cut_short_are_left_out) {
    shell_exits(0, "ls a/plots/*.png");
    must_hold(shell_exits(0, WITH_PLOTTER "export CUT=1; runback report a.json --out a").err, "unfinished");
    cr_assert_str_eq(shell_exits(0, "ls a/plots | sed 's/.*[.]//' | sort -u").out, "csv\ngp\n");
}
