#include "run/move_table.h"

#include <stdlib.h>
#include <string.h>

typedef struct move_row {
    const char *name;
    move_count count;
} move_row;

static int name_order(const void *first, const void *second) {
    return strcmp(((const move_row *)first)->name, ((const move_row *)second)->name);
}

/* Only the first `sorted` rows are searched, so the caller sorts after adding moves that differ from each other. */
static void add_row(move_table *table, int32_t sorted, move_row row) {
    move_row *known = sorted > 0 ? bsearch(&row, table->rows.data, (size_t)sorted, sizeof row, name_order) : NULL;
    if (known) {
        move_count_add(&known->count, &row.count);
        return;
    }
    row.name = rbk_arena_print(&table->names, "%s", row.name);
    rbk_buffer_add(&table->rows, &row, sizeof row);
}

static void sort_rows(move_table *table) {
    if (table->rows.size > 0)
        qsort(table->rows.data, (size_t)RBK_LENGTH(table->rows, move_row), sizeof(move_row), name_order);
}

void move_table_add(move_table *table, const move_counts *counts, rbk_names actions) {
    int32_t sorted = RBK_LENGTH(table->rows, move_row);
    for (int32_t action = 0; action < actions.count; action++) {
        move_count count = move_count_at(&counts->by_action, action);
        if (count.thrown > 0)
            add_row(table, sorted, (move_row){actions.items[action], count});
    }
    sort_rows(table);
    table->misses_punishes |= counts->misses_punishes;
    table->rows.failed |= counts->by_action.failed;
}

void move_table_add_log(move_table *table, const action_log *log, rbk_names actions) {
    move_counts counts = {0};
    move_counts_add_log(&counts, log);
    move_table_add(table, &counts, actions);
    move_counts_free(&counts);
}

void move_table_merge(move_table *table, const move_table *more) {
    int32_t sorted = RBK_LENGTH(table->rows, move_row);
    for (int32_t i = 0; i < RBK_LENGTH(more->rows, move_row); i++)
        add_row(table, sorted, RBK_ITEMS(more->rows, move_row)[i]);
    sort_rows(table);
    table->misses_punishes |= more->misses_punishes;
    table->rows.failed |= more->rows.failed || more->names.failed;
}

rbk_status move_table_check(const move_table *table, rbk_error *error) {
    RBK_TRY(rbk_buffer_check(&table->rows, error));
    return rbk_arena_check(&table->names, error);
}

void move_table_free(move_table *table) {
    rbk_buffer_free(&table->rows);
    rbk_arena_free(&table->names);
}

static void put_count(json_t *object, const char *key, bool is_known, int64_t count) {
    put(object, key, is_known ? json_integer(count) : json_null());
}

json_t *move_table_json(const move_table *table) {
    const move_row *rows = RBK_ITEMS(table->rows, move_row);
    int32_t row_count = RBK_LENGTH(table->rows, move_row);
    move_count total = {0};
    for (int32_t i = 0; i < row_count; i++)
        move_count_add(&total, &rows[i].count);
    bool has_results = total.landed + total.blocked + total.missed + total.interrupted > 0;
    bool has_punishes = has_results && !table->misses_punishes;

    json_t *list = json_array();
    for (int32_t i = 0; i < row_count; i++) {
        const move_count *count = &rows[i].count;
        json_t *object = json_object();
        put_text(object, "move", rows[i].name);
        put_number(object, "thrown", count->thrown);
        put_count(object, "landed", has_results, count->landed);
        put_count(object, "blocked", has_results, count->blocked);
        put_count(object, "missed", has_results, count->missed);
        put_count(object, "interrupted", has_results, count->interrupted);
        put_count(object, "punished", has_punishes, count->punished);
        put_count(object, "damage", has_results || total.damage > 0, count->damage);
        put_count(object, "punish_damage", has_punishes, count->punish_damage);
        json_array_append_new(list, object);
    }
    return list;
}
