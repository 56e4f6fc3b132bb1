#include <runback/pack.h>

#include <math.h>
#include <msgpack.h>
#include <string.h>

enum { MAX_VALUES = 4 << 20, MAX_TEXT_BYTES = 1 << 20, MAX_OPTIONS = 1024 };

struct rbk_value {
    msgpack_object object;
};

/* The layout of a value whose first byte is 0xc0 or more and below 0xe0. */
typedef struct layout {
    uint8_t length_bytes; /* the size of its length field */
    uint8_t fixed_bytes;  /* what follows whatever the length */
    uint8_t children;     /* values for each unit of the length; 0 if the length counts bytes */
} layout;

static const layout layouts[32] = {
    [0x04] = {1, 0, 0}, [0x05] = {2, 0, 0}, [0x06] = {4, 0, 0},                                          /* bin */
    [0x07] = {1, 1, 0}, [0x08] = {2, 1, 0}, [0x09] = {4, 1, 0},                                          /* ext */
    [0x0a] = {0, 4, 0}, [0x0b] = {0, 8, 0},                                                              /* float */
    [0x0c] = {0, 1, 0}, [0x0d] = {0, 2, 0}, [0x0e] = {0, 4, 0}, [0x0f] = {0, 8, 0},                      /* uint */
    [0x10] = {0, 1, 0}, [0x11] = {0, 2, 0}, [0x12] = {0, 4, 0}, [0x13] = {0, 8, 0},                      /* int */
    [0x14] = {0, 2, 0}, [0x15] = {0, 3, 0}, [0x16] = {0, 5, 0}, [0x17] = {0, 9, 0}, [0x18] = {0, 17, 0}, /* fixext */
    [0x19] = {1, 0, 0}, [0x1a] = {2, 0, 0}, [0x1b] = {4, 0, 0},                                          /* str */
    [0x1c] = {2, 0, 1}, [0x1d] = {4, 0, 1}, [0x1e] = {2, 0, 2}, [0x1f] = {4, 0, 2}, /* array, map */
};

/* msgpack-c reserves memory for whatever count it is promised, so first make sure that the bytes keep the promises. */
static rbk_status check_counts(rbk_bytes bytes, rbk_error *error) {
    const uint8_t *data = bytes.data;
    uint64_t at = 0, promised = 1;
    for (uint64_t seen = 0; seen < promised; seen++) {
        if (at > bytes.size || promised - seen > bytes.size - at)
            return rbk_fail(error, RBK_ERROR_FORMAT, "the msgpack data is cut short");
        if (promised > MAX_VALUES)
            return rbk_fail(error, RBK_ERROR_LIMIT, "a record holds more than the limit of %d values", MAX_VALUES);
        uint8_t first = data[at++];
        if (first < 0x80 || first >= 0xe0)
            continue;

        layout shape = {0};
        uint64_t length = 0;
        if (first >= 0xc0) {
            shape = layouts[first - 0xc0];
        } else if (first >= 0xa0) { /* fixstr */
            length = first & 0x1fU;
        } else { /* fixmap, then fixarray */
            shape.children = first < 0x90 ? 2 : 1;
            length = first & 0x0fU;
        }
        for (int32_t i = 0; i < shape.length_bytes; i++, at++)
            length = length << 8 | (at < bytes.size ? data[at] : 0);
        promised += length * shape.children;
        at += shape.fixed_bytes + (shape.children ? 0 : length);
    }
    return RBK_OK;
}

rbk_status rbk_unpack(rbk_bytes bytes, rbk_unpacked *in, rbk_error *error) {
    *in = (rbk_unpacked){0};
    RBK_TRY(check_counts(bytes, error));
    in->zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    rbk_value *root = in->zone ? msgpack_zone_malloc(in->zone, sizeof *root) : NULL;
    if (!root)
        return rbk_fail_memory(error);
    msgpack_unpack_return outcome = msgpack_unpack(bytes.data, bytes.size, &in->size, in->zone, &root->object);
    if (outcome == MSGPACK_UNPACK_NOMEM_ERROR)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the msgpack data is nested more than 32 deep, or memory ran out");
    if (outcome != MSGPACK_UNPACK_SUCCESS && outcome != MSGPACK_UNPACK_EXTRA_BYTES)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the data is not whole, valid msgpack");
    in->root = root;
    return RBK_OK;
}

void rbk_unpacked_free(rbk_unpacked *in) {
    if (in->zone)
        msgpack_zone_free(in->zone);
    *in = (rbk_unpacked){0};
}

void rbk_unpacked_fault(rbk_unpacked *in, const char *fault) {
    if (!in->fault) {
        in->fault = fault;
        in->fault_key = in->last_key;
    }
}

rbk_status rbk_unpacked_check(const rbk_unpacked *in, rbk_error *error) {
    if (!in->fault)
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' %s", in->fault_key ? in->fault_key : "the record", in->fault);
}

static bool has_type(const rbk_value *value, msgpack_object_type type) {
    return value && value->object.type == type;
}

static void wrong_type(rbk_unpacked *in, const rbk_value *value) {
    rbk_unpacked_fault(in, value ? "holds a value of the wrong type" : "is missing, or a part of it is");
}

static uint32_t size_of(const rbk_value *value) {
    if (has_type(value, MSGPACK_OBJECT_ARRAY))
        return value->object.via.array.size;
    return has_type(value, MSGPACK_OBJECT_MAP) ? value->object.via.map.size : 0;
}

const rbk_value *rbk_get_item(const rbk_value *value, int32_t index) {
    if ((uint32_t)index >= size_of(value))
        return NULL;
    const msgpack_object *object = &value->object;
    return (const rbk_value *)(object->type == MSGPACK_OBJECT_MAP ? &object->via.map.ptr[index].val
                                                                  : &object->via.array.ptr[index]);
}

const rbk_value *rbk_get_key(const rbk_value *map, int32_t index) {
    if (!has_type(map, MSGPACK_OBJECT_MAP) || (uint32_t)index >= size_of(map))
        return NULL;
    return (const rbk_value *)&map->object.via.map.ptr[index].key;
}

bool rbk_get_is(const rbk_value *value, const char *text) {
    return has_type(value, MSGPACK_OBJECT_STR) && value->object.via.str.size == strlen(text) &&
           memcmp(value->object.via.str.ptr, text, strlen(text)) == 0;
}

const rbk_value *rbk_get(rbk_unpacked *in, const rbk_value *map, const char *key) {
    in->last_key = key;
    for (int32_t i = 0; rbk_get_key(map, i); i++)
        if (rbk_get_is(rbk_get_key(map, i), key))
            return has_type(rbk_get_item(map, i), MSGPACK_OBJECT_NIL) ? NULL : rbk_get_item(map, i);
    return NULL;
}

int32_t rbk_get_count(rbk_unpacked *in, const rbk_value *value, int32_t low, int32_t high) {
    if (!has_type(value, MSGPACK_OBJECT_ARRAY) && !has_type(value, MSGPACK_OBJECT_MAP))
        wrong_type(in, value);
    else if (size_of(value) > (uint32_t)high && low < high)
        rbk_unpacked_fault(in, "has more items than its limit");
    else if (size_of(value) < (uint32_t)low || size_of(value) > (uint32_t)high)
        rbk_unpacked_fault(in, "has too many or too few items");
    else
        return (int32_t)size_of(value);
    return 0;
}

bool rbk_get_bool(rbk_unpacked *in, const rbk_value *value) {
    if (has_type(value, MSGPACK_OBJECT_BOOLEAN))
        return value->object.via.boolean;
    wrong_type(in, value);
    return false;
}

int32_t rbk_get_int(rbk_unpacked *in, const rbk_value *value, int32_t low, int32_t high) {
    bool negative = has_type(value, MSGPACK_OBJECT_NEGATIVE_INTEGER);
    if (!negative && !has_type(value, MSGPACK_OBJECT_POSITIVE_INTEGER))
        wrong_type(in, value);
    else if ((!negative && value->object.via.u64 > INT32_MAX) || value->object.via.i64 < low ||
             value->object.via.i64 > high)
        rbk_unpacked_fault(in, "holds a number that is out of range");
    else
        return (int32_t)value->object.via.i64;
    return low;
}

uint64_t rbk_get_uint(rbk_unpacked *in, const rbk_value *value) {
    if (has_type(value, MSGPACK_OBJECT_POSITIVE_INTEGER))
        return value->object.via.u64;
    wrong_type(in, value);
    return 0;
}

static double get_double(rbk_unpacked *in, const rbk_value *value) {
    if (has_type(value, MSGPACK_OBJECT_FLOAT32) || has_type(value, MSGPACK_OBJECT_FLOAT64))
        return value->object.via.f64;
    if (has_type(value, MSGPACK_OBJECT_NEGATIVE_INTEGER))
        return (double)value->object.via.i64;
    return (double)rbk_get_uint(in, value);
}

float rbk_get_float(rbk_unpacked *in, const rbk_value *value, float low, float high) {
    double number = get_double(in, value);
    if (number >= low && number <= high)
        return (float)number;
    rbk_unpacked_fault(in, isnan(number) ? "holds NaN" : "holds a number that is out of range");
    return low;
}

rbk_bytes rbk_get_bytes(rbk_unpacked *in, const rbk_value *value) {
    if (has_type(value, MSGPACK_OBJECT_STR))
        return (rbk_bytes){value->object.via.str.ptr, value->object.via.str.size};
    if (has_type(value, MSGPACK_OBJECT_BIN))
        return (rbk_bytes){value->object.via.bin.ptr, value->object.via.bin.size};
    wrong_type(in, value);
    return (rbk_bytes){"", 0};
}

void rbk_get_ints(rbk_unpacked *in, const rbk_value *value, int32_t *values, int32_t count) {
    rbk_get_count(in, value, count, count);
    for (int32_t i = 0; i < count; i++)
        values[i] = rbk_get_int(in, rbk_get_item(value, i), INT32_MIN, INT32_MAX);
}

const char *rbk_get_text(rbk_unpacked *in, const rbk_value *value, rbk_arena *arena) {
    rbk_bytes bytes = rbk_get_bytes(in, value);
    if (bytes.size <= MAX_TEXT_BYTES)
        return rbk_arena_copy(arena, bytes.data, bytes.size);
    rbk_unpacked_fault(in, "holds text that is longer than the limit of 1 MiB");
    return "";
}

rbk_names rbk_get_names(rbk_unpacked *in, const rbk_value *value, int32_t most, rbk_arena *arena) {
    int32_t count = rbk_get_count(in, value, 0, most);
    const char **items = RBK_NEW(arena, const char *, count);
    for (int32_t i = 0; items && i < count; i++)
        items[i] = rbk_get_text(in, rbk_get_item(value, i), arena);
    return (rbk_names){items, items ? count : 0};
}

rbk_options rbk_get_options(rbk_unpacked *in, const rbk_value *value, rbk_arena *arena) {
    int32_t count = rbk_get_count(in, value, 0, MAX_OPTIONS);
    rbk_option *items = RBK_NEW(arena, rbk_option, count);
    for (int32_t i = 0; items && i < count; i++) {
        items[i].key = rbk_get_text(in, rbk_get_key(value, i), arena);
        items[i].value = rbk_get_text(in, rbk_get_item(value, i), arena);
    }
    return (rbk_options){items, items ? count : 0};
}
