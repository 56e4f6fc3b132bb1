#include "reports/describe/describe.h"

#include <string.h>

enum { MOST_NAMED = 3 };

bool check_is(const json_t *check, const char *verdict) {
    return strcmp(get_text(check, "verdict"), verdict) == 0;
}

static bool has_unit(const json_t *row, const char *unit) {
    return strcmp(get_text(row, "unit"), unit) == 0;
}

static const char *figure(document *doc, const json_t *row, const char *key) {
    double value = get_number(row, key);
    if (!json_is_number(json_object_get(row, key)))
        return "-";
    if (has_unit(row, "win_rate"))
        return TEXT(doc, "%.1f%%", 100 * value);
    return has_unit(row, "bits") ? TEXT(doc, "%.3f bits", value) : TEXT(doc, "%+.2f damage", value);
}

static const char *change(document *doc, const json_t *row, double value) {
    if (has_unit(row, "win_rate"))
        return TEXT(doc, "%+.1f points", 100 * value);
    return has_unit(row, "bits") ? TEXT(doc, "%+.3f bits", value) : TEXT(doc, "%+.2f damage", value);
}

static const char *name_check(document *doc, const json_t *check) {
    estimate gap = get_estimate(check, "difference");
    return TEXT(doc, "%s (%s%s%s)", get_text(check, "name"), gap.known ? change(doc, check, gap.value) : "",
                gap.known ? ": " : "", get_text(check, "message"));
}

/* The first of the checks with this verdict in full, and a few more by name. */
static const char *name_checks(document *doc, const json_t *results, const char *verdict) {
    const json_t *first = NULL;
    EACH(check, results, "checks") {
        bool outranks = !first || (strcmp(get_text(check, "kind"), "pooled") == 0 && has_unit(first, "bits"));
        if (check_is(check, verdict) && outranks)
            first = check;
    }
    const char *text = name_check(doc, first);
    int32_t others = 0;
    EACH(check, results, "checks") {
        if (check != first && check_is(check, verdict) && others++ < MOST_NAMED)
            text = TEXT(doc, "%s%s%s", text, others == 1 ? ", and also " : ", ", get_text(check, "name"));
    }
    return others > MOST_NAMED ? TEXT(doc, "%s and %d more", text, others - MOST_NAMED) : text;
}

static const char *verdict_sentence(document *doc, const json_t *results) {
    const char *ai = get_text(results, "ai"), *baseline = get_text(results, "baseline");
    bool exact = json_is_true(json_object_get(results, "exact"));
    if (check_is(results, "regression"))
        return TEXT(doc, "Regression: %s, compared with %s, fails %s.", ai, baseline,
                    name_checks(doc, results, "regression"));
    if (json_object_get(results, "accepted"))
        return TEXT(doc, "Accepted%s: %s now holds the results of %s.",
                    check_is(results, "pass") ? "" : ", with inconclusive checks", baseline, ai);
    if (!check_is(results, "pass"))
        return TEXT(doc, "Inconclusive: %s, compared with %s, is undecided on %s.", ai, baseline,
                    name_checks(doc, results, "inconclusive"));
    if (json_is_true(json_object_get(results, "same_build")))
        return TEXT(doc, "Pass: %s is the same build as its baseline.", ai);
    return exact ? TEXT(doc, "Pass: %s made the very decisions of %s.", ai, baseline)
                 : TEXT(doc, "Pass: %s is no worse than %s, within the margins.", ai, baseline);
}

static void add_margins(document *doc, const json_t *results) {
    const json_t *margins = json_object_get(results, "margins");
    document_add(doc, BLOCK_TEXT,
                 json_is_true(json_object_get(results, "exact"))
                     ? "Margins: none. Under --exact any difference is a regression."
                     : TEXT(doc,
                            "Margins: win rate %g points pooled and %g against one opponent; shadow %g bits an "
                            "action; takeover %g damage an exchange.",
                            100 * get_number(margins, "pooled"), 100 * get_number(margins, "opponent"),
                            get_number(margins, "shadow"), get_number(margins, "takeover")));
}

static void add_checks(document *doc, const json_t *results) {
    bool exact = json_is_true(json_object_get(results, "exact"));
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"check", "verdict", "data", "baseline", "candidate",
                                                         "difference (95%)", "margin", "seeds"},
                                             .text_columns = 3});
    EACH(check, results, "checks") {
        bool measured = *get_text(check, "unit"), is_rate = has_unit(check, "win_rate");
        number_style amount_style = has_unit(check, "bits") ? AS_BITS : AS_SIGNED;
        number_style style = is_rate ? AS_POINTS : amount_style;
        double margin = get_number(check, "margin") * (is_rate ? 100 : 1);
        table_add(table, get_text(check, "name"));
        table_add(table, get_text(check, "verdict"));
        table_add(table, get_text(check, "data"));
        table_add(table, figure(doc, check, "baseline"));
        table_add(table, figure(doc, check, "candidate"));
        table_add(table, measured ? describe_cell(doc, check, "difference", style) : "-");
        table_add(table, measured && !exact ? TEXT(doc, "%g", margin) : "-");
        table_add(table, get_number(check, "seeds") > 0 ? TEXT(doc, "%.0f", get_number(check, "seeds")) : "-");
    }
}

static void add_accepted(document *doc, const json_t *results) {
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"check", "before", "after", "change"}, .text_columns = 1});
    EACH(row, results, "accepted") {
        table_add(table, get_text(row, "name"));
        table_add(table, figure(doc, row, "before"));
        table_add(table, figure(doc, row, "after"));
        table_add(table, json_is_number(json_object_get(row, "before"))
                             ? change(doc, row, get_number(row, "after") - get_number(row, "before"))
                             : "new");
    }
}

static void add_findings(document *doc, const json_t *results, const char *verdict, const char *heading) {
    EACH(check, results, "checks") {
        if (!check_is(check, verdict))
            continue;
        if (heading)
            document_add(doc, BLOCK_HEADING, heading);
        heading = NULL;
        document_add(doc, BLOCK_TEXT, TEXT(doc, "%s: %s", get_text(check, "name"), get_text(check, "message")));
        if (*get_text(check, "watch"))
            document_add(doc, BLOCK_COMMAND, get_text(check, "watch"));
        if (*get_text(check, "diff"))
            document_add(doc, BLOCK_COMMAND, get_text(check, "diff"));
    }
}

static void chart_differences(document *doc, const json_t *results) {
    chart *plot = NULL;
    series *line = NULL;
    int32_t rows = 0;
    EACH(check, results, "checks") {
        if (!has_unit(check, "win_rate"))
            continue;
        if (!plot) {
            plot = document_add_chart(doc, (chart){.kind = CHART_INTERVALS,
                                                   .name = "win-rate-difference",
                                                   .title = "Change in win rate against each opponent",
                                                   .y_label = "candidate minus baseline (points)",
                                                   .caption = "Bars are 95% intervals. Left of zero is worse."});
            line = chart_add_series(doc, plot, get_text(results, "ai"));
        }
        estimate gap = get_estimate(check, "difference");
        gap.value *= 100;
        gap.low *= 100;
        gap.high *= 100;
        chart_add_label(plot, get_text(check, "name"));
        series_add(line, rows++, gap, 2 * get_number(check, "seeds"));
    }
    if (plot)
        chart_add_reference(doc, plot, "", (const double[]){-0.5, 0}, (const double[]){rows - 0.5, 0});
}

void describe_gate(const json_t *results, document *doc) {
    doc->title = TEXT(doc, "Gate: %s", get_text(results, "ai"));
    doc->verdict = verdict_sentence(doc, results);
    if (json_object_get(results, "accepted")) {
        add_accepted(doc, results);
    } else {
        add_margins(doc, results);
        add_checks(doc, results);
    }
    add_findings(doc, results, "regression", "Regressions");
    add_findings(doc, results, "inconclusive", "Inconclusive");
    if (json_array_size(json_object_get(results, "notes")) > 0)
        document_add(doc, BLOCK_HEADING, "Notes");
    EACH(note, results, "notes") {
        document_add(doc, BLOCK_TEXT, json_is_string(note) ? json_string_value(note) : "");
    }
    doc->brief = false;
    chart_differences(doc, results);
}
