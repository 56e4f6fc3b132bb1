/* What --accept stored, beside what the file held before. */
#include "reports/describe/gate.h"

#include <string.h>

static const char *accepted_change(document *doc, const json_t *row) {
    if (*get_text(row, "not_comparable"))
        return "not comparable";
    if (!json_is_number(json_object_get(row, "before")))
        return "new";
    return check_change(doc, row, get_number(row, "after") - get_number(row, "before"));
}

/* Rows that follow each other with the same reason share a sentence. */
static void explain_not_comparable(document *doc, const json_t *results) {
    const char *names = "";
    EACH(row, results, "accepted") {
        const char *why = get_text(row, "not_comparable");
        if (!*why)
            continue;
        names = TEXT(doc, "%s%s%s", names, *names ? ", " : "", get_text(row, "name"));
        if (strcmp(why, get_text(json_array_get(row_list, row_index + 1), "not_comparable")) == 0)
            continue;
        document_add(doc, BLOCK_TEXT, TEXT(doc, "No change is shown for %s, since %s.", names, why));
        names = "";
    }
}

void describe_accepted(const json_t *results, document *doc) {
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"check", "before", "after", "change"}, .text_columns = 1});
    EACH(row, results, "accepted") {
        table_add(table, get_text(row, "name"));
        table_add(table, *get_text(row, "not_comparable") ? "-" : check_figure(doc, row, "before"));
        table_add(table, check_figure(doc, row, "after"));
        table_add(table, accepted_change(doc, row));
    }
    explain_not_comparable(doc, results);
}
