/* Recordings: as they are on disk, and as the msgpack behind the checksums, which mutated files never get past. */
#include "fuzz.h"

#include "platform/files.h"
#include "platform/stream.h"
#include "recording/member.h"
#include "tools/verify/json.h"

#include <runback/pack.h>

#include <string.h>

enum { MOST_MEMBERS = 16, SEED_FRAMES = 130 };

void wrap_records(rbk_bytes records, bool compresses, rbk_buffer *file) {
    rbk_buffer member = {0};
    for (size_t at = 0, count = 1; at < records.size; count++) {
        rbk_bytes next = {(const char *)records.data + at, records.size - at};
        rbk_unpacked in = {0};
        if (count < MOST_MEMBERS && accepted(rbk_unpack(next, &in, &error)))
            next.size = in.size;
        rbk_unpacked_free(&in);
        must(rbk_member_deflate(next, compresses ? 0 : next.size, &member, &error));
        rbk_buffer_add(file, member.data, member.size);
        at += next.size;
    }
    rbk_buffer_free(&member);
}

static void read_and_seek(const char *path) {
    loaded_recording recording = {0};
    scorer score = {0};
    if (accepted(recording_load(&recording, path, NULL, true, &error))) {
        accepted(recording_score(&recording, &score, &error));
        const rbk_ending *ending = rbk_reader_ending(recording.reader);
        require(ending->complete || ending->fault[0], "an incomplete recording says why");
        int32_t middle = ending->frames / 2 + 1;
        const rbk_stored_frame *found = rbk_reader_seek(recording.reader, middle);
        require(!found || found->frame.number >= middle, "a seek doesn't fall short");
    }
    scorer_free(&score);
    recording_unload(&recording);
}

static void recover(const char *path) {
    rbk_writer_config output = {.path = scratch("mended.rbk")};
    rbk_recovery found;
    remove(output.path);
    rbk_status status = rbk_recording_recover(path, &output, &found, &error);
    require(status != RBK_ERROR_SYSTEM, "what `recover` writes reads back");
    accepted(status);
    rbk_buffer_free(&found.losses);
}

static void use_recording(const char *path) {
    verify_result verified;
    accepted(verify_file(path, NULL, &verified, &error));
    json_decref(verify_json(&verified));
    verify_result_free(&verified);
    read_and_seek(path);
    predict(path, true);
    recover(path);
}

void run_recording(const target *self, rbk_bytes input) {
    (void)input;
    use_recording(scratch(self->file));
}

void run_records(const target *self, rbk_bytes input) {
    (void)self;
    rbk_buffer file = {0};
    wrap_records(input, false, &file);
    write_file(scratch("input.rbk"), rbk_buffer_bytes(&file));
    rbk_buffer_free(&file);
    use_recording(scratch("input.rbk"));
}

void unwrap_records(const char *path, int32_t skipped, rbk_buffer *records) {
    rbk_reader *reader = NULL;
    rbk_stream file = {0};
    rbk_buffer contents = {0};
    must(rbk_reader_open(path, &reader, &error));
    must(rbk_stream_open(&file, path, &error));
    const char *id = rbk_reader_header(reader)->id;
    for (int64_t offset = 0, index = 0; offset < rbk_file_size(path); index++) {
        must(rbk_member_inflate(&file, &offset, &contents, &error));
        char *found = memmem(contents.data, contents.size, id, strlen(id));
        if (found)
            memset(found, '0', strlen(id));
        if (index != skipped)
            rbk_buffer_add(records, contents.data, contents.size);
    }
    rbk_buffer_free(&contents);
    rbk_stream_close(&file);
    rbk_reader_close(reader);
}

static void add_recording(const char *path, int32_t skipped, bool wrapped) {
    rbk_buffer records = {0}, file = {0};
    unwrap_records(path, skipped, &records);
    wrap_records(rbk_buffer_bytes(&records), true, &file);
    write_file(scratch("seed.rbk"), rbk_buffer_bytes(&file));
    add_seed(rbk_buffer_bytes(wrapped ? &file : &records));
    rbk_buffer_free(&records);
    rbk_buffer_free(&file);
}

/* A game with no data, so that nearly every byte of its recording is structure. */
static void record_outline(void) {
    static const rbk_field fields[] = {{"x", RBK_FIELD_NUMBER, 0}, {"y", RBK_FIELD_FLOAT, 0}};
    static const char *const names[] = {"a", "b"};
    static const int32_t categories[] = {0, 1};
    const rbk_names two = {names, 2};
    rbk_header header = {.game = "other", .revision = 1, .own_loop = true};
    header.info = (rbk_game_info){.frame_rate = 60,
                                  .seats = {1, 2},
                                  .state = {fields, 2},
                                  .buttons = two,
                                  .contexts = two,
                                  .categories = two,
                                  .actions = two,
                                  .action_categories = categories};
    rbk_writer *writer = NULL;
    remove(scratch("fight.rbk"));
    must(rbk_writer_open(&(rbk_writer_config){.path = scratch("fight.rbk")}, &header, categories, &writer, &error));
    for (int32_t i = 1; i <= 4; i++) {
        rbk_event event = {.frame = i, .kind = i - 1, .target = i < 3, .result = i - 1};
        rbk_frame frame = {i, (rbk_input[]){i & 1, 0, 2}, (int32_t[]){i, -i}, &event, .event_count = 1};
        must(rbk_writer_add(writer, &frame, &error));
        if (i == 2)
            must(rbk_writer_flush(writer, &error));
    }
    must(rbk_writer_finish(writer, (rbk_options){&(rbk_option){"harder", "a"}, 1}, NULL, &error));
    rbk_writer_close(writer);
}

/* Whole, without its first chunk, and then with the gap that `recover` leaves there. */
static void add_variants(bool wrapped) {
    add_recording(scratch("fight.rbk"), RBK_NOBODY, wrapped);
    add_recording(scratch("fight.rbk"), 1, wrapped);
    recover(scratch("seed.rbk"));
    add_recording(scratch("mended.rbk"), RBK_NOBODY, wrapped);
}

static void add_recordings(bool wrapped) {
    for (int32_t lean = 0; lean < 2; lean++) {
        must(record(
            "persona:rushdown", "adaptive",
            (record_config){.game = duel, .frames = SEED_FRAMES, .file.live = true, .lean = lean, .players = {"Sam"}}));
        add_variants(wrapped);
    }
    record_outline();
    add_variants(wrapped);
    add_recording(SOURCE_ROOT "/tests/compat/2/engine.rbk", 1, wrapped); /* its second chunk has a saved state */
}

void seed_recording(void) {
    add_recordings(true);
}

void seed_records(void) {
    add_recordings(false);
}
