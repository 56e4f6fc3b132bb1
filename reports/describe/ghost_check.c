/* How ghosts were checked, for every command that shows a ghost's figures. */
#include "reports/describe/describe.h"

#include <math.h>

enum { MOST_BRIEF_POINTS = 20 }; /* more are listed only in the report's files */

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

static void add_chart(const json_t *check, const char *subject, document *doc) {
    chart *plot = document_add_chart(
        doc, (chart){.kind = CHART_SCATTER,
                     .name = "ghost-check",
                     .title = "The recorded AI's balance: forecast against real",
                     .x_label = "forecast, a match",
                     .y_label = "real, a match",
                     .caption = "Each forecast comes from ghosts that were fitted without those matches, and is not "
                                "corrected. Below the diagonal, the ghosts flatter the AI. A bar is the 95% interval "
                                "that the luck of the real matches leaves."});
    series *marks = chart_add_series(doc, plot, subject);
    double low = 0, high = 0;
    EACH(point, check, "points") {
        double forecast = figure(point, "forecast", "balance"), real = figure(point, "real", "balance");
        double luck = get_number(point, "luck");
        series_add(marks, forecast, (estimate){true, false, real, real - luck, real + luck},
                   get_number(point, "matches"));
        chart_add_label(plot, get_text(point, "name"));
        low = fmin(low, fmin(forecast, real - luck));
        high = fmax(high, fmax(forecast, real + luck));
    }
    double room = fmax((high - low) / 20, 1);
    chart_add_reference(doc, plot, "as forecast", (const double[]){low - room, low - room},
                        (const double[]){high + room, high + room});
}

void describe_ghost_check(const json_t *check, bool in_full, document *doc) {
    if (!json_is_object(check))
        return;
    document_add(doc, BLOCK_TEXT, TEXT(doc, "%s %s", get_text(check, "summary"), get_text(check, "advice")));
    if (json_array_size(json_object_get(check, "points")) == 0)
        return;
    bool was_brief = doc->brief;
    doc->brief = was_brief && in_full && json_array_size(json_object_get(check, "points")) <= MOST_BRIEF_POINTS;
    const char *subject = rbk_word_is(get_text(check, "left_out"), "ais") ? "AI left out" : "player";
    add_table(check, subject, doc);
    doc->brief = false;
    add_chart(check, subject, doc);
    doc->brief = was_brief;
}
