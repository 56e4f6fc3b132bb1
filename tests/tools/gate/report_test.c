/* What the gate's report says first, from made-up results. */
#include "support.h"

#include "reports/document.h"
#include "reports/writers/ci_services.h"

#include <string.h>

#define RATES ", 'unit': 'win_rate', 'baseline': 0.653, 'candidate': 0.562"
#define DAMAGE ", 'unit': 'damage', 'difference': {'value': -12.5, 'low': -20, 'high': -5}"
#define CHECK(kind, verdict, more) \
    "{'name': '" kind ":x', 'kind': '" kind "', 'verdict': '" verdict "', 'message': 'about " kind "'" more "}"

static document doc;
static rbk_buffer out;

static void clean_up(void) {
    document_free(&doc);
    rbk_buffer_free(&out);
    doc = (document){0};
}

TestSuite(gate_report, .fini = clean_up);

/* `more` is JSON with single quotes. */
static const json_t *describe(const char *verdict, const char *checks, const char *more) {
    rbk_buffer text = {0};
    rbk_buffer_print(&text, "{'command': 'gate', 'ai': 'new', 'baseline': 'old', 'verdict': '%s', 'checks': [%s]%s}",
                     verdict, checks, more);
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '\'')
            text.data[i] = '"';
    const json_t *results = keep_reachable(json_loads(rbk_buffer_text(&text), 0, NULL));
    rbk_buffer_free(&text);
    clean_up();
    must(document_describe(results, &doc, &error));
    return results;
}

static void expect_in_order(const char *const *parts) {
    const char *rest = rbk_buffer_text(&out);
    for (; *parts; parts++) {
        must_hold(rest, *parts);
        rest = strstr(rest, *parts) + strlen(*parts);
    }
    rbk_buffer_cut(&out, 0);
}

#define IN_ORDER(...) expect_in_order((const char *const[]){__VA_ARGS__, NULL})

Test(gate_report, the_headline_says_what_is_worst_in_plain_words) {
    static const struct {
        const char *verdict, *checks, *more, *headline;
    } rows[] = {
        {"regression", CHECK("shadow", "regression", DAMAGE) "," CHECK("pooled", "regression", RATES), "",
         "Regression: the AI wins 56.2% of its matches, down from 65.3%."},
        {"regression", CHECK("pooled", "pass", RATES) "," CHECK("balance", "regression", DAMAGE), "",
         "Regression: the AI ends a match 12.5 damage worse off."},
        {"regression", CHECK("vs", "regression", RATES) "," CHECK("ghost", "regression", RATES), "",
         "Regression: the AI wins less often against 2 opponents."},
        {"regression", CHECK("takeover", "regression", DAMAGE), "",
         "Regression: the AI answers the players' attacks less well."},
        {"regression", CHECK("shadow", "regression", DAMAGE), "", "Regression: the AI predicts the players less well."},
        {"regression", CHECK("scenario", "regression", ""), ", 'exact': true", "Regression: the AI fails 1 scenario."},
        {"regression", CHECK("verify", "regression", ""), "",
         "Regression: not every recording replays as it was played."},
        {"regression", CHECK("pooled", "regression", RATES), ", 'exact': true",
         "Regression: the AI does not do exactly what its baseline does."},
        {"inconclusive", CHECK("pooled", "inconclusive", RATES), "",
         "Inconclusive: there is too little data to tell whether the AI is worse."},
        {"inconclusive", CHECK("pooled", "pass", RATES) "," CHECK("missing", "inconclusive", ""), "",
         "Inconclusive: what was measured holds, but something was left out."},
        {"inconclusive", CHECK("nothing", "inconclusive", ""), "", "Inconclusive: nothing about the AI was checked."},
    };
    for (int32_t i = 0; i < RBK_COUNT(rows); i++) {
        describe(rows[i].verdict, rows[i].checks, rows[i].more);
        cr_expect_str_eq(doc.verdict, rows[i].headline, "row %d: %s", i, doc.verdict);
    }
}

Test(gate_report, every_format_has_failures_then_reasons_then_detail) {
    const json_t *results = describe(
        "regression",
        CHECK("shadow", "pass", DAMAGE) "," CHECK("missing", "inconclusive", "") "," CHECK("pooled", "regression",
                                                                                           RATES),
        ", 'caveats': ['Mind this.'], 'reasons': [{'text': 'First <b>.', 'cost': 9, 'evidence': {'text': 'See here.', "
        "'command': 'runback watch a b'}}, {'text': 'Second.', 'cost': 8, 'evidence': null}, {'text': 'Third.', "
        "'cost': "
        "7}, {'text': 'Fourth.', 'cost': 6}, {'text': 'Better.', 'cost': -5}]");

    document_to_terminal(&doc, false, &out);
    cr_assert(!strstr(rbk_buffer_text(&out), "Fourth"));
    IN_ORDER("Regression", "Left out: missing:x.", "Mind this.", "FAIL     pooled:x",
             "\nWhy\n1. First <b>.\n   See here.\n", "runback watch a b", "2. Second.", "3. Third.",
             "What got better\n1. Better.", "about missing", "shadow:x");
    document_to_markdown(&doc, false, &out);
    IN_ORDER("Regression", "missing:x", "✗ **FAIL**", "1. First &#60;b\\>.", "\n       runback watch a b\n", "Better.",
             "shadow:x");
    document_to_page(&doc, &out);
    IN_ORDER("Regression", "missing:x", "<tr class=\"fail\">", "FAIL", "First &lt;b&gt;.", "costs about 9.0", "Better.",
             "gains about 5.0", "shadow:x", "Fourth.");
    junit_print(results, false, &out);
    IN_ORDER("name=\"pooled:x\"", "<failure", "Regression", "\n1. First &lt;b&gt;.\n", "runback watch a b",
             "</failure>", "name=\"missing:x\"", "name=\"shadow:x\"", "Mind this.", "Better.");
}

Test(gate_report, live_reasons_are_not_given_as_why_a_scenario_failed) {
    describe("regression", CHECK("scenario", "regression", ""), ", 'reasons': [{'text': 'First.', 'cost': 9}]");
    document_to_terminal(&doc, false, &out);
    IN_ORDER("FAIL scenario:x: about scenario", "What got worse in live play\n1. First.");
}
