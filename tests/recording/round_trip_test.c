/* What the writer is given, the reader gives back: in order, by seeking, and as far as a cut file goes. */
#include "support.h"

#include <unistd.h>

enum { FRAMES = 900 };

TestSuite(round_trip, IN_SCRATCH);

static uint64_t digest(const rbk_game *game, const rbk_frame *frame) {
    uint64_t hash = rbk_state_hash(frame->state, game->info->state.count, (uint64_t)frame->number);
    hash = rbk_state_hash(frame->inputs, RBK_SIDES, hash);
    for (int32_t i = 0; i < frame->event_count; i++)
        hash = rbk_bytes_hash((rbk_bytes){&frame->events[i], sizeof(rbk_event)}, hash);
    return hash;
}

static uint64_t predictions_digest(const rbk_frame *frame) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < frame->prediction_count; i++)
        hash = rbk_bytes_hash((rbk_bytes){&frame->predictions[i], sizeof(rbk_prediction)}, hash);
    return hash;
}

static uint64_t digests[FRAMES + 1], predictions[FRAMES + 1];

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

static rbk_reader *open_fight(const rbk_game *game) {
    rbk_reader *reader = NULL;
    must(rbk_reader_open("fight.rbk", &reader, &error));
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
    cr_assert_eq(written.bytes, (int64_t)read_bytes("fight.rbk").size);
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

Test(round_trip, a_file_cut_at_any_length_is_reported) {
    const rbk_game *game = open_duel("");
    int32_t most_frames = 0;
    for (int64_t size = record(game, 130, false).bytes - 1; size >= 0; size--) {
        cr_assert(truncate("fight.rbk", size) == 0);
        rbk_reader *reader = NULL;
        if (rbk_reader_open("fight.rbk", &reader, &error) != RBK_OK) {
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
