/* A built-in AI with a person's reactions, as a plugin for the duel. Compile it with -DAGENT=adaptive_agent or the
 * like. It sees `delay` frames late, and hears of each threat up to 2 * `spread` frames later still. */
#include "built_in_agents.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct late_design {
    void *inner;
    int32_t delay, spread; /* frames */
} late_design;

typedef struct late_agent {
    const late_design *design;
    void *inner;
    rbk_random random;
    bool holds_threat;
    rbk_notice threat;
    int32_t frames_to_hold;
} late_agent;

static rbk_status open_late(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    late_design *design = *shared = calloc(1, sizeof *design);
    if (!design)
        return rbk_fail_memory(error);

    RBK_TRY(rbk_option_number(config->options, "delay", 0, RBK_MAX_DELAY, &design->delay, error));
    RBK_TRY(rbk_option_number(config->options, "spread", 0, RBK_MAX_DELAY, &design->spread, error));
    return AGENT.open(user, config, &design->inner, error);
}

static void close_late(void *shared) {
    late_design *design = shared;
    if (design->inner)
        AGENT.close(design->inner);
    free(design);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **self, rbk_error *error) {
    late_agent *late = *self = calloc(1, sizeof *late);
    if (!late)
        return rbk_fail_memory(error);

    rbk_agent_start inner_start = *start;
    late->design = shared;
    late->random = rbk_random_stream(rbk_random_next(&inner_start.random), 0);
    return AGENT.create(late->design->inner, &inner_start, &late->inner, error);
}

static void destroy(void *self) {
    late_agent *late = self;
    if (late->inner)
        AGENT.destroy(late->inner);
    free(late);
}

static rbk_status pass_on_threat(late_agent *late, rbk_error *error) {
    if (!late->holds_threat)
        return RBK_OK;
    late->holds_threat = false;
    return AGENT.notice(late->inner, &late->threat, error);
}

static rbk_status observe(void *self, const rbk_view *view, rbk_error *error) {
    late_agent *late = self;
    if (late->holds_threat && late->frames_to_hold-- == 0)
        RBK_TRY(pass_on_threat(late, error));
    return AGENT.observe(late->inner, view, error);
}

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    return AGENT.act(((late_agent *)self)->inner, seat, input, error);
}

static rbk_status notice(void *self, const rbk_notice *news, rbk_error *error) {
    late_agent *late = self;
    /* A threat must arrive before anything that follows from it. */
    bool is_own = news->kind == RBK_NOTICE_OWN_ACTION || news->kind == RBK_NOTICE_OWN_RESULT;
    if (!is_own)
        RBK_TRY(pass_on_threat(late, error));
    if (news->kind != RBK_NOTICE_THREAT)
        return AGENT.notice(late->inner, news, error);

    late->holds_threat = true;
    late->threat = *news;
    late->frames_to_hold = rbk_random_below(&late->random, late->design->spread + 1);
    late->frames_to_hold += rbk_random_below(&late->random, late->design->spread + 1);
    return RBK_OK;
}

static int32_t delay(const void *shared) {
    return ((const late_design *)shared)->delay;
}

const rbk_agent_api *rbk_agent_plugin(void) {
    static char options[256];
    static rbk_agent_api table = {.size = sizeof table,
                                  .version = RBK_AGENT_VERSION,
                                  .name = "late",
                                  .options = options,
                                  .open = open_late,
                                  .close = close_late,
                                  .create = create,
                                  .destroy = destroy,
                                  .observe = observe,
                                  .act = act,
                                  .notice = notice,
                                  .delay = delay};
    if (!options[0]) {
        snprintf(options, sizeof options, "delay spread %s", AGENT.options);
        table.user = AGENT.user;
    }
    return &table;
}
