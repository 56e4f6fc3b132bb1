/* Reading bytes, from a file or from memory. */
#pragma once

#include <runback/memory.h>

#include <stdio.h>

typedef struct rbk_stream {
    FILE *file; /* or NULL, and then it reads `memory` */
    rbk_bytes memory;
    size_t position; /* in `memory` */
    bool ended;
    rbk_buffer unpacked; /* holds `memory`, for a member of an archive */
} rbk_stream;

/* The path may lead into an archive, or name a compressed game. */
rbk_status rbk_stream_open(rbk_stream *stream, const char *path, rbk_error *error);
/* The bytes as they are on disk. */
rbk_status rbk_stream_open_file(rbk_stream *stream, const char *path, rbk_error *error);
/* It borrows the bytes. */
rbk_stream rbk_stream_from_memory(rbk_bytes bytes);
/* Safe on zeroes. */
void rbk_stream_close(rbk_stream *stream);

/* Returns how many bytes it read: fewer than `size` only at the end, or after a failure. */
size_t rbk_stream_read(rbk_stream *stream, void *bytes, size_t size);
/* The next byte, or EOF. */
int rbk_stream_byte(rbk_stream *stream);
bool rbk_stream_seek(rbk_stream *stream, int64_t offset);
/* Moves to the end and returns its offset, or -1. */
int64_t rbk_stream_seek_end(rbk_stream *stream);

/* Whether a read since the last seek has run into the end. */
bool rbk_stream_ended(const rbk_stream *stream);
bool rbk_stream_failed(const rbk_stream *stream);
/* Why this thread's last call to the system failed. */
const char *rbk_stream_failure(void);
