#include "recording/records.h"

#include "session/cpu_agent.h"
#include "session/game_settings.h"
#include "session/opened_game.h"

#include <string.h>

enum { MAX_FILES = 1024, MAX_FRAME_RATE = 1000 };

rbk_header rbk_header_of(const rbk_session_config *config) {
    const rbk_game *game = config->game;
    rbk_header header = {.game = game->api->name,
                         .revision = game->api->revision,
                         .settings = game->settings,
                         .files = game->files,
                         .info = *game->info,
                         .seed = config->seed};
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const rbk_agent *agent = config->agents[side];
        if (agent)
            header.sides[side] =
                (rbk_side){.agent = agent->spec, .release = agent->api.release, .memory = agent->memory};
        if (rbk_cpu_level(agent) > 0)
            header.sides[side].agent = rbk_cpu_spec(agent);
    }
    return header;
}

rbk_instance_start rbk_header_start(const rbk_header *header) {
    return (rbk_instance_start){
        header->seed, {rbk_cpu_spec_level(header->sides[0].agent), rbk_cpu_spec_level(header->sides[1].agent)}};
}

int32_t rbk_header_player_side(const rbk_header *header, int32_t wanted) {
    const rbk_side *sides = header->sides;
    if (wanted != RBK_NOBODY)
        return wanted;
    if (!sides[0].agent || !sides[1].agent)
        return sides[0].agent != NULL;
    return !sides[0].player && sides[1].player;
}

static bool same_shape(const rbk_game_info *a, const rbk_game_info *b) {
    return a->state.count == b->state.count && a->seats[0] == b->seats[0] && a->seats[1] == b->seats[1] &&
           a->actions.count == b->actions.count && a->contexts.count == b->contexts.count &&
           memcmp(a->action_categories, b->action_categories, (size_t)a->actions.count * sizeof(int32_t)) == 0;
}

static bool is_emulated(const rbk_header *header) {
    for (int32_t i = 0; i < header->files.count; i++)
        if (rbk_word_ends(header->files.items[i].name, ".retro"))
            return true;
    return false;
}

static rbk_status find_rules(const rbk_header *header, const rbk_game_api *offered, const rbk_game_api **api,
                             rbk_error *error) {
    bool is_offered = offered && strcmp(offered->name, header->game) == 0;
    if (header->own_loop)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "'%s' keeps its own loop, so only it can replay this, with rbk_playback_check; for Runback to, "
                        "it would need the game plugged in with --game FILE.so",
                        header->game);
    *api = offered;
    if (is_offered && offered->revision == header->revision)
        return RBK_OK;
    rbk_status status = rbk_game_find(header->game, header->revision, api, error);
    if (status != RBK_ERROR_USAGE)
        return status;
    if (is_offered)
        return rbk_fail(error, RBK_ERROR_VERSION, "it needs revision %d of '%s', and --game gives revision %d",
                        header->revision, header->game, offered->revision);
    if (is_emulated(header))
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "'%s' is an emulated game; give its profile with --game NAME or --game FILE.retro, and its ROM "
                        "with --set rom=FILE",
                        header->game);
    if (offered)
        return rbk_fail(error, RBK_ERROR_VERSION, "it needs the game '%s', and --game gives '%s'", header->game,
                        offered->name);
    return rbk_fail(error, RBK_ERROR_VERSION,
                    "this build lacks the game '%s'; give it with --game, as when it was recorded", header->game);
}

rbk_status rbk_header_open_game(const rbk_header *header, const rbk_game_api *offered, rbk_game **game,
                                rbk_error *error) {
    const rbk_game_api *api = NULL;
    RBK_TRY(find_rules(header, offered, &api, error));
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open_sealed(header->files, &data, error));
    rbk_arena arena = {0};
    rbk_status status =
        rbk_game_open(api, rbk_settings_without_local(api, header->settings, &arena), data, game, error);
    rbk_arena_free(&arena);
    if (status != RBK_OK)
        return rbk_error_at(error, "in the embedded data");
    if (same_shape((*game)->info, &header->info))
        return RBK_OK;
    rbk_game_close(*game);
    *game = NULL;
    return rbk_fail(error, RBK_ERROR_VERSION,
                    "its fields or actions are not those of revision %d of the %s in this build", header->revision,
                    header->game);
}

/* All that opening the game depends on. */
static void pack_conditions(const rbk_header *header, const rbk_game_api *api, rbk_buffer *out) {
    rbk_pack_uint(out, (uintptr_t)api);
    rbk_pack_options(out, header->settings);
    for (int32_t i = 0; i < header->files.count; i++) {
        rbk_pack_text(out, header->files.items[i].name);
        rbk_pack_bytes(out, header->files.items[i].bytes);
    }
}

static bool was_opened_from(const rbk_game *game, const rbk_buffer *conditions) {
    rbk_bytes then = ((const rbk_opened_game *)game)->recorded_as;
    return !conditions->failed && conditions->size > 0 && then.size == conditions->size &&
           memcmp(then.data, conditions->data, then.size) == 0;
}

static void note_conditions(rbk_game *game, const rbk_buffer *conditions) {
    rbk_opened_game *opened = (rbk_opened_game *)game;
    const char *copy = rbk_arena_copy(&opened->arena, conditions->data, conditions->size);
    if (!opened->arena.failed && !conditions->failed)
        opened->recorded_as = (rbk_bytes){copy, conditions->size};
}

rbk_status rbk_header_reopen_game(const rbk_header *header, const rbk_game_api *offered, rbk_game **game,
                                  rbk_error *error) {
    const rbk_game_api *api = NULL;
    rbk_buffer conditions = {0};
    if (find_rules(header, offered, &api, error) == RBK_OK)
        pack_conditions(header, api, &conditions);

    /* An instance that has played one recording could carry something over to the next. */
    bool suits = *game && !(*game)->api->instances && was_opened_from(*game, &conditions) &&
                 same_shape((*game)->info, &header->info);
    rbk_status status = RBK_OK;
    if (!suits) {
        rbk_game_close(*game);
        *game = NULL;
        status = rbk_header_open_game(header, offered, game, error);
    }
    if (!suits && status == RBK_OK)
        note_conditions(*game, &conditions);
    rbk_buffer_free(&conditions);
    return status;
}

static void pack_info(const rbk_game_info *info, rbk_buffer *out) {
    rbk_pack_int(rbk_pack_key(out, "frame_rate"), info->frame_rate);
    rbk_pack_ints(rbk_pack_key(out, "seats"), info->seats, RBK_SIDES);
    rbk_pack_array(rbk_pack_key(out, "fields"), info->state.count);
    for (int32_t i = 0; i < info->state.count; i++)
        rbk_pack_text(out, info->state.items[i].name);
    rbk_pack_array(rbk_pack_key(out, "field_kinds"), info->state.count);
    for (int32_t i = 0; i < info->state.count; i++)
        rbk_pack_int(out, info->state.items[i].kind);
    rbk_pack_names(rbk_pack_key(out, "buttons"), info->buttons);
    rbk_pack_names(rbk_pack_key(out, "contexts"), info->contexts);
    rbk_pack_names(rbk_pack_key(out, "categories"), info->categories);
    rbk_pack_names(rbk_pack_key(out, "actions"), info->actions);
    rbk_pack_ints(rbk_pack_key(out, "action_categories"), info->action_categories, info->actions.count);
}

static void pack_side(const rbk_side *side, rbk_buffer *out) {
    rbk_pack_map(out, 4);
    rbk_pack_text(rbk_pack_key(out, "agent"), side->agent);
    rbk_pack_text(rbk_pack_key(out, "release"), side->release);
    rbk_pack_text(rbk_pack_key(out, "player"), side->player);
    rbk_pack_bytes(rbk_pack_key(out, "memory"), side->memory);
}

void rbk_header_pack(const rbk_header *header, rbk_buffer *out) {
    rbk_pack_map(out, 21);
    rbk_pack_text(rbk_pack_key(out, "type"), "header");
    rbk_pack_int(rbk_pack_key(out, "runback"), RBK_FORMAT_VERSION);
    rbk_pack_text(rbk_pack_key(out, "game"), header->game);
    rbk_pack_int(rbk_pack_key(out, "revision"), header->revision);
    rbk_pack_options(rbk_pack_key(out, "settings"), header->settings);
    rbk_pack_map(rbk_pack_key(out, "data"), header->files.count);
    for (int32_t i = 0; i < header->files.count; i++)
        rbk_pack_bytes(rbk_pack_key(out, header->files.items[i].name), header->files.items[i].bytes);
    rbk_pack_uint(rbk_pack_key(out, "seed"), header->seed);
    rbk_pack_bool(rbk_pack_key(out, "lean"), header->lean);
    rbk_pack_bool(rbk_pack_key(out, "own_loop"), header->own_loop);
    pack_info(&header->info, out);
    rbk_pack_array(rbk_pack_key(out, "sides"), RBK_SIDES);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        pack_side(&header->sides[side], out);
    rbk_pack_options(rbk_pack_key(out, "tags"), header->tags);
    rbk_pack_text(rbk_pack_key(out, "id"), header->id);
}

static rbk_bytes copy_bytes(rbk_unpacked *in, const rbk_value *value, rbk_arena *arena) {
    rbk_bytes bytes = rbk_get_bytes(in, value);
    return (rbk_bytes){rbk_arena_copy(arena, bytes.data, bytes.size), bytes.size};
}

static const char *text_or_null(rbk_unpacked *in, const rbk_value *value, rbk_arena *arena) {
    return value ? rbk_get_text(in, value, arena) : NULL;
}

static rbk_files unpack_files(rbk_unpacked *in, const rbk_value *map, rbk_arena *arena) {
    int32_t count = rbk_get_count(in, map, 0, MAX_FILES);
    rbk_file *files = RBK_NEW(arena, rbk_file, count);
    for (int32_t i = 0; files && i < count; i++) {
        files[i].name = rbk_get_text(in, rbk_get_key(map, i), arena);
        files[i].bytes = copy_bytes(in, rbk_get_item(map, i), arena);
    }
    return (rbk_files){files, count};
}

static rbk_fields unpack_fields(rbk_unpacked *in, const rbk_value *record, rbk_arena *arena) {
    rbk_names names = rbk_get_names(in, rbk_get(in, record, "fields"), RBK_MAX_FIELDS, arena);
    const rbk_value *kinds = rbk_get(in, record, "field_kinds");
    rbk_field *fields = RBK_NEW(arena, rbk_field, names.count);
    for (int32_t i = 0; fields && i < names.count; i++)
        fields[i] = (rbk_field){names.items[i], rbk_get_int(in, rbk_get_item(kinds, i), 0, RBK_FIELD_FLOAT), 0};
    return (rbk_fields){fields, names.count};
}

static void unpack_info(rbk_unpacked *in, const rbk_value *record, rbk_arena *arena, rbk_game_info *info) {
    info->frame_rate = rbk_get_int(in, rbk_get(in, record, "frame_rate"), 1, MAX_FRAME_RATE);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        info->seats[side] =
            rbk_get_int(in, rbk_get_item(rbk_get(in, record, "seats"), side), 1, RBK_MAX_SEATS / RBK_SIDES);
    info->state = unpack_fields(in, record, arena);
    info->buttons = rbk_get_names(in, rbk_get(in, record, "buttons"), RBK_MAX_BUTTONS, arena);
    info->contexts = rbk_get_names(in, rbk_get(in, record, "contexts"), RBK_MAX_ACTIONS, arena);
    info->categories = rbk_get_names(in, rbk_get(in, record, "categories"), RBK_MAX_ACTIONS, arena);
    info->actions = rbk_get_names(in, rbk_get(in, record, "actions"), RBK_MAX_ACTIONS, arena);
    const rbk_value *stored = rbk_get(in, record, "action_categories");
    int32_t *categories = RBK_NEW(arena, int32_t, info->actions.count);
    for (int32_t i = 0; categories && i < info->actions.count; i++)
        categories[i] = rbk_get_int(in, rbk_get_item(stored, i), 0, info->categories.count - 1);
    info->action_categories = categories;
}

static void unpack_side(rbk_unpacked *in, const rbk_value *map, rbk_arena *arena, rbk_side *side) {
    side->agent = text_or_null(in, rbk_get(in, map, "agent"), arena);
    side->release = text_or_null(in, rbk_get(in, map, "release"), arena);
    side->player = text_or_null(in, rbk_get(in, map, "player"), arena);
    side->memory = copy_bytes(in, rbk_get(in, map, "memory"), arena);
}

rbk_status rbk_header_unpack(rbk_unpacked *in, const rbk_value *record, rbk_arena *arena, rbk_header *header,
                             rbk_error *error) {
    int32_t version = rbk_get_int(in, rbk_get(in, record, "runback"), 1, INT32_MAX);
    if (version > RBK_FORMAT_VERSION)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "the recording is of format version %d, and this build reads up to %d; use a newer Runback",
                        version, RBK_FORMAT_VERSION);
    header->id = rbk_get_text(in, rbk_get(in, record, "id"), arena);
    header->game = rbk_get_text(in, rbk_get(in, record, "game"), arena);
    header->revision = rbk_get_int(in, rbk_get(in, record, "revision"), 1, INT32_MAX);
    header->settings = rbk_get_options(in, rbk_get(in, record, "settings"), arena);
    header->files = unpack_files(in, rbk_get(in, record, "data"), arena);
    header->seed = rbk_get_uint(in, rbk_get(in, record, "seed"));
    header->lean = rbk_get_bool(in, rbk_get(in, record, "lean"));
    header->own_loop = rbk_get(in, record, "own_loop") && rbk_get_bool(in, rbk_get(in, record, "own_loop"));
    unpack_info(in, record, arena, &header->info);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        unpack_side(in, rbk_get_item(rbk_get(in, record, "sides"), side), arena, &header->sides[side]);
    header->tags = rbk_get_options(in, rbk_get(in, record, "tags"), arena);
    RBK_TRY(rbk_arena_check(arena, error));
    return rbk_unpacked_check(in, error);
}
