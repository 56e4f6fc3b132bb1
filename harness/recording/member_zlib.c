/* Compresses and inflates members with zlib. The web build has member_pako.c in its place. */
#include "recording/member.h"

#include <assert.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = MAX_WBITS + 16, MEMORY_LEVEL = 8, UNKNOWN_SYSTEM = 255, BLOCK = 1 << 14 };

static bool deflate_all(z_stream *stream, rbk_bytes contents, size_t random_bytes) {
    assert(random_bytes <= contents.size);
    stream->next_in = contents.data;
    stream->avail_in = (uInt)(contents.size - random_bytes);
    if (random_bytes > 0 &&
        (deflate(stream, Z_BLOCK) != Z_OK || deflateParams(stream, Z_NO_COMPRESSION, Z_DEFAULT_STRATEGY) != Z_OK))
        return false;
    stream->avail_in += (uInt)random_bytes;
    return deflate(stream, Z_FINISH) == Z_STREAM_END;
}

rbk_status rbk_member_deflate(rbk_bytes contents, size_t random_bytes, rbk_buffer *member, rbk_error *error) {
    RBK_TRY(rbk_member_check_size(contents, error));
    z_stream stream = {0};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return rbk_fail_memory(error);
    Bytef extra[] = {'R', 'B', 4, 0, 0, 0, 0, 0};
    gz_header header = {.extra = extra, .extra_len = sizeof extra, .os = UNKNOWN_SYSTEM};
    deflateSetHeader(&stream, &header);
    rbk_buffer_cut(member, 0);
    stream.avail_out = (uInt)(deflateBound(&stream, (uLong)contents.size) + 64);
    Bytef *bytes = stream.next_out = rbk_buffer_grow(member, stream.avail_out);
    bool done = bytes && deflate_all(&stream, contents, random_bytes);
    deflateEnd(&stream);
    if (!done)
        return rbk_fail_memory(error);
    rbk_buffer_cut(member, stream.total_out);
    for (int32_t i = 0; i < 4; i++)
        bytes[RBK_MEMBER_SIZE_AT + i] = (Bytef)(stream.total_out >> 8 * i);
    return RBK_OK;
}

static rbk_status inflate_all(z_stream *stream, rbk_stream *file, Bytef block[BLOCK], rbk_buffer *contents,
                              rbk_error *error) {
    for (int outcome = Z_OK; outcome != Z_STREAM_END;) {
        if (stream->avail_in == 0) {
            stream->next_in = block;
            stream->avail_in = (uInt)rbk_stream_read(file, block, BLOCK);
        }
        if (rbk_stream_failed(file))
            return rbk_fail(error, RBK_ERROR_SYSTEM, "cannot read the file: %s", rbk_stream_failure());
        stream->avail_out = 4 * BLOCK;
        stream->next_out = rbk_buffer_grow(contents, stream->avail_out);
        RBK_TRY(rbk_buffer_check(contents, error));
        outcome = inflate(stream, Z_NO_FLUSH);
        rbk_buffer_cut(contents, stream->total_out);
        if (outcome == Z_BUF_ERROR)
            return rbk_fail(error, RBK_ERROR_FORMAT, "the file is cut short");
        if (outcome != Z_OK && outcome != Z_STREAM_END)
            return rbk_fail(error, RBK_ERROR_FORMAT, "the data is damaged (%s)",
                            stream->msg ? stream->msg : "it can't be inflated");
        if (contents->size > RBK_MAX_MEMBER_BYTES)
            return rbk_fail(error, RBK_ERROR_LIMIT, "a record inflates past the limit of %d MiB",
                            RBK_MAX_MEMBER_BYTES >> 20);
    }
    return RBK_OK;
}

rbk_status rbk_member_inflate(rbk_stream *file, int64_t *offset, rbk_buffer *contents, rbk_error *error) {
    if (!rbk_stream_seek(file, *offset))
        return rbk_fail(error, RBK_ERROR_SYSTEM, "cannot move about in the file: %s", rbk_stream_failure());
    z_stream stream = {0};
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return rbk_fail_memory(error);
    rbk_buffer_cut(contents, 0);
    Bytef block[BLOCK];
    rbk_status status = inflate_all(&stream, file, block, contents, error);
    if (status == RBK_OK)
        *offset += (int64_t)stream.total_in;
    inflateEnd(&stream);
    return status;
}
