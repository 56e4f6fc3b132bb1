#include "recording/writer.h"

#include "core/append.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "recording/member.h"
#include "recording/records.h"
#include "session/session_private.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_FRAMES = 3600,
    SAVE_PERIOD = 600, /* frames: the least between two saved states */
    MAX_SAVED_BYTES = RBK_MAX_MEMBER_BYTES / 2,
    END_ROOM = 1 << 20,         /* for what the end record holds beside its copy of the header */
    CHUNK_EXTRA_BYTES = 1 << 20 /* of events, predictions and thoughts */
};

struct rbk_writer {
    rbk_output output;
    rbk_header shape; /* only its counts and `lean` may be read: the pointers in it were the caller's */
    int32_t chunk_frames;
    rbk_chunk chunk;
    rbk_buffer state;                 /* of the latest frame */
    rbk_thoughts thoughts[RBK_SIDES]; /* as far as this chunk has stored them */
    rbk_buffer packed_header, record, member;
    int64_t bytes;
    bool live, finished;
    int32_t written_frames;
    rbk_instance *instance; /* whose saved states are kept; or NULL */
    int32_t saved_frame;    /* the latest of those */
};

static rbk_status write_record(rbk_writer *writer, const rbk_buffer *record, size_t random_bytes, rbk_error *error) {
    RBK_TRY(rbk_buffer_check(record, error));
    if (random_bytes > 0 || writer->shape.lean)
        RBK_TRY(rbk_member_deflate(rbk_buffer_bytes(record), random_bytes, &writer->member, error));
    else
        RBK_TRY(rbk_member_deflate_quickly(rbk_buffer_bytes(record), &writer->member, error));
    writer->bytes += (int64_t)writer->member.size;
    rbk_status status = rbk_output_write(&writer->output, rbk_buffer_bytes(&writer->member), error);
    if (status != RBK_OK && writer->written_frames > 0 && writer->output.is_new)
        rbk_error_print(error, "%s; its first %d frames stay there, as an incomplete recording", error->message,
                        writer->written_frames);
    return status;
}

static void begin_chunk(rbk_writer *writer) {
    rbk_chunk *chunk = &writer->chunk;
    chunk->first += chunk->count;
    chunk->hash_before = chunk->hash;
    rbk_chunk_clear(chunk);
    rbk_buffer_add(&chunk->before, writer->state.data, writer->state.size);
    writer->thoughts[0].count = writer->thoughts[1].count = 0;
}

/* The reader has limits of its own, and it would be too late to meet them after the session. */
static rbk_status check_readable(const rbk_buffer *packed_header, rbk_error *error) {
    RBK_TRY(rbk_buffer_check(packed_header, error));
    rbk_unpacked in = {0};
    rbk_arena arena = {0};
    rbk_status status = rbk_unpack(rbk_buffer_bytes(packed_header), &in, error);
    if (status == RBK_OK)
        status = rbk_header_unpack(&in, in.root, &arena, &(rbk_header){0}, error);
    rbk_unpacked_free(&in);
    rbk_arena_free(&arena);
    if (status == RBK_OK && packed_header->size > RBK_MAX_MEMBER_BYTES - END_ROOM)
        return rbk_fail(error, RBK_ERROR_LIMIT, "its data and memories are larger than the limit of %d MiB",
                        (RBK_MAX_MEMBER_BYTES - END_ROOM) >> 20);
    return status;
}

static rbk_status begin(rbk_writer *writer, const rbk_writer_config *config, const rbk_header *header,
                        const int32_t *start, rbk_buffer *memory, rbk_error *error) {
    const rbk_game_info *info = &header->info;
    if (!start && info->state.count > 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: the state of frame 0 is missing; a first stored frame has it as `before`", config->path);
    writer->live = config->live;
    writer->shape = *header;
    rbk_header_pack(header, &writer->packed_header);
    writer->shape.id = NULL;
    if (check_readable(&writer->packed_header, error) != RBK_OK)
        return rbk_error_at(error, "%s: the header can't be stored", config->path);

    writer->chunk_frames = rbk_min(config->live ? info->frame_rate : CHUNK_FRAMES,
                                   RBK_MAX_CHUNK_CELLS / 4 / (info->state.count + rbk_seat_count(info)));
    rbk_buffer_add(&writer->state, start, (size_t)info->state.count * sizeof *start);
    RBK_TRY(rbk_buffer_check(&writer->state, error));
    writer->chunk.first = 1;
    writer->chunk.hash = rbk_state_hash(start, info->state.count, 0);
    begin_chunk(writer);

    if (memory)
        RBK_TRY(rbk_output_open_memory(&writer->output, config->path, memory, error));
    else
        RBK_TRY(rbk_output_open(&writer->output, config->path, config->replace, error));
    RBK_TRY(write_record(writer, &writer->packed_header, RBK_ID_BYTES, error));
    return rbk_output_name_early(&writer->output, error);
}

/* Without `memory` it writes a file. */
static rbk_status open_writer(const rbk_writer_config *config, const rbk_header *header, const int32_t *start,
                              rbk_buffer *memory, rbk_writer **opened, rbk_error *error) {
    rbk_writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return rbk_fail_memory(error);
    rbk_status status = begin(writer, config, header, start, memory, error);
    if (status == RBK_OK)
        *opened = writer;
    else
        rbk_writer_close(writer);
    return status;
}

void rbk_id_draw(char id[RBK_ID_BYTES + 1]) {
    snprintf(id, RBK_ID_BYTES + 1, "%016" PRIx64 "%016" PRIx64, rbk_entropy(), rbk_entropy());
}

static rbk_status open_with_new_id(const rbk_writer_config *config, const rbk_header *header, const int32_t *start,
                                   rbk_buffer *memory, rbk_writer **opened, rbk_error *error) {
    char id[RBK_ID_BYTES + 1];
    rbk_id_draw(id);
    rbk_header named = *header;
    named.id = id;
    return open_writer(config, &named, start, memory, opened, error);
}

rbk_status rbk_writer_open_keeping_id(const rbk_writer_config *config, const rbk_header *header, const int32_t *start,
                                      rbk_writer **opened, rbk_error *error) {
    return open_writer(config, header, start, NULL, opened, error);
}

rbk_status rbk_writer_open(const rbk_writer_config *config, const rbk_header *header, const int32_t *start,
                           rbk_writer **opened, rbk_error *error) {
    return open_with_new_id(config, header, start, NULL, opened, error);
}

rbk_status rbk_writer_open_memory(const rbk_writer_config *config, const rbk_header *header, const int32_t *start,
                                  rbk_buffer *bytes, rbk_writer **opened, rbk_error *error) {
    if (!config->path || !bytes)
        return rbk_fail(error, RBK_ERROR_USAGE, "a recording in memory needs a buffer, and a name as its path");
    return open_with_new_id(config, header, start, bytes, opened, error);
}

static bool same_thought(const rbk_thought *a, const rbk_thought *b) {
    return a->percent == b->percent && a->marked == b->marked && strcmp(a->text, b->text) == 0 &&
           strcmp(a->topic, b->topic) == 0;
}

static void add_thoughts(rbk_writer *writer, int32_t frame, int32_t side, const rbk_thoughts *now) {
    rbk_thoughts *stored = &writer->thoughts[side];
    if (now->count == stored->count &&
        memcmp((const void *)now->lines, (const void *)stored->lines, (size_t)now->count * sizeof *now->lines) == 0)
        return; /* as on most frames */
    bool changed = false;
    for (int32_t i = 0; i < now->count; i++)
        if (i >= stored->count || !same_thought(&now->lines[i], &stored->lines[i])) {
            stored->lines[i] = now->lines[i];
            rbk_buffer_add(&writer->chunk.thoughts, &(rbk_thought_change){frame, side, now->count, i, now->lines[i]},
                           sizeof(rbk_thought_change));
            changed = true;
        }
    if (!changed && now->count != stored->count)
        rbk_buffer_add(&writer->chunk.thoughts,
                       &(rbk_thought_change){.frame = frame, .side = side, .count = now->count, .index = RBK_NOBODY},
                       sizeof(rbk_thought_change));
    stored->count = now->count;
}

/* Without the session that made the frame, any thoughts may be new. */
static void add_details(rbk_writer *writer, const rbk_frame *frame, const rbk_session *session) {
    rbk_buffer_append(&writer->chunk.states, frame->state, writer->state.size);
    rbk_buffer_append(&writer->chunk.predictions, frame->predictions,
                      (size_t)frame->prediction_count * sizeof *frame->predictions);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (frame->thoughts[side] && (!session || session->sides[side].thoughts_renewed || writer->chunk.count == 1))
            add_thoughts(writer, frame->number, side, frame->thoughts[side]);
}

static rbk_status check_frame(const rbk_writer *writer, const rbk_frame *frame, rbk_error *error) {
    const char *path = writer->output.path;
    int32_t next = writer->chunk.first + writer->chunk.count;
    if (frame->number != next)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: frame %d was given where frame %d comes next", path, frame->number,
                        next);
    if (!frame->state && writer->state.size > 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: frame %d has no state, which even a lean recording needs for its hashes; to copy a lean "
                        "recording, call rbk_reader_simulate first",
                        path, frame->number);
    if (!frame->inputs)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: frame %d has no inputs", path, frame->number);
    return RBK_OK;
}

static rbk_status add_frame(rbk_writer *writer, const rbk_frame *frame, const rbk_session *session, rbk_error *error) {
    rbk_chunk *chunk = &writer->chunk;
    const rbk_game_info *info = &writer->shape.info;
    RBK_TRY(check_frame(writer, frame, error));
    chunk->count++;
    chunk->hash = rbk_state_hash(frame->state, info->state.count, chunk->hash);
    if (frame->number % RBK_MARK_PERIOD == 0)
        rbk_buffer_add(&chunk->marks, &(uint32_t){(uint32_t)chunk->hash}, sizeof(uint32_t));
    memcpy(writer->state.data, frame->state, writer->state.size);
    rbk_buffer_append(&chunk->inputs, frame->inputs, (size_t)rbk_seat_count(info) * sizeof *frame->inputs);
    rbk_buffer_append(&chunk->events, frame->events, (size_t)frame->event_count * sizeof *frame->events);
    if (!writer->shape.lean)
        add_details(writer, frame, session);
    bool full = chunk->count >= writer->chunk_frames ||
                chunk->events.size + chunk->predictions.size + chunk->thoughts.size > CHUNK_EXTRA_BYTES;
    return full ? rbk_writer_flush(writer, error) : RBK_OK;
}

rbk_status rbk_writer_add(rbk_writer *writer, const rbk_frame *frame, rbk_error *error) {
    return add_frame(writer, frame, NULL, error);
}

rbk_status rbk_writer_add_step(rbk_writer *writer, const rbk_session *session, rbk_error *error) {
    return add_frame(writer, &session->frame, session, error);
}

void rbk_writer_keep_saves(rbk_writer *writer, rbk_instance *instance) {
    writer->instance = instance && rbk_instance_can_save(instance) ? instance : NULL;
}

/* Gives the chunk that has just begun the state that it starts from, if one is due. */
static rbk_status keep_save(rbk_writer *writer, rbk_error *error) {
    rbk_chunk *chunk = &writer->chunk;
    int32_t frame = chunk->first - 1;
    if (!writer->instance || rbk_instance_frame(writer->instance) != frame || frame - writer->saved_frame < SAVE_PERIOD)
        return RBK_OK;
    writer->saved_frame = frame;
    RBK_TRY(rbk_instance_save(writer->instance, &chunk->saved, error));
    if (chunk->saved.size > MAX_SAVED_BYTES)
        rbk_buffer_cut(&chunk->saved, 0);
    return RBK_OK;
}

rbk_status rbk_writer_flush(rbk_writer *writer, rbk_error *error) {
    if (writer->chunk.count == 0)
        return RBK_OK;
    RBK_TRY(rbk_chunk_check(&writer->chunk, error));
    rbk_buffer_cut(&writer->record, 0);
    rbk_chunk_pack(&writer->chunk, &writer->shape, &writer->record);
    begin_chunk(writer);
    RBK_TRY(write_record(writer, &writer->record, 0, error));
    writer->written_frames = writer->chunk.first - 1;
    writer->output.keep_draft = writer->live;
    return keep_save(writer, error);
}

static const rbk_buffer *pack_end(rbk_writer *writer, rbk_options answers) {
    rbk_buffer *out = &writer->record;
    rbk_buffer_cut(out, 0);
    rbk_pack_map(out, 5);
    rbk_pack_text(rbk_pack_key(out, "type"), "end");
    rbk_pack_int(rbk_pack_key(out, "frames"), writer->chunk.first - 1);
    rbk_pack_uint(rbk_pack_key(out, "hash"), writer->chunk.hash);
    rbk_pack_options(rbk_pack_key(out, "answers"), answers);
    rbk_buffer_add(rbk_pack_key(out, "header"), writer->packed_header.data, writer->packed_header.size);
    return out;
}

rbk_status rbk_writer_end_marker(rbk_writer *writer, rbk_options answers, rbk_bytes *marker, rbk_error *error) {
    RBK_TRY(rbk_writer_flush(writer, error));
    const rbk_buffer *record = pack_end(writer, answers);
    RBK_TRY(rbk_buffer_check(record, error));
    RBK_TRY(rbk_member_deflate(rbk_buffer_bytes(record), RBK_ID_BYTES, &writer->member, error));
    *marker = rbk_buffer_bytes(&writer->member);
    return RBK_OK;
}

rbk_status rbk_writer_finish(rbk_writer *writer, rbk_options answers, rbk_ending *ending, rbk_error *error) {
    writer->instance = NULL;
    RBK_TRY(rbk_writer_flush(writer, error));
    RBK_TRY(write_record(writer, pack_end(writer, answers), RBK_ID_BYTES, error));
    if (ending)
        *ending = (rbk_ending){.complete = true,
                               .frames = writer->chunk.first - 1,
                               .hash = writer->chunk.hash,
                               .bytes = writer->bytes,
                               .answers = answers};
    RBK_TRY(rbk_output_finish(&writer->output, error));
    writer->finished = true;
    return RBK_OK;
}

void rbk_writer_close(rbk_writer *writer) {
    if (!writer)
        return;
    if (writer->finished || writer->written_frames > 0)
        rbk_output_close(&writer->output);
    else
        rbk_output_discard(&writer->output);
    rbk_chunk_free(&writer->chunk);
    rbk_buffer_free(&writer->state);
    rbk_buffer_free(&writer->packed_header);
    rbk_buffer_free(&writer->record);
    rbk_buffer_free(&writer->member);
    free(writer);
}
