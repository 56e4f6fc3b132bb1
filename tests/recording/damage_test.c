/* Whatever happens to a recording's bytes, it is read correctly or reported, and `recover` keeps the rest. */
#include "support.h"

#include "recording/member.h"

#include <string.h>

enum { CHUNK = 60, CHUNKS = 4, FRAMES = CHUNKS * CHUNK, MEMBERS = CHUNKS + 2 };

TestSuite(damage, IN_SCRATCH);

static uint64_t digests[FRAMES + 1]; /* of all that each frame holds */
static size_t starts[MEMBERS + 1];
static rbk_bytes whole;

static uint64_t digest_of(const rbk_header *header, const rbk_frame *frame) {
    return frame_digest(&header->info, frame, header->seed);
}

/* Writes whole.rbk, a chunk for each second. Without its data it is small enough to damage at every byte. */
static void record(bool with_data) {
    const rbk_game *game = open_duel("");
    rbk_session *session = open_session(game, "random", "adaptive", 3);
    const rbk_frame *frame = rbk_session_frame(session);
    rbk_header header = rbk_header_of(&(rbk_session_config){.game = game, .seed = 3});
    header.files.count = with_data ? header.files.count : 0;
    header.sides[1].agent = "adaptive";
    rbk_writer *writer = NULL;
    must(rbk_writer_open(&(rbk_writer_config){.path = "whole.rbk", .live = true}, &header, frame->state, &writer,
                         &error));
    while (frame->number < FRAMES) {
        must(rbk_session_step(session, NULL, &error));
        must(rbk_writer_add(writer, frame, &error));
        digests[frame->number] = digest_of(&header, frame);
    }
    must(rbk_writer_finish(writer, (rbk_options){&(rbk_option){"fun", "yes"}, 1}, NULL, &error));
    rbk_writer_close(writer);
    whole = read_bytes("whole.rbk");
    for (int32_t i = 0; i < MEMBERS; i++) {
        const uint8_t *size = (const uint8_t *)whole.data + starts[i] + 16;
        starts[i + 1] = starts[i] + (size[0] | (size_t)size[1] << 8 | (size_t)size[2] << 16);
    }
    cr_assert_eq(starts[MEMBERS], whole.size);
}

static void write_plainly(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static void write_changed(size_t at, uint8_t bits) {
    static uint8_t copy[1 << 16];
    cr_assert(whole.size <= sizeof copy);
    memcpy(copy, whole.data, whole.size);
    copy[at] ^= bits;
    write_plainly("damaged.rbk", copy, whole.size);
}

static int32_t member_at(size_t byte) {
    int32_t member = 0;
    while (starts[member + 1] <= byte)
        member++;
    return member;
}

/* How many frames the file gives, all of which must be right; or -1 if it won't open. */
static int32_t read_checked(const char *path, bool *complete) {
    rbk_reader *reader = NULL;
    *complete = false;
    if (rbk_reader_open(path, &reader, &error) != RBK_OK)
        return -1;
    int32_t frames = 0, wrong = 0;
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader)); frames++)
        wrong += digest_of(rbk_reader_header(reader), &stored->frame) != digests[stored->frame.number];
    const rbk_ending *ending = rbk_reader_ending(reader);
    *complete = ending->complete;
    cr_assert(wrong == 0 && ending->frames == frames && (ending->complete || strstr(ending->fault, "byte ")));
    rbk_reader_close(reader);
    return frames;
}

/* How many frames are kept; or -1. */
static int32_t recover(bool damaged) {
    rbk_recovery found;
    bool complete = false;
    remove("mended.rbk");
    rbk_status status =
        rbk_recording_recover("damaged.rbk", &(rbk_writer_config){.path = "mended.rbk"}, &found, &error);
    bool told = found.losses.size > 0;
    rbk_buffer_free(&found.losses);
    int32_t frames = read_checked("mended.rbk", &complete);
    cr_assert(status == RBK_OK ? complete && told == damaged && frames == found.ending.frames : frames == -1);
    return frames;
}

Test(damage, a_cut_at_any_byte_is_reported_and_whole_chunks_are_kept) {
    record(false);
    for (size_t size = 0; size < whole.size; size++) {
        write_plainly("damaged.rbk", whole.data, size);
        bool complete = true;
        int32_t member = member_at(size), expected = member == 0 ? -1 : (member - 1) * CHUNK;
        cr_assert(read_checked("damaged.rbk", &complete) == expected && !complete, "cut at %zu", size);
        if (size % 7 == 0 || size - starts[member] < 2)
            cr_assert_eq(recover(true), expected, "cut at %zu", size);
    }
}

Test(damage, any_changed_byte_is_harmless_or_reported_and_costs_only_its_chunk) {
    record(false);
    size_t reported = 0;
    for (size_t at = 0; at < whole.size; at++) {
        write_changed(at, (uint8_t)(at % 2 ? 1U << at / 2 % 8 : 0xff));
        bool complete = false;
        int32_t member = member_at(at), frames = read_checked("damaged.rbk", &complete);
        cr_assert_eq(frames, complete ? FRAMES : member == 0 ? -1 : (member - 1) * CHUNK, "byte %zu", at);
        reported += !complete;
        bool in_chunk = member >= 1 && member <= CHUNKS;
        if (at % 7 == 0 || at - starts[member] < 24)
            cr_assert_eq(recover(!complete), FRAMES - (!complete && in_chunk ? CHUNK : 0), "byte %zu", at);
    }
    cr_assert(reported + MEMBERS * 20 > whole.size, "only gzip's unchecked header bytes may be harmless");
}

static void recover_without_member(int32_t member) {
    record(true);
    write_changed((starts[member] + starts[member + 1]) / 2, 0x55);
    must_hold(shell_exits(member == 0 ? 2 : 1, "runback verify damaged.rbk 2>&1").out, "runback recover");
    shell_exits(1, "runback recover damaged.rbk -o mended.rbk > said");
}

Test(damage, every_command_takes_a_recording_with_a_gap) {
    recover_without_member(2);
    must_hold(read_text("said"), "Lost frames 61 to 120");
    must_hold(shell_exits(0, "runback verify mended.rbk --sync").out, "180 frames replay bit for bit");
    cr_assert_eq(get_number(shell_json(0, "runback info mended.rbk --json"), "gaps"), 1);
    must_hold(shell_exits(0, "runback export mended.rbk --frames | cut -d, -f1 | tr '\\n' ' '").out, " 60 121 ");
    must_hold(shell_exits(1, "runback diff whole.rbk mended.rbk --json").out, "\"frame\": 61");
    const json_t *decisions = json_object_get(
        shell_json(0, "runback replay mended.rbk --ai adaptive --mode decisions --mode shadow --mode takeover --json"),
        "decisions");
    cr_assert(json_is_true(json_object_get(decisions, "same")));
    cr_assert(json_is_true(json_object_get(get_item(decisions, "files", 0), "stopped_at_gap")));
    shell_exits(0, "runback gate mended.rbk --ai adaptive --baseline adaptive");
    must_hold(shell_exits(0, "runback recover mended.rbk -o again.rbk").out, "nothing was damaged");
    shell_exits(0, "runback diff mended.rbk again.rbk");
}

Test(damage, a_lost_first_chunk_leaves_the_rest) {
    recover_without_member(1);
    must_hold(shell_exits(0, "runback verify mended.rbk").out, "180 frames replay");
}

Test(damage, a_lost_header_comes_back_from_the_end_marker) {
    recover_without_member(0);
    must_hold(read_text("said"), "copy in the end marker");
    shell_exits(0, "runback diff whole.rbk mended.rbk");
    must_hold(shell_exits(0, "runback info mended.rbk").out, "fun=yes");
}

Test(damage, a_folder_gives_the_most_whole_copy) {
    recover_without_member(2);
    rbk_arena arena = {0};
    rbk_names files = {0};
    must(rbk_recordings_find((rbk_names){(const char *[]){"damaged.rbk", "mended.rbk"}, 2}, &arena, &files, &error));
    cr_assert(files.count == 1 && strcmp(files.items[0], "mended.rbk") == 0);
    rbk_arena_free(&arena);
}

Test(damage, recover_replaces_nothing_unasked) {
    recover_without_member(2);
    must_hold(shell_exits(2, "runback recover damaged.rbk -o mended.rbk").err, "--force");
    must_hold(shell_exits(2, "runback recover damaged.rbk -o ./damaged.rbk --force").err, "never replaced");
    must_hold(shell_exits(2, "runback recover said -o mended.rbk --force").err, "nothing can be recovered");
    shell_exits(0, "runback verify mended.rbk");
}

Test(damage, converted_line_endings_are_named) {
    const char *original = source_path("tests/data/must-fail.rbk");
    shell_exits(0,
                "python3 -c \"import re, sys; sys.stdout.buffer.write(re.sub(b'\\r?\\n', b'\\r\\n', "
                "sys.stdin.buffer.read()))\" < '%s' > crlf.rbk",
                original);
    must_hold(shell_exits(2, "runback verify crlf.rbk").err, "LF to CRLF");
    must_hold(shell_exits(1, "runback recover crlf.rbk -o mended.rbk").out, "Undid a conversion");
    shell_exits(0, "runback diff '%s' mended.rbk", original);
    shell_exits(0,
                "runback record --p1 random --p2 adaptive --max-frames 200000 -o long.rbk && python3 -c \"import sys; "
                "sys.stdout.buffer.write(sys.stdin.buffer.read().replace(b'\\r\\n', b'\\n'))\" < long.rbk > lf.rbk");
    must_hold(shell("runback verify lf.rbk 2>&1").out, "CRLF to LF");
}

Test(damage, an_lfs_pointer_is_named) {
    write_text("pointer.rbk", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n");
    must_hold(shell_exits(2, "runback verify pointer.rbk").err, "git lfs pull");
    must_hold(shell_exits(2, "runback recover pointer.rbk -o out.rbk").err, "git lfs pull");
}
