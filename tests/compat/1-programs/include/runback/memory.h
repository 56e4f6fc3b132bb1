/* Byte spans, growing buffers and arenas. */
#ifndef RUNBACK_MEMORY_H
#define RUNBACK_MEMORY_H

#include <runback/error.h>

RBK_BEGIN

/* Bytes that somebody else owns. */
typedef struct rbk_bytes {
    const void *data;
    size_t size;
} rbk_bytes;

/* XXH3: the same on every machine. */
RBK_API uint64_t rbk_bytes_hash(rbk_bytes bytes, uint64_t seed);

/* Bytes that grow. Start from zeroes. When memory runs out `failed` is set and later writes do nothing, so one check
 * after many writes is enough. A NUL always follows the contents. */
typedef struct rbk_buffer {
    char *data;
    size_t size, capacity;
    bool failed;
} rbk_buffer;

/* Adds `size` unset bytes and returns them, or NULL. They move when the buffer next grows. */
RBK_API void *rbk_buffer_grow(rbk_buffer *buffer, size_t size);
RBK_API void rbk_buffer_add(rbk_buffer *buffer, const void *data, size_t size);
RBK_API void rbk_buffer_print(rbk_buffer *buffer, const char *format, ...) RBK_PRINTF(2);
/* Shortens the contents to `size` bytes and keeps the memory. */
RBK_API void rbk_buffer_cut(rbk_buffer *buffer, size_t size);
RBK_API void rbk_buffer_free(rbk_buffer *buffer);

static inline rbk_bytes rbk_buffer_bytes(const rbk_buffer *buffer) {
    rbk_bytes bytes = {buffer->data, buffer->size};
    return bytes;
}

static inline const char *rbk_buffer_text(const rbk_buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

static inline rbk_status rbk_buffer_check(const rbk_buffer *buffer, rbk_error *error) {
    return buffer->failed ? rbk_fail_memory(error) : RBK_OK;
}

/* A buffer used as an array of one type. */
#define RBK_ITEMS(buffer, type) ((type *)(void *)(buffer).data)
#define RBK_LENGTH(buffer, type) ((int32_t)((buffer).size / sizeof(type)))

/* Many allocations with one lifetime. Start from zeroes. `failed` is set once memory has run out. */
typedef struct rbk_arena {
    struct rbk_arena_block *blocks;
    bool failed;
} rbk_arena;

/* Zeroed memory, or NULL. */
RBK_API void *rbk_arena_array(rbk_arena *arena, size_t count, size_t size);
/* A copy with a NUL after it. Out of memory, these two give "" and set `failed`. */
RBK_API const char *rbk_arena_copy(rbk_arena *arena, const void *data, size_t size);
RBK_API const char *rbk_arena_print(rbk_arena *arena, const char *format, ...) RBK_PRINTF(2);
RBK_API void rbk_arena_free(rbk_arena *arena);

#define RBK_NEW(arena, type, count) ((type *)rbk_arena_array((arena), (size_t)(count), sizeof(type)))

static inline rbk_status rbk_arena_check(const rbk_arena *arena, rbk_error *error) {
    return arena->failed ? rbk_fail_memory(error) : RBK_OK;
}

RBK_END
#endif
