/* How ghosts were checked, for every command that shows a ghost's figures. */
#include "reports/describe/describe.h"

static double figure(const json_t *point, const char *source, const char *key) {
    return get_number(json_object_get(point, source), key);
}

static void add_table(const json_t *check, const char *subject, document *doc) {
    text_table *table = document_add_table(
        doc, (text_table){.columns = {subject, "matches", "forecast balance", "real", "forecast AI wins", "real"},
                          .text_columns = 1});
    EACH(point, check, "points") {
        table_add(table, get_text(point, "name"));
        table_add(table, TEXT(doc, "%.0f", get_number(point, "matches")));
        table_add(table, TEXT(doc, "%+.1f", figure(point, "forecast", "balance")));
        table_add(table, TEXT(doc, "%+.1f", figure(point, "real", "balance")));
        table_add(table, TEXT(doc, "%.1f%%", 100 * figure(point, "forecast", "win_rate")));
        table_add(table, TEXT(doc, "%.1f%%", 100 * figure(point, "real", "win_rate")));
    }
}

static estimate exactly(double value) {
    return (estimate){true, false, value, value, value};
}

static void add_chart(const json_t *check, document *doc) {
    chart *plot = document_add_chart(
        doc, (chart){.kind = CHART_INTERVALS,
                     .name = "ghost-check",
                     .title = "Forecast against real",
                     .y_label = "the recorded AI's balance, a match",
                     .caption = "Each forecast comes from ghosts that were fitted without those matches, and is not "
                                "corrected."});
    EACH(point, check, "points")
    chart_add_label(plot, get_text(point, "name"));
    const char *const sources[] = {"forecast", "real"};
    for (int32_t i = 0; i < RBK_COUNT(sources); i++) {
        series *line = chart_add_series(doc, plot, sources[i]);
        EACH(point, check, "points")
        series_add(line, (double)point_index, exactly(figure(point, sources[i], "balance")),
                   get_number(point, "matches"));
    }
}

void describe_ghost_check(const json_t *check, bool in_full, document *doc) {
    if (!json_is_object(check))
        return;
    document_add(doc, BLOCK_TEXT, TEXT(doc, "%s %s", get_text(check, "summary"), get_text(check, "advice")));
    if (json_array_size(json_object_get(check, "points")) == 0)
        return;
    bool was_brief = doc->brief;
    doc->brief = was_brief && in_full;
    add_table(check, rbk_word_is(get_text(check, "left_out"), "ais") ? "AI left out" : "player", doc);
    add_chart(check, doc);
    doc->brief = was_brief;
}
