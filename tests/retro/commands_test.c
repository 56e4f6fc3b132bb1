/* An emulated game through record, verify and compare. */
#include "spar.h"

#include "retro/emulator.h"

#include <runback/recording.h>

TestSuite(emulated, IN_SCRATCH);

static const char *record_briefly(const char *flags) {
    const char *record = "runback record --p1 idle --p2 cpu --max-frames 40 -o a.rbk --force --json" IN_SPAR;
    return get_text(shell_json(0, "%s %s", record, flags), "hash");
}

Test(emulated, a_match_against_the_cpu_verifies) {
    const json_t *recorded = shell_json(0, "runback record --p1 adaptive --p2 cpu:level=2 -o a.rbk --json" IN_SPAR);
    const json_t *file = get_item(shell_json(0, "runback verify a.rbk --json" IN_SPAR), "files", 0);
    cr_assert_eq(get_number(recorded, "matches"), 1);
    cr_assert_lt(get_number(recorded, "frames"), 2000, "the game ended it, and not the profile's limit");
    cr_assert_eq(get_number(file, "frames"), get_number(recorded, "frames"));
    cr_assert_str_eq(get_text(file, "hash"), get_text(recorded, "hash"));
}

Test(emulated, a_lean_recording_with_the_pads_swapped_passes_the_sync_test) {
    shell_exits(0, "runback record --p1 cpu --p2 adaptive --max-frames 60 --lean -o a.rbk" IN_SPAR);
    const json_t *file = get_item(shell_json(0, "runback verify a.rbk --sync --json" IN_SPAR), "files", 0);
    const json_t *sync = json_object_get(file, "sync");
    cr_assert(json_is_true(json_object_get(sync, "game_ok")));
    cr_assert(json_is_true(json_object_get(get_item(sync, "agents", 0), "ok")));
}

Test(emulated, one_job_and_two_give_the_same_results) {
    write_text("brief.retro", replaced(read_text(SPAR_PROFILE), "limit 2000", "limit 100"));
    const char *compare = "runback compare random cpu:level=2 --seeds 2 --json --game brief.retro" WITH_ROM;
    const json_t *alone = shell_json(0, "%s --jobs 1", compare);
    cr_assert_eq(get_number(result_row(alone, "random", "cpu:level=2"), "sessions"), 4);
    cr_assert(json_equal(alone, shell_json(0, "%s --jobs 2", compare)));
}

Test(emulated, a_seed_gives_its_own_fight) {
    const char *first = record_briefly("--seed 1");
    cr_assert_str_eq(record_briefly("--seed 1"), first);
    cr_assert_str_neq(record_briefly("--seed 2"), first);
}

Test(emulated, another_rom_or_core_is_refused_by_name) {
    const char *core = NULL;
    must(rbk_core_find("nestopia", &test_arena, &core, &error));
    record_briefly("");
    shell_exits(0, "cp '" SPAR_ROM "' other.nes && echo >>other.nes");
    shell_exits(0, "cp '%s' other.so", core);
    shell_exits(0, "runback verify a.rbk --set core=other.so" IN_SPAR);
    shell_exits(0, "echo >>other.so");

    must_hold(shell_exits(2, "runback verify a.rbk --set core=other.so" IN_SPAR).err,
              "other.so is not the build of nestopia that this was recorded with");
    must_hold(shell_exits(2, "runback verify a.rbk --game '" SPAR_PROFILE "' --set rom=other.nes").err,
              "other.nes is not the ROM of spar");
    must_hold(shell_exits(2, "runback verify a.rbk --game '" SPAR_PROFILE "'").err, "add --set rom=FILE");
    must_hold(shell_exits(2, "runback verify a.rbk").err, "'spar' is an emulated game");
}

/* Counts the pieces of the ROM's program that turn up. It is at the file's start, after a header of one piece. */
static int32_t rom_pieces_in(rbk_bytes bytes) {
    enum { PIECE = 16, PROGRAM = 1024 };
    const char *rom = read_bytes(SPAR_ROM).data;
    int32_t count = 0;
    for (int32_t at = PIECE; at < PROGRAM; at += PIECE)
        count += bytes.size > 0 && memmem(bytes.data, bytes.size, rom + at, PIECE) != NULL;
    return count;
}

Test(emulated, a_recording_holds_neither_the_rom_nor_its_path) {
    record_briefly("");
    rbk_reader *reader = NULL;
    must(rbk_reader_open("a.rbk", &reader, &error));
    const rbk_header *header = rbk_reader_header(reader);
    cr_assert_gt(rom_pieces_in(read_bytes(SPAR_ROM)), 0);
    cr_assert_eq(rom_pieces_in(read_bytes("a.rbk")), 0);

    cr_assert_gt(header->files.count, 0);
    for (int32_t i = 0; i < header->files.count; i++)
        cr_assert_eq(rom_pieces_in(header->files.items[i].bytes), 0, "%s", header->files.items[i].name);
    for (int32_t i = 0; i < header->settings.count; i++)
        cr_assert_null(strstr(header->settings.items[i].value, "spar.nes"));
    rbk_reader_close(reader);
}
