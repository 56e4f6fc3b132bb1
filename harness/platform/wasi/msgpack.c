/* msgpack-c isn't packaged for WebAssembly, but its parser is a header. This joins that to the calls that core/ makes.
 */
#include <runback/memory.h>

#include <msgpack.h>
#include <msgpack/unpack_define.h>

typedef struct arena_zone {
    msgpack_zone zone; /* first, so that the two share an address. It never has room, so every request comes here. */
    rbk_arena arena;
} arena_zone;

msgpack_zone *msgpack_zone_new(size_t chunk_size) {
    (void)chunk_size;
    arena_zone *made = calloc(1, sizeof *made);
    return (msgpack_zone *)made;
}

void *msgpack_zone_malloc_expand(msgpack_zone *zone, size_t size) {
    return rbk_arena_array(&((arena_zone *)zone)->arena, 1, size);
}

void msgpack_zone_free(msgpack_zone *zone) {
    rbk_arena_free(&((arena_zone *)zone)->arena);
    free(zone);
}

typedef rbk_arena *parser_user;

/* The parser fixes these calls' parameters. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

static int set(msgpack_object *object, msgpack_object_type type, msgpack_object_union value) {
    *object = (msgpack_object){type, value};
    return 0;
}

static msgpack_object on_root(parser_user *user) {
    return (msgpack_object){0};
}

static int on_nil(parser_user *user, msgpack_object *object) {
    return set(object, MSGPACK_OBJECT_NIL, (msgpack_object_union){0});
}

static int on_true(parser_user *user, msgpack_object *object) {
    return set(object, MSGPACK_OBJECT_BOOLEAN, (msgpack_object_union){.boolean = true});
}

static int on_false(parser_user *user, msgpack_object *object) {
    return set(object, MSGPACK_OBJECT_BOOLEAN, (msgpack_object_union){.boolean = false});
}

static int on_uint64(parser_user *user, uint64_t value, msgpack_object *object) {
    return set(object, MSGPACK_OBJECT_POSITIVE_INTEGER, (msgpack_object_union){.u64 = value});
}

static int on_int64(parser_user *user, int64_t value, msgpack_object *object) {
    msgpack_object_type type = value < 0 ? MSGPACK_OBJECT_NEGATIVE_INTEGER : MSGPACK_OBJECT_POSITIVE_INTEGER;
    return set(object, type, (msgpack_object_union){.i64 = value});
}

#define on_uint8 on_uint64
#define on_uint16 on_uint64
#define on_uint32 on_uint64
#define on_int8 on_int64
#define on_int16 on_int64
#define on_int32 on_int64

static int on_float(parser_user *user, float value, msgpack_object *object) {
    return set(object, MSGPACK_OBJECT_FLOAT32, (msgpack_object_union){.f64 = value});
}

static int on_double(parser_user *user, double value, msgpack_object *object) {
    return set(object, MSGPACK_OBJECT_FLOAT64, (msgpack_object_union){.f64 = value});
}

static int on_str(parser_user *user, const char *whole, const char *at, uint32_t size, msgpack_object *object) {
    return set(object, MSGPACK_OBJECT_STR, (msgpack_object_union){.str = {size, at}});
}

static int on_bin(parser_user *user, const char *whole, const char *at, uint32_t size, msgpack_object *object) {
    return set(object, MSGPACK_OBJECT_BIN, (msgpack_object_union){.bin = {size, at}});
}

static int on_ext(parser_user *user, const char *whole, const char *at, uint32_t size, msgpack_object *object) {
    if (size == 0)
        return MSGPACK_UNPACK_PARSE_ERROR;
    return set(object, MSGPACK_OBJECT_EXT, (msgpack_object_union){.ext = {(int8_t)*at, size - 1, at + 1}});
}

static int on_array(parser_user *user, uint32_t count, msgpack_object *object) {
    set(object, MSGPACK_OBJECT_ARRAY, (msgpack_object_union){.array = {0, RBK_NEW(*user, msgpack_object, count)}});
    return (*user)->failed ? MSGPACK_UNPACK_NOMEM_ERROR : 0;
}

static int on_array_item(parser_user *user, msgpack_object *array, msgpack_object item) {
    array->via.array.ptr[array->via.array.size++] = item;
    return 0;
}

static int on_map(parser_user *user, uint32_t count, msgpack_object *object) {
    set(object, MSGPACK_OBJECT_MAP, (msgpack_object_union){.map = {0, RBK_NEW(*user, msgpack_object_kv, count)}});
    return (*user)->failed ? MSGPACK_UNPACK_NOMEM_ERROR : 0;
}

static int on_map_item(parser_user *user, msgpack_object *map, msgpack_object key, msgpack_object value) {
    map->via.map.ptr[map->via.map.size++] = (msgpack_object_kv){key, value};
    return 0;
}
// NOLINTEND(misc-unused-parameters)

#define msgpack_unpack_struct(name) struct parser##name
#define msgpack_unpack_func(result, name) static result parser##name
#define msgpack_unpack_callback(name) on##name
#define msgpack_unpack_object msgpack_object
#define msgpack_unpack_user parser_user
#include <msgpack/unpack_template.h>

msgpack_unpack_return msgpack_unpack(const char *data, size_t len, size_t *off, msgpack_zone *result_zone,
                                     msgpack_object *result) {
    struct parser_context parser = {.user = &((arena_zone *)result_zone)->arena};
    parser_init(&parser);
    int outcome = parser_execute(&parser, data, len, off);
    if (outcome <= 0)
        return outcome == 0 ? MSGPACK_UNPACK_CONTINUE : (msgpack_unpack_return)outcome;
    *result = parser_data(&parser);
    return *off < len ? MSGPACK_UNPACK_EXTRA_BYTES : MSGPACK_UNPACK_SUCCESS;
}
