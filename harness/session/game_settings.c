/* A game's settings: its own, those that every game has, and those that override a field on frame 0. */
#include "session/game_settings.h"

#include "session/opened_game.h"

#include <runback/words.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_FLOAT_BITS = 1 << 23 }; /* the bits of the smallest normal float */

static const char start_prefix[] = "start.";

static const char *overridden_field(const char *key) {
    return strncmp(key, start_prefix, sizeof start_prefix - 1) == 0 ? key + sizeof start_prefix - 1 : NULL;
}

static void set(rbk_option *items, int32_t *count, rbk_option option) {
    int32_t at = 0;
    while (at < *count && !rbk_word_is(items[at].key, option.key))
        at++;
    items[at] = option;
    *count += at == *count;
}

bool rbk_setting_is_local(const rbk_game_api *api, const char *key) {
    rbk_game_api table;
    rbk_game_table_copy(api, &table);
    return table.local_settings && rbk_choices_find(table.local_settings, key) >= 0;
}

rbk_options rbk_settings_without_local(const rbk_game_api *api, rbk_options settings, rbk_arena *arena) {
    rbk_option *items = RBK_NEW(arena, rbk_option, settings.count + 1);
    int32_t count = 0;
    for (int32_t i = 0; items && i < settings.count; i++)
        if (!rbk_setting_is_local(api, settings.items[i].key))
            items[count++] = settings.items[i];
    return (rbk_options){items, count};
}

void rbk_game_table_localise(const rbk_game_api *api, rbk_options settings, rbk_arena *arena, rbk_game_api *table) {
    rbk_game_table_copy(api, table);
    rbk_option *items = RBK_NEW(arena, rbk_option, api->defaults.count + settings.count + 1);
    if (!items)
        return;

    int32_t count = 0;
    for (int32_t i = 0; i < api->defaults.count; i++)
        set(items, &count, api->defaults.items[i]);
    for (int32_t i = 0; i < settings.count; i++)
        if (rbk_setting_is_local(api, settings.items[i].key))
            set(items, &count, settings.items[i]);
    table->defaults = (rbk_options){items, count};
}

/* Defaults are written out too, so that a recording plays the same after a default has changed. */
rbk_status rbk_game_settings_resolve(rbk_opened_game *opened, rbk_options given, rbk_error *error) {
    static const rbk_option common[] = {{"delay", "0"}, {"reaction", "fixed"}};
    rbk_arena *arena = &opened->arena;
    rbk_options defaults = opened->given.defaults;
    rbk_option *items = RBK_NEW(arena, rbk_option, RBK_COUNT(common) + defaults.count + given.count);
    if (!items)
        return rbk_fail_memory(error);
    int32_t count = 0, unused = 0;
    for (int32_t i = 0; i < RBK_COUNT(common); i++)
        set(items, &count, common[i]);
    for (int32_t i = 0; i < defaults.count; i++)
        set(items, &count, defaults.items[i]);
    const char *known = "p1.delay p2.delay";
    for (int32_t i = 0; i < count; i++)
        known = rbk_arena_print(arena, "%s %s", known, items[i].key);
    for (const rbk_option *option = given.items; option && option < given.items + given.count; option++) {
        if (overridden_field(option->key) && opened->given.instances)
            return rbk_fail(error, RBK_ERROR_USAGE,
                            "the setting '%s' can't apply: '%s' runs as instances, whose fields can only be read",
                            option->key, opened->given.name);
        if (!overridden_field(option->key))
            RBK_TRY(rbk_choices_pick(known, "setting", option->key, &unused, error));
        set(items, &count,
            (rbk_option){rbk_arena_print(arena, "%s", option->key), rbk_arena_print(arena, "%s", option->value)});
    }

    opened->all_settings = (rbk_options){items, count};
    opened->game.settings = rbk_settings_without_local(&opened->given, opened->all_settings, arena);
    rbk_game_api unchanged = opened->given;
    rbk_game_table_localise(&unchanged, opened->all_settings, arena, &opened->given);
    return rbk_arena_check(arena, error);
}

/* A float field also takes its bits as a whole number. No useful float has bits that make a small one. */
rbk_status rbk_float_setting(rbk_option setting, int32_t *field, rbk_error *error) {
    int64_t whole = 0;
    if (rbk_word_number(setting.value, setting.key, INT32_MIN, INT32_MAX, &whole, error) == RBK_OK) {
        *field = llabs(whole) >= LEAST_FLOAT_BITS ? (int32_t)whole : rbk_float_field((float)whole);
        return RBK_OK;
    }

    char *end = NULL;
    float value = strtof(setting.value, &end);
    if (end == setting.value || *end || !isfinite(value))
        return rbk_fail(error, RBK_ERROR_USAGE, "'%s' needs a number, such as 1.5; not '%s'", setting.key,
                        setting.value);
    *field = rbk_float_field(value);
    return RBK_OK;
}

rbk_status rbk_game_settings_override(const rbk_game *game, int32_t *state, rbk_error *error) {
    for (int32_t i = 0; i < game->settings.count; i++) {
        rbk_option setting = game->settings.items[i];
        int32_t field = 0;
        if (!overridden_field(setting.key))
            continue;
        RBK_TRY(rbk_fields_pick(game->info->state, overridden_field(setting.key), &field, error));
        if (game->info->state.items[field].kind == RBK_FIELD_FLOAT)
            RBK_TRY(rbk_float_setting(setting, &state[field], error));
        else
            RBK_TRY(rbk_option_number(game->settings, setting.key, INT32_MIN, INT32_MAX, &state[field], error));
    }
    if (game->api->sound && !game->api->sound(game->rules, state))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the 'start.' settings make a state that the %s can't be in; check their values",
                        game->api->name);
    return RBK_OK;
}
