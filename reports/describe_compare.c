#include "describe.h"

#include <string.h>

static bool is_pooled(const json_t *row) {
    return strcmp(get_text(row, "opponent"), "all") == 0;
}

static const char *relation(estimate value, double even) {
    return value.low > even ? "beats" : value.high < even ? "loses to" : "can't be told apart from";
}

static const char *verdict(const json_t *results, document *doc) {
    const json_t *first = json_array_get(json_object_get(results, "results"), 0);
    if (!get_estimate(first, "win_rate").known)
        return "No data: no match was finished.";
    EACH(row, results, "differences") {
        estimate gap = get_estimate(row, "win_rate");
        if (is_pooled(row) && (gap.low > 0 || gap.high < 0))
            return TEXT(doc, "%s wins %s than %s against these opponents: %s points.", get_text(row, "ai"),
                        gap.low > 0 ? "more" : "less", get_text(row, "other"), document_estimate(doc, gap, AS_POINTS));
        if (is_pooled(row))
            return TEXT(doc, "%s can't be told apart from %s against these opponents: %s points.", get_text(row, "ai"),
                        get_text(row, "other"), document_estimate(doc, gap, AS_POINTS));
    }
    EACH(row, results, "results") {
        if (is_pooled(row))
            return TEXT(doc, "%s wins %s of its matches against these opponents.", get_text(row, "ai"),
                        describe_cell(doc, row, "win_rate", AS_PERCENT));
    }
    return TEXT(doc, "%s %s %s: it wins %s of their matches.", get_text(first, "ai"),
                relation(get_estimate(first, "win_rate"), 0.5), get_text(first, "opponent"),
                describe_cell(doc, first, "win_rate", AS_PERCENT));
}

static void add_matchups(const json_t *results, document *doc) {
    sheet *table =
        document_add_sheet(doc, (sheet){.columns = {"AI", "opponent", "win rate", "accuracy", "given the category",
                                                    "log-loss (bits)", "record a fight"},
                                        .text_columns = 2,
                                        .last_is_command = true});
    const json_t *predicting = NULL;
    EACH(row, results, "results") {
        sheet_add(table, get_text(row, "ai"));
        sheet_add(table, get_text(row, "opponent"));
        sheet_add(table, describe_cell(doc, row, "win_rate", AS_PERCENT));
        sheet_add(table, describe_cell(doc, row, "accuracy", AS_PERCENT));
        sheet_add(table, describe_cell(doc, row, "accuracy_given_category", AS_PERCENT));
        sheet_add(table, describe_cell(doc, row, "log_loss_bits", AS_BITS));
        sheet_add(table, get_text(row, "record"));
        predicting = get_number(row, "actions") > 0 ? row : predicting;
    }
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc,
                      "Live play on %s from %.0f, each from both sides, %s a session. Intervals are 95%%, over seeds.",
                      describe_count(doc, get_number(results, "seeds"), "seed"), get_number(results, "seed"),
                      describe_count(doc, get_number(results, "matches"), "match")));
    if (predicting)
        document_add(doc, BLOCK_TEXT,
                     TEXT(doc, "Chance is %.1f%% blind, and about %.0f%% given the category.",
                          100 * get_number(predicting, "chance"),
                          100 * get_number(predicting, "chance_given_category")));
}

static void add_differences(const json_t *results, document *doc) {
    if (!json_object_get(results, "differences"))
        return;
    document_add(doc, BLOCK_HEADING, "Paired differences, on the same seeds");
    sheet *table = document_add_sheet(
        doc, (sheet){.columns = {"AI", "minus", "opponent", "win rate (points)"}, .text_columns = 3});
    EACH(row, results, "differences") {
        sheet_add(table, get_text(row, "ai"));
        sheet_add(table, get_text(row, "other"));
        sheet_add(table, get_text(row, "opponent"));
        sheet_add(table, describe_cell(doc, row, "win_rate", AS_POINTS));
    }
}

static void add_insides(const json_t *results, selection rows, document *doc) {
    document_add(doc, BLOCK_HEADING, "Inside the AI");
    chart_calibration(doc, rows);
    EACH(row, results, "results") {
        if (!selects(rows, row) || !json_object_get(row, "gauges"))
            continue;
        chart_confusion(doc, results, row);
        chart_gauges(doc, row);
    }
}

void describe_compare(const json_t *results, document *doc) {
    rbk_names opponents = distinct_values(doc, results, "results", "opponent");
    bool pooled = rbk_names_find(opponents, "all") >= 0, one_pairing = !pooled && opponents.count <= 2;
    selection main_rows = {results, "results", one_pairing ? NULL : "opponent", "all", ""};
    if (!pooled && !one_pairing)
        main_rows = (selection){results, "results", "opponent", opponents.items[0],
                                TEXT(doc, " against %s", opponents.items[0])};
    doc->title = "Runback: comparison";
    doc->verdict = verdict(results, doc);
    chart_accuracy(doc, main_rows, false);
    chart_win_rates(doc, results, "results", "opponent");
    doc->brief = false;
    chart_damage_balance(doc, main_rows);
    if (get_number(results, "matches") > 1)
        chart_win_rate_by_match(doc, main_rows);
    else
        chart_accuracy(doc, main_rows, true);
    doc->brief = true;
    document_add(doc, BLOCK_HEADING, "Matchups");
    add_matchups(results, doc);
    add_differences(results, doc);
    doc->brief = false;
    add_insides(results, main_rows, doc);
    if (opponents.count <= 2)
        return;
    document_add(doc, BLOCK_HEADING, "Opponent by opponent");
    for (int32_t i = 0; i < opponents.count - pooled; i++)
        chart_accuracy(doc,
                       (selection){results, "results", "opponent", opponents.items[i],
                                   TEXT(doc, " against %s", opponents.items[i])},
                       false);
}
