#include "reports/results.h"

#include <csv.h>
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

json_t *results_create(const char *command) {
    return json_pack("{s:i,s:s}", "schema", RESULTS_SCHEMA, "command", command);
}

static int add_to_buffer(const char *text, size_t size, void *buffer) {
    rbk_buffer_add(buffer, text, size);
    return 0;
}

void results_print(const json_t *results, rbk_buffer *out) {
    out->failed |= json_dump_callback(results, add_to_buffer, out, JSON_INDENT(1) | JSON_REAL_PRECISION(12)) != 0;
    rbk_buffer_add(out, "\n", 1);
}

void results_add_value(const json_t *value, rbk_buffer *out) {
    if (json_is_string(value))
        rbk_buffer_add_clean(out, json_string_value(value));
    else if (json_is_null(value) || !value)
        rbk_buffer_print(out, "none");
    else
        json_dump_callback(value, add_to_buffer, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
}

json_t *results_text(const char *text) {
    if (!text)
        return json_null();
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    json_t *value = json_string(rbk_buffer_text(&clean));
    rbk_buffer_free(&clean);
    return value;
}

json_t *results_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

json_t *results_names(rbk_names names) {
    json_t *list = json_array();
    for (int32_t i = 0; i < names.count; i++)
        json_array_append_new(list, results_text(names.items[i]));
    return list;
}

json_t *results_options(rbk_options options) {
    json_t *object = json_object();
    for (int32_t i = 0; i < options.count; i++) {
        json_t *key = results_text(options.items[i].key);
        put_text(object, json_string_value(key), options.items[i].value);
        json_decref(key);
    }
    return object;
}

json_t *results_estimate(estimate value) {
    if (!value.known)
        return json_null();
    json_t *object = json_pack("{s:f,s:f,s:f}", "value", value.value, "low", value.low, "high", value.high);
    if (value.collapsed)
        put(object, "collapsed", json_true());
    return object;
}

void put_item(json_t *object, const char *key, json_t *item) {
    if (!json_object_get(object, key))
        put(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

const char *get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double get_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

estimate as_estimate(const json_t *value) {
    return (estimate){json_is_number(json_object_get(value, "value")),
                      json_is_true(json_object_get(value, "collapsed")), get_number(value, "value"),
                      get_number(value, "low"), get_number(value, "high")};
}

estimate get_estimate(const json_t *object, const char *key) {
    return as_estimate(json_object_get(object, key));
}

static bool is_clean(const char *text) {
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    bool same = strcmp(rbk_buffer_text(&clean), text) == 0;
    rbk_buffer_free(&clean);
    return same;
}

/* Reports replace control characters and broken UTF-8, so the shell has to spell such a word out. It drops the newlines
 * that end printf's output, so those come from the last character of IFS. */
static void add_spelled_out(rbk_buffer *command, const char *word) {
    const char *end = word + strlen(word);
    while (end > word && end[-1] == '\n')
        end--;
    rbk_buffer_print(command, "%s\"$(printf '", command->size > 0 ? " " : "");
    for (; word < end; word++) {
        unsigned char byte = (unsigned char)*word;
        rbk_buffer_print(command, byte < 0x80 && (isalnum(byte) || strchr(" .,:=_/", byte)) ? "%c" : "\\%03o", byte);
    }
    rbk_buffer_print(command, "')");
    for (; *word; word++)
        rbk_buffer_print(command, "${IFS#??}");
    rbk_buffer_print(command, "\"");
}

void command_add(rbk_buffer *command, const char *word) {
    if (!is_clean(word)) {
        add_spelled_out(command, word);
        return;
    }
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
    const char *quote = *word && *word != '=' && !word[strspn(word, plain)] ? "" : "'";
    rbk_buffer_print(command, "%s%s", command->size > 0 ? " " : "", quote);
    for (; *word; word++)
        rbk_buffer_add(command, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    rbk_buffer_print(command, "%s", quote);
}

void csv_add_text(rbk_buffer *out, const char *text) {
    rbk_buffer cell = {0};
    rbk_buffer_add(&cell, "'", *text && strchr("=+-@", text[strspn(text, " ")]));
    rbk_buffer_add_clean(&cell, text);
    if (!strpbrk(rbk_buffer_text(&cell), "\",;#") && *text != ' ') {
        rbk_buffer_add(out, cell.data, cell.size);
    } else {
        size_t size = csv_write(NULL, 0, cell.data, cell.size);
        csv_write(rbk_buffer_grow(out, size), size, cell.data, cell.size);
    }
    rbk_buffer_free(&cell);
}

static void add_cell(rbk_buffer *out, const json_t *value) {
    if (json_is_string(value))
        csv_add_text(out, json_string_value(value));
    else if (json_is_integer(value))
        rbk_buffer_print(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        rbk_buffer_print(out, "%.6g", json_real_value(value));
    else if (json_is_boolean(value))
        rbk_buffer_print(out, "%s", json_is_true(value) ? "true" : "false");
    rbk_buffer_add(out, ",", 1);
}

static void end_row(rbk_buffer *out) {
    rbk_buffer_cut(out, out->size - 1);
    rbk_buffer_add(out, "\n", 1);
}

/* Each column's key, and whether it holds estimates. */
static json_t *find_columns(const json_t *rows) {
    json_t *columns = json_object(), *value = NULL;
    const char *key = NULL;
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_foreach(json_array_get(rows, i), key, value) {
            if (as_estimate(value).known ||
                (!json_is_object(value) && !json_is_array(value) && !json_object_get(columns, key)))
                put(columns, key, json_boolean(as_estimate(value).known));
        }
    return columns;
}

void csv_add_rows(rbk_buffer *out, const json_t *rows) {
    static const char *const parts[] = {"value", "low", "high"};
    json_t *columns = find_columns(rows), *is_estimate = NULL;
    const char *key = NULL;
    json_object_foreach(columns, key, is_estimate) {
        for (int32_t part = 0; part < (json_is_true(is_estimate) ? RBK_COUNT(parts) : 1); part++) {
            json_t *name = part == 0 ? json_string(key) : json_sprintf("%s_%s", key, parts[part]);
            add_cell(out, name);
            json_decref(name);
        }
    }
    for (size_t i = 0; json_object_size(columns) > 0 && i <= json_array_size(rows); i++) {
        end_row(out);
        json_object_foreach(i < json_array_size(rows) ? columns : NULL, key, is_estimate) {
            const json_t *value = json_object_get(json_array_get(rows, i), key);
            for (int32_t part = 0; part < (json_is_true(is_estimate) ? RBK_COUNT(parts) : 1); part++)
                add_cell(out, json_is_true(is_estimate) ? json_object_get(value, parts[part]) : value);
        }
    }
    json_decref(columns);
}
