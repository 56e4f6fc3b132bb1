/* Reads the gate's checks, and words their figures. */
#include "reports/describe/gate.h"

#include <string.h>

const char *const verdicts_worst_first[] = {"regression", "inconclusive", "pass", NULL};

bool check_is(const json_t *check, const char *verdict) {
    return strcmp(get_text(check, "verdict"), verdict) == 0;
}

bool check_has_kind(const json_t *check, const char *kind) {
    return strcmp(get_text(check, "kind"), kind) == 0;
}

bool check_has_unit(const json_t *check, const char *unit) {
    return strcmp(get_text(check, "unit"), unit) == 0;
}

/* The first release has no `left_out`. */
bool check_was_left_out(const json_t *check) {
    return check_is(check, "inconclusive") && !*get_text(check, "unit");
}

const json_t *find_check(const json_t *results, const char *kind, const char *verdict) {
    EACH(check, results, "checks") {
        if (check_has_kind(check, kind) && check_is(check, verdict))
            return check;
    }
    return NULL;
}

const char *check_figure(document *doc, const json_t *check, const char *key) {
    double value = get_number(check, key);
    if (!json_is_number(json_object_get(check, key)))
        return "-";
    if (check_has_unit(check, "win_rate"))
        return TEXT(doc, "%.1f%%", 100 * value);
    return check_has_unit(check, "bits") ? TEXT(doc, "%.3f bits", value) : TEXT(doc, "%+.2f damage", value);
}

const char *check_change(document *doc, const json_t *check, double value) {
    if (check_has_unit(check, "win_rate"))
        return TEXT(doc, "%+.1f points", 100 * value);
    return check_has_unit(check, "bits") ? TEXT(doc, "%+.3f bits", value) : TEXT(doc, "%+.2f damage", value);
}

number_style check_style(const json_t *check) {
    if (check_has_unit(check, "win_rate"))
        return AS_POINTS;
    return check_has_unit(check, "bits") ? AS_BITS : AS_SIGNED;
}

tone check_tone(const json_t *check) {
    if (check_is(check, "pass"))
        return TONE_PASS;
    return check_is(check, "regression") ? TONE_FAIL : TONE_DOUBT;
}

int32_t count_of(const json_t *results, const char *key) {
    return (int32_t)json_array_size(json_object_get(results, key));
}

const char *as_text(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}
