#include "reports/results.h"

#include <inttypes.h>
#include <math.h>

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

json_t *results_name_set(rbk_names names) {
    json_t *object = json_object();
    for (int32_t i = 0; i < names.count; i++)
        put(object, names.items[i], json_true());
    return object;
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

json_t *results_real(double value) {
    return isnan(value) ? json_null() : json_real(value);
}

void put_item(json_t *object, const char *key, json_t *item) {
    if (!json_object_get(object, key))
        put(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

void put_texts(json_t *object, const char *key, rbk_names texts) {
    for (int32_t i = 0; i < texts.count; i++)
        put_item(object, key, results_text(texts.items[i]));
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

rbk_names get_name_set(const json_t *object, const char *key, rbk_arena *arena) {
    json_t *set = json_object_get(object, key);
    const char **items = RBK_NEW(arena, const char *, json_object_size(set));
    int32_t count = 0;
    for (void *at = json_object_iter(set); items && at; at = json_object_iter_next(set, at))
        items[count++] = json_object_iter_key(at);
    return (rbk_names){items, count};
}

estimate get_estimate(const json_t *object, const char *key) {
    return as_estimate(json_object_get(object, key));
}
