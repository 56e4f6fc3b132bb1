#include "cli/cli.h"

#include "platform/files.h"
#include "tools/verify/json.h"

#include <runback/fixed.h>

static void say_test(invocation *call, const char *subject, const sync_fault *fault, const char *good,
                     const char *bad) {
    if (fault->message)
        say(call, TEXT_OF(call, "     FAIL %s %s: %s", subject, bad, fault->message));
    else
        say(call, TEXT_OF(call, "     ok   %s %s", subject, good));
}

static void say_game_test(invocation *call, const sync_result *sync) {
    if (sync->can_rewind) {
        say_test(call, "the game", &sync->game, "plays each frame the same after a rewind",
                 sync->has_instances ? "has an incomplete save or load, so no agent was tested"
                                     : "keeps state outside its fields, so no agent was tested");
        return;
    }
    say_test(call, "the game", &sync->game, "plays the same in a second instance",
             "is not deterministic, so no agent was tested");
    say(call, "     skip rewinding the game and the agents: the game has no `save` and `load`");
}

static void say_sync(invocation *call, const sync_result *sync) {
    const sync_agent *end = sync->agents + sync->agent_count;
    say_game_test(call, sync);
    for (const sync_agent *agent = sync->agents; agent < end; agent++) {
        if (agent->skip_reason)
            continue;
        const char *label = TEXT_OF(call, "%s on side %d", agent->name, agent->side + 1);
        say_test(call, label, &agent->determinism, "is deterministic", "is not deterministic");
        say_test(call, label, &agent->save,
                 sync->can_rewind ? "has a complete save and load" : "has no fault in saving its memory",
                 "has an incomplete save or load");
    }
    for (const sync_agent *agent = sync->agents; agent < end; agent++)
        if (agent->skip_reason)
            say(call, TEXT_OF(call, "     skip %s on side %d: %s", agent->name, agent->side + 1, agent->skip_reason));
}

static void say_fields(invocation *call, const verify_result *file) {
    if (!flag_given(call, "--all-fields")) {
        if (file->field_count > 1)
            say(call, TEXT_OF(call, "     %d fields differ on that frame; --all-fields lists them", file->field_count));
        return;
    }
    for (int32_t i = 0; i < file->field_count; i++) {
        const difference *field = &file->fields[i];
        say(call, TEXT_OF(call, "     frame %d: %s was recorded as %s and replays as %s", field->frame, field->field,
                          field->first.text, field->second.text));
    }
}

/* A bad --ai is an error in each file's row, whether it fails to parse or to open on that file's game. */
static rbk_status sync_file(invocation *call, const char *path, int32_t side, sync_result *result, rbk_error *error) {
    const char *ai_text = flag_text(call, "--ai");
    rbk_agent_spec ai;
    if (ai_text && setup_agent(call, ai_text, &ai, error) != RBK_OK)
        return rbk_error_at(error, "%s", path);

    sync_config config = {&call->catalog, ai_text ? &ai : NULL, side};
    loaded_recording recording = {0};
    rbk_status status = recording_load(&recording, path, call->offered, false, error);
    if (status == RBK_OK)
        status = sync_check(&config, &recording, &call->arena, result, error);
    recording_unload(&recording);
    return status;
}

/* Runs --sync if it was asked for, and returns the file's exit code. */
static int report_file(invocation *call, verify_result *file, int32_t side, json_t *rows) {
    rbk_error error;
    sync_result sync = {0};
    bool syncs = file->usable && flag_given(call, "--sync");
    bool sync_failed = syncs && sync_file(call, file->path, side, &sync, &error) != RBK_OK;
    if (syncs)
        file->ok &= sync.ok && !sync_failed;
    if (sync_failed)
        file->message = TEXT_OF(call, "%s", error.message);

    json_t *row = verify_json(file);
    if (syncs)
        put(row, "sync", sync_failed ? json_null() : sync_json(&sync));
    json_array_append_new(rows, row);

    if (!file->usable || sync_failed) {
        rbk_buffer line = {0}; /* one line, whatever breaks the message holds */
        rbk_buffer_add_clean(&line, file->message);
        warn(rbk_buffer_text(&line));
        rbk_buffer_free(&line);
        return EXIT_UNUSABLE;
    }
    say(call, TEXT_OF(call, "%s %s: %s", file->ok ? "ok  " : "FAIL", file->path, file->message));
    say_fields(call, file);
    if (syncs)
        say_sync(call, &sync);
    return file->ok ? EXIT_DONE : EXIT_FAULT;
}

static rbk_status run(invocation *call, rbk_error *error) {
    int32_t side = 0;
    RBK_TRY(flag_number(call, "--side", 1, RBK_SIDES, &side, error));
    if (!flag_given(call, "--sync") && (flag_given(call, "--ai") || side > 0))
        return rbk_fail(error, RBK_ERROR_USAGE, "--ai and --side choose what --sync tests; add --sync");
    verify_config config = {.offered = call->offered, .all_fields = flag_given(call, "--all-fields")};
    rbk_search found = {0};
    RBK_TRY(setup_files(call, ".rbk", &found, error));
    config.paths = found.files;
    RBK_TRY(setup_jobs(call, &config.jobs, error));

    verify_result *files = RBK_NEW(&call->arena, verify_result, config.paths.count);
    if (!files)
        return rbk_fail_memory(error);
    RBK_TRY(verify_files(&config, files, error));

    json_t *rows = json_array();
    for (verify_result *file = files; file < files + config.paths.count; file++) {
        if (!file->is_copy)
            call->exit_code = rbk_max(call->exit_code, report_file(call, file, side - 1, rows));
        verify_result_free(file);
    }
    put(call->results, "ok", json_boolean(call->exit_code == EXIT_DONE));
    put(call->results, "files", rows);
    return RBK_OK;
}

const command verify_command = {
    .name = "verify",
    .usage = "PATH... [--all-fields] [--sync [--ai AGENT]]",
    .summary = "replay recordings bit for bit, and name the first frame and field that differ",
    .example = "recordings/",
    .flags = "--all-fields --sync --ai --side --jobs --data --game --set " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .takes_only_local_settings = true,
    .run = run,
};
