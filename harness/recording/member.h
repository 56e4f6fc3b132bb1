/* Gzip members: the independent, checksummed pieces that a recording is made of. */
#ifndef RUNBACK_RECORDING_MEMBER_H
#define RUNBACK_RECORDING_MEMBER_H

#include <runback/memory.h>

#include <stdio.h>

enum { RBK_MAX_MEMBER_BYTES = 32 << 20 }; /* once inflated */

/* Replaces `member` with the compressed contents. Their last `noise` bytes are stored as they are, which keeps a
 * file's size from depending on its random id. */
rbk_status rbk_member_deflate(rbk_bytes contents, size_t noise, rbk_buffer *member, rbk_error *error);

/* Replaces `contents` with those of the member at `*offset`, and moves the offset past it. */
rbk_status rbk_member_inflate(FILE *file, int64_t *offset, rbk_buffer *contents, rbk_error *error);

#endif
