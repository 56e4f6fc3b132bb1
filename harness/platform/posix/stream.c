#include "platform/stream.h"

#include "platform/archive.h"
#include "platform/files.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

rbk_status rbk_stream_open(rbk_stream *stream, const char *path, rbk_error *error) {
    if (rbk_archive_prefix(path) > 0 || rbk_path_packing(path) == RBK_COMPRESSED)
        return rbk_packed_file_open(stream, path, error);
    return rbk_stream_open_file(stream, path, error);
}

rbk_status rbk_stream_open_file(rbk_stream *stream, const char *path, rbk_error *error) {
    *stream = (rbk_stream){.file = fopen(path, "rbe")};
    return stream->file ? RBK_OK : rbk_fail_system(error, path, "open it");
}

rbk_stream rbk_stream_from_memory(rbk_bytes bytes) {
    assert(bytes.data || bytes.size == 0);
    return (rbk_stream){.memory = bytes};
}

void rbk_stream_close(rbk_stream *stream) {
    if (stream->file)
        fclose(stream->file);
    rbk_buffer_free(&stream->unpacked);
    *stream = (rbk_stream){0};
}

size_t rbk_stream_read(rbk_stream *stream, void *bytes, size_t size) {
    if (stream->file)
        return fread(bytes, 1, size, stream->file);

    size_t left = stream->memory.size - stream->position;
    size_t taken = size < left ? size : left;
    if (taken > 0)
        memcpy(bytes, (const char *)stream->memory.data + stream->position, taken);
    stream->position += taken;
    stream->ended |= taken < size;
    return taken;
}

int rbk_stream_byte(rbk_stream *stream) {
    if (stream->file)
        return getc_unlocked(stream->file);
    uint8_t byte = 0;
    return rbk_stream_read(stream, &byte, 1) == 1 ? byte : EOF;
}

bool rbk_stream_seek(rbk_stream *stream, int64_t offset) {
    assert(offset >= 0);
    if (stream->file)
        return fseeko(stream->file, (off_t)offset, SEEK_SET) == 0;
    stream->position = (uint64_t)offset < stream->memory.size ? (size_t)offset : stream->memory.size;
    stream->ended = false;
    return true;
}

int64_t rbk_stream_seek_end(rbk_stream *stream) {
    if (stream->file)
        return fseeko(stream->file, 0, SEEK_END) == 0 ? ftello(stream->file) : -1;
    rbk_stream_seek(stream, INT64_MAX);
    return (int64_t)stream->position;
}

bool rbk_stream_ended(const rbk_stream *stream) {
    return stream->file ? feof(stream->file) : stream->ended;
}

bool rbk_stream_failed(const rbk_stream *stream) {
    return stream->file && ferror(stream->file);
}

const char *rbk_stream_failure(void) {
    return strerror(errno);
}
