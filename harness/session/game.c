/* Opens games: checks what they say about themselves, and describes their fields. */
#include "session/derived_calls.h"
#include "session/opened_game.h"
#include "session/session_private.h"

#include <stdlib.h>
#include <string.h>

static rbk_status read_perception(rbk_game *game, rbk_error *error) {
    static const char *const keys[RBK_SIDES] = {"p1.delay", "p2.delay"};
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        RBK_TRY(rbk_option_number(game->settings, "delay", 0, RBK_MAX_DELAY, &game->delay[side], error));
        RBK_TRY(rbk_option_number(game->settings, keys[side], 0, RBK_MAX_DELAY, &game->delay[side], error));
    }
    return rbk_option_choice(game->settings, "reaction", "fixed surprise", &game->reaction, error);
}

/* Marks an opened game's table as not its own, so that opening that again starts from the given one, in `user`. */
static rbk_status open_given(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                             rbk_error *error) {
    const rbk_game_api *given = user;
    return given->open(given->user, settings, data, rules, info, error);
}

static rbk_status complete_table(rbk_opened_game *opened, rbk_error *error) {
    opened->api = opened->own.api;
    opened->game.rules = opened->own.rules;
    RBK_TRY(rbk_game_info_check(&opened->info, error));
    RBK_TRY(rbk_derive_calls(&opened->api, &opened->info, &opened->game.rules, &opened->arena, error));
    opened->api.open = open_given;
    opened->api.user = &opened->given;

    if (!opened->api.observe)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the game needs the call `observe`, or `controls` in its info");
    if (opened->info.cpu && (!opened->api.instances || opened->info.cpu->levels < 1))
        return rbk_fail(error, RBK_ERROR_FORMAT, "the game's `cpu` needs `instances`, and one level or more");
    return RBK_OK;
}

static rbk_status load(rbk_opened_game *opened, rbk_options settings, rbk_error *error) {
    rbk_game *game = &opened->game;
    RBK_TRY(rbk_game_settings_resolve(opened, settings, error));
    RBK_TRY(read_perception(game, error));
    RBK_TRY(rbk_game_copy_open(&opened->own, &opened->given, opened->all_settings, &opened->info, error));
    game->files = rbk_data_used(opened->own.data);
    if (complete_table(opened, error) != RBK_OK)
        return rbk_error_at(error, "%s", opened->given.name);

    opened->pool_mutex = rbk_mutex_create();
    int32_t *state = RBK_NEW(&opened->arena, int32_t, opened->info.state.count);
    if (!state || !opened->pool_mutex)
        return rbk_fail_memory(error);
    return opened->api.instances ? RBK_OK : rbk_game_start(game, 0, state, error);
}

static rbk_opened_game *create(void) {
    rbk_opened_game *opened = calloc(1, sizeof *opened);
    if (!opened)
        return NULL;
    opened->game = (rbk_game){.api = &opened->api, .info = &opened->info};
    opened->users = 1;
    return opened;
}

rbk_status rbk_game_open(const rbk_game_api *api, rbk_options settings, rbk_data *data, rbk_game **game,
                         rbk_error *error) {
    rbk_opened_game *opened = create();
    if (!opened) {
        rbk_data_close(data);
        return rbk_fail_memory(error);
    }
    rbk_game_table_copy(api->open == open_given ? api->user : api, &opened->given);
    opened->own.data = data;
    rbk_status status = load(opened, settings, error);
    if (status == RBK_OK)
        *game = &opened->game;
    else
        rbk_game_close(&opened->game);
    return status;
}

rbk_status rbk_game_outline(const char *name, const rbk_game_info *info, rbk_game **game, rbk_error *error) {
    rbk_opened_game *opened = create();
    if (!opened)
        return rbk_fail_memory(error);
    opened->api = (rbk_game_api){.size = sizeof opened->api, .version = RBK_GAME_VERSION, .name = name};
    opened->info = *info;
    *game = &opened->game;
    return RBK_OK;
}

void rbk_game_close(rbk_game *game) {
    rbk_opened_game *opened = (rbk_opened_game *)game;
    if (!opened || --opened->users > 0)
        return;
    rbk_instances_destroy(opened->free_instances);
    rbk_mutex_destroy(opened->pool_mutex);
    rbk_game_copy_close(&opened->own);
    rbk_arena_free(&opened->arena);
    free(opened);
}

bool rbk_game_is_playable(const rbk_game *game) {
    return game->api->step || game->api->instances;
}

bool rbk_game_can_save(const rbk_game *game) {
    return game->api->step || (game->api->instances && game->api->instances->save);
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

static rbk_status start_instance(const rbk_game *game, uint64_t seed, int32_t *state, rbk_error *error) {
    rbk_instance *instance = NULL;
    RBK_TRY(rbk_instance_open(game, &(rbk_instance_start){.seed = seed}, &instance, error));
    memcpy(state, rbk_instance_state(instance), (size_t)game->info->state.count * sizeof *state);
    rbk_instance_close(instance);
    return RBK_OK;
}

rbk_status rbk_game_start(const rbk_game *game, uint64_t seed, int32_t *state, rbk_error *error) {
    memset(state, 0, (size_t)game->info->state.count * sizeof *state);
    if (game->api->instances)
        return start_instance(game, seed, state, error);
    if (!game->api->start)
        return RBK_OK;
    game->api->start(game->rules, seed, state);
    return rbk_game_settings_override(game, state, error);
}

int32_t rbk_game_leading_seat(const rbk_game *game, const int32_t *state, int32_t side) {
    int32_t first = rbk_first_seat(game->info, side);
    for (int32_t seat = first; state && game->api->active && seat < first + game->info->seats[side]; seat++)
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
