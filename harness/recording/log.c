/* Records a game that keeps its own loop. */
#include "session/session_private.h"

#include <runback/log.h>

#include <stdlib.h>
#include <string.h>

struct rbk_log {
    rbk_game_info info;
    rbk_writer *writer;
    int32_t frame;
    int32_t *state;    /* a copy, since the game's may be floats */
    rbk_event *latest; /* each seat's action; its frame is 0 before the first */
    rbk_buffer events, predictions;
    rbk_error mistake;
    rbk_arena arena;
};

static rbk_status fill_in(rbk_log *log, const rbk_game_info *given, rbk_error *error) {
    static const char *const any[] = {"any"};
    rbk_game_info *info = &log->info;
    *info = *given;
    if (info->contexts.count == 0)
        info->contexts = (rbk_names){any, 1};
    if (info->categories.count == 0 && info->actions.count >= 0 && info->actions.count <= RBK_MAX_ACTIONS) {
        info->categories = (rbk_names){any, 1};
        info->action_categories = RBK_NEW(&log->arena, int32_t, info->actions.count);
    }
    RBK_TRY(rbk_game_info_check(info, error));
    log->state = RBK_NEW(&log->arena, int32_t, info->state.count);
    log->latest = RBK_NEW(&log->arena, rbk_event, rbk_seat_count(info));
    return rbk_arena_check(&log->arena, error);
}

static const int32_t *take_state(rbk_log *log, const void *state) {
    if (!state && log->info.state.count > 0)
        return NULL; /* which the writer refuses */
    if (log->state && log->info.state.count > 0)
        memcpy(log->state, state, (size_t)log->info.state.count * sizeof *log->state);
    return log->state;
}

static rbk_status begin(rbk_log *log, const rbk_log_config *config, const void *start, rbk_error *error) {
    if (!config->path || !config->game || config->revision < 1)
        return rbk_fail(error, RBK_ERROR_USAGE, "a log needs a path, the game's name, and a revision of 1 or more");
    if (fill_in(log, &config->info, error) != RBK_OK)
        return rbk_error_at(error, "%s", config->path);
    rbk_header header = {.game = config->game,
                         .revision = config->revision,
                         .own_loop = true,
                         .settings = config->settings,
                         .info = log->info,
                         .seed = config->seed,
                         .sides = {config->sides[0], config->sides[1]},
                         .tags = config->tags};
    rbk_writer_config file = {config->path, config->replace, .live = true};
    return rbk_writer_open(&file, &header, take_state(log, start), &log->writer, error);
}

static void free_log(rbk_log *log) {
    rbk_writer_close(log->writer);
    rbk_buffer_free(&log->events);
    rbk_buffer_free(&log->predictions);
    rbk_arena_free(&log->arena);
    free(log);
}

rbk_status rbk_log_open(const rbk_log_config *config, const void *start, rbk_log **opened, rbk_error *error) {
    rbk_log *log = calloc(1, sizeof *log);
    if (!log)
        return rbk_fail_memory(error);
    log->frame = 1;
    rbk_status status = begin(log, config, start, error);
    if (status == RBK_OK)
        *opened = log;
    else
        free_log(log);
    return status;
}

static void add_event(rbk_log *log, const char *call, rbk_event event) {
    event.frame = log->frame;
    if (!rbk_event_is_sound(&event, &log->info)) {
        rbk_fail(&log->mistake, RBK_ERROR_USAGE,
                 "%s was given a seat, side, context, action, result or damage that the game doesn't have", call);
        return;
    }
    if (event.kind == RBK_EVENT_ACTION)
        log->latest[event.actor] = event;
    rbk_buffer_add(&log->events, &event, sizeof event);
}

static const rbk_event *latest_action(rbk_log *log, const char *call, int32_t actor) {
    if (actor >= 0 && actor < rbk_seat_count(&log->info) && log->latest[actor].frame > 0)
        return &log->latest[actor];
    rbk_fail(&log->mistake, RBK_ERROR_USAGE,
             "%s was called for seat %d, which has started no action; call rbk_log_action first", call, actor);
    return NULL;
}

void rbk_log_action(rbk_log *log, int32_t actor, int32_t target, int32_t context, int32_t action) {
    int32_t category = action >= 0 && action < log->info.actions.count ? log->info.action_categories[action] : 0;
    add_event(log, __func__,
              (rbk_event){.kind = RBK_EVENT_ACTION,
                          .actor = actor,
                          .target = target,
                          .context = context,
                          .category = category,
                          .action = action});
}

void rbk_log_result(rbk_log *log, int32_t actor, rbk_result result, int32_t damage) {
    const rbk_event *action = latest_action(log, __func__, actor);
    if (action)
        add_event(log, __func__,
                  (rbk_event){.kind = RBK_EVENT_RESULT,
                              .actor = actor,
                              .target = action->target,
                              .category = action->category,
                              .action = action->action,
                              .result = (int32_t)result,
                              .amount = damage});
}

void rbk_log_prediction(rbk_log *log, int32_t actor, const uint32_t *weights) {
    const rbk_event *action = latest_action(log, __func__, actor);
    if (!action)
        return;
    rbk_prediction scored = rbk_prediction_score(&log->info, weights, action);
    scored.frame = log->frame;
    rbk_buffer_add(&log->predictions, &scored, sizeof scored);
}

void rbk_log_match_end(rbk_log *log, int32_t winner) {
    add_event(log, __func__, (rbk_event){.kind = RBK_EVENT_MATCH_END, .actor = winner});
}

/* A frame with a mistake in it is still recorded, without the event at fault. */
rbk_status rbk_log_frame(rbk_log *log, const rbk_input *inputs, const void *state, rbk_error *error) {
    rbk_frame frame = {.number = log->frame++,
                       .inputs = inputs,
                       .state = take_state(log, state),
                       .events = RBK_ITEMS(log->events, rbk_event),
                       .event_count = RBK_LENGTH(log->events, rbk_event),
                       .predictions = RBK_ITEMS(log->predictions, rbk_prediction),
                       .prediction_count = RBK_LENGTH(log->predictions, rbk_prediction)};
    rbk_status status = log->events.failed || log->predictions.failed ? rbk_fail_memory(error)
                                                                      : rbk_writer_add(log->writer, &frame, error);
    rbk_buffer_cut(&log->events, 0);
    rbk_buffer_cut(&log->predictions, 0);
    if (status == RBK_OK && log->mistake.status != RBK_OK)
        status = rbk_fail(error, log->mistake.status, "frame %d: %s", frame.number, log->mistake.message);
    log->mistake.status = RBK_OK;
    return status;
}

rbk_status rbk_log_close(rbk_log *log, rbk_error *error) {
    if (!log)
        return RBK_OK;
    rbk_status status = rbk_writer_finish(log->writer, (rbk_options){0}, NULL, error);
    if (status == RBK_OK && log->events.size > 0)
        status = rbk_fail(error, RBK_ERROR_USAGE,
                          "events after the last rbk_log_frame were left out; end their frame before closing");
    free_log(log);
    return status;
}
