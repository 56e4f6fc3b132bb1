/* The commands, on a plugin that runs as instances and keeps everything in globals. */
#include "support.h"

#include <stdlib.h>

#define GAME " --game globals.so"

static void begin(void) {
    scratch_enter();
    shell_exits(0, "cp " TEST_PLUGINS "/globals.so . && printf '2 rock\\n1 paper\\nrepeat\\n' > habit.inputs");
    shell_exits(0, "runback record --p1 script:habit.inputs --p2 cpu --matches 3 -o a.rbk" GAME);
}

static void set_fault(const char *name) {
    setenv("GLOBALS_FAULT", name, 1);
}

TestSuite(instance_game, .init = begin, .fini = scratch_leave);

Test(instance_game, results_are_the_same_on_any_jobs_and_shards) {
    static const char compare[] = "runback compare cpu:level=1 cpu:level=2 --vs frequent --seeds 40" GAME;
    json_t *one = shell_json(0, "%s --jobs 1 --json", compare), *many = shell_json(0, "%s --jobs 4 --json", compare);
    json_t *merged =
        shell_json(0,
                   "%s --shard 1/2 --set key=here --json > 1.json && %s --shard 2/2 --set key=there --json "
                   "> 2.json && runback report 1.json 2.json --json",
                   compare, compare);
    cr_assert(json_equal(json_object_get(one, "results"), json_object_get(many, "results")));
    cr_assert(json_equal(json_object_get(one, "results"), json_object_get(merged, "results")));
    cr_assert_gt(get_estimate(result_row(one, "cpu:level=2", "all"), "win_rate").value, 0.9);
    cr_assert_lt(get_estimate(result_row(one, "cpu:level=1", "all"), "win_rate").value, 0.7);
}

Test(instance_game, a_recording_against_cpu_names_its_level_and_verifies) {
    must_hold(shell_exits(0, "runback info a.rbk").out, "cpu:level=1");
    const char *said = shell_exits(0, "runback verify a.rbk --sync --ai adaptive" GAME).out;
    must_hold(said, "adaptive on side 2 has a complete save and load");
    must_hold(said, "it is part of the game");
    must_hold(shell_exits(2, "runback verify a.rbk").err, "give it with --game");
    must_hold(shell_exits(0, "runback export a.rbk --frames").out, ",0.75,");

    shell_exits(0, "runback replay a.rbk --side 1 --ai cpu --mode decisions" GAME);
    shell_exits(1, "runback replay a.rbk --side 1 --ai cpu:level=2 --mode decisions" GAME);
}

Test(instance_game, cpu_says_what_it_cannot_do) {
    const char *refusals[][2] = {{"compare cpu idle", "the game 'duel' has no AI of its own"},
                                 {"compare cpu:level=3 random" GAME, "from 1 to 2"},
                                 {"compare cpu cpu:level=2" GAME, "can't play both sides"},
                                 {"predict a.rbk --ai cpu" GAME, "makes no predictions"},
                                 {"replay a.rbk --ai cpu --mode takeover" GAME, "can join a fight under way"},
                                 {"compare cpu random --set start.lead=3" GAME, "runs as instances"}};
    for (int32_t i = 0; i < RBK_COUNT(refusals); i++)
        must_hold(shell_exits(2, "runback %s", refusals[i][0]).err, refusals[i][1]);
}

Test(instance_game, an_ai_takes_over_from_cpu_if_the_fight_stays_the_same) {
    json_t *results = shell_json(0, "runback replay a.rbk --ai adaptive --mode takeover --json" GAME);
    cr_assert_gt(get_estimate(json_object_get(results, "takeover"), "advantage").value, 1);
    const char *said = shell_exits(1, "runback gate a.rbk --ai random --baseline adaptive" GAME).out;
    must_hold(said, "worst-takeover.rbk");
    must_hold(said, " --game globals.so");
    shell_exits(0, "runback verify runback-gate" GAME);

    set_fault("shared_random");
    shell_exits(0, "runback record --p1 script:habit.inputs --p2 cpu --matches 3 -o b.rbk" GAME);
    must_hold(shell_exits(2, "runback replay b.rbk --ai adaptive --mode takeover" GAME).err, "no AI can take over");
    must_hold(shell_exits(0, "runback gate b.rbk --ai adaptive --baseline adaptive" GAME).out, "Takeover is left out");
}

Test(instance_game, without_save_and_load_the_rest_works) {
    setenv("GLOBALS_NO_SAVE", "1", 1);
    must_hold(shell_exits(0, "runback verify a.rbk --sync" GAME).out, "the game has no `save` and `load`");
    must_hold(shell_exits(2, "runback replay a.rbk --ai adaptive --mode takeover" GAME).err, "`save` and `load`");
    shell_exits(0, "runback replay a.rbk --ai adaptive --mode shadow --mode ghost --seeds 4" GAME);
    must_hold(shell_exits(0, "runback gate a.rbk --ai adaptive --baseline random" GAME).out, "Takeover is left out");
    shell_exits(0, "runback exploit cpu:level=2 --budget 200 -o loop.inputs" GAME);
}

Test(instance_game, cpu_is_gated_against_a_baseline_file_through_a_retune) {
    static const char gate[] = "runback gate --baseline base.json --vs frequent --max-seeds 512" GAME;
    shell_exits(0, "%s --ai cpu:level=2 --accept", gate);
    shell_exits(0, "%s --ai cpu:level=2 --set bonus=5", gate);
    must_hold(shell_exits(1, "%s --ai cpu:level=1", gate).out, "baseline-fight.rbk");
    shell_exits(0, "runback verify runback-gate" GAME);

    shell_exits(0, "for i in 1 2; do %s --ai cpu:level=1 --shard $i/2 --json > $i.json; done", gate);
    shell_exits(1, "runback report 1.json 2.json --out merged" GAME);
    shell_exits(0, "test -s merged/worst-fight.rbk && runback verify merged" GAME);
}

Test(instance_game, a_fault_is_named_with_its_seed_and_frame) {
    const char *faults[][2] = {{"fail", "game 'globals', seed 2, frame 7: the disc is scratched"},
                               {"crash", "game 'globals', seed 2, frame 7: it crashed with SIGABRT"},
                               {"endless", "game 'globals', seed 1, frame 100000: the match has not ended"},
                               {"clock", "game 'globals', seed 1, frame 7: it is not deterministic"},
                               {"leak", "game 'globals', seed 1, frame 0: it is not deterministic"}};
    for (int32_t i = 0; i < RBK_COUNT(faults); i++) {
        set_fault(faults[i][0]);
        must_hold(shell_exits(2, "runback compare cpu idle --seeds 2 --jobs 1" GAME).err, faults[i][1]);
        must_hold(shell_exits(2, "runback gate --ai cpu --baseline idle --vs idle --jobs 1" GAME).err, faults[i][1]);
    }
}

Test(instance_game, verify_tells_a_faulty_game_from_a_changed_one) {
    set_fault("clock");
    must_hold(shell_exits(2, "runback verify a.rbk" GAME).err, "wind was 8.5 and then 15.5");
    must_hold(shell_exits(2, "runback gate a.rbk --ai adaptive --baseline random" GAME).err, "not deterministic");
    set_fault("shared_random");
    must_hold(shell_exits(1, "runback verify a.rbk" GAME).out, "was recorded as");
    set_fault("partial_load");
    must_hold(shell_exits(1, "runback verify a.rbk --sync" GAME).out, "in a second instance that loaded frame");
}

Test(instance_game, a_local_setting_is_never_stored_nor_taken_from_a_file) {
    set_fault("needs_key");
    shell_exits(0, "runback record --p1 random --p2 cpu --set key=secret -o b.rbk" GAME);
    shell_exits(0,
                "runback gate b.rbk --ai adaptive --baseline base.json --max-seeds 8 --accept --set key=secret" GAME);
    shell_exits(1, "gzip -dc b.rbk | cat - base.json | grep secret");
    must_hold(shell_exits(2, "runback verify b.rbk" GAME).err, "give --set key=FILE");
    shell_exits(0, "runback verify b.rbk --set key=other" GAME);
    shell_exits(0, "runback export b.rbk --frames" GAME);
    must_hold(shell_exits(2, "runback verify b.rbk --set bonus=1" GAME).err, "--set bonus: `verify` takes");

    /* The stored `bonus` becomes a `key`, in as many bytes. */
    shell_exits(0, "gzip -dc b.rbk | LC_ALL=C sed 's/\\xa5bonus\\xa10/\\xa3key\\xa3abc/g' | gzip > forged.rbk");
    must_hold(shell_exits(0, "runback info forged.rbk").out, "abc");
    must_hold(shell_exits(2, "runback verify forged.rbk" GAME).err, "give --set key=FILE");
}

/* It loses a chunk in the middle. */
static void record_with_gap(void) {
    shell_exits(0, "runback record --p1 script:habit.inputs --p2 random --max-frames 11000 --force -o long.rbk" GAME);
    shell_exits(0, "printf damage | dd of=long.rbk bs=1 seek=$(($(wc -c < long.rbk) / 2)) conv=notrunc");
    shell_exits(1, "runback recover long.rbk --force -o gap.rbk");
}

Test(instance_game, it_goes_on_after_a_gap_only_from_a_saved_state) {
    record_with_gap();
    const json_t *whole = get_item(shell_json(0, "runback verify gap.rbk --json" GAME), "files", 0);
    cr_assert_eq(get_number(whole, "gaps"), 1);
    cr_assert_null(json_object_get(whole, "unchecked_frames"));
    shell_exits(0, "runback replay gap.rbk --ai frequent --mode takeover" GAME);

    setenv("GLOBALS_NO_SAVE", "1", 1);
    record_with_gap();
    const json_t *part = get_item(shell_json(0, "runback verify gap.rbk --json" GAME), "files", 0);
    int32_t unchecked = (int32_t)get_number(part, "unchecked_frames");
    cr_assert_gt(unchecked, 0);
    must_hold(get_text(part, "message"), text_of("%d frames replay", (int32_t)get_number(part, "frames") - unchecked));
    must_hold(get_text(part, "message"), "were not checked, since the game has no `save` and `load`");
}

Test(instance_game, a_scenario_compares_floats_as_numbers) {
    static const char gate[] = "runback gate wind.scenario --ai cpu --baseline cpu" GAME;
    write_text("wind.scenario", "seeds 2\nvs idle\nframe 6: wind is at least -2\nframe 6: wind is 1.5\n");
    shell_exits(0, "%s", gate);
    write_text("wind.scenario", "seeds 2\nvs idle\nframe 6: wind is at least 2\n");
    must_hold(shell_exits(1, "%s", gate).out, "it was 1.5");
}
