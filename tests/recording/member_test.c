#include "recording/member.h"
#include "support.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

static void assert_sound_member(const rbk_buffer *member, rbk_bytes contents) {
    static uint8_t inflated[1 << 17];
    const uint8_t *bytes = RBK_ITEMS(*member, uint8_t), *size = bytes + RBK_MEMBER_SIZE_AT;
    cr_assert_arr_eq(bytes, "\x1f\x8b\x08\x04\0\0\0\0\0\xff\x08\0RB\x04\0", RBK_MEMBER_SIZE_AT);
    cr_assert_eq((size_t)(size[0] | size[1] << 8 | size[2] << 16 | size[3] << 24), member->size);

    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)member->size, .next_out = inflated, .avail_out = sizeof inflated};
    cr_assert_eq(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
    cr_assert_eq(inflate(&stream, Z_FINISH), Z_STREAM_END);
    cr_assert(stream.avail_in == 0 && stream.total_out == contents.size);
    cr_assert(memcmp(inflated, contents.data, contents.size) == 0);
    inflateEnd(&stream);
}

Test(member, both_compressors_write_the_documented_layout) {
    static uint8_t contents[100000];
    rbk_random random = {1};
    for (int32_t i = 0; i < RBK_COUNT(contents); i++)
        contents[i] = (uint8_t)rbk_random_below(&random, i < 30000 ? 256 : 3);

    rbk_buffer member = {0};
    for (size_t size = 1; size <= sizeof contents; size *= 10) {
        must(rbk_member_deflate((rbk_bytes){contents, size}, 0, &member, &error));
        assert_sound_member(&member, (rbk_bytes){contents, size});
        must(rbk_member_deflate_quickly((rbk_bytes){contents, size}, &member, &error));
        assert_sound_member(&member, (rbk_bytes){contents, size});
    }
    must_fail(rbk_member_deflate_quickly((rbk_bytes){contents, RBK_MAX_MEMBER_BYTES + 1}, &member, &error), "32 MiB");
    rbk_buffer_free(&member);
}
