#include "cli/cli.h"

#include "tools/verify/verify.h"

static void add_pair(invocation *call, const char *what, const json_t *pair) {
    rbk_buffer_add_clean(&call->output, what);
    rbk_buffer_print(&call->output, " is ");
    results_add_value(json_object_get(pair, "first"), &call->output);
    rbk_buffer_print(&call->output, " in the first and ");
    results_add_value(json_object_get(pair, "second"), &call->output);
    rbk_buffer_print(&call->output, " in the second\n");
}

static rbk_status run(invocation *call, rbk_error *error) {
    RBK_TRY(diff_files(call->words.items, call->offered, call->results, error));
    const json_t *found = json_object_get(call->results, "first_difference");
    if (json_is_null(found))
        say(call, "The two fights are the same on every frame.");
    else
        add_pair(
            call,
            TEXT_OF(call, "They first differ on frame %.0f: %s", get_number(found, "frame"), get_text(found, "field")),
            found);
    EACH(pair, call->results, "headers") {
        add_pair(call, TEXT_OF(call, "  %s", get_text(pair, "key")), pair);
    }
    call->exit_code = json_is_null(found) && !json_object_get(call->results, "warnings") ? EXIT_DONE : EXIT_FAULT;
    return RBK_OK;
}

const command diff_command = {
    .name = "diff",
    .usage = "FILE FILE",
    .summary = "show where two recordings first differ",
    .example = "before.rbk after.rbk",
    .flags = "--game " OUTPUT_FLAGS,
    .least_words = 2,
    .most_words = 2,
    .run = run,
};
