/* Shows a recording to a watcher in the player's seat, so that it perceives what the player did. */
#include "ghost/method.h"
#include "ghost/old_frames.h"

typedef struct watching {
    const ghost_model *model;
    const ghost_recording *recording;
    const ghost_watcher *watcher;
    rbk_reader *reader;
    const rbk_game *recorded_game; /* or NULL if it can't be run, and then `old` is set */
    old_frames old;
    ghost_translation translation;
    rbk_session *session;
    rbk_frame frame; /* the one that is being shown */
    int32_t match;
    rbk_arena arena;
} watching;

static bool is_held_out(const watching *self) {
    return self->recording->source.held_out >> (self->match % 64) & 1;
}

static ghost_move recorded_move(const watching *self, int32_t seat, bool mirrored) {
    rbk_input held = ghost_input_mirror(&self->translation, self->frame.inputs[seat], mirrored);
    ghost_move move = {RBK_NOBODY, ghost_input_from_game(&self->translation, held)};
    for (int32_t i = 0; i < self->frame.event_count; i++) {
        const rbk_event *event = &self->frame.events[i];
        if (event->kind == RBK_EVENT_ACTION && event->actor == seat)
            move.action = self->translation.model_actions[event->action];
    }
    return move;
}

static rbk_status observe(void *agent, const rbk_view *seen, rbk_error *error) {
    (void)error;
    const watching *self = agent;
    ghost_view view;
    ghost_view_from_game(&self->translation, seen, &view);
    self->watcher->observe(self->watcher->user, &view, recorded_move(self, seen->seat, view.mirrored),
                           is_held_out(self));
    return RBK_OK;
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    (void)error;
    watching *self = agent;
    rbk_notice translated = ghost_notice_from_game(&self->translation, told);
    if (self->watcher->notice)
        self->watcher->notice(self->watcher->user, &translated, is_held_out(self));
    self->match += told->kind == RBK_NOTICE_MATCH_END;
    return RBK_OK;
}

static int32_t delay(const void *agent) {
    const watching *self = agent;
    return self->model->players[self->recording->player].delay;
}

static rbk_status choose_game(watching *self, const ghost_training *training, rbk_error *error) {
    const rbk_game *today = training->game;
    const rbk_header *header = rbk_reader_header(self->reader);
    rbk_status status = rbk_header_reopen_game(header, today->api, training->recorded_game, error);
    self->recorded_game = *training->recorded_game;
    if (status == RBK_OK) {
        rbk_reader_simulate(self->reader, self->recorded_game);
        return ghost_translation_make(self->model, self->recorded_game, &self->arena, &self->translation, error);
    }
    if (status != RBK_ERROR_VERSION)
        return status;
    if (header->lean && self->watcher->observe)
        return rbk_error_at(error, "it is lean, so only its own rules can say what the player saw");
    RBK_TRY(old_frames_start(&self->old, header, today, &self->arena, error));
    return ghost_translation_make(self->model, today, &self->arena, &self->translation, error);
}

static rbk_status follow(watching *self, rbk_error *error) {
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(self->reader));) {
        if (self->recorded_game && stored->resumes && stored->before)
            RBK_TRY(rbk_session_jump(self->session, stored->frame.number - 1, stored->before, error));
        self->frame = self->recorded_game ? stored->frame : old_frames_rewrite(&self->old, &stored->frame);
        RBK_TRY(rbk_session_follow(self->session, &self->frame, error));
    }
    return RBK_OK;
}

static rbk_status watch(watching *self, const ghost_training *training, rbk_agent *agent, rbk_error *error) {
    int32_t side = self->recording->source.side;
    RBK_TRY(choose_game(self, training, error));
    if (self->watcher->begin)
        RBK_TRY(self->watcher->begin(self->watcher->user, &self->translation, side, error));

    rbk_session_config config = {
        .game = self->translation.game, .seed = rbk_reader_header(self->reader)->seed, .watching = {true, true}};
    config.agents[side] = agent;
    RBK_TRY(rbk_session_create_follower(&config, &self->session, error));
    return follow(self, error);
}

rbk_status ghost_watch(const ghost_model *model, const ghost_training *training, const ghost_recording *recording,
                       const ghost_watcher *watcher, rbk_error *error) {
    watching self = {.model = model, .recording = recording, .watcher = watcher};
    rbk_agent agent = {.spec = "ghost",
                       .api = {.observe = watcher->observe ? observe : NULL, .notice = notice, .delay = delay},
                       .shared = &self};
    RBK_TRY(rbk_reader_open(recording->source.path, &self.reader, error));
    rbk_status status = watch(&self, training, &agent, error);

    rbk_session_destroy(self.session);
    rbk_reader_close(self.reader);
    rbk_arena_free(&self.arena);
    return status == RBK_OK ? RBK_OK : rbk_error_at(error, "%s", recording->source.path);
}
