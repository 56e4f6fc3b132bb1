#include "checks/corpus.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>

rbk_status files_find(rbk_names paths, const char *endings, rbk_arena *arena, rbk_names *files, rbk_error *error) {
    rbk_buffer found = {0};
    rbk_status status = RBK_OK;
    for (int32_t i = 0; status == RBK_OK && i < paths.count; i++)
        status = rbk_path_search(paths.items[i], endings, arena, &found, error);
    *files = (rbk_names){(const void *)rbk_arena_copy(arena, found.data, found.size), RBK_LENGTH(found, const char *)};
    rbk_buffer_free(&found);
    RBK_TRY(status);
    if (paths.count > 0 && files->count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: nothing there ends in %s", paths.items[0], endings);
    return rbk_arena_check(arena, error);
}

rbk_names files_with(rbk_names files, const char *endings, bool wanted, rbk_arena *arena) {
    const char **kept = RBK_NEW(arena, const char *, files.count);
    int32_t count = 0;
    for (int32_t i = 0; kept && i < files.count; i++) {
        const char *ending = strrchr(rbk_path_name(files.items[i]), '.');
        if ((ending && rbk_choices_find(endings, ending) >= 0) == wanted)
            kept[count++] = files.items[i];
    }
    return (rbk_names){kept, count};
}

static int by_id_then_size(const void *first, const void *second) {
    const corpus_entry *a = first, *b = second;
    int order = strcmp(a->id, b->id);
    int64_t more = order ? 0 : rbk_file_size(b->path) - rbk_file_size(a->path);
    return order ? order : more ? (more > 0) - (more < 0) : strcmp(a->path, b->path);
}

static int by_player(const void *first, const void *second) {
    const corpus_entry *a = first, *b = second;
    int order = strcmp(a->player, b->player);
    return order ? order : strcmp(a->path, b->path);
}

static rbk_status read_entry(const char *path, int32_t side, rbk_arena *arena, corpus_entry *entry, rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(path, &reader, error));
    const rbk_header *header = rbk_reader_header(reader);
    side = header_player_side(header, side);
    const char *name = header->sides[side].player;
    *entry = (corpus_entry){path, rbk_arena_print(arena, "%s", header->id), side,
                            name ? rbk_arena_print(arena, "%s", name) : path, name != NULL};
    rbk_reader_close(reader);
    return rbk_arena_check(arena, error);
}

rbk_status corpus_gather(rbk_names files, int32_t side, rbk_arena *arena, corpus *found, rbk_error *error) {
    corpus_entry *entries = RBK_NEW(arena, corpus_entry, files.count);
    if (!entries)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < files.count; i++)
        RBK_TRY(read_entry(files.items[i], side, arena, &entries[i], error));
    qsort(entries, (size_t)files.count, sizeof *entries, by_id_then_size);
    *found = (corpus){entries, 0};
    for (int32_t i = 0; i < files.count; i++)
        if (i == 0 || strcmp(entries[i].id, entries[found->count - 1].id) != 0)
            entries[found->count++] = entries[i];
    qsort(entries, (size_t)found->count, sizeof *entries, by_player);
    return RBK_OK;
}

int32_t corpus_player_end(const corpus *all, int32_t first) {
    int32_t end = first + 1;
    while (end < all->count && strcmp(all->entries[end].player, all->entries[first].player) == 0)
        end++;
    return end;
}
