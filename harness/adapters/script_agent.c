/* `idle` and `script:FILE`. A script's input depends on the frame alone, so it has nothing to save. */
#include "adapters/agents.h"

#include "session/input_script.h"

#include <stdlib.h>

typedef struct player {
    rbk_script script;
    int32_t frame;
    rbk_script_hold latest;
} player;

static rbk_status open_script(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    player *self = *shared = calloc(1, sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(config->data_folder, &data, error));
    rbk_status status = rbk_script_load(&self->script, data, config->path, config->game->info->buttons, error);
    rbk_data_close(data);
    return status;
}

static void close_script(void *shared) {
    player *self = shared;
    rbk_script_free(&self->script);
    free(self);
}

static rbk_status note_frame(void *shared, const rbk_view *view, rbk_error *error) {
    (void)error;
    ((player *)shared)->frame = view->frame;
    return RBK_OK;
}

static rbk_status follow_script(void *shared, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)seat, (void)error;
    player *self = shared;
    int32_t time = self->frame - 1;
    if (time < self->latest.start || time >= self->latest.end)
        self->latest = rbk_script_hold_at(&self->script, time);
    *input = self->latest.input;
    return RBK_OK;
}

static rbk_status hold_nothing(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)self, (void)seat, (void)error;
    *input = 0;
    return RBK_OK;
}

static const rbk_agent_traits script_traits = {
    .size = sizeof(rbk_agent_traits),
    .path_fixtures = {"scripts", ".inputs"},
};

const rbk_agent_api rbk_script_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_WITH_TRAITS,
    .user = (void *)&script_traits,
    .name = "script",
    .takes_path = true,
    .open = open_script,
    .close = close_script,
    .observe = note_frame,
    .act = follow_script,
};

static const rbk_agent_traits idle_traits = {
    .size = sizeof(rbk_agent_traits),
    .safe_options = "",
};

const rbk_agent_api rbk_idle_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_WITH_TRAITS,
    .user = (void *)&idle_traits,
    .name = "idle",
    .act = hold_nothing,
};
