/* `.ghost` files. docs/internals/ghosts.md has the format. */
#include "ghost/method.h"

#include <stdlib.h>

enum { GHOST_FILE_VERSION = 1 };

static const ghost_method *const methods[] = {&ghost_realtime_method, &ghost_turns_method};

void ghost_file_begin(const ghost_model *model, int32_t more, rbk_buffer *out) {
    rbk_pack_map(out, 9 + more);
    rbk_pack_int(rbk_pack_key(out, "runback_ghost"), GHOST_FILE_VERSION);
    rbk_pack_text(rbk_pack_key(out, "game"), model->game);
    rbk_pack_names(rbk_pack_key(out, "buttons"), model->buttons);
    rbk_pack_names(rbk_pack_key(out, "categories"), model->categories);

    rbk_pack_map(rbk_pack_key(out, "actions"), model->action_names.count);
    for (int32_t i = 0; i < model->action_names.count; i++) {
        const int32_t numbers[] = {model->actions[i].category, model->actions[i].buttons};
        rbk_pack_ints(rbk_pack_key(out, model->action_names.items[i]), numbers, RBK_COUNT(numbers));
    }
    rbk_pack_map(rbk_pack_key(out, "fields"), model->fields.count);
    for (int32_t i = 0; i < model->fields.count; i++)
        rbk_pack_int(rbk_pack_key(out, model->fields.items[i].name), model->fields.items[i].kind);
    rbk_pack_map(rbk_pack_key(out, "players"), model->player_count);
    for (int32_t i = 0; i < model->player_count; i++)
        rbk_pack_int(rbk_pack_key(out, model->players[i].name), model->players[i].delay);

    rbk_pack_text(rbk_pack_key(out, "method"), model->method->name);
    model->method->pack(model, rbk_pack_key(out, "fitted"));
}

static const char *key_at(ghost_model *model, rbk_unpacked *in, const rbk_value *map, int32_t index) {
    return rbk_get_text(in, rbk_get_key(map, index), &model->arena);
}

static void unpack_actions(ghost_model *model, rbk_unpacked *in, const rbk_value *map) {
    int32_t count = rbk_get_count(in, map, 1, GHOST_MAX_ACTIONS);
    const char **names = RBK_NEW(&model->arena, const char *, count);
    model->actions = RBK_NEW(&model->arena, ghost_action, count);
    if (!names || !model->actions)
        return;
    int32_t all_buttons = (int32_t)((1U << model->buttons.count) - 1);
    for (int32_t i = 0; i < count; i++) {
        const rbk_value *numbers = rbk_get_item(map, i);
        names[i] = key_at(model, in, map, i);
        model->actions[i].category = rbk_get_int(in, rbk_get_item(numbers, 0), 0, model->categories.count - 1);
        model->actions[i].buttons = rbk_get_int(in, rbk_get_item(numbers, 1), 0, all_buttons);
    }
    model->action_names = (rbk_names){names, count};
}

static void unpack_fields(ghost_model *model, rbk_unpacked *in, const rbk_value *map) {
    int32_t count = rbk_get_count(in, map, 0, GHOST_MAX_FIELDS);
    rbk_field *fields = RBK_NEW(&model->arena, rbk_field, count);
    for (int32_t i = 0; fields && i < count; i++) {
        fields[i].name = key_at(model, in, map, i);
        fields[i].kind = rbk_get_int(in, rbk_get_item(map, i), RBK_FIELD_NUMBER, RBK_FIELD_FLOAT);
    }
    model->fields = (rbk_fields){fields, count};
}

static void unpack_players(ghost_model *model, rbk_unpacked *in, const rbk_value *map) {
    model->player_count = rbk_get_count(in, map, 1, GHOST_MAX_PLAYERS);
    model->players = RBK_NEW(&model->arena, ghost_player, model->player_count);
    for (int32_t i = 0; model->players && i < model->player_count && !in->fault; i++) {
        model->players[i].name = key_at(model, in, map, i);
        model->players[i].delay = rbk_get_int(in, rbk_get_item(map, i), 0, RBK_MAX_DELAY);
    }
}

static rbk_status check_version(rbk_bytes bytes, rbk_unpacked *in, rbk_error *error) {
    rbk_status status = rbk_unpack(bytes, in, error);
    if (status == RBK_ERROR_LIMIT)
        return status;
    if (status != RBK_OK || !rbk_get(in, in->root, "runback_ghost"))
        return rbk_fail(error, RBK_ERROR_FORMAT, "this is not a whole ghost file; `runback ghost -o FILE` writes one");
    int32_t version = rbk_get_int(in, rbk_get(in, in->root, "runback_ghost"), 1, INT32_MAX);
    if (version > GHOST_FILE_VERSION)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "the ghost file is of version %d, and this build reads up to %d; use a newer Runback", version,
                        GHOST_FILE_VERSION);
    return RBK_OK;
}

static rbk_status check_so_far(const ghost_model *model, const rbk_unpacked *in, rbk_error *error) {
    RBK_TRY(rbk_arena_check(&model->arena, error));
    return rbk_unpacked_check(in, error);
}

static rbk_status unpack_model(ghost_model *model, rbk_unpacked *in, rbk_error *error) {
    const rbk_value *root = in->root;
    model->game = rbk_get_text(in, rbk_get(in, root, "game"), &model->arena);
    model->buttons = rbk_get_names(in, rbk_get(in, root, "buttons"), RBK_MAX_BUTTONS, &model->arena);
    model->categories = rbk_get_names(in, rbk_get(in, root, "categories"), GHOST_MAX_ACTIONS, &model->arena);
    RBK_TRY(check_so_far(model, in, error));
    unpack_actions(model, in, rbk_get(in, root, "actions"));
    unpack_fields(model, in, rbk_get(in, root, "fields"));
    unpack_players(model, in, rbk_get(in, root, "players"));

    const rbk_value *method = rbk_get(in, root, "method");
    for (int32_t i = 0; i < RBK_COUNT(methods); i++)
        if (rbk_get_is(method, methods[i]->name))
            model->method = methods[i];
    RBK_TRY(check_so_far(model, in, error));
    if (!model->method)
        return rbk_fail(error, RBK_ERROR_FORMAT, "its `method` is none that this build knows");
    model->method->unpack(model, in, rbk_get(in, root, "fitted"));
    return check_so_far(model, in, error);
}

rbk_status ghost_file_read(rbk_bytes bytes, rbk_unpacked *in, ghost_model **model, rbk_error *error) {
    *in = (rbk_unpacked){0};
    *model = calloc(1, sizeof **model);
    if (!*model)
        return rbk_fail_memory(error);
    RBK_TRY(check_version(bytes, in, error));
    return unpack_model(*model, in, error);
}
