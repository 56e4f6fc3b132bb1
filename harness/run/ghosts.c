#include "run/ghosts.h"

#include "import/table.h"

enum { ENOUGH_SECONDS = 180 };

rbk_status ghost_spec(const rbk_catalog *catalog, corpus own, rbk_arena *arena, rbk_agent_spec *spec,
                      rbk_error *error) {
    rbk_option *options = RBK_NEW(arena, rbk_option, own.count);
    if (!options)
        return rbk_fail_memory(error);
    int32_t count = 0;
    bool one_side = true;
    for (int32_t i = 1; i < own.count; i++) {
        options[count++] = (rbk_option){"also", own.entries[i].path};
        one_side &= own.entries[i].side == own.entries[0].side;
    }
    if (one_side) /* otherwise the ghost finds each recording's person, as the corpus did */
        options[count++] = (rbk_option){"side", own.entries[0].side == 0 ? "1" : "2"};
    return rbk_agent_spec_make(catalog, "ghost", own.entries[0].path, (rbk_options){options, count}, arena, spec,
                               error);
}

const char *ghost_doubt(const char *player, int64_t frames, int32_t frame_rate, rbk_arena *arena) {
    if (frames / frame_rate >= ENOUGH_SECONDS)
        return NULL;
    return rbk_arena_print(arena, "%s has too little play for a faithful ghost: %d s, where it wants %d s or more",
                           player, (int32_t)(frames / frame_rate), ENOUGH_SECONDS);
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
        rbk_names actions = rbk_reader_header(reader)->info.actions;
        for (int32_t j = 0; j < actions.count; j++)
            rbk_dictionary_add(&recorded, actions.items[j], arena);
        rbk_reader_close(reader);
    }
    rbk_names then = rbk_dictionary_names(&recorded);
    const char *added = absent_from(today->info->actions, then, arena),
               *removed = absent_from(then, today->info->actions, arena);
    rbk_dictionary_free(&recorded);
    if (then.count == 0 || (!*added && !*removed))
        return NULL;
    return rbk_arena_print(arena, "Ghosts play on today's data. Actions added since the recordings: %s. Removed: %s.",
                           *added ? added : "none", *removed ? removed : "none");
}
