/* A plugin that ends the process with code 0. QUIT_WITH names the function, and QUIT_IN the place. */
#include <runback/agent.h>

#include <err.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_set(const char *variable, const char *value) {
    const char *text = getenv(variable);
    return text && strcmp(text, value) == 0;
}

static void quit_if_in(const char *place) {
    if (!is_set("QUIT_IN", place))
        return;
    if (is_set("QUIT_WITH", "_exit"))
        _exit(0);
    if (is_set("QUIT_WITH", "_Exit"))
        _Exit(0);
    if (is_set("QUIT_WITH", "quick_exit"))
        quick_exit(0);
    if (is_set("QUIT_WITH", "pthread_exit"))
        pthread_exit(NULL);
    if (is_set("QUIT_WITH", "errx"))
        errx(0, "giving up");
    exit(0);
}

__attribute__((constructor)) static void construct(void) {
    quit_if_in("constructor");
}

__attribute__((destructor)) static void destruct(void) {
    quit_if_in("destructor");
}

static void *run_thread(void *unused) {
    quit_if_in("thread");
    return unused;
}

static rbk_status observe(void *self, const rbk_view *view, rbk_error *error) {
    (void)self, (void)error;
    if (view->frame != 7)
        return RBK_OK;
    quit_if_in("observe");

    pthread_t thread;
    if (pthread_create(&thread, NULL, run_thread, NULL) == 0)
        pthread_join(thread, NULL);

    if (is_set("QUIT_IN", "child") && fork() == 0)
        quit_if_in("child");
    int outcome = 0;
    wait(&outcome);
    return outcome == 0 ? RBK_OK : rbk_fail(error, RBK_ERROR_AGENT, "the child's exit code was changed");
}

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)self, (void)seat, (void)error;
    *input = 0;
    return RBK_OK;
}

static void close_quitter(void *shared) {
    (void)shared;
    quit_if_in("close");
}

const rbk_agent_api *rbk_agent_plugin(void) {
    static int user;
    static const rbk_agent_api table = {.size = sizeof table,
                                        .version = RBK_AGENT_VERSION,
                                        .name = "quitter",
                                        .user = &user,
                                        .close = close_quitter,
                                        .observe = observe,
                                        .act = act};
    return &table;
}
