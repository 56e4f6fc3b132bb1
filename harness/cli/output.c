/* Results go to standard output; warnings, errors and progress go to standard error. */
#include "cli/cli.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/process.h"
#include "reports/document.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SECOND = 1000000000, PROGRESS_WIDTH = 78 };

static bool progress_is_showing; /* on standard error's last line */

static void clear_progress(void) {
    if (progress_is_showing)
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    progress_is_showing = false;
}

void say(invocation *call, const char *line) {
    rbk_buffer_add_clean(&call->output, line);
    rbk_buffer_add(&call->output, "\n", 1);
}

void warn(const char *message) {
    rbk_buffer lines = {0}, clean = {0};
    rbk_buffer_print(&lines, "%s", message);
    /* A message may go on in indented lines. Any other line break is somebody's text. */
    for (char *line = lines.data, *end = NULL; line; line = end ? end + 1 : NULL) {
        end = strstr(line, "\n  ");
        if (end)
            *end = '\0';
        rbk_buffer_add_clean(&clean, line);
        rbk_buffer_add(&clean, "\n", 1);
    }
    clear_progress();
    fprintf(stderr, "runback: %s", rbk_buffer_text(&clean));
    rbk_buffer_free(&lines);
    rbk_buffer_free(&clean);
}

void note_ending(invocation *call, const rbk_ending *ending) {
    if (ending->complete)
        return;
    put_item(call->results, "warnings", results_text(ending->fault));
    call->exit_code = EXIT_FAULT;
}

static bool shows_progress(const invocation *call) {
    return !flag_given(call, "--quiet") && rbk_is_terminal(stderr);
}

static void print_progress(invocation *call, const char *text) {
    call->progress.shown = rbk_clock_nanoseconds();
    progress_is_showing = true;
    fprintf(stderr, "\r%-*.*s", PROGRESS_WIDTH, PROGRESS_WIDTH, text);
}

void show_stage(void *user, const char *stage) {
    invocation *call = user;
    call->progress.stage = stage;
    call->progress.started = rbk_clock_nanoseconds();
    call->progress.done_before = RBK_NOBODY;
    if (shows_progress(call))
        print_progress(call, stage);
}

void show_progress(void *user, int64_t done, int64_t total) {
    invocation *call = user;
    if (call->progress.done_before == RBK_NOBODY)
        call->progress.done_before = done - 1;
    int64_t now = rbk_clock_nanoseconds(), last = call->progress.shown ? call->progress.shown : call->progress.started;
    if (now - last < SECOND / 4 || !shows_progress(call))
        return;

    const char *stage = call->progress.stage;
    double each = (double)(now - call->progress.started) / SECOND / (double)(done - call->progress.done_before);
    double left = each * (double)(total - done);
    char text[PROGRESS_WIDTH + 1];
    snprintf(text, sizeof text, "%.32s%s%" PRId64 " of %" PRId64 " done, about %.0f %s left", stage ? stage : "",
             stage ? ": " : "", done, total, left < 120 ? left : left / 60, left < 120 ? "s" : "min");
    print_progress(call, text);
}

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return rbk_is_terminal(stdout) && !(refusal && *refusal);
}

static void add_plot(const document *doc, rbk_buffer *out) {
    for (const block *at = doc->first; at; at = at->next)
        if (at->kind == BLOCK_CHART && at->chart.kind == CHART_CURVES && at->chart.percent &&
            !chart_is_empty(&at->chart)) {
            chart_to_terminal(&at->chart, out);
            return;
        }
    rbk_buffer_print(out, "\nThere is no curve to plot: no data.\n");
}

static rbk_status present_document(invocation *call, document *doc, const char *folder, rbk_error *error) {
    RBK_TRY(document_describe(call->results, doc, error));
    document_to_terminal(doc, wants_colour(), &call->output);
    if (flag_given(call, "--plot"))
        add_plot(doc, &call->output);
    call->is_presented = true;
    if (!folder)
        return RBK_OK;
    const char *warning = NULL;
    rbk_folder_lock lock = {0};
    RBK_TRY(rbk_folder_make(folder, error));
    rbk_folder_lock_take(&lock, folder);
    rbk_status status = report_include_fights(call, doc, folder, error);
    if (status == RBK_OK)
        status = report_publish(call->results, doc, folder, &warning, error);
    rbk_folder_lock_release(&lock);
    RBK_TRY(status);
    if (warning)
        warn(warning);
    say(call, "");
    say(call, TEXT_OF(call, "Report: %s%sindex.html", folder, rbk_word_ends(folder, "/") ? "" : "/"));
    return RBK_OK;
}

/* Saving rounds the numbers. Drawing from the rounded ones lets `report` give the very same files later. */
static rbk_status round_as_saved(invocation *call, rbk_error *error) {
    rbk_buffer text = {0};
    results_print(call->results, &text);
    json_t *saved = text.failed ? NULL : json_loads(rbk_buffer_text(&text), 0, NULL);
    rbk_buffer_free(&text);
    if (!saved)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "the results can't be saved: a number is too large, or memory ran out");
    json_decref(call->results);
    call->results = saved;
    return RBK_OK;
}

rbk_status present(invocation *call, const char *folder, rbk_error *error) {
    RBK_TRY(round_as_saved(call, error));
    document doc = {0};
    clear_progress();
    rbk_status status = present_document(call, &doc, folder, error);
    document_free(&doc);
    return status;
}

void present_partial(invocation *call, const char *finished, const rbk_error *failure) {
    put(call->results, "partial", json_true());
    put_text(call->results, "finished", finished);
    put_text(call->results, "error", failure->message);
    rbk_error error;
    call->has_partial_report = present(call, flag_text(call, "--out"), &error) == RBK_OK;
    if (!call->has_partial_report)
        warn(error.message);
}

rbk_status finish_output(invocation *call, rbk_error *error) {
    call->is_presented = false;
    clear_progress();
    EACH(warning, call->results, "warnings") {
        warn(TEXT_OF(call, "warning: %s", json_is_string(warning) ? json_string_value(warning) : ""));
    }
    if (flag_given(call, "--json") || flag_given(call, "--quiet")) {
        warn_of_unused_flags(call, "--plot", "--json and --quiet print no plot");
        rbk_buffer_cut(&call->output, 0);
    }
    if (flag_given(call, "--json"))
        results_print(call->results, &call->output);
    RBK_TRY(rbk_buffer_check(&call->output, error));
    fputs(rbk_buffer_text(&call->output), stdout);
    return fflush(stdout) != 0 || ferror(stdout) ? rbk_fail_system(error, "standard output", "write it") : RBK_OK;
}
