#include "recording/reader.h"

#include "platform/stream.h"
#include "recording/find.h"
#include "recording/lean_states.h"
#include "recording/member.h"
#include "recording/records.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where a record starts: a member, and a place in its contents. */
typedef struct record_position {
    int64_t member;
    size_t within;
} record_position;

typedef struct chunk_entry {
    int32_t first; /* a chunk's first frame */
    bool resumes, has_saved;
    record_position position;
} chunk_entry;

/* How far through its chunk's lists the reader is. */
typedef struct chunk_position {
    int32_t row, mark, event, prediction, thought;
} chunk_position;

typedef struct kept_chunk {
    rbk_chunk chunk;
    record_position after;
} kept_chunk;

struct rbk_reader {
    const char *path;
    rbk_stream file;
    rbk_arena arena;
    rbk_header header;
    rbk_ending ending;
    rbk_lean_player player;

    rbk_buffer contents; /* of the member at `loaded` */
    int64_t loaded, after_loaded;
    record_position next;
    rbk_buffer chunk_table; /* every chunk met so far */
    bool ended;             /* ...and there are no more */
    int32_t reached;        /* the last frame of those chunks, or of a gap after them */
    bool after_gap;

    rbk_buffer kept; /* of kept_chunk: every one in the table, or none */
    size_t room;     /* bytes left for more of those */

    rbk_chunk decoded;
    const rbk_chunk *chunk; /* the one that is being read: that, or one that is kept */
    int32_t chunk_index;
    chunk_position at;
    rbk_thoughts thoughts[RBK_SIDES];
    rbk_stored_frame stored;
};

static bool file_ends_at(rbk_reader *reader, int64_t offset) {
    return rbk_stream_seek(&reader->file, offset) && rbk_stream_byte(&reader->file) == EOF;
}

static rbk_status read_record(rbk_reader *reader, rbk_unpacked *in, rbk_error *error) {
    record_position *next = &reader->next;
    if (reader->loaded != next->member) {
        if (file_ends_at(reader, next->member))
            return rbk_fail(error, RBK_ERROR_FORMAT, "the file stops with no end marker");
        reader->loaded = -1;
        reader->after_loaded = next->member;
        RBK_TRY(rbk_member_inflate(&reader->file, &reader->after_loaded, &reader->contents, error));
        reader->loaded = next->member;
    }
    RBK_TRY(
        rbk_unpack((rbk_bytes){reader->contents.data + next->within, reader->contents.size - next->within}, in, error));
    next->within += in->size;
    if (next->within == reader->contents.size)
        *next = (record_position){reader->after_loaded, 0};
    return RBK_OK;
}

/* Adds what to do about the record that couldn't be read. */
static void add_advice(rbk_reader *reader, int64_t member, rbk_error *error) {
    if (error->status != RBK_ERROR_FORMAT)
        return;
    rbk_line_ending_damage damage =
        reader->loaded < 0 ? rbk_member_line_endings(&reader->file, member) : RBK_LINE_ENDINGS_INTACT;
    if (damage == RBK_LINE_ENDINGS_INTACT)
        rbk_error_print(error, "%s; `runback recover` keeps what is sound", error->message);
    else
        rbk_error_print(error,
                        "its line endings were converted (%s), as git does to text; put `*.rbk binary` in "
                        ".gitattributes, then fetch the original again or use `runback recover`",
                        damage == RBK_LF_TO_CRLF ? "LF to CRLF" : "CRLF to LF");
}

static rbk_status read_header(rbk_reader *reader, rbk_error *error) {
    RBK_TRY(rbk_refuse_other_formats(&reader->file, error));
    rbk_stream_seek(&reader->file, 0);
    if (rbk_stream_byte(&reader->file) != '\x1f')
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "this is not a Runback recording: it doesn't start as gzip data does; if it once was one, try "
                        "`runback recover`");
    rbk_unpacked in = {0};
    rbk_status status = read_record(reader, &in, error);
    if (reader->loaded < 0 || status == RBK_ERROR_LIMIT) {
        add_advice(reader, 0, error);
        rbk_error_at(error, "the header can't be read");
    } else if (status != RBK_OK || !rbk_get(&in, in.root, "runback")) {
        status = rbk_fail(error, RBK_ERROR_FORMAT, "this is gzip data, but not a Runback recording");
    } else {
        status = rbk_header_unpack(&in, in.root, &reader->arena, &reader->header, error);
    }
    rbk_unpacked_free(&in);
    return status;
}

/* It takes the stream over, even if it fails. */
static rbk_status open_stream(const char *name, rbk_stream stream, rbk_reader **opened, rbk_error *error) {
    rbk_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        rbk_stream_close(&stream);
        return rbk_fail_memory(error);
    }
    reader->file = stream;
    reader->path = rbk_arena_print(&reader->arena, "%s", name);
    reader->loaded = reader->chunk_index = -1;
    reader->chunk = &reader->decoded;

    if (read_header(reader, error) != RBK_OK) {
        rbk_reader_close(reader);
        return rbk_error_at(error, "%s: byte 0", name);
    }
    reader->ending.bytes = reader->next.member;
    *opened = reader;
    return RBK_OK;
}

rbk_status rbk_reader_open(const char *path, rbk_reader **opened, rbk_error *error) {
    rbk_stream stream = {0};
    RBK_TRY(rbk_recording_open_stream(&stream, path, error));
    return open_stream(path, stream, opened, error);
}

rbk_status rbk_reader_open_memory(rbk_file file, rbk_reader **opened, rbk_error *error) {
    return open_stream(file.name, rbk_stream_from_memory(file.bytes), opened, error);
}

static void drop_kept_chunks(rbk_reader *reader) {
    for (int32_t i = 0; i < RBK_LENGTH(reader->kept, kept_chunk); i++)
        rbk_chunk_free(&RBK_ITEMS(reader->kept, kept_chunk)[i].chunk);
    rbk_buffer_free(&reader->kept);
    reader->room = 0;
}

void rbk_reader_close(rbk_reader *reader) {
    if (!reader)
        return;
    rbk_stream_close(&reader->file);
    rbk_instance_close(reader->player.instance);
    drop_kept_chunks(reader);
    rbk_chunk_free(&reader->decoded);
    rbk_buffer_free(&reader->contents);
    rbk_buffer_free(&reader->chunk_table);
    rbk_arena_free(&reader->arena);
    free(reader);
}

const rbk_header *rbk_reader_header(const rbk_reader *reader) {
    return &reader->header;
}

const rbk_ending *rbk_reader_ending(const rbk_reader *reader) {
    return &reader->ending;
}

rbk_bytes rbk_reader_saved(const rbk_reader *reader) {
    return rbk_buffer_bytes(&reader->chunk->saved);
}

void rbk_reader_simulate(rbk_reader *reader, const rbk_game *game) {
    rbk_instance_close(reader->player.instance);
    reader->player = (rbk_lean_player){.game = reader->header.lean && game && rbk_game_is_playable(game) ? game : NULL};
}

void rbk_reader_keep_chunks(rbk_reader *reader, size_t most_bytes) {
    assert(reader->chunk_table.size == 0);
    reader->room = most_bytes;
}

static rbk_status take_end(rbk_reader *reader, rbk_unpacked *in, rbk_error *error) {
    rbk_ending *ending = &reader->ending;
    int32_t frames = rbk_get_int(in, rbk_get(in, in->root, "frames"), 0, INT32_MAX);
    uint64_t hash = rbk_get_uint(in, rbk_get(in, in->root, "hash"));
    rbk_options answers = rbk_get_options(in, rbk_get(in, in->root, "answers"), &reader->arena);
    RBK_TRY(rbk_unpacked_check(in, error));
    if (frames != reader->reached || (ending->frames > 0 && !reader->after_gap && hash != ending->hash))
        return rbk_fail(error, RBK_ERROR_FORMAT, "the end marker, for %d frames, doesn't match what came before it",
                        frames);
    if (reader->next.within > 0 || !file_ends_at(reader, reader->next.member))
        return rbk_fail(error, RBK_ERROR_FORMAT, "more data follows the end marker");
    ending->complete = reader->ended = true;
    ending->hash = hash;
    ending->bytes = reader->next.member;
    ending->answers = answers;
    return RBK_OK;
}

static bool is_past_known_chunks(const rbk_reader *reader) {
    return reader->chunk_index + 1 == RBK_LENGTH(reader->chunk_table, chunk_entry);
}

static rbk_status expect_frame(const rbk_reader *reader, int32_t first, rbk_error *error) {
    if (first != reader->reached + 1)
        return rbk_fail(error, RBK_ERROR_FORMAT, "frame %d comes where frame %d should", first, reader->reached + 1);
    return RBK_OK;
}

static rbk_status take_gap(rbk_reader *reader, rbk_unpacked *in, rbk_error *error) {
    int32_t first = rbk_get_int(in, rbk_get(in, in->root, "first"), 1, INT32_MAX);
    const rbk_value *stored = rbk_get(in, in->root, "count");
    int32_t count = stored ? rbk_get_int(in, stored, 0, INT32_MAX - first) : 0;
    RBK_TRY(rbk_unpacked_check(in, error));
    RBK_TRY(expect_frame(reader, first, error));
    reader->reached += count;
    reader->ending.gaps += !reader->after_gap;
    reader->after_gap = true;
    return RBK_OK;
}

/* It is all or none, since a lean recording's instance may be unable to go on from the last that was kept. */
static void keep_chunk(rbk_reader *reader) {
    if (reader->room == 0)
        return;
    rbk_buffer_free(&reader->decoded.thoughts);
    size_t size = rbk_chunk_size(&reader->decoded);
    kept_chunk *kept = size < reader->room ? rbk_buffer_grow(&reader->kept, sizeof *kept) : NULL;
    if (!kept) {
        drop_kept_chunks(reader);
        return;
    }
    *kept = (kept_chunk){reader->decoded, reader->next};
    reader->decoded = (rbk_chunk){0};
    reader->chunk = &kept->chunk;
    reader->room -= size;
}

static rbk_status take_chunk(rbk_reader *reader, rbk_unpacked *in, record_position start, rbk_error *error) {
    rbk_chunk *chunk = &reader->decoded;
    RBK_TRY(rbk_chunk_unpack(in, &reader->header, chunk, error));
    bool is_new = is_past_known_chunks(reader);
    if (is_new)
        RBK_TRY(expect_frame(reader, chunk->first, error));
    if (reader->player.game)
        RBK_TRY(rbk_lean_fill_states(&reader->player, &reader->header, chunk, error));
    if (is_new) {
        chunk_entry entry = {chunk->first, chunk->first == 1 || reader->after_gap, chunk->saved.size > 0, start};
        rbk_buffer_add(&reader->chunk_table, &entry, sizeof entry);
        RBK_TRY(rbk_buffer_check(&reader->chunk_table, error));
        reader->after_gap = false;
        reader->reached += chunk->count;
        reader->ending.frames += chunk->count;
        reader->ending.hash = chunk->hash;
        reader->ending.bytes = reader->after_loaded;
        keep_chunk(reader);
    }
    reader->chunk_index++;
    assert(reader->chunk_index < RBK_LENGTH(reader->chunk_table, chunk_entry));
    return RBK_OK;
}

/* Moves on to the next chunk, past any records of kinds that a later version added. */
static bool load_chunk(rbk_reader *reader) {
    rbk_chunk_clear(&reader->decoded);
    reader->chunk = &reader->decoded;
    reader->at = (chunk_position){0};
    memset(reader->thoughts, 0, sizeof reader->thoughts);
    if (reader->chunk_index + 1 < RBK_LENGTH(reader->kept, kept_chunk)) {
        const kept_chunk *kept = &RBK_ITEMS(reader->kept, kept_chunk)[++reader->chunk_index];
        reader->chunk = &kept->chunk;
        reader->next = kept->after;
    }
    while (reader->chunk->count == 0 && !(reader->ended && is_past_known_chunks(reader))) {
        rbk_error error;
        rbk_unpacked in = {0};
        record_position start = reader->next;
        rbk_status status = read_record(reader, &in, &error);
        const rbk_value *type = rbk_get(&in, in.root, "type");
        if (rbk_get_is(type, "chunk"))
            status = take_chunk(reader, &in, start, &error);
        else if (rbk_get_is(type, "gap") && is_past_known_chunks(reader))
            status = take_gap(reader, &in, &error);
        else if (rbk_get_is(type, "end"))
            status = take_end(reader, &in, &error);
        rbk_unpacked_free(&in);
        if (status != RBK_OK) {
            add_advice(reader, start.member, &error);
            snprintf(reader->ending.fault, sizeof reader->ending.fault,
                     "%.500s: byte %" PRId64 ", after %d sound frames: %.400s", reader->path, start.member,
                     reader->ending.frames, error.message);
            reader->ending.complete = false;
            reader->ended = true;
            rbk_chunk_clear(&reader->decoded);
            break;
        }
    }
    return reader->chunk->count > 0;
}

/* Takes those of a list's rows that belong to the frame. Each row starts with its frame. */
static const void *take_rows(const rbk_buffer *list, size_t row_size, int32_t frame, int32_t *taken, int32_t *count) {
    size_t start = (size_t)*taken * row_size;
    *count = 0;
    for (size_t at = start; at < list->size && *(const int32_t *)(const void *)(list->data + at) == frame;
         at += row_size)
        ++*count;
    *taken += *count;
    return *count > 0 ? list->data + start : NULL;
}

static void take_thoughts(rbk_reader *reader, rbk_frame *frame) {
    int32_t count = 0;
    const rbk_thought_change *changes =
        take_rows(&reader->chunk->thoughts, sizeof *changes, frame->number, &reader->at.thought, &count);
    for (int32_t i = 0; i < count; i++) {
        rbk_thoughts *thoughts = &reader->thoughts[changes[i].side];
        thoughts->count = changes[i].count;
        if (changes[i].index != RBK_NOBODY)
            thoughts->lines[changes[i].index] = changes[i].line;
    }
    for (int32_t side = 0; side < RBK_SIDES; side++)
        frame->thoughts[side] = reader->thoughts[side].count > 0 ? &reader->thoughts[side] : NULL;
}

const rbk_stored_frame *rbk_reader_next(rbk_reader *reader) {
    chunk_position *at = &reader->at;
    if (at->row == reader->chunk->count && !load_chunk(reader))
        return NULL;
    const rbk_chunk *chunk = reader->chunk;
    const rbk_game_info *info = &reader->header.info;
    rbk_stored_frame *stored = &reader->stored;
    rbk_frame *frame = &stored->frame;
    size_t row = (size_t)at->row++;
    frame->number = chunk->first + (int32_t)row;
    frame->inputs = RBK_ITEMS(chunk->inputs, rbk_input) + row * (size_t)rbk_seat_count(info);
    frame->state = chunk->states.data ? RBK_ITEMS(chunk->states, int32_t) + row * (size_t)info->state.count : NULL;
    frame->events = take_rows(&chunk->events, sizeof(rbk_event), frame->number, &at->event, &frame->event_count);
    frame->predictions = take_rows(&chunk->predictions, sizeof(rbk_prediction), frame->number, &at->prediction,
                                   &frame->prediction_count);
    take_thoughts(reader, frame);
    stored->before = row == 0 ? RBK_ITEMS(chunk->before, int32_t) : NULL;
    stored->resumes = row == 0 && RBK_ITEMS(reader->chunk_table, chunk_entry)[reader->chunk_index].resumes;
    stored->hash_before = chunk->hash_before;
    stored->hash = stored->hash_mask = 0;
    if (at->row == chunk->count) {
        stored->hash = chunk->hash;
        stored->hash_mask = UINT64_MAX;
    } else if (frame->number % RBK_MARK_PERIOD == 0) {
        stored->hash = RBK_ITEMS(chunk->marks, uint32_t)[at->mark++];
        stored->hash_mask = UINT32_MAX;
    }
    return stored;
}

const rbk_stored_frame *rbk_reader_seek(rbk_reader *reader, int32_t frame) {
    const chunk_entry *chunk_table = RBK_ITEMS(reader->chunk_table, chunk_entry);
    int32_t index = RBK_LENGTH(reader->chunk_table, chunk_entry) - 1;
    while (index > 0 && chunk_table[index].first > frame)
        index--;
    if (index >= 0 && index == reader->chunk_index && reader->chunk->count > 0) {
        if (frame < reader->chunk->first + reader->at.row) {
            reader->at = (chunk_position){0};
            memset(reader->thoughts, 0, sizeof reader->thoughts);
        }
    } else if (index >= 0) {
        while (index > 0 &&
               !rbk_lean_can_start(&reader->player, chunk_table[index].first, chunk_table[index].has_saved))
            index--;
        reader->next = chunk_table[index].position;
        reader->chunk_index = index - 1;
        load_chunk(reader);
    }
    const rbk_stored_frame *stored = rbk_reader_next(reader);
    while (stored && stored->frame.number < frame)
        stored = rbk_reader_next(reader);
    return stored;
}
