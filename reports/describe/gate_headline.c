/* The top of the gate's report, for someone who reads no further. */
#include "reports/describe/gate.h"

#include <string.h>

enum { MOST_NAMED = 5 };

static int32_t count_failures(const json_t *results, const char *kind) {
    int32_t count = 0;
    EACH(check, results, "checks") {
        count += check_is(check, "regression") && (!kind || check_has_kind(check, kind));
    }
    return count;
}

/* Or NULL, if every check against the baseline held. */
static const char *loss_to_baseline(document *doc, const json_t *results) {
    const json_t *wins = find_check(results, "pooled", "regression");
    const json_t *damage = find_check(results, "balance", "regression");
    int32_t opponents = count_failures(results, "vs") + count_failures(results, "ghost");
    if (wins)
        return TEXT(doc, "wins %s of its matches, down from %s", check_figure(doc, wins, "candidate"),
                    check_figure(doc, wins, "baseline"));
    if (damage)
        return TEXT(doc, "ends a match %.1f damage worse off", -get_estimate(damage, "difference").value);
    if (opponents > 0)
        return TEXT(doc, "wins less often against %s", describe_count(doc, opponents, "opponent"));
    if (count_failures(results, "takeover") > 0)
        return "answers the players' attacks less well";
    return count_failures(results, "shadow") > 0 ? "predicts the players less well" : NULL;
}

static const char *what_failed(document *doc, const json_t *results) {
    const char *loss = loss_to_baseline(doc, results);
    if (loss && json_is_true(json_object_get(results, "exact")))
        return "the AI does not do exactly what its baseline does";
    if (loss)
        return TEXT(doc, "the AI %s", loss);
    if (count_failures(results, "scenario") > 0)
        return TEXT(doc, "the AI fails %s", describe_count(doc, count_failures(results, "scenario"), "scenario"));
    return "not every recording replays as it was played";
}

static int32_t count_doubts(const json_t *results, bool left_out) {
    int32_t count = 0;
    EACH(check, results, "checks") {
        count += check_is(check, "inconclusive") && check_was_left_out(check) == left_out;
    }
    return count;
}

static const char *what_is_in_doubt(const json_t *results) {
    if (find_check(results, "nothing", "inconclusive"))
        return "nothing about the AI was checked";
    if (count_doubts(results, false) == 0)
        return "what was measured holds, but something was left out";
    return "there is too little data to tell whether the AI is worse";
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
        if (check_has_kind(check, "pooled"))
            return TEXT(doc, "%s, on %s against each opponent.", text,
                        describe_count(doc, get_number(check, "seeds"), "seed"));
    }
    return TEXT(doc, "%s.", text);
}

const char *gate_headline(document *doc, const json_t *results) {
    static const char *const labels[] = {
        [TONE_PASS] = "Pass", [TONE_DOUBT] = "Inconclusive", [TONE_FAIL] = "Regression"};
    const char *ai = get_text(results, "ai"), *against_band = band_finding(doc, results);
    if (against_band)
        return TEXT(doc, "%s: %s.", labels[check_tone(results)], against_band);
    if (check_is(results, "regression"))
        return TEXT(doc, "Regression: %s.", what_failed(doc, results));
    if (json_object_get(results, "accepted"))
        return accepted_sentence(doc, results);
    if (!check_is(results, "pass"))
        return TEXT(doc, "Inconclusive: %s.", what_is_in_doubt(results));
    if (json_is_true(json_object_get(results, "same_build")))
        return TEXT(doc, "Pass: %s is the same build as its baseline.", ai);
    if (json_is_true(json_object_get(results, "exact")))
        return exact_sentence(doc, results);
    return TEXT(doc, "Pass: %s is no worse than %s, within the margins.", ai, get_text(results, "baseline"));
}

static const char *count_checks(document *doc, const json_t *results) {
    int32_t failed = count_failures(results, NULL), undecided = count_doubts(results, false);
    int32_t left_out = count_doubts(results, true),
            passed = count_of(results, "checks") - failed - undecided - left_out;
    const struct {
        int32_t count;
        const char *outcome;
    } parts[] = {{failed, "failed"}, {undecided, "undecided"}, {left_out, "left out"}, {passed, "passed"}};
    const char *text = "";
    for (int32_t i = 0; i < RBK_COUNT(parts); i++)
        if (parts[i].count > 0)
            text = TEXT(doc, "%s%s%d %s", text, *text ? ", " : "", parts[i].count, parts[i].outcome);
    return text;
}

static void name_left_out(const json_t *results, document *doc) {
    const char *names = "";
    int32_t count = 0;
    EACH(check, results, "checks") {
        if (check_was_left_out(check) && !check_has_kind(check, "nothing") && count++ < MOST_NAMED)
            names = TEXT(doc, "%s%s%s", names, *names ? ", " : "", get_text(check, "name"));
    }
    if (count > MOST_NAMED)
        names = TEXT(doc, "%s, and %d more below", names, count - MOST_NAMED);
    if (count > 0)
        document_add(doc, BLOCK_CAVEAT, TEXT(doc, "Left out: %s.", names));
}

/* An undecided check's message ends with what would decide it. */
static const char *what_it_needs(document *doc, const json_t *results) {
    EACH(check, results, "checks") {
        const char *need = strstr(get_text(check, "message"), "; it needs ");
        if (need && check_is(results, "inconclusive") && !check_was_left_out(check))
            return TEXT(doc, " It%s.", need + strlen("; it"));
    }
    return "";
}

void describe_gate_scope(const json_t *results, document *doc) {
    const char *who = get_text(results, "ai");
    bool has_band = json_object_get(results, "band") != NULL;
    if (!has_band)
        who = TEXT(doc, "%s, compared with %s", who, get_text(results, "baseline"));
    bool is_named_already = json_object_get(results, "accepted") || (check_is(results, "pass") && !has_band);
    if (!is_named_already)
        document_add(
            doc, BLOCK_TEXT,
            TEXT(doc, "Candidate: %s. Checks: %s.%s", who, count_checks(doc, results), what_it_needs(doc, results)));
    name_left_out(results, doc);
    EACH(caveat, results, "caveats") {
        document_add(doc, BLOCK_CAVEAT, as_text(caveat));
    }
}
