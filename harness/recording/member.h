/* Gzip members: the independent, checksummed pieces that a recording is made of. */
#pragma once

#include "platform/stream.h"

enum {
    RBK_MAX_MEMBER_BYTES = 32 << 20, /* once inflated */
    RBK_MEMBER_SIZE_AT = 16          /* where its size stands: after gzip's 12 bytes and the extra field's own 4 */
};

/* Replaces `member` with the compressed contents. Their last `random_bytes` bytes are stored as they are, which keeps a
 * file's size from depending on its random id. */
rbk_status rbk_member_deflate(rbk_bytes contents, size_t random_bytes, rbk_buffer *member, rbk_error *error);
/* The same without random bytes, for when time matters more than the last few percent of size. */
rbk_status rbk_member_deflate_quickly(rbk_bytes contents, rbk_buffer *member, rbk_error *error);
/* Fails if the contents are too large for a member. */
rbk_status rbk_member_check_size(rbk_bytes contents, rbk_error *error);

/* Replaces `contents` with those of the member at `*offset`, and moves the offset past it. */
rbk_status rbk_member_inflate(rbk_stream *file, int64_t *offset, rbk_buffer *contents, rbk_error *error);

/* Where a member may start, at the offset or after it; or the file's size. */
int64_t rbk_member_find(rbk_stream *file, int64_t offset);

typedef enum rbk_line_ending_damage { RBK_LINE_ENDINGS_INTACT, RBK_LF_TO_CRLF, RBK_CRLF_TO_LF } rbk_line_ending_damage;

/* Whether a conversion of line endings explains why the member at the offset can't be read. */
rbk_line_ending_damage rbk_member_line_endings(rbk_stream *file, int64_t offset);

/* Fails, saying what it is, if a newly opened file is one of the things that stand in a recording's place. */
rbk_status rbk_refuse_other_formats(rbk_stream *file, rbk_error *error);
