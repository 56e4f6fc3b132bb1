/* Delivers a gate's verdict, from `gate` or from `report`: the exit code, JUnit and GitHub. */
#include "cli/cli.h"

#include "platform/files.h"
#include "reports/document.h"
#include "reports/writers/ci_services.h"
#include "tools/gate/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int exit_code_of(const gate_result *result) {
    if (result->verdict == PASS)
        return EXIT_DONE;
    if (result->verdict == REGRESSION || result->policy == INCONCLUSIVE_FAILS)
        return EXIT_FAULT;
    bool excused = result->policy == INCONCLUSIVE_PASSES && !gate_has_check(result, CHECK_NOTHING);
    return excused ? EXIT_DONE : EXIT_INCONCLUSIVE;
}

/* Frees the text. */
static rbk_status save_junit(const char *path, rbk_buffer *text, rbk_error *error) {
    rbk_status status = rbk_folder_make_for(path, error);
    if (status == RBK_OK)
        status = rbk_file_write(path, text, true, error);
    rbk_buffer_free(text);
    return status;
}

static rbk_status save_junit_error(const char *path, const char *reason, rbk_error *error) {
    rbk_buffer text = {0};
    junit_print_error(reason, &text);
    return save_junit(path, &text, error);
}

rbk_status gate_prepare_outputs(const invocation *call, rbk_error *error) {
    static const char reason[] = "No verdict: the gate is still running, or it crashed or was stopped.";
    const char *junit = flag_text(call, "--junit"), *out = flag_text(call, "--out");
    if (junit && rbk_file_size(junit) > 0)
        RBK_TRY(save_junit_error(junit, reason, error));
    else if (junit && !flag_given(call, "--shard"))
        RBK_TRY(rbk_file_check_writable(junit, error));
    if (!out || call->command != &gate_command) /* `report` may be reading from its own folder */
        return RBK_OK;
    RBK_TRY(rbk_folder_make(out, error));
    return report_withdraw(out, reason, error);
}

void gate_note_failure(invocation *call, const char *message) {
    const char *reason = TEXT_OF(call, "No verdict: %s", message), *step = getenv("GITHUB_STEP_SUMMARY");
    const char *junit = flag_text(call, "--junit"), *out = flag_text(call, "--out");
    rbk_error ignored; /* the failure itself is what is reported */
    if (junit)
        save_junit_error(junit, reason, &ignored);
    if (call->command != &gate_command)
        return;
    if (out && rbk_path_is_folder(out) && !call->has_partial_report)
        report_withdraw(out, reason, &ignored);

    rbk_buffer text = {0};
    rbk_buffer_print(&text, "\n");
    document_to_markdown(&(document){.title = "Gate", .verdict = reason}, false, &text);
    if (step && *step)
        rbk_file_append(step, rbk_buffer_text(&text));
    rbk_buffer_free(&text);
}

static rbk_status append_summary(const json_t *results, const char *path, rbk_error *error) {
    rbk_buffer text = {0};
    rbk_status status = github_summary(results, rbk_file_size(path), &text, error);
    if (status == RBK_OK && !rbk_file_append(path, rbk_buffer_text(&text)))
        status = rbk_fail_system(error, path, "add the step summary to it");
    rbk_buffer_free(&text);
    return status;
}

/* A summary that can't be written is no reason to lose the verdict. */
static void tell_github(invocation *call, bool inconclusive_fails) {
    const char *path = getenv("GITHUB_STEP_SUMMARY"), *actions = getenv("GITHUB_ACTIONS");
    rbk_error error;
    if (path && *path && append_summary(call->results, path, &error) != RBK_OK)
        warn(TEXT_OF(call, "warning: %s", error.message));
    if (!actions || strcmp(actions, "true") != 0)
        return;
    rbk_buffer text = {0};
    github_annotations(call->results, inconclusive_fails, &text);
    if (flag_given(call, "--json") || flag_given(call, "--quiet"))
        fputs(rbk_buffer_text(&text), stderr);
    else
        rbk_buffer_print(&call->output, "%s", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
}

static void warn_each(invocation *call, const char *label, rbk_names lines) {
    for (int32_t i = 0; i < lines.count; i++)
        warn(TEXT_OF(call, "%s%s", label, lines.items[i]));
}

/* With no text on standard output, what the verdict leaves out is still named. */
static void warn_of_limits(invocation *call, const gate_result *result) {
    EACH_CHECK(check, result) {
        if (check_is_left_out(check))
            warn(TEXT_OF(call, "left out: %s: %s", check->name, check->message));
    }
    warn_each(call, "", result->caveats);
    warn_each(call, "accepted, though worse: ", result->worse);
    warn_each(call, "dropped from the baseline: ", result->dropped);
}

/* Once there is a verdict, a file that can't be saved is only a warning. */
rbk_status gate_deliver(invocation *call, const gate_result *result, rbk_error *error) {
    const char *junit = flag_text(call, "--junit"), *out = flag_text(call, "--out");
    gate_put_json(result, call->results);
    if (result->shard && junit)
        warn("warning: a shard has no verdict, so it writes no JUnit file; give --junit to `runback report`");
    if (result->shard)
        return present(call, out, error);

    call->exit_code = exit_code_of(result);
    if (present(call, out, error) != RBK_OK) {
        if (call->output.size == 0)
            return error->status;
        warn(TEXT_OF(call, "warning: the report was not saved: %s", error->message));
    }
    if (flag_given(call, "--quiet") || flag_given(call, "--json"))
        warn_of_limits(call, result);

    bool inconclusive_fails = result->policy == INCONCLUSIVE_FAILS;
    rbk_buffer text = {0};
    if (junit)
        junit_print(call->results, inconclusive_fails, &text);
    if (junit && save_junit(junit, &text, error) != RBK_OK)
        warn(TEXT_OF(call, "warning: the JUnit file was not saved: %s", error->message));
    tell_github(call, inconclusive_fails);
    return RBK_OK;
}
