/* `exec:COMMAND` in a page, which can't start a program. */
#include "adapters/agents.h"

static rbk_status refuse(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user, (void)shared;
    return rbk_fail(error, RBK_ERROR_USAGE, "%s: a page can't run a program", config->path);
}

const rbk_agent_api rbk_exec_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_VERSION,
    .name = "exec",
    .open = refuse,
};

void rbk_exec_adopt(const void *shared, rbk_agent_api *api) {
    (void)shared, (void)api;
}
