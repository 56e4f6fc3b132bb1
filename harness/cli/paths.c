/* What a command finds on the paths that it is given, and how it tells of what it leaves out. */
#include "cli/cli.h"

#include "platform/archive.h"
#include "run/text_list.h"

void note_skipped(invocation *call, rbk_names messages) {
    for (int32_t i = 0; i < messages.count; i++)
        warn(messages.items[i]);
    put_texts(call->results, "skipped", messages);
}

rbk_status setup_files(invocation *call, const char *endings, rbk_search *found, rbk_error *error) {
    RBK_TRY(rbk_files_search(call->words, endings, &call->arena, found, error));
    RBK_TRY(rbk_search_check(found, call->words, endings, error));
    note_skipped(call, found->passed_over);
    return RBK_OK;
}

static const char *with_recordings(invocation *call, const char *endings) {
    return TEXT_OF(call, ".rbk%s%s", *endings ? " " : "", endings);
}

static rbk_status gather(invocation *call, rbk_names files, corpus *recordings, rbk_error *error) {
    int32_t side = 0;
    RBK_TRY(flag_number(call, "--side", 1, RBK_SIDES, &side, error));
    RBK_TRY(corpus_gather(files, side - 1, &call->arena, recordings, error));
    for (int32_t i = 0; i < recordings->count; i++)
        recordings->entries[i].offered = call->offered;
    return RBK_OK;
}

rbk_status setup_corpus(invocation *call, const char *other_endings, corpus *recordings, rbk_search *others,
                        rbk_error *error) {
    rbk_search found = {0};
    RBK_TRY(setup_files(call, with_recordings(call, other_endings), &found, error));
    RBK_TRY(gather(call, files_with(found.files, other_endings, false, &call->arena), recordings, error));
    found.files = files_with(found.files, other_endings, true, &call->arena);
    if (others)
        *others = found;
    return RBK_OK;
}

/* Of one that was named itself, the fault is the command's error. */
static rbk_status keep_readable(invocation *call, rbk_names *files, rbk_names *faults, rbk_error *error) {
    rbk_names readable = {0};
    for (int32_t i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        rbk_reader *reader = NULL;
        rbk_status status = rbk_reader_open(path, &reader, error);
        if (status == RBK_OK) {
            text_list_add(&readable, path, &call->arena);
            rbk_reader_close(reader);
        } else if (rbk_names_find(call->words, path) >= 0 && !rbk_path_is_archive(path)) {
            return status;
        } else {
            text_list_add(faults, error->message, &call->arena);
        }
    }
    *files = readable;
    return rbk_arena_check(&call->arena, error);
}

static rbk_status check_paths_exist(const invocation *call, rbk_error *error) {
    for (int32_t i = 0; i < call->words.count; i++) {
        const char *path = call->words.items[i];
        if (rbk_archive_prefix(path) == 0 && !rbk_path_exists(path))
            return rbk_fail_system(error, path, "open it");
    }
    return RBK_OK;
}

rbk_status setup_readable_corpus(invocation *call, const char *other_endings, corpus *recordings, rbk_names *others,
                                 rbk_error *error) {
    const char *endings = with_recordings(call, other_endings);
    rbk_search found = {0};
    RBK_TRY(check_paths_exist(call, error));
    RBK_TRY(rbk_files_search(call->words, endings, &call->arena, &found, error));
    if (found.files.count == 0)
        return rbk_search_check(&found, call->words, endings, error);

    rbk_names faults = {0}, files = files_with(found.files, other_endings, false, &call->arena);
    *others = files_with(found.files, other_endings, true, &call->arena);
    for (int32_t i = 0; i < found.faults.count; i++)
        text_list_add(&faults, found.faults.items[i], &call->arena);
    RBK_TRY(keep_readable(call, &files, &faults, error));

    bool nothing_is_left = files.count + others->count == 0;
    note_skipped(call, found.passed_over);
    for (int32_t i = 0; i < faults.count - nothing_is_left; i++)
        note_skipped(call, (rbk_names){(const char *[]){TEXT_OF(call, "%s; left out", faults.items[i])}, 1});
    if (nothing_is_left)
        return error->status; /* the last file's */
    if (faults.count > 0)
        call->exit_code = EXIT_FAULT;
    return gather(call, files, recordings, error);
}
