/* Finds a connect code in a Slippi file's metadata, which is UBJSON. Before Slippi 3.9.0 it is nowhere else. */
#include "import/slippi.h"

#include <string.h>

enum { MAX_DEPTH = 16 };

/* Once anything is wrong, nothing is left. */
typedef struct input {
    const uint8_t *at;
    size_t left;
} input;

static rbk_bytes take(input *in, size_t size) {
    if (size > in->left) {
        in->left = 0;
        return (rbk_bytes){0};
    }
    rbk_bytes taken = {in->at, size};
    in->at += size;
    in->left -= size;
    return taken;
}

static uint8_t take_byte(input *in) {
    return in->left > 0 ? *(const uint8_t *)take(in, 1).data : 0;
}

static size_t fixed_size(uint8_t type) {
    switch (type) {
    case 'Z':
    case 'N':
    case 'T':
    case 'F': return 0;
    case 'i':
    case 'U':
    case 'C': return 1;
    case 'I': return 2;
    case 'l':
    case 'd': return 4;
    case 'L':
    case 'D': return 8;
    default: return SIZE_MAX;
    }
}

/* A key, or a string after its type. */
static rbk_bytes take_text(input *in) {
    rbk_bytes digits = take(in, fixed_size(take_byte(in)));
    size_t length = 0;
    for (size_t i = 0; i < digits.size; i++)
        length = length << 8 | ((const uint8_t *)digits.data)[i];
    return take(in, length);
}

static void skip_value(input *in, int32_t depth) {
    uint8_t type = take_byte(in);
    if (type == 'S') {
        take_text(in);
    } else if ((type == '{' || type == '[') && depth < MAX_DEPTH) {
        while (in->left > 0 && *in->at != (type == '{' ? '}' : ']')) {
            if (type == '{')
                take_text(in);
            skip_value(in, depth + 1);
        }
        take_byte(in);
    } else {
        take(in, fixed_size(type));
    }
}

/* Moves among an object's members to the key's value, and past its type. */
static bool find_value(input *in, const char *key, uint8_t type) {
    while (in->left > 0 && *in->at != '}') {
        rbk_bytes found = take_text(in);
        if (found.data && found.size == strlen(key) && memcmp(found.data, key, found.size) == 0)
            return take_byte(in) == type;
        skip_value(in, 0);
    }
    return false;
}

rbk_bytes rbk_slippi_metadata_code(rbk_bytes after_events, int32_t port) {
    const char index[] = {(char)('0' + port - 1), '\0'};
    const char *const objects[] = {"metadata", "players", index, "names"};
    input in = {after_events.data, after_events.size};
    for (int32_t i = 0; i < RBK_COUNT(objects); i++)
        if (!find_value(&in, objects[i], '{'))
            return (rbk_bytes){0};
    return find_value(&in, "code", 'S') ? take_text(&in) : (rbk_bytes){0};
}
