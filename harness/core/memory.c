#include <runback/memory.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(rbk_buffer *buffer, size_t more) {
    if (buffer->failed || more > SIZE_MAX / 4 - buffer->size)
        return false;
    size_t needed = buffer->size + more + 1;
    if (needed <= buffer->capacity)
        return true;
    size_t capacity = needed + needed / 2 + 64;
    char *data = realloc(buffer->data, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *rbk_buffer_grow(rbk_buffer *buffer, size_t size) {
    if (!reserve(buffer, size)) {
        buffer->failed = true;
        return NULL;
    }
    char *added = buffer->data + buffer->size;
    buffer->size += size;
    added[size] = '\0';
    return added;
}

void rbk_buffer_add(rbk_buffer *buffer, const void *data, size_t size) {
    void *added = rbk_buffer_grow(buffer, size);
    if (added && size > 0)
        memcpy(added, data, size);
}

static size_t printed_size(const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    int size = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    return size > 0 ? (size_t)size : 0;
}

void rbk_buffer_print(rbk_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = printed_size(format, arguments);
    char *added = rbk_buffer_grow(buffer, size);
    if (added)
        vsnprintf(added, size + 1, format, arguments);
    va_end(arguments);
}

void rbk_buffer_cut(rbk_buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

void rbk_buffer_free(rbk_buffer *buffer) {
    free(buffer->data);
    *buffer = (rbk_buffer){0};
}

/* Each allocation is a block of its own, so that sanitizers see every overrun. */
struct rbk_arena_block {
    struct rbk_arena_block *next;
    max_align_t contents[];
};

void *rbk_arena_array(rbk_arena *arena, size_t count, size_t size) {
    bool fits = size == 0 || count <= SIZE_MAX / 2 / size;
    struct rbk_arena_block *block = fits ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->contents;
}

const char *rbk_arena_copy(rbk_arena *arena, const void *data, size_t size) {
    char *copy = RBK_NEW(arena, char, size + 1);
    if (copy && size > 0)
        memcpy(copy, data, size);
    return copy ? copy : "";
}

const char *rbk_arena_print(rbk_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = printed_size(format, arguments) + 1;
    char *text = RBK_NEW(arena, char, size);
    if (text)
        vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text ? text : "";
}

void rbk_arena_free(rbk_arena *arena) {
    /* The arena may live in one of its own blocks. */
    struct rbk_arena_block *block = arena->blocks;
    *arena = (rbk_arena){0};
    while (block) {
        struct rbk_arena_block *next = block->next;
        free(block);
        block = next;
    }
}
