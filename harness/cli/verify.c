#include "cli/cli.h"

#include "platform/batch.h"
#include "platform/files.h"
#include "tools/verify/sync.h"
#include "tools/verify/verify.h"

#include <runback/fixed.h>

static void say_verdict(invocation *call, const char *subject, const json_t *fault, const char *good, const char *bad) {
    say(call, json_is_object(fault) ? TEXT_OF(call, "     FAIL %s %s: %s", subject, bad, get_text(fault, "message"))
                                    : TEXT_OF(call, "     ok   %s %s", subject, good));
}

static const char *agent_label(invocation *call, const json_t *row) {
    return TEXT_OF(call, "%s on side %.0f", get_text(row, "agent"), get_number(row, "side"));
}

static void say_sync(invocation *call, const json_t *sync) {
    say_verdict(call, "the game", json_object_get(sync, "game_fault"), "plays each frame the same after a rewind",
                "keeps state outside its fields, so no agent was tested");
    EACH(row, sync, "agents") {
        say_verdict(call, agent_label(call, row), json_object_get(row, "determinism_fault"), "is deterministic",
                    "is not deterministic");
        say_verdict(call, agent_label(call, row), json_object_get(row, "save_fault"), "has a complete save and load",
                    "has an incomplete save or load");
    }
    EACH(row, sync, "skipped") {
        say(call, TEXT_OF(call, "     skip %s: %s", agent_label(call, row), get_text(row, "reason")));
    }
}

static rbk_status add_sync(const invocation *call, const sync_config *config, const char *path, json_t *row,
                           rbk_error *error) {
    loaded_recording recording = {0};
    json_t *sync = json_object();
    rbk_status status = recording_load(&recording, path, call->offered, false, error);
    if (status == RBK_OK)
        status = sync_check(config, &recording, sync, error);
    if (status != RBK_OK || !json_is_true(json_object_get(sync, "ok")))
        put(row, "ok", json_false());
    if (status != RBK_OK)
        put_text(row, "message", error->message);
    put(row, "sync", status == RBK_OK ? json_incref(sync) : json_null());
    json_decref(sync);
    recording_unload(&recording);
    return status;
}

typedef struct verification {
    const char *path;
    const rbk_game_api *offered;
    json_t *row;
    bool usable;
} verification;

static rbk_status verify_one(void *user, int64_t number, rbk_error *error) {
    verification *self = (verification *)user + number;
    self->usable = verify_file(self->path, self->offered, self->row, error) == RBK_OK;
    return RBK_OK;
}

static rbk_status verify_all(invocation *call, rbk_names files, verification **all, rbk_error *error) {
    int32_t jobs = 0;
    RBK_TRY(setup_jobs(call, &jobs, error));
    *all = RBK_NEW(&call->arena, verification, files.count);
    if (!*all)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < files.count; i++)
        (*all)[i] = (verification){files.items[i], call->offered, json_object(), false};
    return rbk_batch_each(jobs, files.count, verify_one, *all, error);
}

static rbk_status run(invocation *call, rbk_error *error) {
    int32_t side = 0;
    RBK_TRY(flag_number(call, "--side", 1, RBK_SIDES, &side, error));
    sync_config sync = {&call->catalog, flag_text(call, "--ai"), side - 1};
    bool syncing = flag_given(call, "--sync");
    if (!syncing && (sync.ai || side > 0))
        return rbk_fail(error, RBK_ERROR_USAGE, "--ai and --side choose what --sync tests; add --sync");
    rbk_names files = {0};
    RBK_TRY(rbk_files_find(call->words, ".rbk", &call->arena, &files, error));
    verification *all = NULL;
    RBK_TRY(verify_all(call, files, &all, error));
    json_t *rows = json_array(), *seen = json_object();
    for (int32_t i = 0; i < files.count; i++) {
        json_t *row = all[i].row;
        bool usable = all[i].usable, ok = json_is_true(json_object_get(row, "ok"));
        /* A copy counts once, but only a sound one is passed over. */
        if (ok && json_object_get(seen, get_text(row, "id"))) {
            json_decref(row);
            continue;
        }
        if (ok)
            put(seen, get_text(row, "id"), json_true());
        if (usable && syncing) {
            usable = add_sync(call, &sync, files.items[i], row, error) == RBK_OK;
            ok = json_is_true(json_object_get(row, "ok"));
        }
        if (usable)
            say(call, TEXT_OF(call, "%s %s: %s", ok ? "ok  " : "FAIL", files.items[i], get_text(row, "message")));
        else
            warn(get_text(row, "message"));
        if (usable && syncing)
            say_sync(call, json_object_get(row, "sync"));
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
    .usage = "PATH... [--sync [--ai AGENT]]",
    .summary = "replay recordings bit for bit, and name the first frame and field that differ",
    .example = "recordings/",
    .flags = "--sync --ai --side --jobs --data --game " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
