#include "run/ghosts/set.h"

#include <string.h>

rbk_agent_spec fitted_ghost_spec(fitted_ghost *agent, const ghost_model *model, int32_t player, const char *text) {
    fitted_ghost_start(agent, model, player);
    /* The kind wants a path, which a fitted ghost never reads. */
    return (rbk_agent_spec){.text = text, .kind = &agent->api, .source = RBK_SOURCE_CATALOG, .path = text};
}

static void add_agent_text(corpus all, rbk_names paths, rbk_buffer *text) {
    for (int32_t i = 0; i < (paths.count > 0 ? paths.count : all.count); i++)
        rbk_buffer_print(text, "%s%s",
                         i == 0 ? "ghost:" : ",also=", paths.count > 0 ? paths.items[i] : all.entries[i].path);
    bool one_side = true;
    for (int32_t i = 1; i < all.count; i++)
        one_side &= all.entries[i].side == all.entries[0].side;
    if (one_side) /* otherwise the ghost finds each recording's person, as the corpus did */
        rbk_buffer_print(text, ",side=%d", all.entries[0].side + 1);
}

static rbk_status make_specs(const ghost_set_config *config, ghost_set *set, rbk_error *error) {
    rbk_buffer start = {0};
    add_agent_text(config->recordings, config->paths, &start);
    set->agent_start = rbk_arena_print(&set->arena, "%s", rbk_buffer_text(&start));
    for (ghost_set_player *player = set->players; player < set->players + set->player_count; player++) {
        const char *text = rbk_arena_print(&set->arena, "ghost:%s", player->name);
        player->number = ghost_find_player(set->model, player->name);
        player->spec = fitted_ghost_spec(&player->agent, set->model, player->number, text);
    }
    set->arena.failed |= start.failed;
    rbk_buffer_free(&start);
    return rbk_arena_check(&set->arena, error);
}

rbk_status ghost_set_fit(const ghost_set_config *config, ghost_set *set, rbk_error *error) {
    *set = (ghost_set){0};
    corpus all = config->recordings;
    ghost_source *sources = RBK_NEW(&set->arena, ghost_source, all.count);
    set->summaries = RBK_NEW(&set->arena, ghost_summary, all.count);
    RBK_TRY(rbk_arena_check(&set->arena, error));
    for (int32_t i = 0; i < all.count; i++)
        sources[i] = (ghost_source){all.entries[i].path, all.entries[i].player, all.entries[i].side, 0};
    ghost_fit_config fit = {
        .game = config->rules.game, .sources = sources, .source_count = all.count, .new_summaries = set->summaries};
    RBK_TRY(ghost_fit(&fit, &set->model, error));
    RBK_TRY(ghost_set_survey(config, set, error));
    return make_specs(config, set, error);
}

rbk_agent_spec ghost_portable_spec(const ghost_set *set, const ghost_set_player *player, rbk_arena *arena) {
    rbk_agent_spec spec = player->spec;
    if (set->agent_start)
        spec.text = spec.path = rbk_arena_print(arena, "%s,player=%s", set->agent_start, player->name);
    return spec;
}

void ghost_set_free(ghost_set *set) {
    ghost_model_free(set->model);
    ghost_set_close_games(set);
    rbk_arena_free(&set->arena);
    *set = (ghost_set){0};
}

/* Whether a setting for one side, such as p1.fighter or start.p2.health, has the same value for the other. */
static bool is_mirrored(rbk_options settings, const rbk_option *setting) {
    char mirror[256];
    const char *side = strstr(setting->key, "p1.") ? strstr(setting->key, "p1.") : strstr(setting->key, "p2.");
    if (!side || strlen(setting->key) >= sizeof mirror)
        return true;
    memcpy(mirror, setting->key, strlen(setting->key) + 1);
    mirror[side - setting->key + 1] = side[1] == '1' ? '2' : '1';
    const char *value = rbk_option_text(settings, mirror);
    return value && rbk_word_is(value, setting->value);
}

static bool sides_are_alike(const rbk_game *game) {
    const rbk_game_info *info = game->info;
    bool alike = info->seats[0] == info->seats[1];
    for (int32_t i = 0; i < game->settings.count; i++)
        alike &= is_mirrored(game->settings, &game->settings.items[i]);
    for (int32_t action = 0; game->api->perform && action < info->actions.count; action++)
        alike &= game->api->perform(game->rules, 0, action) ==
                 game->api->perform(game->rules, rbk_first_seat(info, 1), action);
    return alike;
}

int32_t ghost_side(const ghost_set_player *player, const rbk_game *game) {
    return sides_are_alike(game) ? RBK_NOBODY : player->side;
}

ghost_series ghost_series_for(const ghost_set_player *player, const rbk_agent_spec *ai, const tournament_rules *rules,
                              int32_t seeds) {
    return (ghost_series){.game = rules->game,
                          .ai = ai,
                          .ghost = &player->spec,
                          .side = ghost_side(player, rules->game),
                          .first_seed = rules->first_seed + (uint64_t)player->number * (uint64_t)seeds,
                          .seeds = seeds,
                          .matches = rules->matches};
}
