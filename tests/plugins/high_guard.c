/* `adaptive` with a planted hole: it never blocks low. */
#include "built_in_agents.h"

#include <runback/duel.h>

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    RBK_TRY(adaptive_agent.act(self, seat, input, error));
    if (*input & RBK_DUEL_BLOCK)
        *input &= ~RBK_DUEL_DOWN;
    return RBK_OK;
}

static rbk_agent_api api;

/* Filled in on loading, so that no two threads ever write it. */
__attribute__((constructor)) static void plant_hole(void) {
    api = adaptive_agent;
    api.name = "high_guard";
    api.act = act;
}

const rbk_agent_api *rbk_agent_plugin(void) {
    return &api;
}
