/* The files that 0.2.0 stored, in the folder 2, open whole. Never regenerate or edit them. */
#include "support.h"

#include <string.h>

#define TURNS " --game '" TEST_PLUGINS "/compat/rps-binary.so'"
#define ROM " --set rom='" SPAR_ROM "'"

static void enter_with_files(void) {
    scratch_enter();
    shell_exits(0, "cp -r '%s/.' .", source_path("tests/compat/2"));
}

TestSuite(compat_2, .init = enter_with_files, .fini = scratch_leave);

/* Keys may be added, and sentences reworded. */
static void assert_keeps(const json_t *kept, const json_t *given, const char *place) {
    const char *key = NULL;
    json_t *inner = NULL;
    if (json_is_object(kept)) {
        json_object_foreach((json_t *)kept, key, inner) {
            assert_keeps(inner, json_object_get(given, key), key);
        }
    } else if (json_is_array(kept)) {
        cr_assert_eq(json_array_size(given), json_array_size(kept), "%s", place);
        for (size_t i = 0; i < json_array_size(kept); i++)
            assert_keeps(json_array_get(kept, i), json_array_get(given, i), place);
    } else if (!json_is_string(kept) || !strchr(json_string_value(kept), ' ')) {
        cr_assert(json_equal(kept, given), "%s", place);
    }
}

static const json_t *kept_results(const char *path) {
    return shell_json(0, "cat %s", path);
}

Test(compat_2, recordings_of_each_kind_of_game_replay_to_their_hashes) {
    static const struct {
        const char *arguments, *hash;
        int frames;
    } kept[] = {
        {"players/sam.rbk", "1b72084dd1b349a3", 4399},
        {"players/zoe.rbk", "c97ce8948dde6967", 2749},
        {"lean.rbk", "0661c26a6dfe7216", 1099},
        {"brawl.rbk", "8a8e0284dccbe56b", 200},
        {"turns.rbk" TURNS, "ce6302db43740394", 300},
        {"engine.rbk --game '" TEST_PLUGINS "/engine.so'", "f8559dff4b4f8df4", 3700},
        {"child.rbk --game 'exec:" TEST_PLUGINS "/pennies'", "57d299868b72214f", 101},
        {"emulated.rbk --game data/profiles/spar.retro" ROM, "e5b4057dd942fc84", 120},
    };
    for (int32_t i = 0; i < RBK_COUNT(kept); i++) {
        const json_t *row = get_item(shell_json(0, "runback verify %s --json", kept[i].arguments), "files", 0);
        cr_assert_str_eq(get_text(row, "hash"), kept[i].hash);
        cr_assert_eq(get_number(row, "frames"), kept[i].frames);
    }
    cr_assert_str_eq(get_text(json_object_get(shell_json(0, "runback info players/sam.rbk --json"), "tags"), "kept"),
                     "yes");
    assert_keeps(kept_results("results/recorded.json"), shell_json(0, "runback compare --recorded players --json"), "");
}

Test(compat_2, an_instances_recording_gives_its_saved_states) {
    rbk_reader *reader = NULL;
    must(rbk_reader_open("engine.rbk", &reader, &error));
    int32_t saves = 0;
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader));)
        saves += stored->before && rbk_reader_saved(reader).size > 0;
    rbk_reader_close(reader);
    cr_assert_eq(saves, 1);
}

Test(compat_2, a_playtests_zip_gives_its_sessions_and_answers) {
    static const char *const hashes[] = {"d7b776c8e3baa3c7", "2a4ea4af4575d7dd", "f3183e0a9939c9d0"};
    const json_t *verified = shell_json(0, "runback verify playtest.zip --json");
    for (size_t i = 0; i < RBK_COUNT(hashes); i++)
        cr_assert_str_eq(get_text(get_item(verified, "files", i), "hash"), hashes[i]);

    const json_t *first = shell_json(0, "runback info '%s' --json", get_text(get_item(verified, "files", 0), "path"));
    cr_assert_str_eq(get_text(get_item(first, "sides", 0), "player"), "Zo\xc3\xab");
    cr_assert_str_eq(get_text(json_object_get(first, "answers"), "smarter"), "this");
}

Test(compat_2, adaptive_as_release_2_decides_as_it_did) {
    shell_exits(0, "runback replay players/sam.rbk lean.rbk --ai adaptive:release=2 --mode decisions");
}

Test(compat_2, memories_load_with_nothing_dropped) {
    shell_exits(0, "runback record --p1 adaptive:memory=adaptive.mem --p2 yomi:memory=yomi.mem --max-frames 1 "
                   "--save-p1 1.mem --save-p2 2.mem -o a.rbk && cmp 1.mem adaptive.mem && cmp 2.mem yomi.mem");
}

Test(compat_2, ghosts_keep_their_check_and_play_as_they_did) {
    const json_t *fitted = kept_results("results/ghost.json"),
                 *read = shell_json(0, "runback info players.ghost --json");
    cr_assert_eq(json_array_size(json_object_get(fitted, "players")), 2);
    assert_keeps(json_object_get(fitted, "players"), json_object_get(read, "players"), "players");
    assert_keeps(json_object_get(fitted, "check"), json_object_get(read, "check"), "check");

    const json_t *duel = shell_json(
        0, "runback record --p1 ghost:players.ghost,player=Sam --p2 random --max-frames 600 -o a.rbk --json");
    cr_assert_str_eq(get_text(duel, "hash"), "d914adc005753ffe");
    const json_t *turns = shell_json(0, "runback record --p1 ghost:turns.ghost --p2 frequent -o b.rbk --json" TURNS);
    cr_assert_str_eq(get_text(turns, "hash"), "e3e89a3affa494c2");
}

/* runback.ini names the baseline. */
Test(compat_2, a_baseline_holds_its_ai_exactly_on_the_data_that_it_kept) {
    write_text("data/fighters/ash.fgt", replaced(read_text("data/fighters/ash.fgt"), "health 90", "health 50"));
    const json_t *results = shell_json(0, "runback gate players --data data --ai adaptive:release=2 --exact --json");
    cr_assert_eq(json_array_size(json_object_get(results, "checks")), 7);
    const json_t *rival = get_item(results, "checks", 6);
    cr_assert_str_eq(get_text(rival, "name"), "vs:rival:kept");
    cr_assert_str_eq(get_text(rival, "data"), "accepted");
    cr_assert_eq(get_number(rival, "baseline"), 0.375);
}

Test(compat_2, a_baseline_gives_its_reasons_and_fights) {
    const json_t *results = shell_json(1, "runback gate players --data data --ai idle --json");
    const json_t *kept = kept_results("results/gate.json");
    cr_assert_gt(json_array_size(json_object_get(kept, "reasons")), 0);
    assert_keeps(json_object_get(kept, "reasons"), json_object_get(results, "reasons"), "reasons");
    assert_keeps(json_object_get(kept, "ghosts"), json_object_get(results, "ghosts"), "ghosts");
    shell_exits(0, "runback verify runback-gate/baseline-fight.rbk runback-gate/reason-1-baseline.rbk");
}

Test(compat_2, each_commands_results_are_redrawn) {
    static const struct {
        const char *name, *shown;
    } kept[] = {
        {"accept", "2.240 bits"},
        {"band", "100.0%"},
        {"compare", "87.5% (47.7 to 100.0)"},
        {"gate", "63.5%"},
        {"ghost", "+24.8"},
        {"predict", "38.2% (35.9 to 40.5)"},
        {"recorded", "53.9% (6.3 to 95.3)"},
        {"replay", "59.9% (1.6 to 100.0)"},
        {"trend", "worse at v2"},
    };
    for (int32_t i = 0; i < RBK_COUNT(kept); i++) {
        const char *path = text_of("results/%s.json", kept[i].name);
        assert_keeps(kept_results(path), shell_json(0, "runback report %s --json", path), path);
        /* With no gnuplot to be found, which is quicker. */
        must_hold(shell_exits(0, "PATH= '" RUNBACK_PROGRAM "' report %s --out %s", path, kept[i].name).out,
                  kept[i].shown);
    }
}

Test(compat_2, shards_merge_and_a_history_gives_its_trend) {
    assert_keeps(kept_results("results/compare.json"), shell_json(0, "runback report shards/compare-?.json --json"),
                 "");
    assert_keeps(kept_results("shards/gate-merged.json"), shell_json(1, "runback report shards/gate-?.json --json"),
                 "");
    assert_keeps(kept_results("results/trend.json"), shell_json(0, "runback report history/?.json --trend --json"), "");
}

Test(compat_2, fixtures_pass_lint_and_steps_play) {
    shell_exits(0, "runback lint data/*/*");
    const json_t *played = shell_json(0, "runback ram data/start.steps --json" ROM);
    cr_assert_eq(get_number(get_item(played, "marks", 0), "frame"), 32);
}
