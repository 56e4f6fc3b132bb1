/* Compresses and inflates members in a page, where pako does zlib's work. */
#include "recording/member.h"

#include "platform/wasi/gzip.h"

enum { START_BYTES = RBK_MEMBER_SIZE_AT + 4 };

static rbk_status take_result(int32_t size, rbk_buffer *into, rbk_error *error) {
    rbk_buffer_cut(into, 0);
    void *room = rbk_buffer_grow(into, (size_t)size);
    if (!room)
        return rbk_fail_memory(error);
    gzip_take(room);
    return RBK_OK;
}

/* pako can't change its level midway, so here a file's size may vary by a few bytes with its id. */
rbk_status rbk_member_deflate(rbk_bytes contents, size_t random_bytes, rbk_buffer *member, rbk_error *error) {
    (void)random_bytes;
    RBK_TRY(rbk_member_check_size(contents, error));
    static const uint8_t extra[] = {'R', 'B', 4, 0, 0, 0, 0, 0};
    RBK_TRY(take_result(gzip_deflate(contents.data, contents.size, extra, sizeof extra), member, error));
    for (int32_t i = 0; i < 4; i++)
        member->data[RBK_MEMBER_SIZE_AT + i] = (char)(member->size >> 8 * i);
    return RBK_OK;
}

static rbk_status fail_cut_short(rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_FORMAT, "the file is cut short");
}

/* pako would run on into the next member, so it gets only as many bytes as this one says it has. */
static rbk_status read_member(rbk_stream *file, int64_t offset, rbk_buffer *member, rbk_error *error) {
    int64_t end = rbk_stream_seek_end(file);
    uint8_t start[START_BYTES];
    if (!rbk_stream_seek(file, offset) || rbk_stream_read(file, start, sizeof start) < sizeof start)
        return fail_cut_short(error);
    uint32_t size = 0;
    for (int32_t i = 0; i < 4; i++)
        size |= (uint32_t)start[RBK_MEMBER_SIZE_AT + i] << 8 * i;
    if (size > end - offset)
        return fail_cut_short(error);

    void *room = rbk_buffer_grow(member, size);
    RBK_TRY(rbk_buffer_check(member, error));
    if (!rbk_stream_seek(file, offset) || rbk_stream_read(file, room, size) < size)
        return fail_cut_short(error);
    return RBK_OK;
}

static rbk_status inflate_member(const rbk_buffer *member, rbk_buffer *contents, rbk_error *error) {
    int32_t size = gzip_inflate(member->data, member->size, RBK_MAX_MEMBER_BYTES);
    if (size == GZIP_TOO_LARGE)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a record inflates past the limit of %d MiB",
                        RBK_MAX_MEMBER_BYTES >> 20);
    if (size == GZIP_DAMAGED)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the data is damaged (it can't be inflated)");
    return take_result(size, contents, error);
}

rbk_status rbk_member_inflate(rbk_stream *file, int64_t *offset, rbk_buffer *contents, rbk_error *error) {
    rbk_buffer member = {0};
    rbk_status status = read_member(file, *offset, &member, error);
    if (status == RBK_OK)
        status = inflate_member(&member, contents, error);
    if (status == RBK_OK)
        *offset += (int64_t)member.size;
    rbk_buffer_free(&member);
    return status;
}
