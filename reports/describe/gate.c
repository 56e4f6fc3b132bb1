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

static int32_t count_of(const json_t *results, const char *key) {
    return (int32_t)json_array_size(json_object_get(results, key));
}

static const char *accepted_sentence(document *doc, const json_t *results) {
    const char *text = TEXT(doc, "Accepted%s: %s now holds the results of %s.",
                            check_is(results, "pass") ? "" : ", with inconclusive checks",
                            get_text(results, "baseline"), get_text(results, "ai"));
    if (count_of(results, "worse") > 0)
        text = TEXT(doc, "%s It is WORSE than before on %s.", text,
                    describe_count(doc, count_of(results, "worse"), "check"));
    if (count_of(results, "dropped") > 0)
        text = TEXT(doc, "%s It drops %s of the old file's.", text,
                    describe_count(doc, count_of(results, "dropped"), "check"));
    return text;
}

static const char *exact_sentence(document *doc, const json_t *results) {
    const char *text =
        TEXT(doc, "Pass: %s made the very decisions of %s", get_text(results, "ai"), get_text(results, "baseline"));
    EACH(check, results, "checks") {
        if (strcmp(get_text(check, "kind"), "pooled") == 0)
            return TEXT(doc, "%s, on %s against each opponent.", text,
                        describe_count(doc, get_number(check, "seeds"), "seed"));
    }
    return TEXT(doc, "%s.", text);
}

static const char *verdict_sentence(document *doc, const json_t *results) {
    const char *ai = get_text(results, "ai"), *baseline = get_text(results, "baseline");
    if (check_is(results, "regression"))
        return TEXT(doc, "Regression: %s, compared with %s, fails %s.", ai, baseline,
                    name_checks(doc, results, "regression"));
    if (json_object_get(results, "accepted"))
        return accepted_sentence(doc, results);
    if (!check_is(results, "pass"))
        return TEXT(doc, "Inconclusive: %s, compared with %s, is undecided on %s.", ai, baseline,
                    name_checks(doc, results, "inconclusive"));
    if (json_is_true(json_object_get(results, "same_build")))
        return TEXT(doc, "Pass: %s is the same build as its baseline.", ai);
    if (json_is_true(json_object_get(results, "exact")))
        return exact_sentence(doc, results);
    return TEXT(doc, "Pass: %s is no worse than %s, within the margins.", ai, baseline);
}

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static const char *headline(document *doc, const json_t *results) {
    const char *text = verdict_sentence(doc, results);
    EACH(caveat, results, "caveats") {
        text = TEXT(doc, "%s %s", text, text_of(caveat));
    }
    return text;
}

static void add_list(document *doc, const json_t *results, const char *key, const char *heading) {
    if (count_of(results, key) > 0)
        document_add(doc, BLOCK_HEADING, heading);
    EACH(line, results, key) {
        document_add(doc, BLOCK_TEXT, text_of(line));
    }
}

static number_style style_of(const json_t *row) {
    if (has_unit(row, "win_rate"))
        return AS_POINTS;
    return has_unit(row, "bits") ? AS_BITS : AS_SIGNED;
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
        table_add(table, figure(doc, row, "accepted"));
        table_add(table, figure(doc, row, "today"));
        table_add(table, describe_cell(doc, row, "difference", style_of(row)));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "seeds")));
    }
}

static void add_margins(document *doc, const json_t *results) {
    const json_t *margins = json_object_get(results, "margins");
    const char *balance = json_object_get(margins, "balance")
                              ? TEXT(doc, " balance %g%% of a match's damage;", 100 * get_number(margins, "balance"))
                              : "";
    document_add(doc, BLOCK_TEXT,
                 json_is_true(json_object_get(results, "exact"))
                     ? "Margins: none. Under --exact any difference is a regression."
                     : TEXT(doc,
                            "Margins: win rate %g points pooled and %g against one opponent;%s shadow %g bits an "
                            "action; takeover %g damage an exchange.",
                            100 * get_number(margins, "pooled"), 100 * get_number(margins, "opponent"), balance,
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
        double margin = get_number(check, "margin") * (is_rate ? 100 : 1);
        table_add(table, get_text(check, "name"));
        table_add(table, get_text(check, "verdict"));
        table_add(table, get_text(check, "data"));
        table_add(table, figure(doc, check, "baseline"));
        table_add(table, figure(doc, check, "candidate"));
        table_add(table, measured ? describe_cell(doc, check, "difference", style_of(check)) : "-");
        table_add(table, measured && !exact ? TEXT(doc, "%.3g", margin) : "-");
        table_add(table, get_number(check, "seeds") > 0 ? TEXT(doc, "%.0f", get_number(check, "seeds")) : "-");
    }
}

static const char *accepted_change(document *doc, const json_t *row) {
    if (*get_text(row, "not_comparable"))
        return "not comparable";
    if (!json_is_number(json_object_get(row, "before")))
        return "new";
    return change(doc, row, get_number(row, "after") - get_number(row, "before"));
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

static void add_accepted(document *doc, const json_t *results) {
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"check", "before", "after", "change"}, .text_columns = 1});
    EACH(row, results, "accepted") {
        table_add(table, get_text(row, "name"));
        table_add(table, *get_text(row, "not_comparable") ? "-" : figure(doc, row, "before"));
        table_add(table, figure(doc, row, "after"));
        table_add(table, accepted_change(doc, row));
    }
    explain_not_comparable(doc, results);
}

static void add_forecast_row(document *doc, text_table *table, const char *name, const json_t *forecast,
                             bool is_accepted) {
    const json_t *candidate = json_object_get(forecast, "candidate");
    table_add(table, name);
    if (is_accepted) {
        table_add(table, describe_cell(doc, candidate, "win_rate", AS_PERCENT));
        table_add(table, describe_cell(doc, candidate, "balance", AS_SIGNED));
        return;
    }
    table_add(table, describe_cell(doc, json_object_get(forecast, "baseline"), "win_rate", AS_PERCENT));
    table_add(table, describe_cell(doc, candidate, "win_rate", AS_PERCENT));
    table_add(table, describe_cell(doc, json_object_get(forecast, "difference"), "win_rate", AS_POINTS));
}

static void add_forecasts(document *doc, const json_t *results) {
    const json_t *ghosts = json_object_get(results, "ghosts");
    bool is_accepted = json_object_get(results, "accepted") != NULL;
    document_add(doc, BLOCK_HEADING, "Forecast for the real players");
    document_add(
        doc, BLOCK_TEXT,
        "The figures above are against the ghosts. These are for the players themselves: they are corrected by "
        "the ghosts' check, and are no part of the verdict.");
    text_table one_ai = {.columns = {"player", "AI wins (95%)", "balance (95%)"}, .text_columns = 1};
    text_table both = {.columns = {"player", "baseline wins (95%)", "candidate wins (95%)", "difference (95%)"},
                       .text_columns = 1};
    text_table *table = document_add_table(doc, is_accepted ? one_ai : both);
    int32_t players = 0;
    EACH(row, results, is_accepted ? "accepted" : "checks") {
        const char *colon = strchr(get_text(row, "name"), ':');
        if (!json_object_get(row, "forecast") || !colon)
            continue;
        add_forecast_row(doc, table, colon + 1, json_object_get(row, "forecast"), is_accepted);
        players++;
    }
    if (players > 1)
        add_forecast_row(doc, table, "all players", json_object_get(ghosts, "forecast"), is_accepted);
    describe_ghost_check(json_object_get(ghosts, "check"), false, doc);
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
    doc->verdict = headline(doc, results);
    if (json_object_get(results, "accepted")) {
        add_list(doc, results, "worse", "Worse than before");
        add_list(doc, results, "dropped", "Dropped");
        if (count_of(results, "worse") + count_of(results, "dropped") > 0)
            document_add(doc, BLOCK_HEADING, "Stored");
        add_accepted(doc, results);
    } else {
        add_margins(doc, results);
        add_checks(doc, results);
    }
    if (json_object_get(results, "ghosts"))
        add_forecasts(doc, results);
    add_findings(doc, results, "regression", "Regressions");
    add_findings(doc, results, "inconclusive", "Inconclusive");
    if (json_object_get(results, "retune"))
        add_retune(doc, json_object_get(results, "retune"));
    add_list(doc, results, "notes", "Notes");
    doc->brief = false;
    chart_differences(doc, results);
}
