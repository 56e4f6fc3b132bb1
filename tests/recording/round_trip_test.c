/* What the writer is given, the reader gives back: in order, by seeking, and as far as a cut file goes. */
#include "recording/reader.h"
#include "support.h"

#include <string.h>
#include <unistd.h>

enum { FRAMES = 900 };

TestSuite(round_trip, IN_SCRATCH);

static uint64_t digest(const rbk_game *game, const rbk_frame *frame) {
    return frame_digest(game->info, frame, (uint64_t)frame->number);
}

static uint64_t predictions_digest(const rbk_frame *frame) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < frame->prediction_count; i++)
        hash = rbk_bytes_hash((rbk_bytes){&frame->predictions[i], sizeof(rbk_prediction)}, hash);
    return hash;
}

static uint64_t digests[FRAMES + 1], predictions[FRAMES + 1];

static rbk_buffer memory;
static bool in_memory; /* the recording is `memory`, and not a file */

/* Writes fight.rbk live, so that it has a chunk for every second. */
static rbk_ending record(const rbk_game *game, int32_t frames, bool lean) {
    rbk_session *session = open_session(game, "random", "adaptive", 7);
    const rbk_frame *frame = rbk_session_frame(session);
    rbk_header header = rbk_header_of(&(rbk_session_config){.game = game, .seed = 7});
    header.lean = lean;
    header.tags = (rbk_options){&(rbk_option){"group", "évening"}, 1};
    header.sides[0].player = "Ada";
    rbk_writer *writer = NULL;
    rbk_writer_config config = {.path = "fight.rbk", .live = true};
    if (in_memory)
        must(rbk_writer_open_memory(&config, &header, frame->state, &memory, &writer, &error));
    else
        must(rbk_writer_open(&config, &header, frame->state, &writer, &error));
    while (frame->number < frames) {
        must(rbk_session_step(session, NULL, &error));
        must(rbk_writer_add(writer, frame, &error));
        digests[frame->number] = digest(game, frame);
        predictions[frame->number] = predictions_digest(frame);
    }
    rbk_ending ending = {0};
    must(rbk_writer_finish(writer, (rbk_options){&(rbk_option){"fun", "5"}, 1}, &ending, &error));
    rbk_writer_close(writer);
    return ending;
}

static rbk_status open_reader(rbk_reader **reader) {
    if (in_memory)
        return rbk_reader_open_memory((rbk_file){"fight.rbk", rbk_buffer_bytes(&memory)}, reader, &error);
    return rbk_reader_open("fight.rbk", reader, &error);
}

static rbk_reader *open_fight(const rbk_game *game) {
    rbk_reader *reader = NULL;
    must(open_reader(&reader));
    if (rbk_reader_header(reader)->lean)
        rbk_reader_simulate(reader, game);
    return reader;
}

static void assert_reads_back(bool lean) {
    const rbk_game *game = open_duel("p2.fighter=bruno");
    rbk_ending written = record(game, FRAMES, lean);
    rbk_reader *reader = open_fight(game);
    const rbk_header *header = rbk_reader_header(reader);
    cr_assert(header->seed == 7 && header->lean == lean);
    cr_assert_str_eq(header->sides[0].player, "Ada");
    cr_assert_str_eq(rbk_option_text(header->tags, "group"), "évening");
    cr_assert_str_eq(rbk_option_text(header->settings, "p2.fighter"), "bruno");
    for (int32_t number = 1; number <= FRAMES; number++) {
        const rbk_stored_frame *stored = rbk_reader_next(reader);
        cr_assert(stored && digest(game, &stored->frame) == digests[number], "frame %d", number);
        cr_assert(predictions_digest(&stored->frame) == (lean ? 0 : predictions[number]), "frame %d", number);
    }
    cr_assert_null(rbk_reader_next(reader));
    const rbk_ending *ending = rbk_reader_ending(reader);
    cr_assert(ending->complete && ending->frames == FRAMES && ending->hash == written.hash);
    cr_assert_eq(written.bytes, (int64_t)(in_memory ? memory.size : read_bytes("fight.rbk").size));
    cr_assert_str_eq(rbk_option_text(ending->answers, "fun"), "5");
    rbk_reader_close(reader);
}

static void assert_seeks(bool lean) {
    const rbk_game *game = open_duel("");
    record(game, FRAMES, lean);
    rbk_reader *reader = open_fight(game);
    const int32_t numbers[] = {500, 1, 60, 61, 59, FRAMES, 121, 121, 120, 899, 2};
    for (int32_t i = 0; i < RBK_COUNT(numbers); i++) {
        const rbk_stored_frame *stored = rbk_reader_seek(reader, numbers[i]);
        cr_assert(stored && digest(game, &stored->frame) == digests[numbers[i]], "frame %d", numbers[i]);
    }
    cr_assert_eq(digest(game, &rbk_reader_next(reader)->frame), digests[3]);
    cr_assert_eq(rbk_reader_seek(reader, 0)->frame.number, 1);
    cr_assert_null(rbk_reader_seek(reader, FRAMES + 1));
    cr_assert_eq(digest(game, &rbk_reader_seek(reader, 300)->frame), digests[300]);
    rbk_reader_close(reader);
}

Test(round_trip, a_full_recording_reads_back) {
    assert_reads_back(false);
}

Test(round_trip, a_lean_recording_reads_back) {
    assert_reads_back(true);
}

Test(round_trip, seeking_a_full_recording_equals_reading_it) {
    assert_seeks(false);
}

Test(round_trip, seeking_a_lean_recording_equals_reading_it) {
    assert_seeks(true);
}

static void assert_rereads(const rbk_game *game, rbk_reader *reader) {
    const rbk_stored_frame *stored = rbk_reader_seek(reader, 1);
    for (int32_t number = 1; number <= FRAMES; number++, stored = rbk_reader_next(reader))
        cr_assert(stored && digest(game, &stored->frame) == digests[number], "frame %d", number);
    cr_assert_null(stored);
    cr_assert(rbk_reader_ending(reader)->complete && rbk_reader_ending(reader)->frames == FRAMES);
}

Test(round_trip, kept_chunks_read_alike_whether_or_not_they_all_fit) {
    const rbk_game *game = open_duel("");
    for (int32_t lean = 0; lean < 2; lean++) {
        unlink("fight.rbk");
        record(game, FRAMES, lean);
        for (size_t room = 1 << 12; room <= 1 << 20; room *= 4) {
            rbk_reader *reader = open_fight(game);
            rbk_reader_keep_chunks(reader, room);
            cr_assert_eq(digest(game, &rbk_reader_seek(reader, 200)->frame), digests[200]);
            assert_rereads(game, reader);
            assert_rereads(game, reader);
            rbk_reader_close(reader);
        }
    }
}

Test(round_trip, kept_chunks_are_not_decoded_again) {
    const rbk_game *game = open_duel("");
    in_memory = true;
    record(game, FRAMES, false);
    rbk_reader *reader = open_fight(game);
    rbk_reader_keep_chunks(reader, 1 << 20);
    assert_rereads(game, reader);
    memset(memory.data, 0, memory.size);
    assert_rereads(game, reader);
    rbk_reader_close(reader);
}

Test(round_trip, a_game_serves_the_next_header_only_if_all_its_conditions_are_the_same) {
    rbk_header header = rbk_header_of(&(rbk_session_config){.game = open_duel("delay=3")});
    rbk_game *game = NULL;
    must(rbk_header_reopen_game(&header, NULL, &game, &error));
    game->delay[0] = 7; /* a mark that opening it again would lose */
    header.seed = 2;
    must(rbk_header_reopen_game(&header, NULL, &game, &error));
    cr_assert_eq(game->delay[0], 7);

    header = rbk_header_of(&(rbk_session_config){.game = open_duel("delay=4")});
    must(rbk_header_reopen_game(&header, NULL, &game, &error));
    cr_assert_eq(game->delay[0], 4);

    rbk_file *files = RBK_NEW(&test_arena, rbk_file, header.files.count);
    memcpy(files, header.files.items, (size_t)header.files.count * sizeof *files);
    files[0].bytes = (rbk_bytes){"nonsense", 8};
    header.files.items = files;
    must_fail(rbk_header_reopen_game(&header, NULL, &game, &error), "in the embedded data");
    cr_assert_null(game);
}

static void assert_cuts_are_reported(void) {
    const rbk_game *game = open_duel("");
    int32_t most_frames = 0;
    for (int64_t size = record(game, 130, false).bytes - 1; size >= 0; size--) {
        if (in_memory)
            rbk_buffer_cut(&memory, (size_t)size);
        else
            cr_assert(truncate("fight.rbk", size) == 0);
        rbk_reader *reader = NULL;
        if (open_reader(&reader) != RBK_OK) {
            must_hold(error.message, "fight.rbk: byte ");
            continue;
        }
        bool same = true;
        for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader));)
            same &= digest(game, &stored->frame) == digests[stored->frame.number];
        const rbk_ending *ending = rbk_reader_ending(reader);
        cr_assert(same && !ending->complete, "cut to %lld bytes", (long long)size);
        must_hold(ending->fault, "fight.rbk: byte ");
        most_frames = ending->frames > most_frames ? ending->frames : most_frames;
        rbk_reader_close(reader);
    }
    cr_assert_geq(most_frames, 120);
}

Test(round_trip, a_file_cut_at_any_length_is_reported) {
    assert_cuts_are_reported();
}

Test(round_trip, memory_reads_back_and_leaves_no_file) {
    in_memory = true;
    assert_reads_back(false);
    cr_assert_neq(access("fight.rbk", F_OK), 0);
}

Test(round_trip, seeking_in_memory_equals_reading) {
    in_memory = true;
    assert_seeks(true);
}

Test(round_trip, memory_cut_at_any_length_is_reported) {
    in_memory = true;
    assert_cuts_are_reported();
}

Test(round_trip, memory_holds_what_a_file_does_but_for_the_id) {
    record(open_duel(""), FRAMES, false);
    in_memory = true;
    record(open_duel(""), FRAMES, false);
    write_bytes("memory.rbk", rbk_buffer_bytes(&memory));
    cr_assert_eq(memory.size, read_bytes("fight.rbk").size);
    shell_exits(0, "for name in fight memory; do gzip -dc <$name.rbk | LC_ALL=C sed -E 's/[0-9a-f]{32}//g' >$name; "
                   "done; test -s fight && cmp fight memory");
}

Test(round_trip, recovery_in_memory_equals_recovery_of_a_file) {
    record(open_duel(""), FRAMES, false);
    cr_assert(truncate("fight.rbk", (off_t)read_bytes("fight.rbk").size * 3 / 4) == 0);
    rbk_recovery of_file, of_memory;
    must(rbk_recording_recover("fight.rbk", &(rbk_writer_config){.path = "whole.rbk"}, &of_file, &error));
    must(rbk_recording_recover_memory((rbk_file){"fight.rbk", read_bytes("fight.rbk")}, &memory, &of_memory, &error));

    cr_assert(of_memory.ending.complete && of_memory.ending.frames > 0);
    cr_assert_eq(of_memory.ending.frames, of_file.ending.frames);
    cr_assert_eq(memory.size, read_bytes("whole.rbk").size);
    cr_assert_arr_eq(memory.data, read_bytes("whole.rbk").data, memory.size);
    rbk_buffer_free(&of_file.losses);
    rbk_buffer_free(&of_memory.losses);
}

Test(round_trip, a_lean_frame_is_refused_until_it_is_simulated) {
    const rbk_game *game = open_duel("");
    rbk_ending original = record(game, 120, true), copied;
    rbk_reader *reader = NULL;
    rbk_writer *writer = NULL;
    must(rbk_reader_open("fight.rbk", &reader, &error));
    const rbk_header *header = rbk_reader_header(reader);
    const rbk_stored_frame *stored = rbk_reader_next(reader);
    rbk_writer_config copy = {.path = "copy.rbk"};
    must_fail(rbk_writer_open(&copy, header, stored->frame.state, &writer, &error), "frame 0 is missing");
    must(rbk_writer_open(&copy, header, stored->before, &writer, &error));
    must_fail(rbk_writer_add(writer, &stored->frame, &error), "rbk_reader_simulate");
    must_fail(rbk_session_jump(open_session(game, NULL, NULL, 7), 1, stored->frame.state, &error),
              "rbk_reader_simulate");
    cr_assert_eq(rbk_game_leading_seat(open_game("brawl", ""), stored->frame.state, 0), 0);
    rbk_reader_close(reader);

    must(rbk_reader_open("fight.rbk", &reader, &error));
    rbk_reader_simulate(reader, game);
    while ((stored = rbk_reader_next(reader)))
        must(rbk_writer_add(writer, &stored->frame, &error));
    must(rbk_writer_finish(writer, (rbk_options){0}, &copied, &error));
    cr_assert(copied.frames == 120 && copied.hash == original.hash);
    rbk_writer_close(writer);
    rbk_reader_close(reader);
}
