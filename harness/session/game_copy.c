#include "session/game_copy.h"

#include <stddef.h>
#include <string.h>

void rbk_game_table_copy(const rbk_game_api *from, rbk_game_api *to) {
    *to = (rbk_game_api){0};
    memcpy(to, from, from->size < sizeof *to ? from->size : sizeof *to);
    to->size = sizeof *to;
}

static rbk_status copy_library(rbk_game_copy *copy, const char *path, rbk_error *error) {
    rbk_library_request request = {.path = path, .exclusive = true};
    RBK_TRY(rbk_library_function(&request, "rbk_game_plugin", &copy->library, error));
    const rbk_game_api *table = ((const rbk_game_api *(*)(void))copy->library)();
    if (table)
        rbk_game_table_copy(table, &copy->api);
    if (!table || !copy->api.instances)
        return rbk_fail(error, RBK_ERROR_GAME, "%s: a second copy of it gave another table; was it rebuilt meanwhile?",
                        path);
    return RBK_OK;
}

static rbk_status copy_instance_calls(rbk_game_copy *copy, rbk_error *error) {
    const rbk_instance_api *given = copy->api.instances;
    rbk_instance_api *calls = &copy->instances;
    const char *name = copy->api.name;
    if (given->size < offsetof(rbk_instance_api, save) || given->size % _Alignof(rbk_instance_api) != 0)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "the size of the `instances` of '%s' is %u; set it to sizeof(rbk_instance_api)", name,
                        given->size);

    memcpy(calls, given, given->size < sizeof *calls ? given->size : sizeof *calls);
    copy->api.instances = calls;
    if (!calls->reset || !calls->step || !calls->read)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the `instances` of '%s' need the calls reset, step and read", name);
    if (!calls->save != !calls->load)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the `instances` of '%s' need both save and load, or neither", name);
    if (copy->api.start || copy->api.step)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "'%s' has `instances`, and an array game's start or step too; keep one or the other", name);
    return RBK_OK;
}

rbk_status rbk_game_copy_open(rbk_game_copy *copy, const rbk_game_api *api, rbk_options settings, rbk_game_info *info,
                              rbk_error *error) {
    rbk_game_table_copy(api, &copy->api);
    if (!copy->api.instances)
        return api->open(api->user, settings, copy->data, &copy->rules, info, error);

    const rbk_library_request *plugin = rbk_library_of((rbk_function *)api->open);
    if (plugin && !plugin->agent)
        RBK_TRY(copy_library(copy, plugin->path, error));
    RBK_TRY(copy_instance_calls(copy, error));
    rbk_crash_context context = {.game = api->name};
    return RBK_GAME_CALL(&context, copy->api.open(copy->api.user, settings, copy->data, &copy->rules, info, error));
}

void rbk_game_copy_close(rbk_game_copy *copy) {
    rbk_crash_context context = {.game = copy->api.name};
    if (copy->api.close && copy->rules)
        RBK_GAME_DO(copy->api.instances ? &context : NULL, copy->api.close(copy->rules));
    rbk_data_close(copy->data);
    if (copy->library)
        rbk_library_release(copy->library);
}
