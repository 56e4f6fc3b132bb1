#include "run/saved_files.h"

#include <stdlib.h>
#include <string.h>

/* NULL unless the file is UTF-8 with no NUL. */
static json_t *lines_json(rbk_bytes bytes) {
    const char *at = bytes.size > 0 ? bytes.data : "", *end = at + bytes.size;
    json_t *lines = memchr(at, '\0', bytes.size) ? NULL : json_array();
    for (const char *newline = at; lines && newline; at = newline ? newline + 1 : end) {
        newline = memchr(at, '\n', (size_t)(end - at));
        if (json_array_append_new(lines, json_stringn(at, (size_t)((newline ? newline : end) - at))) != 0) {
            json_decref(lines);
            return NULL;
        }
    }
    return lines;
}

static json_t *hex_json(rbk_bytes bytes) {
    rbk_buffer text = {0};
    for (size_t i = 0; i < bytes.size; i++)
        rbk_buffer_print(&text, "%02x", ((const uint8_t *)bytes.data)[i]);
    json_t *digits = json_string(rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    return digits;
}

json_t *saved_files_json(rbk_files files) {
    json_t *object = json_object();
    for (int32_t i = 0; i < files.count; i++) {
        json_t *lines = lines_json(files.items[i].bytes);
        put(object, files.items[i].name, lines ? lines : hex_json(files.items[i].bytes));
    }
    return object;
}

static bool read_bytes(const json_t *saved, rbk_buffer *bytes) {
    for (size_t i = 0; i < json_array_size(saved); i++) {
        const char *line = json_string_value(json_array_get(saved, i));
        if (!line)
            return false;
        rbk_buffer_print(bytes, "%s%s", i > 0 ? "\n" : "", line);
    }
    const char *digits = json_string_value(saved);
    if (!digits)
        return json_is_array(saved);
    if (strlen(digits) % 2 != 0 || digits[strspn(digits, "0123456789abcdef")])
        return false;
    for (; *digits; digits += 2)
        rbk_buffer_add(bytes, &(uint8_t){(uint8_t)strtoul((char[]){digits[0], digits[1], '\0'}, NULL, 16)}, 1);
    return true;
}

bool saved_files_read(json_t *object, rbk_arena *arena, rbk_files *files) {
    rbk_file *items = RBK_NEW(arena, rbk_file, json_object_size(object));
    rbk_buffer bytes = {0};
    bool sound = items && json_is_object(object);
    *files = (rbk_files){items, 0};
    for (void *at = json_object_iter(object); sound && at; at = json_object_iter_next(object, at)) {
        rbk_buffer_cut(&bytes, 0);
        sound = read_bytes(json_object_iter_value(at), &bytes) && !bytes.failed;
        items[files->count++] =
            (rbk_file){json_object_iter_key(at), {rbk_arena_copy(arena, bytes.data, bytes.size), bytes.size}};
    }
    rbk_buffer_free(&bytes);
    return sound;
}
