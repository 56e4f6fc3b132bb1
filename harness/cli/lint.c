#include "cli/cli.h"

#include "platform/files.h"
#include "tools/lint/lint.h"

#include <runback/fixed.h>

/* Returns the file's exit code. */
static int report_file(invocation *call, const char *path, rbk_options settings) {
    rbk_error error;
    lint_result result;
    if (lint_file(&(lint_config){path, &call->catalog, call->game, settings}, &call->arena, &result, &error) !=
        RBK_OK) {
        warn(error.message);
        return EXIT_UNUSABLE;
    }
    put_item(call->results, "files", lint_json(&result));
    if (result.faults.count == 0)
        say(call, TEXT_OF(call, "ok   %s", path));
    for (int32_t i = 0; i < result.faults.count; i++)
        say(call, result.faults.items[i]);
    for (int32_t i = 0; i < result.notes.count; i++)
        say(call, TEXT_OF(call, "     %s", result.notes.items[i]));
    return result.faults.count > 0 ? EXIT_FAULT : EXIT_DONE;
}

/* A profile is a game of its own, and --set is for that. */
static bool needs_game(rbk_names files) {
    for (int32_t i = 0; i < files.count; i++)
        if (!rbk_word_ends(files.items[i], ".retro"))
            return true;
    return false;
}

static rbk_status run(invocation *call, rbk_error *error) {
    rbk_names files = {0};
    rbk_options settings = {0};
    RBK_TRY(rbk_files_find(call->words, lint_endings, &call->arena, &files, error));
    RBK_TRY(flag_options(call, "--set", &settings, error));
    if (needs_game(files))
        RBK_TRY(setup_game(call, error));
    else
        warn_of_unused_flags(call, "--game", "a profile is a game of its own");
    for (int32_t i = 0; i < files.count; i++)
        call->exit_code = rbk_max(call->exit_code, report_file(call, files.items[i], settings));
    put(call->results, "ok", json_boolean(call->exit_code == EXIT_DONE));
    return RBK_OK;
}

const command lint_command = {
    .name = "lint",
    .usage = "FILE...",
    .summary = "check fighter, stage, tactics, script, persona, rival, scenario, battle and profile files",
    .example = "my.fgt my.tactics",
    .flags = GAME_FLAGS " " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
