/* Opens the agent that a spec names, for one game on one thread. */
#include "adapters/agent_spec.h"

#include "adapters/agents.h"
#include "platform/signals.h"

#include <stdlib.h>
#include <string.h>

typedef struct opened_agent {
    rbk_agent agent; /* first, so that the two share an address */
    rbk_agent_config config;
    rbk_crash_context crash_context;
    rbk_buffer memory;
    rbk_arena arena;
} opened_agent;

/* Calls that lie past an older table's end stay NULL. */
static void copy_table(opened_agent *opened, const rbk_agent_api *api) {
    memcpy(&opened->agent.api, api, api->size < sizeof *api ? api->size : sizeof *api);
}

/* Recordings store the release that played, which may be an earlier one. */
static rbk_status choose_release(opened_agent *opened, rbk_error *error) {
    rbk_agent_api *api = &opened->agent.api;
    const char *wanted = rbk_option_text(opened->config.options, "release");
    const char *earlier = rbk_agent_traits_of(api).earlier_releases;
    if (!wanted || !earlier)
        return RBK_OK;
    const char *known = rbk_arena_print(&opened->arena, "%s %s", earlier, api->release);
    RBK_TRY(rbk_choices_pick(known, "release", wanted, &(int32_t){0}, error));
    api->release = wanted;
    return RBK_OK;
}

/* A plugin's library takes the path's usual place, so its own path is the option `path`. */
static rbk_status configure(opened_agent *opened, const rbk_agent_spec *spec, rbk_error *error) {
    const rbk_agent_api *api = &opened->agent.api;
    bool is_plugin = spec->source == RBK_SOURCE_LIBRARY, path_is_option = is_plugin && api->takes_path;
    if (api->takes_path && !is_plugin && !*spec->path)
        return rbk_fail(error, RBK_ERROR_USAGE, "it needs a path; write it as %s:PATH", api->name);

    const char *known =
        rbk_arena_print(&opened->arena, "salt%s%s%s %s", api->load ? " memory" : "", path_is_option ? " path" : "",
                        rbk_agent_traits_of(api).earlier_releases ? " release" : "", api->options ? api->options : "");
    for (int32_t i = 0; i < spec->options.count; i++)
        RBK_TRY(rbk_choices_pick(known, "option", spec->options.items[i].key, &(int32_t){0}, error));

    opened->config.options = spec->options;
    RBK_TRY(choose_release(opened, error));
    if (api->takes_path)
        opened->config.path = is_plugin ? rbk_option_text(spec->options, "path") : spec->path;
    if (path_is_option && !opened->config.path)
        return rbk_fail(error, RBK_ERROR_USAGE, "it needs a path; write it as plugin:FILE.so,path=PATH");
    return rbk_option_number(spec->options, "salt", 0, INT32_MAX, &opened->agent.salt, error);
}

static rbk_status read_memory(opened_agent *opened, rbk_error *error) {
    const char *path = rbk_option_text(opened->config.options, "memory");
    if (!path)
        return RBK_OK;
    RBK_TRY(rbk_file_read(path, &opened->memory, error));
    if (opened->memory.size == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the file is empty, so it holds no memory", path);
    opened->agent.memory = rbk_buffer_bytes(&opened->memory);
    return RBK_OK;
}

static rbk_status call_open(opened_agent *opened, rbk_error *error) {
    rbk_agent *agent = &opened->agent;
    if (agent->api.open)
        return RBK_AGENT_CALL(&opened->crash_context,
                              agent->api.open(agent->api.user, &opened->config, &agent->shared, error));
    agent->shared = agent->api.user;
    return RBK_OK;
}

static rbk_status load(opened_agent *opened, const rbk_agent_spec *spec, rbk_error *error) {
    copy_table(opened, spec->kind);
    if (spec->source == RBK_SOURCE_COMMAND) {
        opened->config.path = spec->path;
        RBK_TRY(call_open(opened, error));
        rbk_exec_adopt(opened->agent.shared, &opened->agent.api);
        return RBK_OK;
    }
    if (spec->source == RBK_SOURCE_LIBRARY) {
        const rbk_agent_api *api = NULL;
        RBK_TRY(RBK_AGENT_CALL(&opened->crash_context, rbk_plugin_load(spec, &api, error)));
        copy_table(opened, api);
    }
    RBK_TRY(configure(opened, spec, error));
    RBK_TRY(read_memory(opened, error));
    return call_open(opened, error);
}

static rbk_status open_for_game(opened_agent *opened, const rbk_agent_spec *spec, const rbk_game *game,
                                rbk_error *error) {
    rbk_agent *agent = &opened->agent;
    agent->spec = opened->crash_context.agent = spec->text;
    opened->config = (rbk_agent_config){.game = game, .data_folder = spec->data_folder};
    if (load(opened, spec, error) != RBK_OK)
        return rbk_error_at(error, "agent '%s'", agent->api.name);

    if (agent->api.can_act && !RBK_AGENT_NUMBER(&opened->crash_context, agent->api.can_act(agent->shared)))
        agent->api.act = NULL;
    if (!rbk_best_response_suits(&agent->api, game))
        return RBK_OK;
    return rbk_best_response_wrap(&agent->api, &agent->shared, game, error);
}

rbk_status rbk_agent_spec_open(const rbk_agent_spec *spec, const rbk_game *game, rbk_agent **agent, rbk_error *error) {
    opened_agent *opened = calloc(1, sizeof *opened);
    if (!opened)
        return rbk_fail_memory(error);
    rbk_status status = open_for_game(opened, spec, game, error);
    if (status == RBK_OK)
        *agent = &opened->agent;
    else
        rbk_agent_close(&opened->agent);
    return status;
}

rbk_status rbk_agent_open(const rbk_catalog *catalog, const char *text, const rbk_game *game, rbk_agent **agent,
                          rbk_error *error) {
    opened_agent *opened = calloc(1, sizeof *opened);
    if (!opened)
        return rbk_fail_memory(error);
    rbk_agent_spec spec;
    rbk_status status = rbk_agent_spec_parse(catalog, text, &opened->arena, &spec, error);
    if (status == RBK_OK)
        status = open_for_game(opened, &spec, game, error);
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
        RBK_AGENT_DO(&opened->crash_context, agent->api.close(agent->shared));
    rbk_buffer_free(&opened->memory);
    rbk_arena_free(&opened->arena);
    free(opened);
}
