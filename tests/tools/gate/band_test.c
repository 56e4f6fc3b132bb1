/* `gate --band`, alone and with the gate's other flags. judge_test.c has its rule. */
#include "tools/gate/gate_support.h"

#include "tools/gate/band.h"

TestSuite(band, GATE_SUITE);

/* Both sides stand still, so every match is drawn. */
#define EVEN "runback gate --ai idle --vs idle --set round_seconds=1 --band 20,80"
#define WEAK "runback gate --ai idle --vs persona:masher --vs idle --set round_seconds=8 --band 70,90 --max-seeds 16"

Test(band, is_read_as_people_type_it) {
    const char *alike[] = {"35,65", "35%,65%", "35-65", " 35 % - 65 % ", "35, 65", "35.0,65.00"};
    gate_band band;
    for (int32_t i = 0; i < RBK_COUNT(alike); i++) {
        must(band_parse(alike[i], &band, &error));
        cr_expect(band.low == 35000 && band.high == 65000, "%s", alike[i]);
    }
    must(band_parse("0.25%,1%", &band, &error));
    cr_expect(band.low == 250 && band.high == 1000);

    static const char *const refused[][2] = {{"65,35", "write 35,65"},
                                             {"0.35,0.65", "in percent: write 35,65"},
                                             {"50,50", "nothing could pass"},
                                             {"0,100", "nothing could fail"},
                                             {"50", "LOW,HIGH"},
                                             {"35,", "LOW,HIGH"},
                                             {"", "LOW,HIGH"},
                                             {"-5,65", "from 0 to 100"},
                                             {"35,165", "from 0 to 100"},
                                             {"35,5,65,5", "LOW,HIGH"},
                                             {"35..65", "LOW,HIGH"}};
    for (int32_t i = 0; i < RBK_COUNT(refused); i++)
        must_fail(band_parse(refused[i][0], &band, &error), refused[i][1]);
}

Test(band, needs_no_baseline) {
    const json_t *results = shell_json(0, EVEN " --json");
    cr_assert(json_is_null(json_object_get(results, "baseline")));
    cr_assert_eq(get_estimate(check_named(results, "band"), "estimate").value, 0.5);
    must_hold(shell_exits(3, EVEN " --max-seeds 2").out,
              "1 undecided. It needs more seeds or more room: raise --max-seeds");
    must_hold(shell_exits(1, EVEN " --band 0,30").out, "Regression: the AI is too strong.");
    must_hold(shell_exits(1, WEAK).out, "Regression: the AI is too weak.");
    shell_exits(1, WEAK " --baseline adaptive");
    shell_exits(0, "runback verify runback-gate/worst-fight.rbk && test ! -e runback-gate/baseline-fight.rbk");
    write_text("runback.ini", "[gate]\nai = idle\nvs = idle\nset = round_seconds=1\nband = 20%, 80%\n");
    must_hold(shell_exits(0, "runback gate").out,
              "Pass: the AI wins 50.0% of its matches, inside the band of 20% to 80%.");
}

Test(band, with_no_match_played_is_never_a_pass) {
    expect(shell_json(3, "runback gate --ai idle --band 35,65 --inconclusive pass --json"), "band", "inconclusive");
    expect(shell_json(3, "runback gate --ai frequent --vs idle --band 35,65 --json"), "band", "inconclusive");
}

Test(band, says_what_it_leaves_undone) {
    must_hold(shell_exits(0, EVEN " --baseline adaptive -q").err, "nothing is compared with adaptive");
    must_hold(shell_exits(0, EVEN " --margin pooled=3 -q").err, "--margin pooled is not used");
    must_hold(shell_exits(2, EVEN " --baseline idle --exact").err, "run a gate for each");
    must_hold(shell_exits(2, EVEN " --accept").err, "--baseline");
    must_hold(shell_exits(0, EVEN " --accept --baseline base.json --max-seeds 2 -q").err, "not judged under --accept");
    record("ann", 1);
    must_hold(shell_exits(3, EVEN " replays --max-seeds 2 -q").err, "Shadow and takeover are not run");
}

Test(band, leaves_the_recorded_checks_to_the_baseline) {
    record("ann", 1);
    shell_exits(0, STORED " --ai adaptive --accept");
    const char *baselines[] = {"adaptive", "base.json"};
    for (int32_t i = 0; i < RBK_COUNT(baselines); i++) {
        const json_t *results = shell_json(
            1, "runback gate replays --ai adaptive:learn=off --baseline %s --band 5,100 --max-seeds 4 --json",
            baselines[i]);
        expect(results, "shadow", "regression");
        cr_assert_eq(get_number(check_named(results, "band"), "seeds"), 4);
        cr_assert(json_object_get(get_item(json_object_get(results, "band"), "opponents", 0), "forecast"));
    }
}

Test(band, plays_todays_data_and_not_the_baseline_files) {
    const char *gate = "runback gate --ai adaptive --vs idle --baseline base.json --max-seeds 16";
    shell_exits(0, "%s --set round_seconds=8 --accept", gate);
    shell_exits(0, "%s --set round_seconds=8 --band 60,100", gate);
    const json_t *with_file = shell_json(0, "%s --set round_seconds=4 --band 5,100 --json", gate);
    const json_t *alone =
        shell_json(0, "runback gate --ai adaptive --vs idle --max-seeds 16 --set round_seconds=4 --band 5,100 --json");
    cr_assert_eq(get_number(with_file, "frames"), get_number(alone, "frames"));
}

Test(band, runs_make_a_trend) {
    shell_exits(0, EVEN " --json > 1.json && cp 1.json 2.json");
    must_hold(shell_exits(0, "runback report 1.json 2.json --trend").out, "50.0%");
    shell_exits(0, EVEN " --vs persona:masher --json > 3.json");
    must_hold(shell_exits(0, "runback report 1.json 3.json --trend").out, "vs:persona:masher is new");
}

Test(band, shards_merge_to_the_same_report) {
    shell_exits(1, WEAK " --out out");
    shell_exits(0, "mv out whole && " WEAK " --shard 1/2 --out a && " WEAK " --shard 2/2 --out b");
    shell_exits(1, "runback report a/results.json b/results.json --out out");
    shell_exits(0, "cmp whole/results.json out/results.json && runback diff whole/worst-fight.rbk out/worst-fight.rbk");
    shell_exits(0, WEAK " --band 10,20 --shard 2/2 --out c");
    must_hold(shell_exits(2, "runback report a/results.json c/results.json --out mixed").err, "--band");
}
