/* How long `yomi` takes to decide: times each frame on which it changes its input, over matches against `adaptive`. */
#include "built_in_agents.h"
#include "platform/clock.h"

#include <runback/session.h>

#include <stdio.h>
#include <stdlib.h>

enum { MATCHES = 200 };

static int ascending(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static rbk_status time_session(const rbk_session_config *config, rbk_buffer *times, int64_t *frames, rbk_error *error) {
    rbk_session *session = NULL;
    RBK_TRY(rbk_session_create(config, &session, error));
    const rbk_frame *frame = rbk_session_frame(session);
    while (rbk_session_matches(session) == 0) {
        rbk_input before = frame->inputs[0];
        int64_t start = rbk_clock_nanoseconds();
        RBK_TRY(rbk_session_step(session, NULL, error));
        if (frame->inputs[0] != before)
            rbk_buffer_add(times, &(int64_t){rbk_clock_nanoseconds() - start}, sizeof(int64_t));
    }
    *frames += frame->number;
    rbk_session_destroy(session);
    return rbk_buffer_check(times, error);
}

static rbk_status run(rbk_error *error) {
    const rbk_game_api *duel = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    RBK_TRY(rbk_game_find("duel", 0, &duel, error));
    RBK_TRY(rbk_data_open(NULL, &data, error));
    RBK_TRY(rbk_game_open(duel, (rbk_options){0}, data, &game, error));
    rbk_session_config config = {.game = game};
    RBK_TRY(rbk_agent_open(&built_in_catalog, "yomi", game, &config.agents[0], error));
    RBK_TRY(rbk_agent_open(&built_in_catalog, "adaptive", game, &config.agents[1], error));
    rbk_buffer times = {0};
    int64_t frames = 0, start = rbk_clock_nanoseconds();
    for (config.seed = 1; config.seed <= MATCHES; config.seed++)
        RBK_TRY(time_session(&config, &times, &frames, error));
    double seconds = (double)(rbk_clock_nanoseconds() - start) / 1e9;
    size_t count = times.size / sizeof(int64_t);
    if (!times.data)
        return rbk_fail(error, RBK_ERROR_AGENT, "yomi never decided anything");
    qsort(times.data, count, sizeof(int64_t), ascending);
    int64_t slow = RBK_ITEMS(times, int64_t)[count * 999 / 1000];
    printf("%.3f %.0f\n", (double)slow / 1e6, (double)frames / seconds);
    return RBK_OK;
}

int main(void) {
    rbk_error error;
    if (run(&error) == RBK_OK)
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 2;
}
