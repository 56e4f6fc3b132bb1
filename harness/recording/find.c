/* Finds recordings on disk, each once. */
#include "recording/find.h"

#include "platform/archive.h"
#include "platform/search.h"

#include <runback/fixed.h>
#include <runback/recording.h>

#include <stdlib.h>
#include <string.h>

typedef struct candidate {
    const char *path, *id;
} candidate;

static int by_id(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    int order = strcmp(a->id, b->id);
    return order ? order : strcmp(a->path, b->path);
}

static rbk_status identify(const char *path, rbk_arena *arena, candidate *found, rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(path, &reader, error));
    *found = (candidate){path, rbk_arena_print(arena, "%s", rbk_reader_header(reader)->id)};
    rbk_reader_close(reader);
    return RBK_OK;
}

/* More frames count for most, then an end marker, and then answers: a playtester may save before giving them. */
static int64_t completeness(const char *path) {
    enum { ANSWER_STEPS = 256 };
    rbk_reader *reader = NULL;
    if (rbk_reader_open(path, &reader, &(rbk_error){0}) != RBK_OK)
        return -1;
    while (rbk_reader_next(reader)) {
    }
    const rbk_ending *ending = rbk_reader_ending(reader);
    int64_t score = 2 * (int64_t)ending->frames + ending->complete;
    score = score * ANSWER_STEPS + rbk_min(ending->answers.count, ANSWER_STEPS - 1);
    rbk_reader_close(reader);
    return score;
}

rbk_status rbk_recordings_find(rbk_names paths, rbk_arena *arena, rbk_names *files, rbk_error *error) {
    rbk_names all = {0};
    RBK_TRY(rbk_files_find(paths, ".rbk", arena, &all, error));
    candidate *candidates = RBK_NEW(arena, candidate, all.count);
    const char **kept = RBK_NEW(arena, const char *, all.count);
    if (!candidates || !kept)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < all.count; i++)
        RBK_TRY(identify(all.items[i], arena, &candidates[i], error));
    qsort(candidates, (size_t)all.count, sizeof *candidates, by_id);
    *files = (rbk_names){kept, 0};
    for (int32_t i = 0; i < all.count; i++)
        if (i == 0 || strcmp(candidates[i].id, candidates[i - 1].id) != 0)
            kept[files->count++] = candidates[i].path;
        else if (completeness(candidates[i].path) > completeness(kept[files->count - 1]))
            kept[files->count - 1] = candidates[i].path;
    rbk_sort_text(kept, files->count);
    return rbk_arena_check(arena, error);
}

static rbk_status fail_several(const char *archive, rbk_names files, rbk_error *error) {
    enum { MOST_LISTED = 6 };
    rbk_buffer list = {0};
    for (int32_t i = 0; i < rbk_min(files.count, MOST_LISTED); i++)
        rbk_buffer_print(&list, "%s%s", i > 0 ? ", " : "", files.items[i]);
    rbk_status status =
        rbk_fail(error, RBK_ERROR_USAGE, "%s holds %d recordings; name one: %s%s", archive, files.count,
                 rbk_buffer_text(&list), files.count > MOST_LISTED ? ", or another that `runback info` lists" : "");
    rbk_buffer_free(&list);
    return status;
}

static rbk_status open_only_member(rbk_stream *stream, const char *archive, rbk_arena *arena, rbk_error *error) {
    rbk_names files = {0}, distinct = {0};
    RBK_TRY(rbk_archive_search(archive, ".rbk", arena, &files, error));
    if (files.count > 1 && rbk_recordings_find(files, arena, &distinct, &(rbk_error){0}) == RBK_OK)
        files = distinct;
    return files.count == 1 ? rbk_recording_open_stream(stream, files.items[0], error)
                            : fail_several(archive, files, error);
}

rbk_status rbk_recording_open_stream(rbk_stream *stream, const char *path, rbk_error *error) {
    RBK_TRY(rbk_refuse_folder(path, error));
    if (!rbk_path_is_archive(path))
        return rbk_stream_open(stream, path, error);

    rbk_arena arena = {0};
    rbk_status status = open_only_member(stream, path, &arena, error);
    rbk_arena_free(&arena);
    return status;
}
