/* A gate under --band: the win rate beside the band, and against each opponent. */
#include "reports/describe/gate.h"

static const json_t *band_check(const json_t *results) {
    EACH(check, results, "checks") {
        if (check_has_kind(check, "band") && !check_was_left_out(check))
            return check;
    }
    return NULL;
}

static const char *band_range(document *doc, const json_t *results) {
    const json_t *band = json_object_get(results, "band");
    return TEXT(doc, "%g%% to %g%%", 100 * get_number(band, "low"), 100 * get_number(band, "high"));
}

const char *band_finding(document *doc, const json_t *results) {
    const json_t *check = band_check(results);
    if (!check || !check_is(check, get_text(results, "verdict")))
        return NULL;
    const char *wins = check_figure(doc, check, "candidate"), *range = band_range(doc, results);
    if (check_is(check, "pass"))
        return TEXT(doc, "the AI wins %s of its matches, inside the band of %s", wins, range);
    if (check_is(check, "inconclusive"))
        return TEXT(doc, "the AI wins %s of its matches, and may or may not be inside the band of %s", wins, range);
    bool is_weak = get_number(check, "candidate") < get_number(json_object_get(results, "band"), "low");
    return TEXT(doc, "the AI is too %s. It wins %s of its matches, and should win %s", is_weak ? "weak" : "strong",
                wins, range);
}

void describe_band_check(const json_t *results, document *doc) {
    const json_t *check = band_check(results);
    if (!check)
        return;
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"verdict", "check", "AI wins (95%)", "band", "seeds"}, .text_columns = 2});
    begin_check_row(table, check);
    table_add(table, describe_cell(doc, check, "estimate", AS_PERCENT));
    table_add(table, band_range(doc, results));
    table_add(table, TEXT(doc, "%.0f", get_number(check, "seeds")));
}

static void chart_opponents(const json_t *results, document *doc, const json_t *pooled) {
    const json_t *band = json_object_get(results, "band");
    chart *plot = document_add_chart(doc, (chart){.kind = CHART_INTERVALS,
                                                  .name = "band",
                                                  .title = "Win rate against each opponent",
                                                  .y_label = "the AI's win rate (%)",
                                                  .caption = "Bars are 95% intervals. The two lines are the band.",
                                                  .percent = true});
    series *line = chart_add_series(doc, plot, get_text(results, "ai"));
    double sessions = 2 * get_number(pooled, "seeds");
    int32_t rows = 0;
    chart_add_label(plot, "all opponents");
    series_add(line, rows++, get_estimate(pooled, "estimate"), sessions * count_of(band, "opponents"));
    EACH(row, band, "opponents") {
        chart_add_label(plot, get_text(row, "name"));
        series_add(line, rows++, get_estimate(row, "win_rate"), sessions);
    }
    const double edges[] = {get_number(band, "low"), get_number(band, "high")};
    for (int32_t i = 0; i < RBK_COUNT(edges); i++)
        chart_add_reference(doc, plot, "", (const double[]){-0.5, edges[i]}, (const double[]){rows - 0.5, edges[i]});
}

void describe_band_opponents(const json_t *results, document *doc) {
    const json_t *pooled = band_check(results);
    if (!pooled)
        return;
    document_add(doc, BLOCK_HEADING, "Against each opponent");
    document_add(doc, BLOCK_TEXT, "Only their average is held to the band.");
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"opponent", "AI wins (95%)"}, .text_columns = 1});
    EACH(row, json_object_get(results, "band"), "opponents") {
        table_add(table, get_text(row, "name"));
        table_add(table, describe_cell(doc, row, "win_rate", AS_PERCENT));
    }
    doc->brief = false;
    chart_opponents(results, doc, pooled);
    doc->brief = true;
}
