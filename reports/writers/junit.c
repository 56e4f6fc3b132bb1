#include "reports/writers/ci_services.h"

#include "web/markup.h"

#include "reports/describe/gate.h"

#include <string.h>

/* U+FFFE and U+FFFF are sound UTF-8 that XML forbids, so they become U+FFFD. */
static void add_xml(rbk_buffer *out, const char *before, const char *text) {
    rbk_buffer_print(out, "%s", before);
    size_t start = out->size;
    markup_add(out, text);
    for (size_t i = start; i + 2 < out->size; i++)
        if (memcmp(out->data + i, "\xef\xbf\xbe", 3) == 0 || memcmp(out->data + i, "\xef\xbf\xbf", 3) == 0)
            out->data[i + 2] = '\xbd';
}

/* The element that marks the case, or NULL for a pass. */
static const char *mark_of(const json_t *check, bool doubt_fails) {
    if (check_is(check, "pass"))
        return NULL;
    return doubt_fails || check_is(check, "regression") ? "failure" : "skipped";
}

/* GitLab drops a case whose name it has seen, so a repeat gets a number. */
static void add_name(const json_t *check, json_t *taken, rbk_buffer *out) {
    rbk_buffer name = {0};
    add_xml(&name, "", get_text(check, "name"));
    size_t plain = name.size;
    for (int32_t number = 2; !name.failed && json_object_get(taken, rbk_buffer_text(&name)); number++) {
        rbk_buffer_cut(&name, plain);
        rbk_buffer_print(&name, " (%d)", number);
    }
    put(taken, rbk_buffer_text(&name), json_true());
    rbk_buffer_print(out, "%s", rbk_buffer_text(&name));
    rbk_buffer_free(&name);
}

static void add_message(const json_t *check, const char *before, rbk_buffer *out) {
    const json_t *forecast = json_object_get(check, "forecast");
    add_xml(out, before, get_text(check, "message"));
    if (forecast)
        add_xml(out, ". ", get_text(forecast, "message"));
}

/* Line by line, since markup_add hides line ends. */
static void add_lines(const char *text, document *doc, rbk_buffer *out) {
    for (const char *end = strchr(text, '\n'); end; text = end + 1, end = strchr(text, '\n')) {
        add_xml(out, "", TEXT(doc, "%.*s", (int)(end - text), text));
        rbk_buffer_print(out, "\n");
    }
}

/* The top of the report, as the terminal has it. */
static void add_summary(const json_t *results, rbk_buffer *out) {
    document doc = {.brief = true};
    doc.verdict = gate_headline(&doc, results);
    describe_gate_scope(results, &doc);
    describe_main_reasons(results, &doc);
    rbk_buffer text = {0};
    document_to_terminal(&doc, false, &text);
    add_lines(rbk_buffer_text(&text), &doc, out);
    rbk_buffer_free(&text);
    document_free(&doc);
}

static void add_ghosts(const json_t *ghosts, rbk_buffer *out) {
    const json_t *check = json_object_get(ghosts, "check");
    add_xml(out, "\n", get_text(json_object_get(ghosts, "forecast"), "message"));
    add_xml(out, "\n", get_text(check, "summary"));
    add_xml(out, " ", get_text(check, "advice"));
}

/* GitLab shows only the cases, so the first one that fails has the summary too. */
static void add_case(const json_t *results, const json_t *check, const char *mark, json_t *taken, rbk_buffer *out) {
    const json_t *ghosts = json_object_get(results, "ghosts");
    bool leads = mark && json_object_size(taken) == 0;
    add_xml(out, "    <testcase classname=\"runback.gate.", get_text(check, "kind"));
    rbk_buffer_print(out, "\" name=\"");
    add_name(check, taken, out);
    rbk_buffer_print(out, "\">\n      <%s", mark ? mark : "system-out");
    if (mark) {
        add_message(check, " message=\"", out);
        rbk_buffer_print(out, "\"");
    }
    rbk_buffer_print(out, ">");
    if (leads)
        add_summary(results, out);
    add_message(check, leads ? "\n" : "", out);
    if (json_object_get(check, "forecast"))
        add_xml(out, "\n", get_text(json_object_get(ghosts, "check"), "summary"));
    const char *watch = get_text(check, json_object_get(check, "watch_both") ? "watch_both" : "watch");
    if (*watch)
        add_xml(out, "\n", watch);
    if (*get_text(check, "diff"))
        add_xml(out, "\n", get_text(check, "diff"));
    rbk_buffer_print(out, "</%s>\n    </testcase>\n", mark ? mark : "system-out");
}

void junit_print(const json_t *results, bool doubt_fails, rbk_buffer *out) {
    int32_t tests = 0, failures = 0, skipped = 0;
    EACH(check, results, "checks") {
        const char *mark = mark_of(check, doubt_fails);
        tests++;
        failures += mark && strcmp(mark, "failure") == 0;
        skipped += mark && strcmp(mark, "skipped") == 0;
    }
    rbk_buffer_print(out,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                     "  <testsuite name=\"runback gate\" tests=\"%d\" failures=\"%d\" errors=\"0\" skipped=\"%d\">\n",
                     tests, failures, skipped);
    const json_t *ghosts = json_object_get(results, "ghosts");
    json_t *taken = json_object();
    for (const char *const *verdict = verdicts_worst_first; *verdict; verdict++) {
        EACH(check, results, "checks") {
            if (check_is(check, *verdict))
                add_case(results, check, mark_of(check, doubt_fails), taken, out);
        }
    }
    json_decref(taken);
    rbk_buffer_print(out, "    <system-out>");
    add_summary(results, out);
    if (ghosts)
        add_ghosts(ghosts, out);
    rbk_buffer_print(out, "</system-out>\n  </testsuite>\n</testsuites>\n");
}

void junit_print_error(const char *message, rbk_buffer *out) {
    add_xml(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"runback gate\" tests=\"1\" failures=\"0\" errors=\"1\" skipped=\"0\">\n"
            "    <testcase classname=\"runback.gate\" name=\"gate\">\n      <error message=\"",
            message);
    rbk_buffer_print(out, "\"/>\n    </testcase>\n  </testsuite>\n</testsuites>\n");
}
