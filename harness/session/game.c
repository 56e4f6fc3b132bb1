/* Opens games: resolves their settings and checks what they say about themselves. */
#include "session/derived_calls.h"
#include "session/session_private.h"

#include <stdlib.h>
#include <string.h>

static const char start_prefix[] = "start.";

typedef struct opened_game {
    rbk_game game; /* first, so that the two share an address */
    rbk_game_api api;
    rbk_game_info info;
    void *rules;
    rbk_data *data;
    rbk_arena arena;
} opened_game;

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

/* Defaults are written out too, so that a recording plays the same after a default has changed. */
static rbk_status resolve_settings(opened_game *opened, rbk_options given, rbk_error *error) {
    static const rbk_option common[] = {{"delay", "0"}, {"reaction", "fixed"}};
    rbk_arena *arena = &opened->arena;
    rbk_options defaults = opened->api.defaults;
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
        if (!overridden_field(option->key))
            RBK_TRY(rbk_choices_pick(known, "setting", option->key, &unused, error));
        set(items, &count,
            (rbk_option){rbk_arena_print(arena, "%s", option->key), rbk_arena_print(arena, "%s", option->value)});
    }
    opened->game.settings = (rbk_options){items, count};
    return rbk_arena_check(arena, error);
}

static rbk_status read_perception(rbk_game *game, rbk_error *error) {
    static const char *const keys[RBK_SIDES] = {"p1.delay", "p2.delay"};
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        RBK_TRY(rbk_option_number(game->settings, "delay", 0, RBK_MAX_DELAY, &game->delay[side], error));
        RBK_TRY(rbk_option_number(game->settings, keys[side], 0, RBK_MAX_DELAY, &game->delay[side], error));
    }
    return rbk_option_choice(game->settings, "reaction", "fixed surprise", &game->reaction, error);
}

static rbk_status load(opened_game *opened, rbk_options settings, rbk_error *error) {
    rbk_game *game = &opened->game;
    RBK_TRY(resolve_settings(opened, settings, error));
    RBK_TRY(read_perception(game, error));
    RBK_TRY(opened->api.open(opened->api.user, game->settings, opened->data, &opened->rules, &opened->info, error));
    if (rbk_game_info_check(&opened->info, error) != RBK_OK)
        return rbk_error_at(error, "%s", opened->api.name);
    game->rules = opened->rules;
    if (rbk_derive_calls(&opened->api, &opened->info, &game->rules, &opened->arena, error) != RBK_OK)
        return rbk_error_at(error, "%s", opened->api.name);
    game->files = rbk_data_used(opened->data);
    int32_t *state = RBK_NEW(&opened->arena, int32_t, opened->info.state.count);
    return state ? rbk_game_start(game, 0, state, error) : rbk_fail_memory(error);
}

static opened_game *create(void) {
    opened_game *opened = calloc(1, sizeof *opened);
    if (opened)
        opened->game = (rbk_game){.api = &opened->api, .info = &opened->info};
    return opened;
}

rbk_status rbk_game_open(const rbk_game_api *api, rbk_options settings, rbk_data *data, rbk_game **game,
                         rbk_error *error) {
    opened_game *opened = create();
    if (!opened) {
        rbk_data_close(data);
        return rbk_fail_memory(error);
    }
    memcpy(&opened->api, api, api->size < sizeof *api ? api->size : sizeof *api);
    opened->data = data;
    rbk_status status = load(opened, settings, error);
    if (status == RBK_OK)
        *game = &opened->game;
    else
        rbk_game_close(&opened->game);
    return status;
}

rbk_status rbk_game_outline(const char *name, const rbk_game_info *info, rbk_game **game, rbk_error *error) {
    opened_game *opened = create();
    if (!opened)
        return rbk_fail_memory(error);
    opened->api = (rbk_game_api){.size = sizeof opened->api, .version = RBK_GAME_VERSION, .name = name};
    opened->info = *info;
    *game = &opened->game;
    return RBK_OK;
}

void rbk_game_close(rbk_game *game) {
    opened_game *opened = (opened_game *)game;
    if (!opened)
        return;
    if (opened->api.close && opened->rules)
        opened->api.close(opened->rules);
    rbk_data_close(opened->data);
    rbk_arena_free(&opened->arena);
    free(opened);
}

rbk_status rbk_fields_pick(rbk_fields fields, const char *name, int32_t *index, rbk_error *error) {
    const char **names = calloc((size_t)fields.count + 1, sizeof *names);
    if (!names)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < fields.count; i++)
        names[i] = fields.items[i].name;
    rbk_status status = rbk_names_pick((rbk_names){names, fields.count}, "field", name, index, error);
    free(names);
    return status;
}

rbk_status rbk_game_start(const rbk_game *game, uint64_t seed, int32_t *state, rbk_error *error) {
    memset(state, 0, (size_t)game->info->state.count * sizeof *state);
    if (!game->api->start)
        return RBK_OK;
    game->api->start(game->rules, seed, state);
    for (int32_t i = 0; i < game->settings.count; i++) {
        const char *key = game->settings.items[i].key;
        int32_t field = 0;
        if (!overridden_field(key))
            continue;
        RBK_TRY(rbk_fields_pick(game->info->state, overridden_field(key), &field, error));
        RBK_TRY(rbk_option_number(game->settings, key, INT32_MIN, INT32_MAX, &state[field], error));
    }
    if (game->api->sound && !game->api->sound(game->rules, state))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the 'start.' settings make a state that the %s can't be in; check their values",
                        game->api->name);
    return RBK_OK;
}

int32_t rbk_game_leading_seat(const rbk_game *game, const int32_t *state, int32_t side) {
    int32_t first = rbk_first_seat(game->info, side);
    for (int32_t seat = first; game->api->active && seat < first + game->info->seats[side]; seat++)
        if (game->api->active(game->rules, state, seat))
            return seat;
    return first;
}

/* An export writes hundreds of millions of these, and printf would take most of its time. */
static void add_number(rbk_buffer *text, int32_t value) {
    char digits[sizeof "-2147483648"], *end = digits + sizeof digits, *start = end;
    uint32_t rest = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        *--start = '-';
    rbk_buffer_add(text, start, (size_t)(end - start));
}

void rbk_field_describe(const rbk_field *field, int32_t value, rbk_buffer *text) {
    float real = 0;
    memcpy(&real, &value, sizeof real);
    if (field->kind == RBK_FIELD_FLOAT)
        rbk_buffer_print(text, "%.9g", real);
    else
        add_number(text, value);
}

const char *rbk_result_name(int32_t result) {
    static const char *const names[RBK_RESULT_COUNT] = {"none",    "hit",         "blocked",  "missed",
                                                        "clashed", "interrupted", "knockout", "time"};
    return names[result >= 0 && result < RBK_RESULT_COUNT ? result : RBK_RESULT_NONE];
}

void rbk_input_describe(const rbk_game_info *info, rbk_input input, rbk_buffer *text) {
    size_t start = text->size;
    for (int32_t i = 0; i < info->buttons.count; i++)
        if ((uint32_t)input >> i & 1)
            rbk_buffer_print(text, "%s%s", text->size > start ? " " : "", info->buttons.items[i]);
    if (text->size == start)
        rbk_buffer_print(text, "nothing");
}
