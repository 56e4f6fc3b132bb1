/* Delivers a gate's verdict, from `gate` or from `report`: the exit code, JUnit and GitHub. */
#include "cli/cli.h"

#include "platform/files.h"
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

static rbk_status write_junit(invocation *call, const char *path, bool inconclusive_fails, rbk_error *error) {
    RBK_TRY(rbk_folder_make_for(path, error));
    rbk_buffer text = {0};
    junit_print(call->results, inconclusive_fails, &text);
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

rbk_status gate_deliver(invocation *call, const gate_result *result, rbk_error *error) {
    const char *junit = flag_text(call, "--junit");
    gate_put_json(result, call->results);
    if (result->shard && junit)
        warn("warning: a shard has no verdict, so it writes no JUnit file; give --junit to `runback report`");
    RBK_TRY(present(call, flag_text(call, "--out"), error));
    if (result->shard)
        return RBK_OK;

    call->exit_code = exit_code_of(result);
    if (junit)
        RBK_TRY(write_junit(call, junit, result->policy == INCONCLUSIVE_FAILS, error));
    tell_github(call, result->policy == INCONCLUSIVE_FAILS);
    return RBK_OK;
}
