#pragma once

#include <runback/memory.h>

#include <string.h>

/* rbk_buffer_add, for the many small writes of a recording: while there is room it is inlined. */
static inline void rbk_buffer_append(rbk_buffer *buffer, const void *data, size_t size) {
    if (size >= buffer->capacity - buffer->size || buffer->failed) {
        rbk_buffer_add(buffer, data, size);
    } else if (size > 0) {
        char *end = buffer->data + buffer->size;
        buffer->size += size;
        memcpy(end, data, size);
        end[size] = '\0';
    }
}
