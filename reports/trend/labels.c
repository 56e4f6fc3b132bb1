#include "reports/trend/trend.h"

#include <string.h>

enum { FULL_COMMIT = 40, SHORT_COMMIT = 8 };

static const char *tag_of(const trend_run *run, const char *key) {
    return get_text(json_object_get(run->saved, "tags"), key);
}

static bool tells_apart(const trend *history, const char *key, const char *value) {
    bool is_shared = false;
    for (int32_t i = 0, tagged = 0; i < history->count; i++) {
        const char *other = tag_of(&history->runs[i], key);
        if (*other && strcmp(other, value) != 0)
            return true;
        tagged += *other != '\0';
        is_shared = tagged > 1;
    }
    return !is_shared;
}

/* "history/v2/results.json" and "history/v2.json" are both "v2". */
static const char *name_in_path(const char *path, rbk_arena *arena) {
    const char *ending = rbk_word_ends(path, "/results.json") ? "/results.json" : ".json";
    size_t end = strlen(path) - (rbk_word_ends(path, ending) ? strlen(ending) : 0), start = end;
    while (start > 0 && path[start - 1] != '/')
        start--;
    return start < end ? rbk_arena_copy(arena, path + start, end - start) : path;
}

static const char *label_of(const trend *history, const trend_run *run) {
    rbk_names keys = get_name_set(run->saved, "tags", history->arena);
    const char *label = "";
    for (int32_t i = 0; i < keys.count; i++) {
        const char *value = tag_of(run, keys.items[i]);
        if (!tells_apart(history, keys.items[i], value))
            continue;
        if (strspn(value, "0123456789abcdef") >= FULL_COMMIT)
            value = rbk_arena_copy(history->arena, value, SHORT_COMMIT);
        label = rbk_arena_print(history->arena, "%s%s%s", label, *label ? " " : "", value);
    }
    return *label ? label : name_in_path(run->path, history->arena);
}

static bool is_taken(const trend *history, int32_t count, const char *label) {
    for (int32_t i = 0; i < count; i++)
        if (strcmp(history->runs[i].label, label) == 0)
            return true;
    return false;
}

void trend_label_runs(trend *history) {
    for (int32_t i = 0; i < history->count; i++) {
        const char *label = label_of(history, &history->runs[i]);
        history->runs[i].label =
            is_taken(history, i, label) ? rbk_arena_print(history->arena, "%s (run %d)", label, i + 1) : label;
    }
}
