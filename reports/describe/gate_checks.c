/* The gate's checks: as tables, in words and as a plot. */
#include "reports/describe/gate.h"

#include <string.h>

static text_table *add_table(document *doc) {
    return document_add_table(doc, (text_table){.columns = {"verdict", "check", "baseline", "candidate",
                                                            "difference (95%)", "margin", "seeds", "data"},
                                                .text_columns = 2});
}

void begin_check_row(text_table *table, const json_t *check) {
    static const char *const words[] = {[TONE_PASS] = "pass", [TONE_DOUBT] = "undecided", [TONE_FAIL] = "FAIL"};
    table_mark_row(table, check_tone(check));
    table_add(table, check_was_left_out(check) ? "left out" : words[check_tone(check)]);
    table_add(table, get_text(check, "name"));
}

static void add_row(document *doc, text_table *table, const json_t *check, bool exact) {
    bool measured = *get_text(check, "unit"), is_rate = check_has_unit(check, "win_rate");
    double margin = get_number(check, "margin") * (is_rate ? 100 : 1);
    begin_check_row(table, check);
    table_add(table, check_figure(doc, check, "baseline"));
    table_add(table, check_figure(doc, check, "candidate"));
    table_add(table, measured ? describe_cell(doc, check, "difference", check_style(check)) : "-");
    table_add(table, measured && !exact ? TEXT(doc, "%.3g", margin) : "-");
    table_add(table, get_number(check, "seeds") > 0 ? TEXT(doc, "%.0f", get_number(check, "seeds")) : "-");
    table_add(table, get_text(check, "data"));
}

/* Whether the check is why the gate didn't pass, and has figures to show for it. */
static bool leads(const json_t *results, const json_t *check) {
    return !check_is(check, "pass") && check_is(check, get_text(results, "verdict")) && *get_text(check, "unit");
}

static void add_rows(const json_t *results, document *doc, bool leading, const char *heading) {
    text_table *table = NULL;
    for (const char *const *verdict = verdicts_worst_first; *verdict; verdict++) {
        EACH(check, results, "checks") {
            if (!check_is(check, *verdict) || leads(results, check) != leading || check_has_kind(check, "band"))
                continue;
            if (!table && heading)
                document_add(doc, BLOCK_HEADING, heading);
            table = table ? table : add_table(doc);
            add_row(doc, table, check, json_is_true(json_object_get(results, "exact")));
        }
    }
}

static void add_finding(document *doc, const json_t *check) {
    document_add(doc, BLOCK_TEXT, TEXT(doc, "%s: %s", get_text(check, "name"), get_text(check, "message")));
    describe_check_fight(check, doc);
    const char *watch = get_text(check, json_object_get(check, "watch_both") ? "watch_both" : "watch");
    if (*watch)
        document_add(doc, BLOCK_COMMAND, watch);
    if (*get_text(check, "diff"))
        document_add(doc, BLOCK_COMMAND, get_text(check, "diff"));
}

/* A scenario or a recording that fails has no figures, so its words stand in for a row. */
static bool fails_without_figures(const json_t *check) {
    return check_is(check, "regression") && !*get_text(check, "unit");
}

void describe_failing_checks(const json_t *results, document *doc) {
    add_rows(results, doc, true, NULL);
    EACH(check, results, "checks") {
        if (!fails_without_figures(check))
            continue;
        document_add(doc, BLOCK_FAILURE, TEXT(doc, "FAIL %s: %s", get_text(check, "name"), get_text(check, "message")));
        describe_check_fight(check, doc);
        if (*get_text(check, "watch"))
            document_add(doc, BLOCK_COMMAND, get_text(check, "watch"));
    }
}

static bool fails_with_figures(const json_t *check) {
    return check_is(check, "regression") && *get_text(check, "unit");
}

static bool was_stopped_early(const json_t *check) {
    return check_is(check, "inconclusive") && rbk_word_ends(get_text(check, "message"), "the gate had already failed");
}

static bool needs_more_data(const json_t *check) {
    return check_is(check, "inconclusive") && !check_was_left_out(check) && !was_stopped_early(check);
}

static void add_findings(const json_t *results, document *doc, bool (*is_wanted)(const json_t *check),
                         const char *heading) {
    EACH(check, results, "checks") {
        if (!is_wanted(check))
            continue;
        if (heading)
            document_add(doc, BLOCK_HEADING, heading);
        heading = NULL;
        add_finding(doc, check);
    }
}

void describe_findings(const json_t *results, document *doc) {
    add_findings(results, doc, fails_with_figures, "What failed");
    add_findings(results, doc, check_was_left_out, "Left out");
    add_findings(results, doc, needs_more_data, "Undecided");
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

void describe_other_checks(const json_t *results, document *doc) {
    bool has_band = json_object_get(results, "band") != NULL, any_leads = has_band, any_stopped = false;
    EACH(check, results, "checks") {
        any_leads |= leads(results, check);
        any_stopped |= was_stopped_early(check);
    }
    add_rows(results, doc, false, any_leads ? "Other checks" : "Checks");
    if (any_stopped)
        document_add(doc, BLOCK_TEXT,
                     "Live play stopped early, since the gate had already failed. That left some checks undecided.");
    if (!has_band)
        add_margins(doc, results);
}

void chart_win_rate_differences(const json_t *results, document *doc) {
    chart *plot = NULL;
    series *line = NULL;
    int32_t rows = 0;
    EACH(check, results, "checks") {
        if (!check_has_unit(check, "win_rate") || check_has_kind(check, "band"))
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
