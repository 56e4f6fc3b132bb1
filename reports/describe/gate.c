/* The gate's report: the headline, what failed, why, and then the detail. */
#include "reports/describe/gate.h"

static void add_list(document *doc, const json_t *results, const char *key, const char *heading) {
    if (count_of(results, key) > 0)
        document_add(doc, BLOCK_HEADING, heading);
    EACH(line, results, key) {
        document_add(doc, BLOCK_TEXT, as_text(line));
    }
}

static void add_retune(document *doc, const json_t *retune) {
    document_add(doc, BLOCK_HEADING, TEXT(doc, "What the change to %s does", get_text(retune, "changed")));
    document_add(doc, BLOCK_TEXT,
                 "The candidate on today's data, against itself on the baseline's. This is no part of the verdict.");
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"check", "baseline's data", "today's", "difference (95%)", "seeds"},
                          .text_columns = 1});
    EACH(row, retune, "effects") {
        table_add(table, get_text(row, "name"));
        table_add(table, check_figure(doc, row, "accepted"));
        table_add(table, check_figure(doc, row, "today"));
        table_add(table, describe_cell(doc, row, "difference", check_style(row)));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "seeds")));
    }
}

static void add_acceptance(document *doc, const json_t *results) {
    add_list(doc, results, "worse", "Worse than before");
    add_list(doc, results, "dropped", "Dropped");
    describe_main_reasons(results, doc);
    describe_findings(results, doc);
    document_add(doc, BLOCK_HEADING, "Stored");
    describe_accepted(results, doc);
}

static void add_judgement(document *doc, const json_t *results) {
    describe_failing_checks(results, doc);
    describe_band_check(results, doc);
    describe_main_reasons(results, doc);
    describe_findings(results, doc);
    describe_band_opponents(results, doc);
    describe_other_checks(results, doc);
}

void describe_gate(const json_t *results, document *doc) {
    bool took_a_loss = count_of(results, "worse") + count_of(results, "dropped") > 0;
    doc->title = TEXT(doc, "Gate: %s", get_text(results, "ai"));
    doc->verdict = gate_headline(doc, results);
    doc->tone = took_a_loss ? TONE_DOUBT : check_tone(results);
    describe_gate_scope(results, doc);
    if (json_object_get(results, "accepted"))
        add_acceptance(doc, results);
    else
        add_judgement(doc, results);

    if (json_object_get(results, "ghosts"))
        describe_forecasts(results, doc);
    if (json_object_get(results, "retune"))
        add_retune(doc, json_object_get(results, "retune"));
    add_list(doc, results, "notes", "Notes");
    doc->brief = false;
    describe_lesser_reasons(results, doc);
    chart_win_rate_differences(results, doc);
}
