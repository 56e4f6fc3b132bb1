/* What was finished before an agent failed: the figures, but no verdict. */
#include "reports/describe/describe.h"

static void add_gate_opponents(const json_t *results, document *doc) {
    doc->title = "Gate";
    text_table shape = {.columns = {"opponent", "seeds", "win rate", "minus the baseline's"}, .text_columns = 1};
    text_table *table = document_add_table(doc, shape);
    EACH(row, results, "opponents") {
        table_add(table, get_text(row, "name"));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "seeds")));
        table_add(table, describe_cell(doc, row, "win_rate", AS_PERCENT));
        table_add(table, describe_cell(doc, row, "difference", AS_POINTS));
    }
}

void describe_partial(const json_t *results, void (*describe)(const json_t *results, document *doc), document *doc) {
    document_add(doc, BLOCK_WARNING, TEXT(doc, "The failure: %s", get_text(results, "error")));
    document_add(doc, BLOCK_CAVEAT,
                 "These figures stop short of the failure, so they may be biased: whatever makes the agent fail is "
                 "missing from them.");
    if (describe == describe_gate)
        add_gate_opponents(results, doc);
    else
        describe(results, doc);
    doc->verdict =
        TEXT(doc, "Partial results, with no verdict: an agent failed after %s.", get_text(results, "finished"));
    doc->tone = TONE_FAIL;
}
