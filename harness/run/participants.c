#include "run/participants.h"

#include "platform/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char numbered_prefix[] = "participant-";

/* Before participants had ids, each folder numbered its own from 1. */
static bool is_numbered(const char *name) {
    size_t length = sizeof numbered_prefix - 1;
    return strncmp(name, numbered_prefix, length) == 0 && name[length + strspn(name + length, "0123456789")] == '\0';
}

void participant_read(corpus_entry *entry, const rbk_header *header, rbk_arena *arena) {
    const char *id = rbk_option_text(header->tags, "participant"), *part = rbk_option_text(header->tags, "playtest");
    if (entry->side != rbk_header_player_side(header, RBK_NOBODY))
        return;

    entry->part = part ? rbk_arena_print(arena, "%s", part) : NULL;
    entry->has_id = id && *id;
    if (entry->has_id)
        entry->participant = rbk_arena_print(arena, "%s", id);
    else if (part && entry->named && is_numbered(entry->player)) /* one person's parts share a seed, drawn for them */
        entry->participant = rbk_arena_print(arena, "seed %" PRIu64, header->seed);
    else if (part && entry->named)
        entry->participant = "no id";
}

/* An id tells who somebody is. Anything else does so only with their name. */
static int participant_order(const corpus_entry *a, const corpus_entry *b) {
    int order = a->has_id != b->has_id ? a->has_id - b->has_id : strcmp(a->participant, b->participant);
    return order || a->has_id ? order : strcmp(a->player, b->player);
}

static int by_participant(const void *first, const void *second) {
    const corpus_entry *a = first, *b = second;
    int order = participant_order(a, b);
    if (order == 0)
        order = b->named - a->named;
    return order ? order : strcmp(a->path, b->path);
}

static int by_name(const void *first, const void *second) {
    const corpus_entry *a = first, *b = second;
    int order = strcmp(a->player, b->player);
    return order ? order : participant_order(a, b);
}

static bool repeats_a_part(const corpus_entry *own, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = 0; j < i; j++)
            if (strcmp(own[i].part, own[j].part) == 0)
                return true;
    return false;
}

/* What the paths of one person's files share: all but "-first" and the like. */
static const char *path_without_part(const corpus_entry *entry, rbk_arena *arena) {
    const char *mark = rbk_arena_print(arena, "-%s", entry->part);
    const char *at = strstr(rbk_path_name(entry->path), mark);
    if (!at)
        return entry->path;
    return rbk_arena_print(arena, "%.*s%s", (int)(at - entry->path), entry->path, at + strlen(mark));
}

/* The entries seem to be one participant's. */
static void settle(corpus_entry *own, int32_t count, rbk_arena *arena) {
    if (own->has_id) {
        const char *name = own->named ? own->player : rbk_arena_print(arena, "participant-%.8s", own->participant);
        for (int32_t i = 0; i < count; i++) {
            own[i].player = name;
            own[i].named = true;
        }
    } else if (is_numbered(own->player) && repeats_a_part(own, count)) { /* several people were given one --seed */
        for (int32_t i = 0; i < count; i++)
            own[i].participant = path_without_part(&own[i], arena);
    }
}

/* Moves the participants' entries to the front, and counts them. */
static int32_t gather_participants(corpus *all) {
    int32_t count = 0;
    for (int32_t i = 0; i < all->count; i++) {
        corpus_entry entry = all->entries[i];
        if (!entry.participant)
            continue;
        all->entries[i] = all->entries[count];
        all->entries[count++] = entry;
    }
    return count;
}

rbk_status participants_name(corpus *all, rbk_arena *arena, rbk_error *error) {
    corpus theirs = {all->entries, gather_participants(all)};
    corpus_entry *entries = theirs.entries;
    qsort(entries, (size_t)theirs.count, sizeof *entries, by_participant);
    for (int32_t first = 0, end = 0; first < theirs.count; first = end) {
        while (end < theirs.count && participant_order(&entries[first], &entries[end]) == 0)
            end++;
        settle(entries + first, end - first, arena);
    }
    RBK_TRY(rbk_arena_check(arena, error));

    qsort(entries, (size_t)theirs.count, sizeof *entries, by_name);
    for (int32_t first = 0, end = 0; first < theirs.count; first = end) {
        end = corpus_player_end(&theirs, first);
        bool is_shared = participant_order(&entries[first], &entries[end - 1]) != 0;
        for (int32_t i = first; is_shared && i < end; i++)
            entries[i].player = rbk_arena_print(arena, "%s (%s)", entries[i].player, entries[i].participant);
    }
    return rbk_arena_check(arena, error);
}
