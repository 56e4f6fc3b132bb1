/* A trend in words and tables. trend_charts.c draws it. */
#include "reports/describe/describe.h"

#include "reports/trend/trend.h"

#include <math.h>
#include <string.h>

enum { BRIEF_RUNS = 12, BRIEF_LINES = 8 };

static const trend_measure_info *measure_of(const json_t *item) {
    for (trend_measure which = 1; which < TREND_MEASURES; which++)
        if (strcmp(get_text(item, "measure"), trend_measures[which].key) == 0)
            return &trend_measures[which];
    return &trend_measures[0];
}

static const char *plain_value(document *doc, double value, number_style style) {
    if (style == AS_PERCENT)
        return TEXT(doc, "%.1f%%", 100 * value);
    return style == AS_BITS ? TEXT(doc, "%.3f", value) : TEXT(doc, "%+.1f", value);
}

static const json_t *item_at(const json_t *results, const char *list, size_t index) {
    return json_array_get(json_object_get(results, list), index);
}

static size_t length_of(const json_t *results, const char *list) {
    return json_array_size(json_object_get(results, list));
}

static const json_t *run_at(const json_t *results, const json_t *span, const char *end) {
    return item_at(results, "runs", (size_t)fmin(fmax(get_number(span, end) - 1, 0), INT32_MAX));
}

static const char *movement(document *doc, const json_t *change) {
    const trend_measure_info *measure = measure_of(change);
    double before = get_number(change, "before"), after = get_number(change, "after");
    return TEXT(doc, "%s %s from %s to %s", measure->name, after > before ? "rose" : "fell",
                plain_value(doc, before, measure->style), plain_value(doc, after, measure->style));
}

static const char *place(document *doc, const json_t *span) {
    if (get_number(span, "to") - get_number(span, "from") == 1)
        return TEXT(doc, "at %s", get_text(span, "to_label"));
    return TEXT(doc, "between %s and %s", get_text(span, "from_label"), get_text(span, "to_label"));
}

static const char *direction(const json_t *change) {
    return json_is_true(json_object_get(change, "better")) ? "better" : "worse";
}

static bool is_unconfirmed(const json_t *results, const json_t *change) {
    return json_is_false(json_object_get(run_at(results, change, "from"), "conditions_known")) ||
           json_is_false(json_object_get(run_at(results, change, "to"), "conditions_known"));
}

static bool is_same_span(const json_t *first, const json_t *second) {
    return get_number(first, "from") == get_number(second, "from") &&
           get_number(first, "to") == get_number(second, "to");
}

/* Of the changes at the latest run that has any, the first measure's. */
static const json_t *latest_change(const json_t *results) {
    const json_t *latest = NULL;
    EACH(change, results, "changes") {
        latest = get_number(change, "to") > get_number(latest, "to") ? change : latest;
    }
    return latest;
}

static int32_t count_runs(const json_t *results, const char *key, json_type value) {
    int32_t count = 0;
    EACH(run, results, "runs") {
        count += json_object_get(run, key) && json_typeof(json_object_get(run, key)) == value;
    }
    return count;
}

static const char *headline(const json_t *results, document *doc) {
    const json_t *change = latest_change(results), *last = item_at(results, "runs", length_of(results, "runs") - 1);
    int32_t compared = count_runs(results, "compared", JSON_TRUE);
    if (length_of(results, "runs") == 1)
        return "One run so far, so there is nothing to compare it with.";
    if (compared == 0)
        return "No two of these runs can be compared.";
    if (!json_is_true(json_object_get(last, "compared")))
        return TEXT(doc, "The latest run, %s, can't be compared with any before it.", get_text(last, "label"));
    if (change)
        return TEXT(doc, "Last change: %s %s, where %s.", direction(change), place(doc, change), movement(doc, change));
    bool has_limits = count_runs(results, "compared", JSON_FALSE) + count_runs(results, "too_small", JSON_TRUE) > 0 ||
                      length_of(results, "not_comparable") > 0;
    if (has_limits)
        return "No change stands out from the noise, but not everything can be compared.";
    return TEXT(doc, "No change stands out from the noise in %d runs.", compared);
}

/* Lists are latest first, and the terminal gets only their start. */
static void add_line(document *doc, block_kind kind, const char *text, int32_t *lines) {
    if (++*lines == BRIEF_LINES + 1)
        document_add(doc, BLOCK_TEXT, "Earlier ones are listed in full on the page that --out writes.");
    doc->brief = *lines <= BRIEF_LINES;
    document_add(doc, kind, text);
    doc->brief = true;
}

static void add_changes(const json_t *results, document *doc) {
    int32_t lines = 0;
    const char *later = "";
    for (size_t i = length_of(results, "changes"); i-- > 0;) {
        const json_t *change = item_at(results, "changes", i), *next = item_at(results, "changes", i - 1);
        later = TEXT(doc, "%s%s%s", movement(doc, change), *later ? "; " : "", later);
        if (is_same_span(change, next) && strcmp(direction(change), direction(next)) == 0)
            continue;
        if (lines == 0)
            document_add(doc, BLOCK_HEADING, "Changes, latest first");
        add_line(doc, BLOCK_TEXT,
                 TEXT(doc, "%s %s: %s.%s", strcmp(direction(change), "better") == 0 ? "Better" : "Worse",
                      place(doc, change), later,
                      is_unconfirmed(results, change)
                          ? " The cause may lie outside the AI, since an earlier Runback made one of these runs."
                          : ""),
                 &lines);
        later = "";
    }
}

static void add_limit(document *doc, const char *text, int32_t *lines) {
    if (*lines == 0)
        document_add(doc, BLOCK_HEADING, "Limits");
    add_line(doc, BLOCK_CAVEAT, text, lines);
}

static void add_breaks(const json_t *results, document *doc, int32_t *lines) {
    const char *measures = "";
    for (size_t i = length_of(results, "not_comparable"); i-- > 0;) {
        const json_t *gap = item_at(results, "not_comparable", i), *next = item_at(results, "not_comparable", i - 1);
        measures = TEXT(doc, "%s%s%s", measure_of(gap)->name, *measures ? ", " : "", measures);
        if (is_same_span(gap, next) && strcmp(get_text(gap, "why"), get_text(next, "why")) == 0)
            continue;
        add_limit(doc,
                  TEXT(doc, "%s can't be compared with %s in %s: %s.", get_text(gap, "to_label"),
                       get_text(gap, "from_label"), measures, get_text(gap, "why")),
                  lines);
        measures = "";
    }
}

static void add_limits(const json_t *results, document *doc) {
    int32_t lines = 0, unconfirmed = count_runs(results, "conditions_known", JSON_FALSE);
    int32_t untested = count_runs(results, "too_small", JSON_TRUE);
    if (unconfirmed > 0)
        add_limit(doc,
                  TEXT(doc,
                       "An earlier Runback made %s, and didn't save which data, recordings and versions of the "
                       "opponents it used.",
                       describe_count(doc, unconfirmed, "run")),
                  &lines);
    if (untested > 0)
        add_limit(doc,
                  TEXT(doc, "Play is not judged in %s with no interval, or too few seeds or players for one.",
                       describe_count(doc, untested, "run")),
                  &lines);
    add_breaks(results, doc, &lines);
    for (size_t i = length_of(results, "runs"); i-- > 0;) {
        const json_t *run = item_at(results, "runs", i);
        if (*get_text(run, "left_out"))
            add_limit(doc, TEXT(doc, "%s is left out: %s.", get_text(run, "path"), get_text(run, "left_out")), &lines);
    }
}

typedef struct run_note {
    const char *text;
    tone tone;
} run_note;

static run_note note_on(const json_t *results, const json_t *run) {
    bool better = false, worse = false;
    EACH(change, results, "changes") {
        bool is_here = get_number(change, "to") == get_number(run, "run"),
             is_better = json_is_true(json_object_get(change, "better"));
        better |= is_here && is_better;
        worse |= is_here && !is_better;
    }
    if (better || worse)
        return (run_note[]){{"better", TONE_PASS}, {"WORSE", TONE_FAIL}, {"mixed", TONE_DOUBT}}[better + 2 * worse - 1];
    EACH(gap, results, "not_comparable") {
        if (get_number(gap, "to") == get_number(run, "run"))
            return (run_note){"other conditions", TONE_DOUBT};
    }
    return *get_text(run, "left_out") ? (run_note){"left out", TONE_DOUBT} : (run_note){"", TONE_PLAIN};
}

static const char *cell_of(document *doc, const json_t *run, const trend_measure_info *measure) {
    estimate y = get_estimate(run, measure->key);
    if (!y.known)
        return "";
    bool has_interval = get_number(json_object_get(run, "units"), measure->key) > 0;
    return has_interval ? document_estimate(doc, y, measure->style) : plain_value(doc, y.value, measure->style);
}

/* How many texts the runs have under the key. */
static int32_t count_texts(const json_t *results, document *doc, const char *key) {
    rbk_names texts = distinct_values(doc, results, "runs", key);
    return texts.count - (rbk_names_find(texts, "") >= 0);
}

bool trend_has_measure(const json_t *results, const char *key) {
    EACH(run, results, "runs") {
        if (get_estimate(run, key).known)
            return true;
    }
    return false;
}

static void add_table(const json_t *results, document *doc, size_t first) {
    bool has_ais = count_texts(results, doc, "ai") > 1, has_verdicts = count_texts(results, doc, "verdict") > 0;
    bool shown[TREND_MEASURES];
    text_table shape = {.columns = {"run", "change"}, .text_columns = 2};
    if (has_verdicts)
        shape.columns[shape.text_columns++] = "gate";
    if (has_ais)
        shape.columns[shape.text_columns++] = "AI";
    for (int32_t i = 0, column = shape.text_columns; i < TREND_MEASURES; i++) {
        shown[i] = trend_has_measure(results, trend_measures[i].key);
        if (shown[i])
            shape.columns[column++] = trend_measures[i].name;
    }

    text_table *table = document_add_table(doc, shape);
    for (size_t i = first; i < length_of(results, "runs"); i++) {
        const json_t *run = item_at(results, "runs", i);
        run_note note = note_on(results, run);
        table_mark_row(table, note.tone);
        table_add(table, get_text(run, "label"));
        table_add(table, note.text);
        if (has_verdicts)
            table_add(table, get_text(run, "verdict"));
        if (has_ais)
            table_add(table, get_text(run, "ai"));
        for (int32_t which = 0; which < TREND_MEASURES; which++)
            if (shown[which])
                table_add(table, cell_of(doc, run, &trend_measures[which]));
    }
}

void describe_trend(const json_t *results, document *doc) {
    size_t count = length_of(results, "runs"), first = count > BRIEF_RUNS ? count - BRIEF_RUNS : 0;
    const char *ai = get_text(item_at(results, "runs", count - 1), "ai");
    bool has_one_ai = *ai && count_texts(results, doc, "ai") == 1;
    doc->title =
        TEXT(doc, "Runback: %s over %s", has_one_ai ? ai : "the trend", describe_count(doc, (double)count, "run"));
    doc->verdict = headline(results, doc);
    add_changes(results, doc);
    add_limits(results, doc);
    chart_histories(results, doc);
    document_add(doc, BLOCK_HEADING, first > 0 ? TEXT(doc, "The last %d runs", BRIEF_RUNS) : "The runs");
    add_table(results, doc, first);

    doc->brief = false;
    doc->files_only = true;
    chart_overlaid_curves(results, doc);
    if (first == 0)
        return;
    document_add(doc, BLOCK_HEADING, "Every run");
    add_table(results, doc, 0);
}
