#include "run/ghosts/warnings.h"

#include "import/table.h"
#include "run/text_list.h"

#include <string.h>

enum { ENOUGH_SECONDS = 180, MOST_NAMED_PLAYERS = 5, LENGTH_RATIO = 2 };

const char *ghost_doubt(const char *player, int64_t frames, int32_t frame_rate, rbk_arena *arena) {
    if (frames / frame_rate >= ENOUGH_SECONDS)
        return NULL;
    return rbk_arena_print(arena, "%s has too little play for a faithful ghost: %d s, where it wants %d s or more",
                           player, (int32_t)(frames / frame_rate), ENOUGH_SECONDS);
}

void ghost_set_add_doubts(const ghost_set *set, int32_t frame_rate, rbk_names *warnings, rbk_arena *arena) {
    int32_t doubted = 0;
    for (const ghost_set_player *player = set->players; player < set->players + set->player_count; player++) {
        const char *doubt = ghost_doubt(player->name, player->frames, frame_rate, arena);
        if (doubt && doubted++ < MOST_NAMED_PLAYERS)
            text_list_add(warnings, doubt, arena);
    }
    if (doubted > MOST_NAMED_PLAYERS)
        text_list_add(warnings,
                      rbk_arena_print(arena, "the same goes for %d more of the players", doubted - MOST_NAMED_PLAYERS),
                      arena);
}

const char *ghost_length_doubt(const ghost_set *set, int32_t matches, rbk_arena *arena) {
    int64_t sessions = 0, recorded = 0;
    for (int32_t i = 0; i < set->player_count; i++) {
        sessions += set->players[i].sessions;
        recorded += set->players[i].matches;
    }
    int64_t usual = sessions > 0 ? (recorded + sessions / 2) / sessions : 0;
    if (usual == 0 || (matches <= LENGTH_RATIO * usual && usual <= LENGTH_RATIO * (int64_t)matches))
        return NULL;
    return rbk_arena_print(arena,
                           "the ghosts were checked on sessions of another length, and both sides may learn as one "
                           "goes on: to forecast sessions like those recorded, use --matches %d",
                           (int32_t)usual);
}

static const char *absent_from(rbk_names names, rbk_names others, rbk_arena *arena) {
    const char *list = "";
    for (int32_t i = 0; i < names.count; i++)
        if (rbk_names_find(others, names.items[i]) < 0)
            list = rbk_arena_print(arena, "%s%s%s", list, *list ? ", " : "", names.items[i]);
    return list;
}

const char *ghost_action_changes(corpus all, const rbk_game *today, rbk_arena *arena) {
    rbk_dictionary recorded = {0};
    for (int32_t i = 0; i < all.count; i++) {
        rbk_reader *reader = NULL;
        if (rbk_reader_open(all.entries[i].path, &reader, &(rbk_error){0}) != RBK_OK)
            continue;
        const rbk_header *header = rbk_reader_header(reader);
        if (strcmp(header->game, today->api->name) == 0)
            for (int32_t j = 0; j < header->info.actions.count; j++)
                rbk_dictionary_add(&recorded, header->info.actions.items[j], arena);
        rbk_reader_close(reader);
    }
    const char *changes = ghost_action_changes_since(rbk_dictionary_names(&recorded), today, arena);
    rbk_dictionary_free(&recorded);
    return changes;
}

const char *ghost_action_changes_since(rbk_names then, const rbk_game *today, rbk_arena *arena) {
    const char *added = absent_from(today->info->actions, then, arena),
               *removed = absent_from(then, today->info->actions, arena);
    if (then.count == 0 || (!*added && !*removed))
        return NULL;
    return rbk_arena_print(arena, "Ghosts play on today's data. Actions added since the recordings: %s. Removed: %s.",
                           *added ? added : "none", *removed ? removed : "none");
}
