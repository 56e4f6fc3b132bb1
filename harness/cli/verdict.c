/* Delivers a gate's verdict, from `gate` or from `report`: the exit code, JUnit and GitHub. */
#include "cli/cli.h"

#include "platform/files.h"
#include "platform/output.h"
#include "reports/writers/ci_services.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int exit_code_of(const json_t *results, doubt_policy policy) {
    const char *verdict = get_text(results, "verdict");
    if (strcmp(verdict, "pass") == 0)
        return EXIT_DONE;
    if (strcmp(verdict, "regression") == 0 || policy == DOUBT_FAILS)
        return EXIT_FAULT;
    EACH(check, results, "checks") {
        if (strcmp(get_text(check, "kind"), "nothing") == 0)
            return EXIT_INCONCLUSIVE;
    }
    return policy == DOUBT_PASSES ? EXIT_DONE : EXIT_INCONCLUSIVE;
}

static rbk_status write_junit(invocation *call, const char *path, bool doubt_fails, rbk_error *error) {
    RBK_TRY(rbk_folder_make_for(path, error));
    rbk_buffer text = {0};
    junit_print(call->results, doubt_fails, &text);
    rbk_status status = rbk_file_write(path, &text, true, error);
    rbk_buffer_free(&text);
    return status;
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
static void tell_github(invocation *call, bool doubt_fails) {
    const char *path = getenv("GITHUB_STEP_SUMMARY"), *actions = getenv("GITHUB_ACTIONS");
    rbk_error error;
    if (path && *path && append_summary(call->results, path, &error) != RBK_OK)
        warn(TEXT_OF(call, "warning: %s", error.message));
    if (!actions || strcmp(actions, "true") != 0)
        return;
    rbk_buffer text = {0};
    github_annotations(call->results, doubt_fails, &text);
    if (flag_given(call, "--json") || flag_given(call, "--quiet"))
        fputs(rbk_buffer_text(&text), stderr);
    else
        rbk_buffer_print(&call->output, "%s", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
}

rbk_status gate_conclude(invocation *call, doubt_policy policy, rbk_error *error) {
    call->exit_code = exit_code_of(call->results, policy);
    RBK_TRY(present(call, flag_text(call, "--out"), error));
    if (flag_given(call, "--junit"))
        RBK_TRY(write_junit(call, flag_text(call, "--junit"), policy == DOUBT_FAILS, error));
    tell_github(call, policy == DOUBT_FAILS);
    return RBK_OK;
}
