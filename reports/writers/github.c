#include "reports/writers/ci_services.h"

#include "reports/describe/describe.h"

#include <string.h>

/* GitHub drops a larger summary whole, and shows no more annotations of one level for a step. */
enum { SUMMARY_BYTES = 1 << 20, MOST_ANNOTATIONS = 10 };

static void cut_to_fit(rbk_buffer *out, int64_t room) {
    static const char notice[] = "\nThe rest does not fit here; see the job's log.\n";
    if ((int64_t)out->size < room)
        return;
    int64_t size = room - (int64_t)sizeof notice;
    while (size > 0 && out->data[size - 1] != '\n')
        size--;
    rbk_buffer_cut(out, size > 0 ? (size_t)size : 0);
    if (size > 0)
        rbk_buffer_print(out, "%s", notice);
}

rbk_status github_summary(const json_t *results, int64_t used, rbk_buffer *out, rbk_error *error) {
    document doc = {0};
    rbk_status status = document_describe(results, &doc, error);
    if (status == RBK_OK) {
        rbk_buffer_print(out, "%s", used > 0 ? "\n" : "");
        document_to_markdown(&doc, false, out);
        cut_to_fit(out, SUMMARY_BYTES - used);
    }
    document_free(&doc);
    return status == RBK_OK ? rbk_buffer_check(out, error) : status;
}

static void add_escaped(rbk_buffer *out, const char *before, const char *text, bool is_property) {
    rbk_buffer_print(out, "%s", before);
    for (const char *at = text; *at; at++)
        if (strchr(is_property ? "%\r\n:," : "%\r\n", *at))
            rbk_buffer_print(out, "%%%02X", (unsigned)*at);
        else
            rbk_buffer_add(out, at, 1);
}

/* Returns how many more it is allowed. */
static int32_t annotate(const json_t *results, const char *verdict, const char *level, int32_t allowed,
                        rbk_buffer *out) {
    EACH(check, results, "checks") {
        if (allowed == 0 || !check_is(check, verdict))
            continue;
        allowed--;
        rbk_buffer_print(out, "::%s ", level);
        add_escaped(out, "title=runback gate%3A ", get_text(check, "name"), true);
        if (*get_text(check, "file"))
            add_escaped(out, ",file=", get_text(check, "file"), true);
        add_escaped(out, "::", get_text(check, "message"), false);
        if (*get_text(check, "watch"))
            add_escaped(out, "%0A", get_text(check, "watch"), false);
        rbk_buffer_print(out, "\n");
    }
    return allowed;
}

void github_annotations(const json_t *results, bool doubt_fails, rbk_buffer *out) {
    int32_t errors_left = annotate(results, "regression", "error", MOST_ANNOTATIONS, out);
    annotate(results, "inconclusive", doubt_fails ? "error" : "warning", doubt_fails ? errors_left : MOST_ANNOTATIONS,
             out);
}
