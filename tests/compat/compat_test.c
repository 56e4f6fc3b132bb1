/* What users stored with a release opens, whole, in every later one. Each numbered folder beside this file holds what
 * that release wrote; these test the first. Never regenerate or edit those files: for a new release, add a folder. */
#include "support.h"

#include <math.h>

static void enter_with_files(void) {
    scratch_enter();
    shell_exits(0, "cp -r '%s/.' .", source_path("tests/compat/1"));
}

TestSuite(compat, .init = enter_with_files, .fini = scratch_leave);

Test(compat, recordings_replay_to_their_hashes) {
    static const struct {
        const char *path, *hash;
        int frames;
    } kept[] = {
        {"full.rbk", "5ea145c71cb9323b", 4634},
        {"lean.rbk", "c8bb23ad361acbd9", 2842},
        {"recovered.rbk", "d63e395049978fb3", 5400},
        {"brawl.rbk", "098a99458f777880", 600},
    };
    for (int32_t i = 0; i < RBK_COUNT(kept); i++) {
        const json_t *row = get_item(shell_json(0, "runback verify %s --json", kept[i].path), "files", 0);
        cr_assert_str_eq(get_text(row, "hash"), kept[i].hash);
        cr_assert_eq(get_number(row, "frames"), kept[i].frames);
    }
    const json_t *info = shell_json(0, "runback info full.rbk --json");
    cr_assert_str_eq(get_text(json_object_get(info, "tags"), "kept"), "yes");
    cr_assert_str_eq(get_text(get_item(info, "sides", 0), "player"), "switcher");
}

Test(compat, adaptive_as_release_1_decides_as_it_did) {
    const char *const recordings[] = {"full.rbk", "lean.rbk", "recovered.rbk", "brawl.rbk --side 2"};
    for (int32_t i = 0; i < RBK_COUNT(recordings); i++) {
        const json_t *results = shell_json(
            0, "runback replay %s --ai adaptive:release=1 --mode decisions --data data --json", recordings[i]);
        cr_assert(json_is_true(json_object_get(json_object_get(results, "decisions"), "same")), "%s", recordings[i]);
    }
}

Test(compat, memories_load_with_nothing_dropped) {
    shell_exits(
        0, "runback record --p1 adaptive:memory=adaptive.mem --p2 yomi:memory=yomi.mem --data data "
           "--max-frames 1 --save-p1 1.mem --save-p2 2.mem -o a.rbk && cmp 1.mem adaptive.mem && cmp 2.mem yomi.mem");
}

Test(compat, a_baseline_gives_its_figures) {
    static const struct {
        const char *check;
        double figure;
    } kept[] = {{"shadow", 1.085496}, {"vs:persona:switcher", 1}};
    const json_t *results = shell_json(1, "runback gate full.rbk --ai random --baseline baseline.json --data data "
                                          "--set stage=dojo --vs persona:switcher --json");
    int32_t found = 0;
    EACH(check, results, "checks") {
        for (int32_t i = 0; i < RBK_COUNT(kept); i++)
            found += rbk_word_is(get_text(check, "name"), kept[i].check) &&
                     fabs(get_number(check, "baseline") - kept[i].figure) < 1e-5;
    }
    cr_assert_eq(found, RBK_COUNT(kept));
}

Test(compat, results_are_redrawn_shards_merge_and_fixtures_pass_lint) {
    must_hold(shell_exits(0, "runback report results.json --out report").out, "adaptive");
    cr_assert_eq(get_number(shell_json(0, "runback report shard-1.json shard-2.json --json"), "frames"), 7366);
    shell_exits(0, "runback lint data/*/*");
}

Test(compat, shards_of_version_1_have_no_balance_or_moves) {
    const json_t *merged = shell_json(0, "runback report shard-1.json shard-2.json --json");
    cr_assert_gt(json_array_size(json_object_get(merged, "results")), 0);
    EACH(row, merged, "results") {
        cr_assert(get_estimate(row, "win_rate").known);
        cr_assert(json_is_null(json_object_get(row, "balance")));
        cr_assert(json_is_null(json_object_get(row, "gets_worse")));
        cr_assert(json_is_null(json_object_get(row, "moves")));
        cr_assert(json_is_null(json_object_get(row, "favoured_side")));
    }
}

Test(compat, shards_of_two_versions_are_not_of_one_run) {
    shell_exits(0, "runback compare idle random --seeds 2 --set round_seconds=3 --shard 2/2 --out new");
    must_hold(shell_exits(2, "runback report shard-1.json new/results.json --json").err,
              "differ in shard format version");
    write_text("edited.json", replaced(read_text("new/results.json"), "\"version\": 2", "\"version\": 1"));
    must_hold(shell_exits(2, "runback report edited.json --json").err, "was edited");
}

static const json_t *check_named(const json_t *results, const char *name) {
    EACH(check, results, "checks") {
        if (rbk_word_is(get_text(check, "name"), name))
            return check;
    }
    return NULL;
}

/* 1-gate holds two shards of `random` against each kind of baseline, and what their release merged them to. */
static void assert_gate_shards_merge(const char *baseline) {
    shell_exits(0, "cp '%s'/* .", source_path("tests/compat/1-gate"));
    const json_t *kept = shell_json(0, "cat %s-merged.json", baseline);
    const json_t *merged = shell_json(1, "runback report %s-1.json %s-2.json --json", baseline, baseline);
    cr_assert_str_eq(get_text(merged, "verdict"), "regression");
    cr_assert_eq(get_number(merged, "frames"), get_number(kept, "frames"));
    cr_assert_eq(json_array_size(json_object_get(kept, "checks")), 7);

    EACH(old, kept, "checks") {
        const char *name = get_text(old, "name");
        const json_t *check = check_named(merged, name);
        cr_assert_not_null(check, "%s", name);
        cr_expect_eq(get_number(check, "baseline"), get_number(old, "baseline"), "%s", name);
        cr_expect_eq(get_number(check, "candidate"), get_number(old, "candidate"), "%s", name);
        cr_expect_eq(get_number(check, "seeds"), get_number(old, "seeds"), "%s", name);
        cr_expect_eq(get_estimate(check, "difference").value, get_estimate(old, "difference").value, "%s", name);
    }
    cr_assert_str_eq(get_text(check_named(merged, "shadow"), "verdict"), "regression");
    cr_assert_str_eq(get_text(check_named(merged, "scenario:learns-sweeps"), "verdict"), "regression");
}

Test(compat, gate_shards_merge_with_an_agent_as_the_baseline) {
    assert_gate_shards_merge("agent");
}

Test(compat, gate_shards_merge_with_a_baseline_file) {
    assert_gate_shards_merge("file");
}

/* Raises the number that follows the first copy of a msgpack key. */
static void write_newer(const char *from, const char *key, const char *to) {
    rbk_bytes bytes = read_bytes(from);
    char *at = memmem(bytes.data, bytes.size, key, strlen(key));
    cr_assert(at && at[strlen(key)] == 1);
    at[strlen(key)] = 99;
    write_bytes(to, bytes);
}

Test(compat, files_of_a_newer_version_are_refused_by_name) {
    shell_exits(0, "gzip -dc full.rbk > plain");
    write_newer("plain", "runback", "newer");
    must_hold(shell_exits(2, "gzip -c newer > newer.rbk && runback verify newer.rbk 2>&1").out, "format version 99");
    write_newer("adaptive.mem", "runback_memory", "newer.mem");
    must_hold(shell_exits(2, "runback record --p1 adaptive:memory=newer.mem --p2 idle -o a.rbk").err, "version 99");
    write_text("newer.json",
               replaced(read_text("baseline.json"), "\"runback_baseline\": 1", "\"runback_baseline\": 99"));
    must_hold(shell_exits(2, "runback gate full.rbk --ai adaptive --baseline newer.json").err, "version 99");
}
