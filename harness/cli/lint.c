#include "cli/cli.h"

#include "platform/files.h"
#include "tools/lint/lint.h"

#include <runback/fixed.h>

#include <string.h>

static void report(invocation *call, const char *path, rbk_buffer *faults) {
    json_t *row = json_pack("{s:o,s:b,s:[]}", "path", results_text(path), "ok", faults->size == 0, "faults");
    if (faults->size == 0)
        say(call, TEXT_OF(call, "ok   %s", path));
    for (char *line = faults->size > 0 ? strtok(faults->data, "\n") : NULL; line; line = strtok(NULL, "\n")) {
        put_item(row, "faults", results_text(line));
        say(call, line);
    }
    put_item(call->results, "files", row);
}

static rbk_status run(invocation *call, rbk_error *error) {
    rbk_names files = {0};
    RBK_TRY(rbk_files_find(call->words, lint_endings, &call->arena, &files, error));
    RBK_TRY(setup_game(call, error));
    for (int32_t i = 0; i < files.count; i++) {
        rbk_buffer faults = {0};
        bool usable = lint_file(files.items[i], &call->catalog, call->game, &faults, error) == RBK_OK;
        if (usable)
            report(call, files.items[i], &faults);
        else
            warn(error->message);
        call->exit_code = rbk_max(call->exit_code, !usable ? EXIT_UNUSABLE : faults.size > 0 ? EXIT_FAULT : EXIT_DONE);
        rbk_buffer_free(&faults);
    }
    put(call->results, "ok", json_boolean(call->exit_code == EXIT_DONE));
    return RBK_OK;
}

const command lint_command = {
    .name = "lint",
    .usage = "FILE...",
    .summary = "check fighter, stage, tactics, script, persona, scenario and battle files",
    .example = "my.fgt my.tactics",
    .flags = GAME_FLAGS " " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
