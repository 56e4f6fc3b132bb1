#include "reports/trend/trend.h"

#include <runback/game.h>

enum { MOST_OVERLAID = 5 };

static void copy_key(json_t *object, const json_t *from, const char *key) {
    put(object, key, json_deep_copy(json_object_get(from, key)));
}

static json_t *run_json(const trend_run *run, int32_t index) {
    json_t *object = json_object();
    put_number(object, "run", index + 1);
    put_text(object, "label", run->label);
    put_text(object, "path", run->path);
    copy_key(object, run->saved, "tags");
    copy_key(object, run->saved, "command");
    put_text(object, "ai", run->ai);
    put_text(object, "left_out", run->left_out);
    put(object, "compared", json_false());
    if (run->left_out)
        return object;

    copy_key(object, run->saved, "verdict");
    put(object, "conditions_known", json_boolean(run->has_all_conditions));
    put(object, "too_small", json_boolean(trend_is_too_small(&run->figures[TREND_WIN_RATE])));
    put(object, "units", json_object());
    for (trend_measure which = 0; which < TREND_MEASURES; which++) {
        put(object, trend_measures[which].key, results_estimate(run->figures[which].y));
        put_number(json_object_get(object, "units"), trend_measures[which].key, run->figures[which].units);
    }
    copy_key(object, run->row, "chance");
    return object;
}

static json_t *span_json(const trend *history, int32_t from, int32_t to, trend_measure which) {
    return json_pack("{s:s,s:i,s:i,s:o,s:o}", "measure", trend_measures[which].key, "from", from + 1, "to", to + 1,
                     "from_label", results_text(history->runs[from].label), "to_label",
                     results_text(history->runs[to].label));
}

static void put_change(const trend *history, int32_t index, trend_measure which, json_t *json) {
    const trend_figure *after = &history->runs[index].figures[which];
    if (after->changed_since == RBK_NOBODY)
        return;
    const trend_figure *before = &history->runs[after->changed_since].figures[which];
    json_t *change = span_json(history, after->changed_since, index, which);
    put(change, "before", json_real(before->y.value));
    put(change, "after", json_real(after->y.value));
    put(change, "better", json_boolean((after->y.value < before->y.value) == trend_measures[which].less_is_better));
    put_item(json, "changes", change);
}

static void put_break(const trend *history, int32_t index, trend_measure which, json_t *json) {
    const trend_run *run = &history->runs[index];
    const trend_figure *figure = &run->figures[which];
    int32_t last = index - 1;
    while (last >= 0 && !history->runs[last].figures[which].y.known)
        last--;
    if (!figure->y.known || last < 0 || trend_comparable(&history->runs[last], run, figure->source))
        return;
    json_t *gap = span_json(history, last, index, which);
    put_text(gap, "why", trend_difference(&history->runs[last], run, figure->source, history->arena));
    put_item(json, "not_comparable", gap);
}

static bool has_changed(const trend_run *run) {
    for (trend_measure which = 0; which < TREND_MEASURES; which++)
        if (run->figures[which].changed_since != RBK_NOBODY)
            return true;
    return false;
}

static void overlay(const trend *history, int32_t index, json_t *json, int32_t *count) {
    json_t *object = json_array_get(json_object_get(json, "runs"), (size_t)index);
    if (*count == MOST_OVERLAID || json_object_get(object, "curves"))
        return;
    copy_key(object, history->runs[index].row, "curves");
    ++*count;
}

/* Of the runs that can be compared with the latest: it, the first, the latest that changed, and some in between. */
static void put_curves(const trend *history, json_t *json) {
    int32_t *runs = RBK_NEW(history->arena, int32_t, history->count), found = 0, count = 0;
    for (int32_t i = history->count - 1; runs && i >= 0; i--) {
        const trend_run *run = &history->runs[i], *latest = &history->runs[found > 0 ? runs[0] : i];
        if (json_object_get(run->row, "curves") && trend_comparable(run, latest, run->figures[TREND_ACCURACY].source))
            runs[found++] = i;
    }
    if (found == 0)
        return;
    overlay(history, runs[0], json, &count);
    overlay(history, runs[found - 1], json, &count);
    for (int32_t i = 0; i < found; i++)
        if (has_changed(&history->runs[runs[i]]))
            overlay(history, runs[i], json, &count);
    for (int32_t i = 1; i < MOST_OVERLAID; i++)
        overlay(history, runs[i * found / MOST_OVERLAID], json, &count);
}

static void mark_compared(const trend *history, json_t *runs) {
    for (int32_t i = 0; i < history->count; i++)
        for (trend_measure which = 0; which < TREND_MEASURES; which++) {
            int32_t previous = history->runs[i].figures[which].previous;
            if (previous == RBK_NOBODY)
                continue;
            put(json_array_get(runs, (size_t)i), "compared", json_true());
            put(json_array_get(runs, (size_t)previous), "compared", json_true());
        }
}

void trend_put_json(const trend *history, json_t *json) {
    put_text(json, "command", "trend");
    for (int32_t i = 0; i < history->count; i++)
        put_item(json, "runs", run_json(&history->runs[i], i));
    mark_compared(history, json_object_get(json, "runs"));
    put_curves(history, json);

    put(json, "changes", json_array());
    put(json, "not_comparable", json_array());
    for (int32_t i = 0; i < history->count; i++)
        for (trend_measure which = 0; which < TREND_MEASURES; which++) {
            put_change(history, i, which, json);
            put_break(history, i, which, json);
        }
}
