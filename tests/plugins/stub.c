/* A plugin that links nothing and holds the first button. The build makes faulty ones from it too. */
#include <runback/agent.h>

#include <stddef.h>

#ifndef VERSION
#define VERSION RBK_AGENT_VERSION
#endif
#ifndef ENTRY
#define ENTRY rbk_agent_plugin
#endif

static rbk_status open_stub(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user, (void)shared;
    return rbk_option_number(config->options, "level", 1, 3, &(int32_t){0}, error);
}

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)self, (void)seat, (void)error;
    *input = 1;
    return RBK_OK;
}

static rbk_status past_the_end(void *self, const rbk_notice *notice, rbk_error *error) {
    (void)self, (void)notice;
    return rbk_fail(error, RBK_ERROR_AGENT, "called past the end of the table");
}

RBK_API const rbk_agent_api *ENTRY(void) {
    static const rbk_agent_api table = {
        .size = offsetof(rbk_agent_api, predict),
        .version = VERSION,
        .name = "stub",
        .options = "level",
        .open = open_stub,
        .act = act,
        .notice = past_the_end,
    };
    return &table;
}
