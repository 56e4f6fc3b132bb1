#include "tools/predict/predict.h"

/* An agent watching one session, and its score. */
typedef struct watcher {
    rbk_agent *agent;
    rbk_session *session;
    scorer score;
    int32_t side;
} watcher;

static rbk_status begin_watching(watcher *self, const rbk_game *game, uint64_t seed, rbk_error *error) {
    if (!self->agent->api.predict)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the agent '%s' makes no predictions; choose one that does, such as adaptive",
                        self->agent->spec);
    rbk_session_config config = {.game = game, .seed = seed, .watching = {true, true}};
    config.agents[self->side] = self->agent;
    scorer_begin(&self->score, game);
    return rbk_session_create_follower(&config, &self->session, error);
}

static rbk_status watch(watcher *self, const rbk_frame *frame, rbk_error *error) {
    RBK_TRY(rbk_session_follow(self->session, frame, error));
    scorer_add(&self->score, rbk_session_frame(self->session));
    return RBK_OK;
}

/* Hands over the watcher's card. */
static rbk_status stop_watching(watcher *self, rbk_status status, scorecard *card, rbk_error *error) {
    if (status == RBK_OK)
        status = scorer_check(&self->score, error);
    *card = self->score.cards[self->side];
    scorecard_free(&self->score.cards[!self->side]);
    self->score = (scorer){0};
    rbk_session_destroy(self->session);
    self->session = NULL;
    return status;
}

static rbk_status watch_recording(watcher *self, const loaded_recording *recording, uint64_t seed, rbk_error *error) {
    RBK_TRY(begin_watching(self, recording->game, seed, error));
    rbk_reader *reader = recording->reader;
    for (const rbk_stored_frame *stored = rbk_reader_seek(reader, 1); stored; stored = rbk_reader_next(reader)) {
        if (stored->resumes && recording->playable)
            RBK_TRY(rbk_session_jump(self->session, stored->frame.number - 1, stored->before, error));
        RBK_TRY(watch(self, &stored->frame, error));
    }
    return RBK_OK;
}

rbk_status shadow_loaded(const rbk_agent_spec *ai, const loaded_recording *recording, int32_t player, uint64_t seed,
                         scorecard *card, rbk_error *error) {
    watcher self = {.side = !player};
    rbk_status status = rbk_agent_spec_open(ai, recording->game, &self.agent, error);
    if (status == RBK_OK && watch_recording(&self, recording, seed, error) != RBK_OK)
        status = rbk_error_at(error, "%s", recording->path);
    status = stop_watching(&self, status, card, error);
    rbk_agent_close(self.agent);
    return status;
}

rbk_status shadow_recording(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, scorecard *card,
                            rbk_buffer *warning, rbk_error *error) {
    loaded_recording recording = {0};
    *card = (scorecard){0};
    rbk_status status = recording_load(&recording, entry->path, entry->offered, true, error);
    if (status == RBK_OK)
        status = shadow_loaded(ai, &recording, entry->side, seed, card, error);
    if (status == RBK_OK && warning && !rbk_reader_ending(recording.reader)->complete)
        rbk_buffer_print(warning, "%s", rbk_reader_ending(recording.reader)->fault);
    recording_unload(&recording);
    return status;
}

static rbk_status watch_rows(watcher *self, const rbk_table *table, int32_t first_row, rbk_error *error) {
    const rbk_table_row *rows = RBK_ITEMS(table->rows, rbk_table_row);
    for (int32_t i = first_row; i != RBK_NOBODY; i = rows[i].next) {
        int32_t action = rows[i].action, category = self->score.game->info->action_categories[action];
        const rbk_event events[] = {
            {.kind = RBK_EVENT_ACTION, .target = 1, .context = rows[i].context, .category = category, .action = action},
            {.kind = RBK_EVENT_RESULT, .target = 1, .category = category, .action = action}};
        rbk_frame frame = {.number = rows[i].frame, .events = events, .event_count = RBK_COUNT(events)};
        RBK_TRY(watch(self, &frame, error));
    }
    return RBK_OK;
}

rbk_status shadow_table(const rbk_agent_spec *ai, const rbk_table *table, uint64_t seed, scorecard *cards,
                        rbk_error *error) {
    rbk_game_info info = rbk_table_info(table);
    rbk_game *game = NULL;
    RBK_TRY(rbk_game_outline("action table", &info, &game, error));

    watcher self = {.side = 1};
    const rbk_table_session *sessions = RBK_ITEMS(table->sessions, rbk_table_session);
    rbk_status status = rbk_agent_spec_open(ai, game, &self.agent, error);
    for (int32_t i = 0; status == RBK_OK && i < RBK_LENGTH(table->sessions, rbk_table_session); i++) {
        status = begin_watching(&self, game, seed, error);
        if (status == RBK_OK)
            status = watch_rows(&self, table, sessions[i].first, error);
        status = stop_watching(&self, status, &cards[i], error);
    }

    rbk_agent_close(self.agent);
    rbk_game_close(game);
    return status;
}
