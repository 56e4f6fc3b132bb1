/* A plugin that presses buttons at random, and fails in one session of `one_in`, or on reaching `frame`. Its random
 * stream picks those sessions, so threads don't matter. */
#include <runback/agent.h>

#include <stdlib.h>

typedef struct failer {
    rbk_random random;
    int32_t last_frame;
} failer;

static int32_t number_of(const rbk_agent_config *config, const char *option) {
    const char *text = rbk_option_text(config->options, option);
    return text ? (int32_t)strtol(text, NULL, 10) : INT32_MAX;
}

static rbk_status open_failer(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user, (void)error;
    *shared = (void *)config;
    return RBK_OK;
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    failer *self = *created = malloc(sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    self->random = start->random;
    bool is_unlucky = rbk_random_below(&self->random, number_of(shared, "one_in")) == 0;
    self->last_frame = is_unlucky ? 10 : number_of(shared, "frame");
    return RBK_OK;
}

static rbk_status observe(void *self, const rbk_view *view, rbk_error *error) {
    return view->frame < ((failer *)self)->last_frame ? RBK_OK : rbk_fail(error, RBK_ERROR_AGENT, "it gave up");
}

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)seat, (void)error;
    *input = rbk_random_below(&((failer *)self)->random, 1024);
    return RBK_OK;
}

static rbk_status predict(const void *self, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    (void)self, (void)query, (void)error;
    weights[0] = 1;
    return RBK_OK;
}

const rbk_agent_api *rbk_agent_plugin(void) {
    static const rbk_agent_api table = {.size = sizeof table,
                                        .version = RBK_AGENT_VERSION,
                                        .name = "failer",
                                        .options = "one_in frame",
                                        .open = open_failer,
                                        .create = create,
                                        .destroy = free,
                                        .observe = observe,
                                        .act = act,
                                        .predict = predict};
    return &table;
}
