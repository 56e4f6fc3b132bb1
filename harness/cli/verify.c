#include "cli/cli.h"

#include "checks/verify.h"

#include <runback/fixed.h>

static rbk_status run(invocation *call, rbk_error *error) {
    rbk_names files = {0};
    RBK_TRY(rbk_files_find(call->words, ".rbk", &call->arena, &files, error));
    json_t *rows = json_array(), *seen = json_object();
    for (int32_t i = 0; i < files.count; i++) {
        json_t *row = json_object();
        bool usable = verify_file(files.items[i], row, error) == RBK_OK, ok = json_is_true(json_object_get(row, "ok"));
        /* A copy counts once, but only a sound one is passed over. */
        if (ok && json_object_get(seen, get_text(row, "id"))) {
            json_decref(row);
            continue;
        }
        if (ok)
            put(seen, get_text(row, "id"), json_true());
        if (usable)
            say(call, TEXT_OF(call, "%s %s: %s", ok ? "ok  " : "FAIL", files.items[i], get_text(row, "message")));
        else
            warn(error->message);
        call->exit_code = rbk_max(call->exit_code, !usable ? EXIT_UNUSABLE : ok ? EXIT_DONE : EXIT_FAULT);
        json_array_append_new(rows, row);
    }
    json_decref(seen);
    put(call->results, "ok", json_boolean(call->exit_code == EXIT_DONE));
    put(call->results, "files", rows);
    return RBK_OK;
}

const command verify_command = {
    .name = "verify",
    .usage = "PATH...",
    .summary = "replay recordings bit for bit, and name the first frame and field that differ",
    .example = "recordings/",
    .flags = OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
