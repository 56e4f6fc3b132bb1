#include "reports/document.h"

#include <math.h>
#include <string.h>

static block *add_block(document *doc, block_kind kind) {
    block *added = RBK_NEW(&doc->arena, block, 1);
    if (!added)
        return &doc->spare;
    *added = (block){.kind = kind, .brief = doc->brief, .files_only = doc->files_only};
    *(doc->last ? &doc->last->next : &doc->first) = added;
    doc->last = added;
    return added;
}

void document_add(document *doc, block_kind kind, const char *text) {
    add_block(doc, kind)->text = text;
}

void document_add_item(document *doc, int32_t number, const char *text) {
    block *added = add_block(doc, BLOCK_ITEM);
    added->number = number;
    added->text = text;
}

text_table *document_add_table(document *doc, text_table shape) {
    while (shape.columns[shape.width])
        shape.width++;
    text_table *added = &add_block(doc, BLOCK_TABLE)->table;
    *added = shape;
    return added;
}

chart *document_add_chart(document *doc, chart shape) {
    size_t size = strlen(shape.name);
    int32_t earlier = 0;
    for (const block *at = doc->first; at; at = at->next)
        if (at->kind == BLOCK_CHART && strncmp(at->chart.name, shape.name, size) == 0)
            earlier += strspn(at->chart.name + size, "-0123456789") == strlen(at->chart.name + size);
    if (earlier > 0)
        shape.name = TEXT(doc, "%s-%d", shape.name, earlier + 1);
    chart *added = &add_block(doc, BLOCK_CHART)->chart;
    *added = shape;
    return added;
}

void document_add_fight(document *doc, shown_fight fight) {
    block *added = add_block(doc, BLOCK_FIGHT);
    added->brief = false;
    added->fight = fight;
}

rbk_status document_check(const document *doc, rbk_error *error) {
    for (const block *at = doc->first; at; at = at->next) {
        bool failed =
            at->table.cells.failed || at->table.tones.failed || at->chart.labels.failed || at->chart.series.failed;
        for (int32_t i = 0; i < RBK_LENGTH(at->chart.series, series); i++)
            failed |= RBK_ITEMS(at->chart.series, series)[i].points.failed;
        if (failed)
            return rbk_fail_memory(error);
    }
    return rbk_arena_check(&doc->arena, error);
}

static void free_block(block *at) {
    for (int32_t i = 0; i < RBK_LENGTH(at->chart.series, series); i++)
        rbk_buffer_free(&RBK_ITEMS(at->chart.series, series)[i].points);
    rbk_buffer_free(&at->chart.series);
    rbk_buffer_free(&at->chart.labels);
    rbk_buffer_free(&at->table.cells);
    rbk_buffer_free(&at->table.tones);
}

void document_free(document *doc) {
    for (block *at = doc->first; at; at = at->next)
        free_block(at);
    free_block(&doc->spare);
    rbk_buffer_free(&doc->spare_series.points);
    rbk_buffer_free(&doc->viewer);
    rbk_arena_free(&doc->arena);
}

void table_add(text_table *table, const char *cell) {
    rbk_buffer_add(&table->cells, &cell, sizeof cell);
}

void table_mark_row(text_table *table, tone mark) {
    rbk_buffer_add(&table->tones, &mark, sizeof mark);
}

tone table_tone(const text_table *table, int32_t row) {
    return row < RBK_LENGTH(table->tones, tone) ? RBK_ITEMS(table->tones, tone)[row] : TONE_PLAIN;
}

series *chart_add_series(document *doc, chart *plot, const char *name) {
    series *added = rbk_buffer_grow(&plot->series, sizeof *added);
    if (!added)
        return &doc->spare_series;
    *added = (series){.name = name};
    return added;
}

void chart_add_label(chart *plot, const char *label) {
    rbk_buffer_add(&plot->labels, &label, sizeof label);
}

void series_add(series *line, double x, estimate y, double count) {
    if (y.known)
        rbk_buffer_add(&line->points, &(chart_point){x, y, count}, sizeof(chart_point));
}

void chart_add_reference(document *doc, chart *plot, const char *name, const double from[2], const double to[2]) {
    series *line = chart_add_series(doc, plot, name);
    line->reference = true;
    series_add(line, from[0], (estimate){true, false, from[1], from[1], from[1]}, 0);
    series_add(line, to[0], (estimate){true, false, to[1], to[1], to[1]}, 0);
}

bool chart_is_empty(const chart *plot) {
    const series *lines = RBK_ITEMS(plot->series, series);
    for (int32_t i = 0; i < RBK_LENGTH(plot->series, series); i++)
        if (!lines[i].reference && lines[i].points.size > 0)
            return false;
    return true;
}

const char *document_estimate(document *doc, estimate value, number_style style) {
    static const struct {
        double factor;
        int digits;
        bool sign;
        const char *unit;
    } styles[] = {[AS_PERCENT] = {100, 1, false, "%"}, [AS_POINTS] = {100, 1, true, ""}, [AS_BITS] = {1, 3, false, ""},
                  [AS_RATIO] = {1, 2, false, ""},      [AS_SIGNED] = {1, 2, true, ""},   [AS_COUNT] = {1, 1, false, ""},
                  [AS_ELO] = {1, 0, true, ""}};
    if (!value.known)
        return "no data";
    doc->has_collapsed |= value.collapsed;
    doc->terminal_has_collapsed |= value.collapsed && !doc->files_only;
    const double numbers[] = {value.value + 0.0, value.low + 0.0, value.high + 0.0}; /* adding turns -0 into 0 */
    const char *texts[RBK_COUNT(numbers)];
    for (int32_t i = 0; i < RBK_COUNT(numbers); i++)
        texts[i] = TEXT(doc, "%s%.*f", styles[style].sign && !signbit(numbers[i]) ? "+" : "", styles[style].digits,
                        numbers[i] * styles[style].factor);
    return TEXT(doc, "%s%s (%s to %s)%s", texts[0], styles[style].unit, texts[1], texts[2], value.collapsed ? "*" : "");
}
