/* An emulated game through the commands. */
#include "spar.h"

#include <string.h>

TestSuite(spar, IN_SCRATCH);

static json_t *record(const char *path, const char *flags) {
    return shell_json(0, "runback record -o %s %s --json" IN_SPAR, path, flags);
}

/* The values that a field takes, in order, each followed by a space. */
static const char *values_of(const char *path, const char *field) {
    return shell_exits(0,
                       "runback export %s --frames | tr -d '\\r' | awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) "
                       "at[$i] = i; next } { print $at[\"%s\"] }' | uniq | tr '\\n' ' '",
                       path, field)
        .out;
}

static double wins_of(const char *path, size_t side) {
    return get_number(get_item(shell_json(0, "runback info %s --json", path), "sides", side), "wins");
}

Test(spar, a_match_against_the_cpu_verifies_and_passes_the_sync_test) {
    const json_t *recorded = record("a.rbk", "--p1 adaptive --p2 cpu");
    const json_t *file = get_item(shell_json(0, "runback verify a.rbk --json" WITH_ROM), "files", 0);
    cr_assert_str_eq(get_text(file, "hash"), get_text(recorded, "hash"));
    cr_assert_gt(get_number(file, "frames"), 200);

    record("short.rbk", "--p1 adaptive --p2 cpu --max-frames 100");
    file = get_item(shell_json(0, "runback verify short.rbk --sync --json" WITH_ROM), "files", 0);
    cr_assert(json_is_true(json_object_get(json_object_get(file, "sync"), "game_ok")));
}

Test(spar, the_cpu_beats_an_idle_player_from_either_side) {
    record("left.rbk", "--p1 cpu:level=2 --p2 idle");
    cr_assert(wins_of("left.rbk", 0) == 1 && wins_of("left.rbk", 1) == 0);
    cr_assert_str_eq(values_of("left.rbk", "p1.health"), "40 ");
    shell_exits(0, "runback verify left.rbk" WITH_ROM);

    record("right.rbk", "--p1 idle --p2 cpu:level=2");
    cr_assert(wins_of("right.rbk", 0) == 0 && wins_of("right.rbk", 1) == 1);
    cr_assert_str_eq(values_of("right.rbk", "p2.wins"), "0 1 2 ");
}

Test(spar, a_seed_gives_one_fight_and_another_seed_another) {
    const char *fight = "--p1 idle --p2 cpu --max-frames 100";
    record("a.rbk", fight);
    record("again.rbk", fight);
    record("other.rbk", text_of("%s --seed 2", fight));
    shell_exits(0, "runback diff a.rbk again.rbk");
    cr_assert_str_neq(values_of("a.rbk", "p2.state"), values_of("other.rbk", "p2.state"));
}

Test(spar, one_job_and_two_give_the_same_results) {
    const char *compare = "runback compare adaptive cpu --seeds 2 --json" IN_SPAR;
    const json_t *alone = shell_json(0, "%s --jobs 1", compare);
    cr_assert_eq(get_number(result_row(alone, "adaptive", "cpu"), "sessions"), 4);
    cr_assert(json_equal(alone, shell_json(0, "%s --jobs 2", compare)));
}

Test(spar, another_rom_or_core_is_refused_by_name) {
    record("a.rbk", "--p1 idle --p2 idle --max-frames 5");
    shell_exits(0, "{ head -c -1 '" SPAR_ROM "'; echo; } >patched.nes");
    const char *hash = shell_exits(0, "sha1sum <patched.nes | head -c 40").out;
    const char *refusal = shell_exits(2, "runback verify a.rbk --set rom=patched.nes 2>&1").out;
    must_hold(refusal, "patched.nes");
    must_hold(refusal, hash);
    must_hold(shell_exits(2, "runback record --p1 idle --p2 idle -o b.rbk" IN_SPAR " --set rom=patched.nes").err, hash);

    shell_exits(0, "{ cat /usr/lib/*/libretro/nestopia_libretro.so; echo; } >rebuilt.so");
    must_hold(shell_exits(2, "runback verify a.rbk --set core=./rebuilt.so" WITH_ROM " 2>&1").out, "rebuilt.so");
}

Test(spar, a_recording_is_read_without_the_rom_and_holds_none_of_it) {
    record("a.rbk", "--p1 random --p2 cpu --max-frames 200");
    cr_assert_gt(get_number(predict_row("a.rbk", "frequent"), "actions"), 0);
    must_hold(shell_exits(2, "runback verify a.rbk 2>&1").out, "--set rom=");

    shell_exits(0, "gzip -dc <a.rbk >contents");
    rbk_bytes contents = read_bytes("contents"), rom = read_bytes(SPAR_ROM);
    cr_assert(memmem(contents.data, contents.size, "game spar", strlen("game spar")), "the profile should be there");
    cr_assert(!memmem(contents.data, contents.size, SPAR_ROM, strlen(SPAR_ROM)));
    enum { PIECE = 32, CODE_BYTES = 2048 };
    for (size_t at = 0; at < CODE_BYTES; at += PIECE)
        cr_assert(!memmem(contents.data, contents.size, (const char *)rom.data + at, PIECE), "ROM byte %zu", at);
}

Test(spar, an_ai_takes_over_from_a_recording) {
    record("a.rbk", "--p1 random --p2 random --max-frames 150");
    const json_t *results = shell_json(0, "runback replay a.rbk --ai adaptive --mode takeover -j1 --json" WITH_ROM);
    cr_assert_gt(get_number(json_object_get(results, "takeover"), "exchanges"), 0);
}

Test(spar, the_gate_passes_the_same_ai_and_fails_another) {
    const char *gate = "runback gate --baseline adaptive --vs cpu --exact --max-seeds 1 -j1 --json" IN_SPAR;
    cr_assert_str_eq(get_text(shell_json(0, "%s --ai adaptive", gate), "verdict"), "pass");
    cr_assert_str_eq(get_text(shell_json(1, "%s --ai idle", gate), "verdict"), "regression");
}

Test(spar, lint_passes_the_profile) {
    must_hold(shell_exits(0, "runback lint '" SPAR_PROFILE "'" WITH_ROM).out, "sweep");
}

Test(spar, lint_finds_what_the_rom_contradicts) {
    const char *mistakes[][3] = {
        {"fighting screen = 2", "fighting screen = 1", "fight"},
        {"attack sweep press sweep", "attack sweep press punch", "sweep"},
        {"match over p1.wins = 2 or p2.wins = 2", "match over p1.wins = 3 or p2.wins = 3", "match over"},
    };
    for (int32_t i = 0; i < RBK_COUNT(mistakes); i++) {
        write_text("wrong.retro", replaced(read_text(SPAR_PROFILE), mistakes[i][0], mistakes[i][1]));
        must_hold(shell_exits(1, "runback lint wrong.retro" WITH_ROM " 2>&1").out, mistakes[i][2]);
    }
}
