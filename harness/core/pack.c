#include <runback/pack.h>

#include "core/append.h"

#include <msgpack.h>
#include <string.h>

static inline int append(void *buffer, const char *data, size_t size) {
    rbk_buffer_append(buffer, data, size);
    return 0;
}

#define PACKER(out) (&(msgpack_packer){(out), append})

void rbk_pack_nil(rbk_buffer *out) {
    msgpack_pack_nil(PACKER(out));
}

void rbk_pack_bool(rbk_buffer *out, bool value) {
    if (value)
        msgpack_pack_true(PACKER(out));
    else
        msgpack_pack_false(PACKER(out));
}

void rbk_pack_int(rbk_buffer *out, int64_t value) {
    msgpack_pack_int64(PACKER(out), value);
}

void rbk_pack_uint(rbk_buffer *out, uint64_t value) {
    msgpack_pack_uint64(PACKER(out), value);
}

static bool is_ascii(const char *text, size_t size) {
    uint8_t bits = 0;
    for (size_t at = 0; at < size; at++)
        bits |= (uint8_t)text[at];
    return bits < 0x80;
}

static bool is_utf8(const char *text, size_t size) {
    size_t at = 0, length = 0;
    while ((length = rbk_utf8_length(text + at, size - at)) > 0)
        at += length;
    return at == size;
}

void rbk_pack_text(rbk_buffer *out, const char *text) {
    if (!text) {
        rbk_pack_nil(out);
        return;
    }
    /* Other languages refuse a string that isn't UTF-8, and with it the whole record. */
    size_t size = strlen(text);
    if (is_ascii(text, size) || is_utf8(text, size))
        msgpack_pack_str(PACKER(out), size);
    else
        msgpack_pack_bin(PACKER(out), size);
    rbk_buffer_append(out, text, size);
}

void rbk_pack_bytes(rbk_buffer *out, rbk_bytes bytes) {
    msgpack_pack_bin(PACKER(out), bytes.size);
    rbk_buffer_add(out, bytes.data, bytes.size);
}

void rbk_pack_array(rbk_buffer *out, int32_t count) {
    msgpack_pack_array(PACKER(out), (size_t)count);
}

void rbk_pack_map(rbk_buffer *out, int32_t count) {
    msgpack_pack_map(PACKER(out), (size_t)count);
}

static int write_at(void *cursor, const char *data, size_t size) {
    memcpy(*(char **)cursor, data, size);
    *(char **)cursor += size;
    return 0;
}

/* Most of a recording goes through here, so the room is made once. */
void rbk_pack_ints(rbk_buffer *out, const int32_t *values, int32_t count) {
    enum { LONGEST = 5 };
    rbk_pack_array(out, count);
    char *cursor = rbk_buffer_grow(out, (size_t)count * LONGEST);
    if (!cursor)
        return;
    for (int32_t i = 0; i < count; i++)
        msgpack_pack_int32(&(msgpack_packer){&cursor, write_at}, values[i]);
    rbk_buffer_cut(out, (size_t)(cursor - out->data));
}

void rbk_pack_names(rbk_buffer *out, rbk_names names) {
    rbk_pack_array(out, names.count);
    for (int32_t i = 0; i < names.count; i++)
        rbk_pack_text(out, names.items[i]);
}

void rbk_pack_options(rbk_buffer *out, rbk_options options) {
    rbk_pack_map(out, options.count);
    for (int32_t i = 0; i < options.count; i++)
        rbk_pack_text(rbk_pack_key(out, options.items[i].key), options.items[i].value);
}

void rbk_pack_value(rbk_buffer *out, const rbk_value *value) {
    msgpack_pack_object(PACKER(out), *(const msgpack_object *)value);
}
