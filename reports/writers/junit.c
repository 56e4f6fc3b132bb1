#include "reports/writers/ci_services.h"

#include "reports/describe/describe.h"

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

static void add_ghosts(const json_t *ghosts, rbk_buffer *out) {
    const json_t *check = json_object_get(ghosts, "check");
    add_xml(out, "    <system-out>", get_text(json_object_get(ghosts, "forecast"), "message"));
    add_xml(out, "\n", get_text(check, "summary"));
    add_xml(out, " ", get_text(check, "advice"));
    rbk_buffer_print(out, "</system-out>\n");
}

static void add_case(const json_t *check, const json_t *ghosts, const char *mark, json_t *taken, rbk_buffer *out) {
    add_xml(out, "    <testcase classname=\"runback.gate.", get_text(check, "kind"));
    rbk_buffer_print(out, "\" name=\"");
    add_name(check, taken, out);
    rbk_buffer_print(out, "\">\n      <%s", mark ? mark : "system-out");
    if (mark) {
        add_message(check, " message=\"", out);
        rbk_buffer_print(out, "\"");
    }
    add_message(check, ">", out);
    if (json_object_get(check, "forecast"))
        add_xml(out, "\n", get_text(json_object_get(ghosts, "check"), "summary"));
    if (*get_text(check, "watch"))
        add_xml(out, "\n", get_text(check, "watch"));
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
    EACH(check, results, "checks") {
        add_case(check, ghosts, mark_of(check, doubt_fails), taken, out);
    }
    json_decref(taken);
    if (ghosts)
        add_ghosts(ghosts, out);
    rbk_buffer_print(out, "  </testsuite>\n</testsuites>\n");
}

void junit_print_error(const char *message, rbk_buffer *out) {
    add_xml(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"runback gate\" tests=\"1\" failures=\"0\" errors=\"1\" skipped=\"0\">\n"
            "    <testcase classname=\"runback.gate\" name=\"gate\">\n      <error message=\"",
            message);
    rbk_buffer_print(out, "\"/>\n    </testcase>\n  </testsuite>\n</testsuites>\n");
}
