/* A plugin that crashes: `how` is the fault, and `in` the call. In `act` it waits for frame 7. */
#include <runback/agent.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static _Thread_local int32_t frame;

static int32_t descend(int32_t depth) {
    volatile int32_t ballast[256];
    ballast[0] = depth;
    ballast[1] = depth < INT32_MAX ? descend(depth + 1) : 0;
    return ballast[0] + ballast[1];
}

static void crash_if_in(const rbk_agent_config *config, const char *call) {
    const char *how = rbk_option_text(config->options, "how"), *in = rbk_option_text(config->options, "in");
    if (strcmp(in, call) != 0)
        return;
    if (strcmp(how, "address") == 0)
        *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
    if (strcmp(how, "stack") == 0)
        descend(0);
    if (strcmp(how, "abort") == 0)
        abort();
    raise(strcmp(how, "bus") == 0 ? SIGBUS : strcmp(how, "sum") == 0 ? SIGFPE : SIGILL);
}

static rbk_status open_crasher(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user, (void)error;
    *shared = (void *)config;
    crash_if_in(config, "open");
    /* This abort comes after every call into the agent has returned. */
    if (strcmp(rbk_option_text(config->options, "in"), "exit") == 0)
        atexit(abort);
    return RBK_OK;
}

static rbk_status observe(void *self, const rbk_view *view, rbk_error *error) {
    (void)self, (void)error;
    frame = view->frame;
    return RBK_OK;
}

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)seat, (void)error;
    *input = 0;
    if (frame != 7)
        return RBK_OK;
    crash_if_in(self, "act");
    if (gettid() != getpid())
        crash_if_in(self, "worker");
    return RBK_OK;
}

static rbk_status predict(const void *self, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    (void)query, (void)weights, (void)error;
    crash_if_in(self, "predict");
    return RBK_OK;
}

const rbk_agent_api *rbk_agent_plugin(void) {
    static const rbk_agent_api table = {.size = sizeof table,
                                        .version = RBK_AGENT_VERSION,
                                        .name = "crasher",
                                        .options = "how in",
                                        .open = open_crasher,
                                        .observe = observe,
                                        .act = act,
                                        .predict = predict};
    return &table;
}
