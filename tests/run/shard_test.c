/* Shards merge into the very result of the whole run, or are refused by name. */
#include "support.h"

TestSuite(shard, IN_SCRATCH);

#define QUICK " --set round_seconds=6 "

static void play_shards(const char *command, int count) {
    shell_exits(0, "for i in $(seq %d); do runback %s --shard $i/%d --jobs $((i %% 2 + 1)) --out s$i -q || exit; done",
                count, command, count);
}

/* Both runs write to `out`, since results hold the paths of the fights that they leave. */
static void expect_the_same(int code, const char *command, int count) {
    const char *printed = shell_exits(code, "runback %s --out out", command).out;
    shell_exits(0, "mv out whole");
    play_shards(command, count);
    cr_assert_str_eq(shell_exits(code, "runback report $(ls -r s*/results.json) --out out").out, printed);
    /* A PDF holds its date, and a recording its id, whether in a file or in the page. */
    shell_exits(0, "diff -r -x '*.pdf' -x '*.rbk' -I runback-files whole out");
}

Test(shard, a_comparison_merges_exactly) {
    expect_the_same(0, "compare adaptive random --vs persona:switcher --matches 2 --seeds 70" QUICK, 2);
    must_hold(read_text("out/index.html"), "How random answers the moves");
}

Test(shard, so_does_one_with_fewer_seeds_than_shards) {
    expect_the_same(0, "compare adaptive random --seed 9007199254740993 --seeds 3" QUICK, 4);
}

Test(shard, a_sequential_test_stops_where_the_whole_run_does) {
    expect_the_same(0, "compare random idle --sprt 0,100 --seeds 70" QUICK, 3);
    cr_assert_lt(get_number(shell_json(0, "cat out/results.json"), "seeds"), 70);
}

static void make_corpus(void) {
    shell_exits(
        0, "mkdir play && for name in jumper poker; do runback record --p1 persona:$name --p2 adaptive --player $name "
           "--max-frames 700 -o play/$name.rbk || exit; done");
    write_text("play/a.scenario", "name a\nseeds 2\n9 forward\nframe 9: p1.health is at least 1\n");
}

Test(shard, a_failing_gate_merges_exactly_and_leaves_its_worst_fight) {
    make_corpus();
    expect_the_same(1, "gate play --ai idle --baseline adaptive --vs persona:masher --max-seeds 40" QUICK, 3);
    shell_exits(0, "runback diff whole/worst-fight.rbk out/worst-fight.rbk");
    shell_exits(1, "runback report s*/results.json --out again --junit junit.xml");
    must_hold(read_text("junit.xml"), "<failure");
    write_text("play/a.scenario", replaced(read_text("play/a.scenario"), "least 1", "least 999"));
    shell_exits(0, "runback gate play --ai idle --baseline adaptive --vs persona:masher --max-seeds 40 --shard 1/3 "
                   "--out s1" QUICK);
    must_hold(shell_exits(2, "runback report s*/results.json --json").err, "scenario: play/a.scenario");
    write_text("s1/results.json", replaced(read_text("s1/results.json"), "regression", "pass"));
    must_hold(shell_exits(2, "runback report s*/results.json --json").err, "was edited");
}

Test(shard, a_gate_on_a_baseline_file_merges_exactly) {
    make_corpus();
    shell_exits(0,
                "runback gate play --ai adaptive --baseline b.json --vs persona:masher --max-seeds 40 --accept" QUICK);
    expect_the_same(
        0,
        "gate play --ai adaptive:salt=1 --baseline b.json --vs persona:masher --vs idle --margin takeover=9 "
        "--inconclusive pass" QUICK,
        2);
}

Test(shard, a_merge_never_loads_a_library_that_a_shard_names) {
    shell_exits(0, "cp '%s/stub.so' .", TEST_PLUGINS);
    play_shards("gate --ai plugin:stub.so --baseline adaptive --vs persona:masher --max-seeds 16" QUICK, 1);
    must_hold(shell_exits(1, "runback report s1/results.json --out out").out, "runback record --p");
    shell_exits(1, "test -e out/worst-fight.rbk");
}

static const char *refusal(const char *files) {
    return shell_exits(2, "runback report %s --out out", files).err;
}

Test(shard, a_missing_repeated_mismatched_or_damaged_one_is_named) {
    const char *command = "compare adaptive:tactics=a.tactics random --seeds 3" QUICK;
    write_text("a.tactics", "BEGIN_TACTIC a 0 9\nAttack\nEND_TACTIC\n");
    play_shards(command, 3);
    must_hold(refusal("s2/results.json"), "shards 1/3, 3/3 are missing");
    must_hold(refusal("s*/results.json s2/results.json"), "shard 2/3 is repeated");
    static const char *const changes[][2] = {{"--shard 3/3 --seed 2", "--seed"},
                                             {"--shard 3/4", "number of shards"},
                                             {"--shard 3/3 --set delay=1", "delay"},
                                             {"--shard 3/3 --seeds 4", "--seeds"}};
    for (int32_t i = 0; i < RBK_COUNT(changes); i++) {
        shell_exits(0, "runback %s %s --json > other.json", command, changes[i][0]);
        const char *message = refusal("s[12]/results.json other.json");
        must_hold(message, "other.json: shard 3/");
        must_hold(message, changes[i][1]);
    }
    write_text("a.tactics", "BEGIN_TACTIC a 0 9\nBlock 1\nEND_TACTIC\n");
    shell_exits(0, "runback %s --shard 3/3 --json > other.json", command);
    must_hold(refusal("s[12]/results.json other.json"), "behaviour: adaptive:tactics=a.tactics");
    write_text("other.json", replaced(read_text("s3/results.json"), "\"sums\": \"", "\"sums\": \"1"));
    must_hold(refusal("s[12]/results.json other.json"), "other.json: the shard is damaged");
    shell("for wait in 1 4 16; do timeout --foreground -s INT $wait runback compare adaptive random --seeds 999999 "
          "--shard 1/1 --json > other.json; [ -s other.json ] && break; done");
    must_hold(refusal("other.json"), "shard 1/1 was interrupted");
    static const char *const wrong[] = {"0/2", "3/2", "2", "a/b", "1/0"};
    for (int32_t i = 0; i < RBK_COUNT(wrong); i++)
        must_hold(shell_exits(2, "runback %s --json --shard %s", command, wrong[i]).err, "--shard needs I/N");
}

/* The `runback` in front of the real one logs each call. The first time, it kills shard 2 in the middle of its run. */
Test(shard, the_parallel_recipe_resumes_a_killed_job) {
    write_text("runback", "#!/bin/sh\necho \"$*\" >> calls\ncase \"$*\" in *2/3*) mkdir killed 2>/dev/null && "
                          "exec timeout -s KILL 0.5 '" RUNBACK_PROGRAM "' \"$@\" --seeds 999999;; esac\n"
                          "exec '" RUNBACK_PROGRAM "' \"$@\"\n");
    const char *run =
        text_of("chmod +x runback; HOME=$PWD PATH=$PWD:$PATH '%s' 3 'a run' compare adaptive random --seeds 6" QUICK,
                source_path("docs/examples/shards/parallel.sh"));
    must_hold(shell_exits(2, "%s", run).err, "shard 2/3 is missing");
    shell_exits(0, "rm calls; %s", run);
    must_hold(shell_exits(2, "%s --seed 2", run).err, "another run");
    cr_assert_str_eq(shell_exits(0, "grep -o 'shard [0-9]/3' calls").out, "shard 2/3\n");
    shell_exits(0, "runback compare adaptive random --seeds 6 --json" QUICK "| cmp - 'a run/report/results.json'");
}

/* This `ssh` starts in another folder with a bare PATH and a SHELL, as a real one does. */
Test(shard, the_parallel_recipe_runs_on_other_machines) {
    write_text("ssh", "#!/bin/sh\nwhile [ \"$1\" != node ]; do shift; done; shift; [ \"$1\" = -- ] && shift\n"
                      "cd \"$HOME\" && PATH=/usr/bin:/bin SHELL=/bin/sh exec sh -c \"$*\"\n");
    shell_exits(0,
                "chmod +x ssh; mkdir home; HOME=$PWD/home PARALLEL=\"--ssh $PWD/ssh --sshlogin 1/node\" "
                "'%s' 2 run compare idle idle --seeds 2" QUICK,
                source_path("docs/examples/shards/parallel.sh"));
    shell_exits(0, "test -s run/report/results.json && test ! -e home/run");
}

/* This `sbatch` runs each job at once, as Slurm would in time. */
Test(shard, the_slurm_recipe_runs_every_shard_and_the_merge) {
    write_text(
        "sbatch",
        "#!/bin/sh\ntasks=1\nwhile [ \"$1\" != /dev/stdin ]; do [ \"$1\" = --array ] && tasks=${2#1-}; shift; done\n"
        "shift\ncat > job\nfor i in $(seq $tasks); do SLURM_ARRAY_TASK_ID=$i SLURM_CPUS_PER_TASK=1 sh job \"$@\" >&2; "
        "done\necho 7\n");
    write_text("idle.inputs", "1\n");
    const char *run =
        text_of("chmod +x sbatch; PATH=$PWD:$PATH '%s' 2 run compare adaptive script:idle.inputs --seeds 3" QUICK,
                source_path("docs/examples/shards/slurm.sh"));
    shell_exits(0, "%s", run);
    shell_exits(0,
                "runback compare adaptive script:idle.inputs --seeds 3 --json" QUICK "| cmp - run/report/results.json");
    must_hold(shell_exits(2, "%s --seed 2", run).err, "another run");
    shell_exits(0, "rm idle.inputs; %s; test ! -e run/report/results.json", run); /* the old shards don't stand in */
}
