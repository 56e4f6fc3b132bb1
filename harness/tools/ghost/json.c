#include "tools/ghost/ghost.h"

static json_t *player_json(const ghost_set_player *player, const char *saved_as) {
    json_t *object = json_object();
    put_text(object, "player", player->name);
    put_text(object, "saved_as", saved_as);
    put(object, "side", player->side == RBK_NOBODY ? json_null() : json_integer(player->side + 1));
    put_number(object, "sessions", player->sessions);
    put_number(object, "matches", player->matches);
    put_number(object, "frames", player->frames);
    return object;
}

/* `path` is NULL if the ghosts were not saved. */
static void put_ghosts(const ghost_set *set, const ghost_check *check, const char *path, int64_t bytes,
                       rbk_names saved_names, json_t *json) {
    put_text(json, "game", set->model->game);
    put_text(json, "path", path);
    put(json, "bytes", path ? json_integer(bytes) : json_null());
    for (const ghost_set_player *player = set->players; player < set->players + set->player_count; player++)
        put_item(json, "players", player_json(player, path ? saved_names.items[player->number] : NULL));
    put(json, "check", ghost_check_json(check));
}

void fit_put_json(const fit_result *result, json_t *json) {
    put_ghosts(&result->set, &result->check, result->config->output, result->bytes, result->saved_names, json);
    put_text(json, "game_flags", result->config->set.rules.flags);
    put_texts(json, "warnings", result->warnings);
}

void saved_ghosts_put_json(const saved_ghosts *saved, json_t *json) {
    put_ghosts(&saved->set, &saved->check, saved->path, saved->bytes, saved->check.players, json);
    const rbk_game_api *api = NULL;
    bool is_built_in = rbk_game_find(saved->set.model->game, 0, &api, &(rbk_error){0}) == RBK_OK;
    put_text(json, "game_flags", is_built_in ? "" : "--game GAME");
}
