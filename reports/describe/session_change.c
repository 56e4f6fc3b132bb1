/* How results change from the earlier matches of a session to the later ones. */
#include "reports/describe/describe.h"

bool has_session_change(const json_t *results) {
    EACH(row, results, "results") {
        if (get_estimate(row, "win_rate_change").known)
            return true;
    }
    return false;
}

bool gets_worse(const json_t *row) {
    return json_is_true(json_object_get(row, "gets_worse"));
}

static bool is_recorded(const json_t *results) {
    return json_is_true(json_object_get(results, "recorded"));
}

/* Of an AI's rows that get worse, the pooled one, or else the one whose win rate falls furthest. */
static const json_t *row_to_quote(const json_t *results, const json_t *of_ai) {
    const json_t *worst = NULL;
    EACH(row, results, "results") {
        if (!gets_worse(row) || !is_same_ai(row, of_ai))
            continue;
        if (is_pooled(row))
            return row;
        if (!worst || get_estimate(row, "win_rate_change").value < get_estimate(worst, "win_rate_change").value)
            worst = row;
    }
    return worst;
}

static const char *opponent_of(const json_t *results, const json_t *row) {
    if (is_recorded(results))
        return "these players";
    return is_pooled(row) ? "these opponents" : get_text(row, "opponent");
}

void describe_decline(const json_t *results, document *doc) {
    const char *last_ai = NULL;
    int32_t ais = 0;
    EACH(row, results, "results") {
        if (!gets_worse(row) || row != row_to_quote(results, row))
            continue;
        last_ai = describe_ai(results, doc, row);
        ais++;
        document_add(doc, BLOCK_TEXT,
                     TEXT(doc,
                          "Against %s, the later matches of %s differ from its earlier ones by %s points of win rate "
                          "and %s of damage balance.",
                          opponent_of(results, row), last_ai, describe_cell(doc, row, "win_rate_change", AS_POINTS),
                          describe_cell(doc, row, "balance_change", AS_SIGNED)));
    }
    if (ais == 1)
        doc->verdict = TEXT(doc, "%s %s gets worse as a session goes on.", doc->verdict, last_ai);
    if (ais > 1)
        doc->verdict = TEXT(doc, "%s %d AIs get worse as a session goes on.", doc->verdict, ais);
}

static bool is_single(const json_t *row) {
    return !is_pooled(row);
}

static bool stands_out(const json_t *row) {
    return is_pooled(row) || gets_worse(row);
}

static void add_changes(const json_t *results, bool (*is_shown)(const json_t *row), document *doc) {
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"AI", "opponent", "win rate (points)", "damage balance", "gets worse"},
                          .text_columns = 2});
    EACH(row, results, "results") {
        if (!is_shown(row))
            continue;
        const char *finding = gets_worse(row) ? "yes" : "not shown";
        table_add(table, describe_ai(results, doc, row));
        table_add(table, get_text(row, "opponent"));
        table_add(table, describe_cell(doc, row, "win_rate_change", AS_POINTS));
        table_add(table, describe_cell(doc, row, "balance_change", AS_SIGNED));
        table_add(table, get_estimate(row, "win_rate_change").known ? finding : "no data");
    }
}

/* With --vs the terminal has the pooled rows and those that get worse, and the page has them all. */
void describe_session_change(const json_t *results, document *doc) {
    if (!has_session_change(results))
        return;
    bool pooled = rbk_names_find(distinct_values(doc, results, "results", "opponent"), "all") >= 0;
    document_add(doc, BLOCK_HEADING, "Over a session: the later half of the matches minus the earlier half");
    add_changes(results, pooled ? stands_out : is_single, doc);
    document_add(doc, BLOCK_TEXT,
                 "\"Gets worse\" allows for the number of rows, and the intervals don't. An opponent who learns "
                 "faster than the AI also causes it.");
    if (!pooled || is_recorded(results))
        return;
    doc->files_only = true;
    document_add(doc, BLOCK_TEXT, "Against each opponent:");
    add_changes(results, is_single, doc);
    doc->files_only = false;
}
