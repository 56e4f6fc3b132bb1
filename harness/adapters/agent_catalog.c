/* Opens an agent from the way that a user writes it. */
#include "adapters/agents.h"

#include "platform/system.h"

#include <runback/session.h>

#include <stdlib.h>
#include <string.h>

typedef struct opened_agent {
    rbk_agent agent; /* first, so that the two share an address */
    rbk_agent_config config;
    rbk_suspect suspect;
    bool is_plugin;
    rbk_buffer memory;
    rbk_arena arena;
} opened_agent;

static const rbk_agent_api *const plumbing[] = {&rbk_idle_agent, &rbk_script_agent, &rbk_plugin_agent, &rbk_exec_agent};

static void copy_table(opened_agent *opened, const rbk_agent_api *api) {
    opened->is_plugin |= api == &rbk_plugin_agent;
    memcpy(&opened->agent.api, api, api->size < sizeof *api ? api->size : sizeof *api);
}

static rbk_status find_kind(const rbk_catalog *catalog, const char *name, opened_agent *opened, rbk_error *error) {
    int32_t count = catalog->count + RBK_COUNT(plumbing), index = 0;
    const char **names = RBK_NEW(&opened->arena, const char *, count);
    if (!names)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < count; i++)
        names[i] = (i < catalog->count ? catalog->kinds[i] : plumbing[i - catalog->count])->name;
    RBK_TRY(rbk_names_pick((rbk_names){names, count}, "agent", name, &index, error));
    const rbk_agent_api *api = index < catalog->count ? catalog->kinds[index] : plumbing[index - catalog->count];
    copy_table(opened, api);
    return RBK_OK;
}

/* A path or a value may hold commas: it ends only at one that is followed by `key=`. */
static size_t item_size(const char *text) {
    static const char key_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ ";
    const char *comma = strchr(text, ',');
    while (comma && comma[1 + strspn(comma + 1, key_letters)] != '=')
        comma = strchr(comma + 1, ',');
    return comma ? (size_t)(comma - text) : strlen(text);
}

static const char *take_item(const char **text, rbk_arena *arena) {
    size_t size = item_size(*text);
    const char *item = rbk_arena_copy(arena, *text, size);
    *text += size;
    *text += strspn(*text, ", ");
    return item;
}

static rbk_status read_options(opened_agent *opened, const char *text, rbk_error *error) {
    const rbk_agent_api *api = &opened->agent.api;
    rbk_arena *arena = &opened->arena;
    bool path_is_option = opened->is_plugin && api->takes_path; /* the library's own path has the usual place */
    if (api->takes_path && !path_is_option) {
        opened->config.path = take_item(&text, arena);
        if (!*opened->config.path)
            return rbk_fail(error, RBK_ERROR_USAGE, "it needs a path; write it as %s:PATH", api->name);
    }
    const char *known = rbk_arena_print(arena, "salt%s%s %s", api->load ? " memory" : "", path_is_option ? " path" : "",
                                        api->options ? api->options : "");
    rbk_option *items = RBK_NEW(arena, rbk_option, strlen(text) / 2 + 1);
    if (!items)
        return rbk_fail_memory(error);
    int32_t count = 0, unused = 0;
    for (; *text; count++) {
        RBK_TRY(rbk_option_parse(take_item(&text, arena), arena, &items[count], error));
        RBK_TRY(rbk_choices_pick(known, "option", items[count].key, &unused, error));
    }
    opened->config.options = (rbk_options){items, count};
    if (path_is_option)
        opened->config.path = rbk_option_text(opened->config.options, "path");
    if (path_is_option && !opened->config.path)
        return rbk_fail(error, RBK_ERROR_USAGE, "it needs a path; write it as plugin:FILE.so,path=PATH");
    return RBK_OK;
}

static rbk_status open_command(opened_agent *opened, const char *command, rbk_error *error) {
    rbk_agent *agent = &opened->agent;
    opened->config.path = rbk_arena_print(&opened->arena, "%s", command);
    RBK_TRY(RBK_AGENT_CALL(&opened->suspect, agent->api.open(agent->api.user, &opened->config, &agent->shared, error)));
    rbk_exec_adopt(agent->shared, &agent->api);
    return RBK_OK;
}

static rbk_status prepare(opened_agent *opened, const char *options, rbk_error *error) {
    rbk_agent *agent = &opened->agent;
    if (agent->api.open == rbk_exec_agent.open)
        return open_command(opened, options, error);
    if (opened->is_plugin) {
        const rbk_agent_api *api = NULL;
        const char *path = take_item(&options, &opened->arena);
        RBK_TRY(RBK_AGENT_CALL(&opened->suspect, rbk_plugin_load(path, &api, error)));
        copy_table(opened, api);
    }
    RBK_TRY(read_options(opened, options, error));
    RBK_TRY(rbk_option_number(opened->config.options, "salt", 0, INT32_MAX, &agent->salt, error));
    const char *memory = rbk_option_text(opened->config.options, "memory");
    if (memory) {
        RBK_TRY(rbk_file_read(memory, &opened->memory, error));
        if (opened->memory.size == 0)
            return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the file is empty, so it holds no memory", memory);
        agent->memory = rbk_buffer_bytes(&opened->memory);
    }
    if (agent->api.open)
        return RBK_AGENT_CALL(&opened->suspect,
                              agent->api.open(agent->api.user, &opened->config, &agent->shared, error));
    agent->shared = agent->api.user;
    return RBK_OK;
}

static rbk_status fit_to_game(rbk_agent *agent, const rbk_game *game, rbk_error *error) {
    rbk_suspect suspect = {.agent = agent->spec};
    if (agent->api.can_act && !RBK_AGENT_NUMBER(&suspect, agent->api.can_act(agent->shared)))
        agent->api.act = NULL;
    return rbk_best_response_suits(&agent->api, game) ? rbk_best_response_wrap(&agent->api, &agent->shared, game, error)
                                                      : RBK_OK;
}

rbk_status rbk_agent_open(const rbk_catalog *catalog, const char *spec, const rbk_game *game, rbk_agent **agent,
                          rbk_error *error) {
    opened_agent *opened = calloc(1, sizeof *opened);
    if (!opened)
        return rbk_fail_memory(error);
    opened->agent.spec = rbk_arena_print(&opened->arena, "%s", spec);
    opened->suspect.agent = opened->agent.spec;
    opened->config = (rbk_agent_config){.game = game, .data_folder = catalog->data_folder};
    size_t name_size = strcspn(spec, ":");
    rbk_status status = find_kind(catalog, rbk_arena_copy(&opened->arena, spec, name_size), opened, error);
    if (status == RBK_OK && prepare(opened, spec + name_size + (spec[name_size] == ':'), error) != RBK_OK)
        status = rbk_error_at(error, "agent '%s'", opened->agent.api.name);
    if (status == RBK_OK)
        status = fit_to_game(&opened->agent, game, error);
    if (status == RBK_OK)
        *agent = &opened->agent;
    else
        rbk_agent_close(&opened->agent);
    return status;
}

void rbk_agent_close(rbk_agent *agent) {
    opened_agent *opened = (opened_agent *)agent;
    if (!opened)
        return;
    if (agent->api.close && agent->shared)
        RBK_AGENT_DO(&opened->suspect, agent->api.close(agent->shared));
    rbk_buffer_free(&opened->memory);
    rbk_arena_free(&opened->arena);
    free(opened);
}
