#include "cli/cli.h"

#include "tools/verify/json.h"

static void say_difference(invocation *call, const char *lead, const difference *found) {
    say(call, TEXT_OF(call, "%s %s is %s in the first and %s in the second", lead, found->field, found->first.text,
                      found->second.text));
}

static rbk_status run(invocation *call, rbk_error *error) {
    diff_config config = {{call->words.items[0], call->words.items[1]}, call->offered};
    diff_result result;
    RBK_TRY(diff_files(&config, &call->arena, &result, error));
    diff_put_json(&result, call->results);

    const difference *first = &result.first_difference;
    if (result.same)
        say(call, "The two fights are the same on every frame.");
    else
        say_difference(call, TEXT_OF(call, "They first differ on frame %d:", first->frame), first);
    for (int32_t i = 0; i < result.header_count; i++)
        say_difference(call, " ", &result.headers[i]);
    call->exit_code = result.same && !result.faults[0] && !result.faults[1] ? EXIT_DONE : EXIT_FAULT;
    return RBK_OK;
}

const command diff_command = {
    .name = "diff",
    .usage = "FILE FILE",
    .summary = "show where two recordings first differ",
    .example = "before.rbk after.rbk",
    .flags = "--game --set " OUTPUT_FLAGS,
    .least_words = 2,
    .most_words = 2,
    .takes_only_local_settings = true,
    .run = run,
};
