/* `plugin:FILE.so` and `--game FILE.so`: an agent or a game from a shared library. */
#include "adapters/agents.h"

#include "platform/library.h"
#include "session/game_copy.h"

#include <stddef.h>

const rbk_agent_api rbk_plugin_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_VERSION,
    .name = "plugin",
};

rbk_status rbk_plugin_load(const rbk_agent_spec *spec, const rbk_agent_api **api, rbk_error *error) {
    const char *path = spec->path;
    rbk_library_request request = {.path = path, .agent = spec->text, .options = spec->options};
    rbk_function *entry = NULL;
    if (!*path)
        return rbk_fail(error, RBK_ERROR_USAGE, "it needs a path; write it as plugin:FILE.so");
    rbk_status status = rbk_library_function(&request, "rbk_agent_plugin", &entry, error);
    if (status != RBK_OK && rbk_word_ends(path, ".c"))
        return rbk_fail(error, status, "%s: only a page takes C source; build it, and name it as plugin:FILE.so", path);
    RBK_TRY(status);
    const rbk_agent_api *table = ((const rbk_agent_api *(*)(void))entry)();
    if (!table)
        return rbk_fail(error, RBK_ERROR_AGENT, "%s: its rbk_agent_plugin returned NULL", path);
    if (table->version != RBK_AGENT_VERSION && table->version != RBK_AGENT_WITH_TRAITS)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "%s: it has agent interface version %u, and this runback has version %d; rebuild it", path,
                        table->version, RBK_AGENT_VERSION);
    /* A table that ends in the middle of a pointer would leave half of one to be called. */
    if (table->size < offsetof(rbk_agent_api, release) || table->size % _Alignof(rbk_agent_api) != 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: its table's size is %u; set it to sizeof(rbk_agent_api)", path,
                        table->size);
    if (!table->name)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: its table has no name", path);
    *api = table;
    return RBK_OK;
}

rbk_status rbk_game_load(const char *path, const rbk_game_api **api, rbk_error *error) {
    rbk_function *entry = NULL;
    RBK_TRY(rbk_library_function(&(rbk_library_request){.path = path}, "rbk_game_plugin", &entry, error));
    const rbk_game_api *table = ((const rbk_game_api *(*)(void))entry)();
    if (!table)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: its rbk_game_plugin returned NULL", path);
    if (table->version != RBK_GAME_VERSION)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "%s: it has game interface version %u, and this runback has version %d; rebuild it", path,
                        table->version, RBK_GAME_VERSION);
    if (table->size < offsetof(rbk_game_api, sound) || table->size % _Alignof(rbk_game_api) != 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: its table's size is %u; set it to sizeof(rbk_game_api)", path,
                        table->size);

    rbk_game_api whole;
    rbk_game_table_copy(table, &whole);
    if (!table->name || table->revision < 1 || !table->open || !(whole.instances || (table->start && table->step)))
        return rbk_fail(
            error, RBK_ERROR_FORMAT,
            "%s: its table needs a name, a revision from 1, the call open, and either start and step or `instances`",
            path);
    if (whole.instances && !rbk_library_of((rbk_function *)table->open))
        return rbk_fail(
            error, RBK_ERROR_FORMAT,
            "%s: its `open` must be in the plugin or in a library beside it, so that each instance can have a copy",
            path);
    *api = table;
    return RBK_OK;
}
