#include "run/corpus.h"

#include "platform/endings.h"
#include "run/participants.h"

#include <stdlib.h>
#include <string.h>

rbk_names files_with(rbk_names files, const char *endings, bool wanted, rbk_arena *arena) {
    const char **kept = RBK_NEW(arena, const char *, files.count);
    int32_t count = 0;
    for (int32_t i = 0; kept && i < files.count; i++)
        if (rbk_path_has_ending(files.items[i], endings) == wanted)
            kept[count++] = files.items[i];
    return (rbk_names){kept, count};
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
    side = rbk_header_player_side(header, side);
    const char *name = header->sides[side].player;
    *entry = (corpus_entry){.path = path,
                            .id = rbk_arena_print(arena, "%s", header->id),
                            .side = side,
                            .player = name ? rbk_arena_print(arena, "%s", name) : path,
                            .game = rbk_arena_print(arena, "%s", header->game),
                            .named = name != NULL,
                            .own_loop = header->own_loop,
                            .is_crowd = rbk_seat_count(&header->info) > RBK_SIDES};
    participant_read(entry, header, arena);
    rbk_reader_close(reader);
    return rbk_arena_check(arena, error);
}

rbk_status corpus_gather(rbk_names files, int32_t side, rbk_arena *arena, corpus *found, rbk_error *error) {
    RBK_TRY(rbk_recordings_find(files, arena, &files, error));
    corpus_entry *entries = RBK_NEW(arena, corpus_entry, files.count);
    if (!entries)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < files.count; i++)
        RBK_TRY(read_entry(files.items[i], side, arena, &entries[i], error));
    *found = (corpus){entries, files.count};
    RBK_TRY(participants_name(found, arena, error));
    qsort(entries, (size_t)found->count, sizeof *entries, by_player);
    return RBK_OK;
}

int32_t corpus_player_end(const corpus *all, int32_t first) {
    int32_t end = first + 1;
    while (end < all->count && strcmp(all->entries[end].player, all->entries[first].player) == 0)
        end++;
    return end;
}
