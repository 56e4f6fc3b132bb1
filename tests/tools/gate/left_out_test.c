/* Whatever the user asked for or the baseline holds is measured, or named in the verdict. */
#include "tools/gate/gate_support.h"

TestSuite(left_out, GATE_SUITE);

static void accept_ann_and_bob(void) {
    record("ann", 1);
    record("bob", 2);
    write_text("replays/a.scenario", "name a\nseeds 1\n9 forward\nframe 9: p1.health is at least 1\n");
    shell_exits(0, STORED " --ai adaptive --accept");
}

static void expect_named(const char *command, const char *name) {
    const json_t *check = check_named(shell_json(3, "%s --json", command), name);
    cr_assert(json_is_true(json_object_get(check, "left_out")), "%s", name);
    must_hold(shell_exits(0, "%s --inconclusive pass --quiet", command).err, text_of("left out: %s:", name));
}

Test(left_out, the_same_fight_recorded_again_is_still_measured) {
    accept_ann_and_bob();
    shell_exits(0, "rm replays/ann-1.rbk");
    record("ann", 1);
    expect(shell_json(0, STORED " --ai adaptive --json"), "ghost:ann", "pass");
    expect(shell_json(1, STORED " --ai adaptive:learn=off --json"), "shadow", "regression");
}

Test(left_out, a_recording_that_was_replaced_and_a_scenario_that_was_removed) {
    accept_ann_and_bob();
    shell_exits(0, "rm replays/ann-1.rbk replays/a.scenario");
    record("ann", 3);
    const char *names[] = {"recording:ann-1.rbk", "recording:replays/ann-3.rbk", "ghost:ann", "scenario:a.scenario"};
    for (int32_t i = 0; i < RBK_COUNT(names); i++)
        expect_named(STORED " --ai adaptive", names[i]);
}

Test(left_out, an_omitted_opponent_an_empty_folder_and_other_matches) {
    accept_ann_and_bob();
    shell_exits(0, "mkdir empty");
    expect_named("runback gate replays --baseline base.json --ai adaptive" FEW_SEEDS, "vs:script:sweeps");
    expect_named(STORED " empty --ai adaptive", "folder:empty");
    expect_named(STORED " --ai adaptive --matches 2", "--matches");
    expect(shell_json(3, STORED " --ai adaptive --seed 5 --json"), "pooled", "pass");
}

Test(left_out, an_earlier_candidate_a_cut_recording_and_shared_tactics) {
    expect_named("runback gate --ai idle --ai random --baseline random --vs idle --max-seeds 2", "ai:idle");
    record("ann", 1);
    outcome run = shell_exits(0, "head -c -9 replays/ann-1.rbk > cut.rbk && mkdir -p data/tactics && "
                                 "runback gate cut.rbk --ai random --baseline random --data data --max-seeds 2");
    must_hold(run.out, "only as far as they go: 1 of the recordings.\nBoth AIs can read data/tactics");
}

Test(left_out, a_lost_ability) {
    accept_ann_and_bob();
    shell_exits(0, "rm replays/a.scenario");
    const json_t *results = shell_json(1, STORED " --ai frequent --json");
    must_hold(get_text(check_named(results, "abilities"), "message"), "can play");
    expect(results, "vs:script:sweeps", "inconclusive");
    expect(results, "verify", "pass");
    expect_named("runback gate replays --ai frequent --baseline frequent --vs idle", "vs:idle");

    shell_exits(0, "sed 's/[.]save = save,//' '%s' > a.c && cc -w -shared -fPIC -I'%s' a.c -o new.so",
                source_path("docs/examples/c_ai/counter.c"), source_path("harness/include"));
    results = shell_json(
        3, "runback gate replays --ai plugin:./new.so --baseline plugin:%s/counter.so --json" FEW_SEEDS, TEST_PLUGINS);
    must_hold(get_text(check_named(results, "abilities"), "message"), "can take over");
}

Test(left_out, with_everything_left_out_nothing_excuses_it) {
    shell_exits(0, "runback gate --ai adaptive --baseline base.json --vs idle --max-seeds 2 --accept");
    expect(shell_json(3, "runback gate --ai idle --baseline base.json --vs random --inconclusive pass --json"),
           "nothing", "inconclusive");
    shell_exits(3, "runback gate --ai frequent --baseline adaptive --vs idle --inconclusive pass");
}

Test(left_out, accept_says_what_got_worse_and_what_it_dropped) {
    accept_ann_and_bob();
    shell_exits(0, "rm replays/bob-2.rbk && cp base.json old.json");
    const char *out = shell_exits(0, STORED " --ai random --accept").out;
    must_hold(out, "It is WORSE than before");
    must_hold(strstr(out, "Worse than before"), "shadow: log-loss went from");
    must_hold(strstr(out, "Dropped"), "ghost:bob");
    const char *err = shell_exits(0, "cp old.json base.json && " STORED " --ai random --accept --quiet").err;
    must_hold(err, "accepted, though worse: shadow");
    must_hold(err, "dropped from the baseline: recording:bob-2.rbk");
    cr_assert_eq(json_array_size(json_object_get(shell_json(0, STORED " --ai random --accept --json"), "worse")), 0);
}

Test(left_out, an_agents_name_always_means_the_agent) {
    must_hold(shell_exits(2, "runback gate --ai idle --baseline adaptive --vs idle --accept").err, "is an agent");
    shell_exits(0, "test ! -e adaptive && runback gate --ai idle --baseline ./adaptive --vs idle --accept" FEW_SEEDS);
    shell_exits(0, "runback gate --ai idle --baseline ./adaptive --vs idle" FEW_SEEDS);
    shell_exits(1, "runback gate --ai idle --baseline adaptive --vs idle --max-seeds 16");
}

Test(left_out, exact_says_how_many_seeds_it_compared) {
    must_hold(
        shell_exits(0, "runback gate --ai adaptive:salt=0 --baseline adaptive --vs idle --exact --set round_seconds=1")
            .out,
        "on 128 seeds against each opponent");
}
