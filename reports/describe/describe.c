#include "reports/describe/describe.h"

#include <string.h>

bool selects(selection rows, const json_t *row) {
    return !rows.key || strcmp(get_text(row, rows.key), rows.text) == 0;
}

rbk_names distinct_values(document *doc, const json_t *results, const char *list, const char *key) {
    const char **values = RBK_NEW(&doc->arena, const char *, json_array_size(json_object_get(results, list)));
    int32_t count = 0;
    json_t *seen = json_object();
    EACH(row, values ? results : NULL, list) {
        const char *value = get_text(row, key);
        if (json_object_get(seen, value))
            continue;
        doc->arena.failed |= json_object_set_new_nocheck(seen, value, json_null()) != 0;
        values[count++] = value;
    }
    json_decref(seen);
    return (rbk_names){values, count};
}

bool is_pooled(const json_t *row) {
    return strcmp(get_text(row, "opponent"), "all") == 0;
}

bool has_pooled_rows(const json_t *results) {
    EACH(row, results, "results") {
        if (is_pooled(row))
            return true;
    }
    return false;
}

bool is_same_ai(const json_t *row, const json_t *other) {
    return strcmp(get_text(row, "ai"), get_text(other, "ai")) == 0 &&
           strcmp(get_text(row, "group"), get_text(other, "group")) == 0;
}

const char *describe_cell(document *doc, const json_t *row, const char *key, number_style style) {
    return document_estimate(doc, get_estimate(row, key), style);
}

const char *describe_count(document *doc, double count, const char *noun) {
    const char *plural = rbk_word_ends(noun, "ch") ? "es" : "s";
    return TEXT(doc, "%.0f %s%s", count, noun, count == 1 ? "" : plural);
}

const char *describe_relation(estimate value, double even, const char *above, const char *below) {
    if (value.low > even)
        return above;
    return value.high < even ? below : "can't be told apart from";
}

static void add_tags_to_title(const json_t *results, document *doc) {
    rbk_names keys = get_name_set(results, "tags", &doc->arena);
    for (int32_t i = 0; i < keys.count; i++) {
        const char *key = strcmp(keys.items[i], PLAIN_TAG) == 0 ? "" : TEXT(doc, "%s=", keys.items[i]);
        doc->title = TEXT(doc, "%s · %s%s", doc->title, key, get_text(json_object_get(results, "tags"), keys.items[i]));
    }
}

static void add_skipped(const json_t *results, document *doc) {
    enum { MOST_LISTED = 10 };
    size_t count = json_array_size(json_object_get(results, "skipped"));
    EACH(note, results, "skipped") {
        if (note_index < MOST_LISTED)
            document_add(doc, BLOCK_WARNING, json_is_string(note) ? json_string_value(note) : "");
    }
    if (count > MOST_LISTED)
        document_add(doc, BLOCK_WARNING,
                     TEXT(doc, "%zu more were skipped; results.json lists them.", count - MOST_LISTED));
}

rbk_status document_describe(const json_t *results, document *doc, rbk_error *error) {
    static void (*const describers[])(const json_t *results, document *doc) = {
        describe_gate, describe_compare, describe_predict, describe_replay, describe_ghost, describe_trend};
    int32_t command = rbk_choices_find("gate compare predict replay ghost trend", get_text(results, "command"));
    if (command < 0)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "these are not results that can be drawn; give the results.json that --out writes");
    doc->brief = true;
    EACH(warning, results, "warnings") {
        document_add(doc, BLOCK_WARNING,
                     TEXT(doc, "Warning: %s", json_is_string(warning) ? json_string_value(warning) : ""));
    }
    add_skipped(results, doc);
    const json_t *part = json_object_get(results, "shard");
    if (part) {
        doc->title = "Runback: one shard";
        doc->verdict =
            TEXT(doc, "Shard %.0f/%.0f %s.", get_number(part, "index"), get_number(part, "count"),
                 json_is_true(json_object_get(part, "complete")) ? "is done; `runback report` merges it with the others"
                                                                 : "is unfinished; run it again");
    } else if (json_is_true(json_object_get(results, "partial"))) {
        describe_partial(results, describers[command], doc);
    } else if (json_is_true(json_object_get(results, "recorded"))) {
        describe_recorded(results, doc);
    } else {
        describers[command](results, doc);
    }
    add_tags_to_title(results, doc);
    doc->brief = true;
    doc->files_only = !doc->terminal_has_collapsed;
    if (doc->has_collapsed)
        document_add(doc, BLOCK_TEXT,
                     "* Collapsed interval: every unit gave the same figure, or there was only one, so it rests on "
                     "their number alone.");
    doc->files_only = false;
    return document_check(doc, error);
}
