#include "recording/member.h"

#include <string.h>

enum { GZIP_MAGIC = 0x1f8b08 };

rbk_status rbk_member_check_size(rbk_bytes contents, rbk_error *error) {
    if (contents.size > RBK_MAX_MEMBER_BYTES)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a record is larger than the limit of %d MiB",
                        RBK_MAX_MEMBER_BYTES >> 20);
    return RBK_OK;
}

int64_t rbk_member_find(rbk_stream *file, int64_t offset) {
    uint32_t latest = 0;
    if (!rbk_stream_seek(file, offset))
        return offset;
    for (int byte; (byte = rbk_stream_byte(file)) != EOF;) {
        latest = (latest << 8 | (uint32_t)byte) & 0xffffff;
        offset++;
        if (latest == GZIP_MAGIC)
            return offset - 3;
    }
    return offset;
}

/* Compressed bytes hold a bare line feed about once in 256, and one after a return once in 65,536. */
rbk_line_ending_damage rbk_member_line_endings(rbk_stream *file, int64_t offset) {
    enum { SAMPLE = 1 << 20, MIN_EVIDENCE = 3 };
    int64_t bare = 0, paired = 0, size = 0;
    rbk_stream_seek(file, 0);
    for (int byte, before = 0, left = SAMPLE; left > 0 && (byte = rbk_stream_byte(file)) != EOF;
         before = byte, left--) {
        bare += byte == '\n' && before != '\r';
        paired += byte == '\n' && before == '\r';
    }
    if (bare == 0 && paired >= MIN_EVIDENCE)
        return RBK_LF_TO_CRLF;
    uint8_t start[RBK_MEMBER_SIZE_AT + 4];
    if (paired > 0 || !rbk_stream_seek(file, offset) || rbk_stream_read(file, start, sizeof start) < sizeof start)
        return RBK_LINE_ENDINGS_INTACT;
    for (int32_t i = 0; i < 4; i++)
        size |= (int64_t)start[RBK_MEMBER_SIZE_AT + i] << 8 * i;
    int64_t most_dropped = MIN_EVIDENCE + size / (1 << 14);
    if (size <= most_dropped)
        return RBK_LINE_ENDINGS_INTACT;

    int64_t next = rbk_member_find(file, offset + size - most_dropped);
    return next < offset + size && !rbk_stream_ended(file) ? RBK_CRLF_TO_LF : RBK_LINE_ENDINGS_INTACT;
}

rbk_status rbk_refuse_other_formats(rbk_stream *file, rbk_error *error) {
    static const char lfs_pointer[] = "version https://git-lfs", slippi[] = "{U\003raw";
    char start[sizeof lfs_pointer] = "";
    if (rbk_stream_read(file, start, sizeof start - 1) == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the file is empty, so it is not a recording");
    if (strcmp(start, lfs_pointer) == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "this is a Git LFS pointer in place of the recording; run `git lfs pull`");
    if (strncmp(start, slippi, sizeof slippi - 1) == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "this is a Slippi file, and this needs a Runback recording, with its game's inputs and fields; "
                        "`predict`, `info` and `export --actions` read Slippi files whose names end in .slp");
    return RBK_OK;
}
