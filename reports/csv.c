#include "reports/csv.h"

#include <csv.h>
#include <string.h>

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
            bool is_estimate = as_estimate(value).known, is_nested = json_is_object(value) || json_is_array(value);
            if (is_estimate || (!is_nested && !json_object_get(columns, key)))
                put(columns, key, json_boolean(is_estimate));
        }
    return columns;
}

static void add_header(rbk_buffer *out, json_t *columns) {
    static const char *const suffixes[] = {"", "_low", "_high"};
    const char *key = NULL;
    json_t *is_estimate = NULL;
    json_object_foreach(columns, key, is_estimate) {
        int32_t cells = json_is_true(is_estimate) ? RBK_COUNT(suffixes) : 1;
        for (int32_t i = 0; i < cells; i++) {
            json_t *name = json_sprintf("%s%s", key, suffixes[i]);
            add_cell(out, name);
            json_decref(name);
        }
    }
    end_row(out);
}

static void add_row(rbk_buffer *out, json_t *columns, const json_t *row) {
    const char *key = NULL;
    json_t *is_estimate = NULL;
    json_object_foreach(columns, key, is_estimate) {
        const json_t *value = json_object_get(row, key);
        if (json_is_true(is_estimate)) {
            add_cell(out, json_object_get(value, "value"));
            add_cell(out, json_object_get(value, "low"));
            add_cell(out, json_object_get(value, "high"));
        } else {
            add_cell(out, value);
        }
    }
    end_row(out);
}

void csv_add_rows(rbk_buffer *out, const json_t *rows) {
    json_t *columns = find_columns(rows);
    if (json_object_size(columns) > 0) {
        add_header(out, columns);
        for (size_t i = 0; i < json_array_size(rows); i++)
            add_row(out, columns, json_array_get(rows, i));
    }
    json_decref(columns);
}
