/* Compresses with libdeflate, in under half of zlib's time. A build without it has member_no_libdeflate.c. */
#include "recording/member.h"

#include <libdeflate.h>
#include <string.h>

enum { LEVEL = 3 }; /* level 6 makes a full recording 4% smaller, and takes a third longer */
enum { HEADER_BYTES = RBK_MEMBER_SIZE_AT + 4, TRAILER_BYTES = 8 };

/* The header up to the member's size, as docs/reference/format.md lays it out. */
static const uint8_t header_start[RBK_MEMBER_SIZE_AT] = {0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 255, 8, 0, 'R', 'B', 4, 0};

static void put_little_endian(uint8_t *bytes, size_t value) {
    for (int32_t i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

rbk_status rbk_member_deflate_quickly(rbk_bytes contents, rbk_buffer *member, rbk_error *error) {
    RBK_TRY(rbk_member_check_size(contents, error));
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    if (!compressor)
        return rbk_fail_memory(error);

    size_t room = libdeflate_deflate_compress_bound(compressor, contents.size), size = 0;
    rbk_buffer_cut(member, 0);
    uint8_t *bytes = rbk_buffer_grow(member, HEADER_BYTES + room + TRAILER_BYTES);
    if (bytes)
        size = libdeflate_deflate_compress(compressor, contents.data, contents.size, bytes + HEADER_BYTES, room);
    libdeflate_free_compressor(compressor);
    if (size == 0)
        return rbk_fail_memory(error);

    rbk_buffer_cut(member, HEADER_BYTES + size + TRAILER_BYTES);
    memcpy(bytes, header_start, sizeof header_start);
    put_little_endian(bytes + RBK_MEMBER_SIZE_AT, member->size);
    put_little_endian(bytes + HEADER_BYTES + size, libdeflate_crc32(0, contents.data, contents.size));
    put_little_endian(bytes + HEADER_BYTES + size + 4, contents.size);
    return RBK_OK;
}
