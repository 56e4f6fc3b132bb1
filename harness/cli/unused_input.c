/* Flags and data that a run was given and makes no use of. They draw warnings, since scripts may pass them. */
#include "cli/cli.h"

#include "session/fixtures.h"
#include "tools/lint/data_folder.h"

#include <string.h>

#define ALWAYS_REPEATING "--set --tag --where --margin --mode --recorded-ai --find --show --player"

/* The flag's next use after `index`, or NULL. */
static const rbk_option *next_use(const invocation *call, int32_t index) {
    for (int32_t i = index + 1; i < call->flags.count; i++)
        if (strcmp(call->flags.items[i].key, call->flags.items[index].key) == 0)
            return &call->flags.items[i];
    return NULL;
}

void warn_of_unused_flags(invocation *call, const char *flags, const char *reason) {
    for (int32_t i = 0; i < call->flags.count; i++)
        if (rbk_choices_find(flags, call->flags.items[i].key) >= 0 && !next_use(call, i))
            warn(TEXT_OF(call, "warning: %s is not used: %s", call->flags.items[i].key, reason));
}

void warn_of_replaced_flags(invocation *call) {
    const char *own = call->command->repeating_flags;
    const char *repeating = TEXT_OF(call, ALWAYS_REPEATING " %s", own ? own : "");
    for (int32_t i = 0; i < call->flags.count; i++) {
        rbk_option flag = call->flags.items[i];
        const char *last = flag_text(call, flag.key);
        if (rbk_choices_find(repeating, flag.key) < 0 && strcmp(flag.value, last) != 0)
            warn(TEXT_OF(call, "warning: %s %s is not used: `%s` takes only the last, which is %s", flag.key,
                         flag.value, call->command->name, last));
    }
}

static rbk_names all_arguments(invocation *call) {
    const char **items = RBK_NEW(&call->arena, const char *, call->words.count + call->flags.count);
    int32_t count = 0;
    for (int32_t i = 0; items && i < call->words.count; i++)
        items[count++] = call->words.items[i];
    for (int32_t i = 0; items && i < call->flags.count; i++)
        items[count++] = call->flags.items[i].value;
    return (rbk_names){items, count};
}

int32_t warn_of_stray_data(invocation *call) {
    if (!flag_given(call, "--data"))
        return 0;
    data_folder_survey survey = data_folder_check(flag_text(call, "--data"), all_arguments(call), &call->arena);
    for (int32_t i = 0; i < survey.warnings.count; i++)
        warn(TEXT_OF(call, "warning: %s", survey.warnings.items[i]));
    return survey.loadable;
}

void warn_of_unread_data(invocation *call, int32_t loadable) {
    bool player_picks = call->command == &play_command || call->command == &serve_command;
    if (!flag_given(call, "--data") || rbk_data_folder_was_read() || (player_picks && loadable > 0))
        return;
    warn(TEXT_OF(call, "warning: nothing was loaded from --data %s: %s", flag_text(call, "--data"),
                 loadable > 0 ? "this run uses no file of the names that are there"
                              : "it should hold folders such as fighters/, with files such as ash.fgt"));
}
