/* Makes a sound recording of what is left of a damaged one. Records are copied as they are, so keys and kinds that
 * this build doesn't know survive too. */
#include "platform/archive.h"
#include "platform/files.h"
#include "platform/stream.h"
#include "recording/find.h"
#include "recording/member.h"
#include "recording/records.h"

#include <assert.h>

typedef struct recoverer {
    const char *path;
    rbk_stream file;
    rbk_buffer restored; /* the whole file, if its line endings had to be put back */
    rbk_recovery *found;
    rbk_buffer contents, record, member;
    int64_t start, end; /* of the member whose contents these are */
    bool done;          /* the pass under way has what it came for */

    rbk_arena arena;
    rbk_header header;
    rbk_buffer packed_header;
    rbk_chunk chunk;

    rbk_output output;
    int64_t used;          /* the end of the last member that something was kept from */
    int32_t reached, kept; /* the last frame accounted for, and how many have been written */
    int32_t hashed;        /* the last frame written, whose hash this is */
    uint64_t hash;
} recoverer;

typedef rbk_status record_handler(recoverer *self, rbk_unpacked *in, rbk_error *error);

static rbk_status take_records(recoverer *self, record_handler *take, rbk_error *error) {
    rbk_status status = RBK_OK;
    for (size_t at = 0; status == RBK_OK && !self->done && at < self->contents.size;) {
        rbk_unpacked in = {0};
        bool sound = rbk_unpack((rbk_bytes){self->contents.data + at, self->contents.size - at}, &in, error) == RBK_OK;
        at = sound ? at + in.size : self->contents.size;
        if (sound)
            status = take(self, &in, error);
        rbk_unpacked_free(&in);
    }
    return status;
}

/* Hands over each record of each sound member, in order. It leaves `end` at the file's size unless it is done sooner.
 */
static rbk_status scan(recoverer *self, record_handler *take, rbk_error *error) {
    self->done = false;
    for (self->end = 0; !self->done;) {
        self->start = self->end = rbk_member_find(&self->file, self->end);
        if (rbk_stream_ended(&self->file))
            break;
        rbk_status status = rbk_member_inflate(&self->file, &self->end, &self->contents, error);
        if (status == RBK_ERROR_SYSTEM)
            return rbk_error_at(error, "%s", self->path);
        if (status == RBK_OK)
            RBK_TRY(take_records(self, take, error));
        else
            self->end++;
    }
    return RBK_OK;
}

static bool is_of_type(rbk_unpacked *in, const char *type) {
    return rbk_get_is(rbk_get(in, in->root, "type"), type);
}

static rbk_status take_header(recoverer *self, rbk_unpacked *in, rbk_error *error) {
    const rbk_value *map = is_of_type(in, "header") ? in->root : rbk_get(in, in->root, "header");
    rbk_status status = map ? rbk_header_unpack(in, map, &self->arena, &self->header, error) : RBK_ERROR_FORMAT;
    if (status == RBK_ERROR_FORMAT)
        return RBK_OK;
    if (status != RBK_OK)
        return rbk_error_at(error, "%s", self->path);
    self->found->header_lost = map != in->root;
    self->done = true;
    rbk_pack_value(&self->packed_header, map);
    return RBK_OK;
}

static rbk_status write_record(recoverer *self, rbk_buffer *record, rbk_error *error) {
    RBK_TRY(rbk_buffer_check(record, error));
    RBK_TRY(rbk_member_deflate(rbk_buffer_bytes(record), 0, &self->member, error));
    return rbk_output_write(&self->output, rbk_buffer_bytes(&self->member), error);
}

static rbk_buffer *begin_record(recoverer *self, const char *type, int32_t other_keys) {
    rbk_buffer_cut(&self->record, 0);
    rbk_pack_map(&self->record, 1 + other_keys);
    rbk_pack_text(rbk_pack_key(&self->record, "type"), type);
    return &self->record;
}

/* Accounts for the bytes before `until`, and for the frames that they held. */
static rbk_status note_loss(recoverer *self, int64_t until, int32_t frames, rbk_error *error) {
    assert(frames >= 0 || frames == RBK_NOBODY);
    rbk_loss loss = {self->used < until ? self->used : until, until, self->reached + 1, frames};
    if (loss.first_byte < loss.end_byte || frames != 0)
        rbk_buffer_add(&self->found->losses, &loss, sizeof loss);
    if (frames == 0)
        return RBK_OK;
    rbk_buffer *out = begin_record(self, "gap", frames == RBK_NOBODY ? 1 : 2);
    rbk_pack_int(rbk_pack_key(out, "first"), loss.first_frame);
    if (frames != RBK_NOBODY) {
        rbk_pack_int(rbk_pack_key(out, "count"), frames);
        self->reached += frames;
    }
    return write_record(self, out, error);
}

/* Copies a record that accounts for `count` frames after frame `after`. One that is out of order is left. */
static rbk_status copy_record(recoverer *self, const rbk_unpacked *in, int32_t after, int32_t count, rbk_error *error) {
    if (in->fault || after < self->reached)
        return RBK_OK;
    RBK_TRY(note_loss(self, self->start, after - self->reached, error));
    self->used = self->end;
    self->reached += count;
    rbk_buffer_cut(&self->record, 0);
    rbk_pack_value(&self->record, in->root);
    return write_record(self, &self->record, error);
}

static rbk_status take_chunk(recoverer *self, rbk_unpacked *in, rbk_error *error) {
    const rbk_chunk *chunk = &self->chunk;
    rbk_status status = rbk_chunk_unpack(in, &self->header, &self->chunk, error);
    if (status != RBK_OK || chunk->first <= self->reached)
        return status == RBK_ERROR_SYSTEM ? status : RBK_OK;
    self->kept += chunk->count;
    self->hashed = chunk->first + chunk->count - 1;
    self->hash = chunk->hash;
    return copy_record(self, in, chunk->first - 1, chunk->count, error);
}

static rbk_status take_gap(recoverer *self, rbk_unpacked *in, rbk_error *error) {
    int32_t first = rbk_get_int(in, rbk_get(in, in->root, "first"), 1, INT32_MAX);
    const rbk_value *count = rbk_get(in, in->root, "count");
    return copy_record(self, in, first - 1, count ? rbk_get_int(in, count, 0, INT32_MAX - first) : 0, error);
}

static rbk_status take_end(recoverer *self, rbk_unpacked *in, rbk_error *error) {
    int32_t frames = rbk_get_int(in, rbk_get(in, in->root, "frames"), self->reached, INT32_MAX - 1);
    uint64_t hash = rbk_get_uint(in, rbk_get(in, in->root, "hash"));
    if (self->kept > 0 && frames == self->hashed && hash != self->hash)
        rbk_unpacked_fault(in, "isn't the last chunk's");
    rbk_get_options(in, rbk_get(in, in->root, "answers"), &self->arena);
    self->done = !in->fault;
    return copy_record(self, in, frames, 0, error);
}

static rbk_status take_record(recoverer *self, rbk_unpacked *in, rbk_error *error) {
    if (is_of_type(in, "chunk"))
        return take_chunk(self, in, error);
    if (is_of_type(in, "gap"))
        return take_gap(self, in, error);
    if (is_of_type(in, "end"))
        return take_end(self, in, error);
    if (!is_of_type(in, "header"))
        return rbk_get(in, in->root, "type") ? copy_record(self, in, self->reached, 0, error) : RBK_OK;
    if (self->used > 0)
        return RBK_OK;
    RBK_TRY(note_loss(self, self->start, 0, error));
    self->used = self->end;
    return RBK_OK;
}

static rbk_status finish(recoverer *self, rbk_error *error) {
    bool ended = self->done;
    int64_t size = rbk_stream_seek_end(&self->file);
    if (size < 0)
        size = self->end;
    RBK_TRY(note_loss(self, size, ended ? 0 : RBK_NOBODY, error));
    if (ended)
        return RBK_OK;
    rbk_buffer *out = begin_record(self, "end", 4);
    rbk_pack_int(rbk_pack_key(out, "frames"), self->reached);
    rbk_pack_uint(rbk_pack_key(out, "hash"), self->hash);
    rbk_pack_options(rbk_pack_key(out, "answers"), (rbk_options){0});
    rbk_buffer_add(rbk_pack_key(out, "header"), self->packed_header.data, self->packed_header.size);
    return write_record(self, out, error);
}

static rbk_status read_back(recoverer *self, rbk_error *error) {
    rbk_reader *reader = NULL;
    const rbk_output *output = &self->output;
    if (output->memory)
        RBK_TRY(rbk_reader_open_memory((rbk_file){output->path, rbk_buffer_bytes(output->memory)}, &reader, error));
    else
        RBK_TRY(rbk_reader_open(output->draft ? output->draft : output->path, &reader, error));
    while (rbk_reader_next(reader)) {
    }
    rbk_ending *ending = &self->found->ending;
    *ending = *rbk_reader_ending(reader);
    ending->answers = (rbk_options){0};
    rbk_reader_close(reader);
    if (!ending->complete || ending->frames != self->kept)
        return rbk_fail(error, RBK_ERROR_SYSTEM, "%s: %d frames were written, but %d read back: %s", self->output.path,
                        self->kept, ending->frames, ending->fault);
    return RBK_OK;
}

/* Takes the return off each line ending. A member that held one to begin with is lost. */
static rbk_status restore_line_endings(recoverer *self, rbk_error *error) {
    rbk_stream_seek(&self->file, 0);
    for (int byte = rbk_stream_byte(&self->file), next; byte != EOF; byte = next) {
        next = rbk_stream_byte(&self->file);
        if (byte != '\r' || next != '\n')
            rbk_buffer_add(&self->restored, &(uint8_t){(uint8_t)byte}, 1);
    }

    rbk_stream_close(&self->file);
    self->file = rbk_stream_from_memory(rbk_buffer_bytes(&self->restored));
    self->found->unmangled = true;
    return rbk_buffer_check(&self->restored, error);
}

/* The output is opened only once there is something to write: the buffer if there is one, or else the file. */
static rbk_status recover(recoverer *self, const rbk_writer_config *output, rbk_buffer *memory, rbk_error *error) {
    if (rbk_refuse_other_formats(&self->file, error) != RBK_OK)
        return rbk_error_at(error, "%s", self->path);
    if (rbk_member_line_endings(&self->file, 0) == RBK_LF_TO_CRLF)
        RBK_TRY(restore_line_endings(self, error));
    RBK_TRY(scan(self, take_header, error));
    if (!self->done)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: neither a header nor its copy in an end marker can be read, so nothing can be recovered",
                        self->path);

    if (memory)
        RBK_TRY(rbk_output_open_memory(&self->output, self->path, memory, error));
    else
        RBK_TRY(rbk_output_open(&self->output, output->path, output->replace, error));
    RBK_TRY(write_record(self, &self->packed_header, error));
    RBK_TRY(scan(self, take_record, error));
    RBK_TRY(finish(self, error));
    RBK_TRY(rbk_buffer_check(&self->found->losses, error));
    RBK_TRY(read_back(self, error));
    return rbk_output_finish(&self->output, error);
}

static void free_recoverer(recoverer *self) {
    rbk_output_close(&self->output);
    rbk_stream_close(&self->file);
    rbk_buffer *buffers[] = {&self->restored, &self->contents, &self->record, &self->member, &self->packed_header};
    for (int32_t i = 0; i < RBK_COUNT(buffers); i++)
        rbk_buffer_free(buffers[i]);
    rbk_chunk_free(&self->chunk);
    rbk_arena_free(&self->arena);
}

rbk_status rbk_recording_recover(const char *path, const rbk_writer_config *output, rbk_recovery *recovery,
                                 rbk_error *error) {
    *recovery = (rbk_recovery){0};
    recoverer self = {.path = path, .found = recovery};
    RBK_TRY(rbk_recording_open_stream(&self.file, path, error));

    rbk_status status = RBK_OK;
    if (rbk_paths_are_one_file(path, output->path) || rbk_archive_holds(output->path, path))
        status = rbk_fail(error, RBK_ERROR_USAGE, "%s: the damaged file is never replaced; choose another name",
                          output->path);
    else
        status = recover(&self, output, NULL, error);
    free_recoverer(&self);
    return status;
}

rbk_status rbk_recording_recover_memory(rbk_file damaged, rbk_buffer *bytes, rbk_recovery *recovery, rbk_error *error) {
    *recovery = (rbk_recovery){0};
    rbk_buffer_cut(bytes, 0);
    recoverer self = {.path = damaged.name, .file = rbk_stream_from_memory(damaged.bytes), .found = recovery};
    rbk_status status = recover(&self, &(rbk_writer_config){0}, bytes, error);
    free_recoverer(&self);
    return status;
}
