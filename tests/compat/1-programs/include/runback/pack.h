/* msgpack in and out, through msgpack-c, made safe for input that can't be trusted. */
#ifndef RUNBACK_PACK_H
#define RUNBACK_PACK_H

#include <runback/words.h>

RBK_BEGIN

RBK_API void rbk_pack_nil(rbk_buffer *out);
RBK_API void rbk_pack_bool(rbk_buffer *out, bool value);
RBK_API void rbk_pack_int(rbk_buffer *out, int64_t value);
RBK_API void rbk_pack_uint(rbk_buffer *out, uint64_t value);
RBK_API void rbk_pack_text(rbk_buffer *out, const char *text); /* NULL packs as nil */
RBK_API void rbk_pack_bytes(rbk_buffer *out, rbk_bytes bytes);
RBK_API void rbk_pack_array(rbk_buffer *out, int32_t count); /* then pack the items */
RBK_API void rbk_pack_map(rbk_buffer *out, int32_t count);   /* then pack each key and its value */
RBK_API void rbk_pack_ints(rbk_buffer *out, const int32_t *values, int32_t count);
RBK_API void rbk_pack_names(rbk_buffer *out, rbk_names names);
RBK_API void rbk_pack_options(rbk_buffer *out, rbk_options options);

/* Packs a map's key and returns `out` for its value: `rbk_pack_int(rbk_pack_key(out, "seed"), 7);` */
static inline rbk_buffer *rbk_pack_key(rbk_buffer *out, const char *key) {
    rbk_pack_text(out, key);
    return out;
}

typedef struct rbk_value rbk_value;

/* One unpacked object. Its values point into the bytes that it came from.
 *
 * The getters never fail. Asked for something that is absent, of another type or out of range, they give a harmless
 * value and note the first such fault, which rbk_unpacked_check reports. So read a whole record, then check once. */
typedef struct rbk_unpacked {
    const rbk_value *root;
    size_t size; /* the bytes that the object took */
    void *zone;
    const char *last_key, *fault_key, *fault;
} rbk_unpacked;

/* Packs a value again, whole. */
RBK_API void rbk_pack_value(rbk_buffer *out, const rbk_value *value);

/* Unpacks the first object. Call rbk_unpacked_free whatever it returns. */
RBK_API rbk_status rbk_unpack(rbk_bytes bytes, rbk_unpacked *in, rbk_error *error);
RBK_API rbk_status rbk_unpacked_check(const rbk_unpacked *in, rbk_error *error);
RBK_API void rbk_unpacked_free(rbk_unpacked *in);
/* Notes a fault of the caller's finding, about the key last looked up: "is too long". */
RBK_API void rbk_unpacked_fault(rbk_unpacked *in, const char *fault);

/* A map's value, or NULL if it is absent or nil. `key` must outlive `in`. */
RBK_API const rbk_value *rbk_get(rbk_unpacked *in, const rbk_value *map, const char *key);
/* How many items an array or a map has. */
RBK_API int32_t rbk_get_count(rbk_unpacked *in, const rbk_value *value, int32_t low, int32_t high);
/* An array's item or a map's value; or NULL. */
RBK_API const rbk_value *rbk_get_item(const rbk_value *value, int32_t index);
RBK_API const rbk_value *rbk_get_key(const rbk_value *map, int32_t index);

RBK_API bool rbk_get_bool(rbk_unpacked *in, const rbk_value *value);
RBK_API int32_t rbk_get_int(rbk_unpacked *in, const rbk_value *value, int32_t low, int32_t high);
RBK_API uint64_t rbk_get_uint(rbk_unpacked *in, const rbk_value *value);
/* Text or binary. */
RBK_API rbk_bytes rbk_get_bytes(rbk_unpacked *in, const rbk_value *value);
RBK_API bool rbk_get_is(const rbk_value *value, const char *text);
/* An array of exactly `count` numbers. */
RBK_API void rbk_get_ints(rbk_unpacked *in, const rbk_value *value, int32_t *values, int32_t count);

/* These three copy into the arena. */
RBK_API const char *rbk_get_text(rbk_unpacked *in, const rbk_value *value, rbk_arena *arena);
RBK_API rbk_names rbk_get_names(rbk_unpacked *in, const rbk_value *value, int32_t most, rbk_arena *arena);
RBK_API rbk_options rbk_get_options(rbk_unpacked *in, const rbk_value *value, rbk_arena *arena);

RBK_END
#endif
