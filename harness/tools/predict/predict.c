#include "tools/predict/predict.h"

#include "import/slippi.h"
#include "platform/batch.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* An agent watching one session, and its score. */
typedef struct watcher {
    rbk_agent *agent;
    rbk_session *session;
    scorer score;
    int32_t side;
} watcher;

/* One session of one player. */
typedef struct sitting {
    const char *player;
    bool same_player; /* as the sitting before */
} sitting;

typedef struct study {
    const shadow_config *config;
    rbk_table table;
    rbk_dictionary slippi_hashes; /* so that copies count once */
    sitting *sittings;            /* the recordings', then the table's */
    int32_t count;
    scorecard *cards; /* for each AI, a card for each sitting */
    rbk_arena arena;
} study;

static rbk_status begin_watching(watcher *self, const rbk_game *game, uint64_t seed, rbk_error *error) {
    if (!self->agent->api.predict)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the agent '%s' makes no predictions; choose one that does, such as adaptive",
                        self->agent->spec);
    rbk_session_config config = {.game = game, .seed = seed, .watching = {true, true}};
    config.agents[self->side] = self->agent;
    scorer_begin(&self->score, game);
    return rbk_session_create(&config, &self->session, error);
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
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(recording->reader));) {
        if (stored->resumes && recording->playable)
            RBK_TRY(rbk_session_jump(self->session, stored->frame.number - 1, stored->before, error));
        RBK_TRY(watch(self, &stored->frame, error));
    }
    return RBK_OK;
}

rbk_status shadow_recording(const rbk_catalog *catalog, const char *ai, const corpus_entry *entry, uint64_t seed,
                            scorecard *card, json_t *results, rbk_error *error) {
    loaded_recording recording = {0};
    watcher self = {.side = !entry->side};
    rbk_status status = recording_load(&recording, entry->path, entry->offered, true, error);
    if (status == RBK_OK)
        status = rbk_agent_open(catalog, ai, recording.game, &self.agent, error);
    if (status == RBK_OK && watch_recording(&self, &recording, seed, error) != RBK_OK)
        status = rbk_error_at(error, "%s", entry->path);
    if (status == RBK_OK && results && !rbk_reader_ending(recording.reader)->complete)
        put_item(results, "warnings", results_text(rbk_reader_ending(recording.reader)->fault));
    status = stop_watching(&self, status, card, error);
    rbk_agent_close(self.agent);
    recording_unload(&recording);
    return status;
}

static rbk_status watch_rows(watcher *self, const rbk_game *game, const study *all, int32_t first_row,
                             rbk_error *error) {
    const rbk_table_row *rows = RBK_ITEMS(all->table.rows, rbk_table_row);
    RBK_TRY(begin_watching(self, game, all->config->seed, error));
    for (int32_t i = first_row; i != RBK_NOBODY; i = rows[i].next) {
        int32_t action = rows[i].action, category = game->info->action_categories[action];
        const rbk_event events[] = {
            {.kind = RBK_EVENT_ACTION, .target = 1, .context = rows[i].context, .category = category, .action = action},
            {.kind = RBK_EVENT_RESULT, .target = 1, .category = category, .action = action}};
        RBK_TRY(watch(self, &(rbk_frame){.number = rows[i].frame, .events = events, .event_count = RBK_COUNT(events)},
                      error));
    }
    return RBK_OK;
}

static rbk_status shadow_table(const study *all, const char *ai, scorecard *cards, rbk_error *error) {
    rbk_game_info info = rbk_table_info(&all->table);
    rbk_game *game = NULL;
    watcher self = {.side = 1};
    RBK_TRY(rbk_game_outline("action table", &info, &game, error));
    rbk_status status = rbk_agent_open(all->config->catalog, ai, game, &self.agent, error);
    for (int32_t i = 0; status == RBK_OK && i < RBK_LENGTH(all->table.sessions, rbk_table_session); i++)
        status = stop_watching(
            &self, watch_rows(&self, game, all, RBK_ITEMS(all->table.sessions, rbk_table_session)[i].first, error),
            &cards[i], error);
    rbk_agent_close(self.agent);
    rbk_game_close(game);
    return status;
}

static rbk_status add_slippi(study *all, const char *path, json_t *results, rbk_error *error) {
    rbk_slippi game = {0};
    rbk_status status = rbk_slippi_read(path, &game, error);
    int32_t seen = rbk_dictionary_names(&all->slippi_hashes).count;
    if (status != RBK_OK && game.player_count > 0 && game.player_count != RBK_SIDES) {
        put_item(results, "skipped", results_text(error->message));
        status = RBK_OK;
    } else if (status == RBK_OK) {
        int32_t number =
            rbk_dictionary_add(&all->slippi_hashes, rbk_arena_print(&all->arena, "%" PRIx64, game.hash), &all->arena);
        if (number == seen && !game.complete)
            put_item(results, "warnings", results_text(game.fault));
        if (number == seen || number < 0)
            status = number < 0 ? rbk_fail_memory(error) : rbk_table_add_slippi(&all->table, path, &game, error);
    }
    rbk_slippi_free(&game);
    return status;
}

static rbk_status add_csv(study *all, const char *path, rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(path, &contents, error);
    if (status == RBK_OK)
        status = rbk_table_read_csv(&all->table, (rbk_file){path, rbk_buffer_bytes(&contents)}, error);
    rbk_buffer_free(&contents);
    return status;
}

static rbk_status list_sittings(study *all, json_t *results, rbk_error *error) {
    const shadow_config *config = all->config;
    for (int32_t i = 0; i < config->tables.count; i++) {
        const char *path = config->tables.items[i];
        RBK_TRY(rbk_slippi_named(path) ? add_slippi(all, path, results, error) : add_csv(all, path, error));
    }
    const corpus *recordings = &config->recordings;
    int32_t count = recordings->count + RBK_LENGTH(all->table.sessions, rbk_table_session);
    all->sittings = RBK_NEW(&all->arena, sitting, count);
    all->cards = RBK_NEW(&all->arena, scorecard, (size_t)count * (size_t)config->ais.count);
    if (!all->sittings || !all->cards)
        return rbk_fail_memory(error);
    for (; all->count < recordings->count; all->count++)
        all->sittings[all->count] =
            (sitting){recordings->entries[all->count].player,
                      all->count > 0 && corpus_player_end(recordings, all->count - 1) > all->count};
    for (; all->count < count; all->count++)
        all->sittings[all->count].player =
            RBK_ITEMS(all->table.sessions, rbk_table_session)[all->count - recordings->count].name;
    return RBK_OK;
}

static json_t *row_json(const char *player, const char *ai, const summary *sum) {
    json_t *row = json_object();
    if (player)
        put_text(row, "player", player);
    put_text(row, "ai", ai);
    summary_put_predictions(sum, row);
    summary_put_curves(sum, row);
    json_object_del(json_object_get(row, "curves"), "damage_balance"); /* the fights were another AI's */
    json_object_del(json_object_get(row, "curves"), "win_rate");
    return row;
}

static rbk_status put_scores(study *all, const char *ai, const scorecard *cards, json_t *results, rbk_error *error) {
    enum { FEWEST_FOR_ONE_PLAYER = 10 }; /* attacks to a point */
    const scorecard **pointers = RBK_NEW(&all->arena, const scorecard *, all->count);
    if (!pointers)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < all->count; i++)
        pointers[i] = &cards[i];
    summary pooled = summary_sized_for((unit){pointers, all->count});
    int32_t players = 0;
    for (int32_t first = 0, end = 0; first < all->count; first = end, players++) {
        while (++end < all->count && all->sittings[end].same_player) {
        }
        unit sessions = {pointers + first, end - first};
        summary own = summary_sized_for(sessions);
        own.window = rbk_max(own.window, FEWEST_FOR_ONE_PLAYER);
        summary_add(&own, sessions);
        summary_add(&pooled, sessions);
        put_item(results, "players", row_json(all->sittings[first].player, ai, &own));
        summary_free(&own);
    }
    put_number(results, "units", players);
    put_item(results, "results", row_json(NULL, ai, &pooled));
    summary_free(&pooled);
    return RBK_OK;
}

typedef struct sitting_tasks {
    study *all;
    json_t *notes; /* an object for each recording, to take its warnings */
} sitting_tasks;

/* For each AI, a task for each recording and then one for all the tables. */
static rbk_status shadow_task(void *user, int64_t number, rbk_error *error) {
    const sitting_tasks *tasks = user;
    const shadow_config *config = tasks->all->config;
    size_t each = (size_t)config->recordings.count + 1, ai = (size_t)number / each, index = (size_t)number % each;
    scorecard *cards = tasks->all->cards + ai * (size_t)tasks->all->count + index;
    if (index + 1 < each)
        return shadow_recording(config->catalog, config->ais.items[ai], &config->recordings.entries[index],
                                config->seed, cards, ai == 0 ? json_array_get(tasks->notes, index) : NULL, error);
    return config->tables.count > 0 ? shadow_table(tasks->all, config->ais.items[ai], cards, error) : RBK_OK;
}

static rbk_status score_all(study *all, json_t *results, rbk_error *error) {
    const shadow_config *config = all->config;
    RBK_TRY(list_sittings(all, results, error));
    put(results, "results", json_array());
    sitting_tasks tasks = {all, json_array()};
    for (int32_t i = 0; i < config->recordings.count; i++)
        json_array_append_new(tasks.notes, json_object());
    rbk_status status =
        rbk_batch_each(rbk_max(config->jobs, 1), (int64_t)config->ais.count * (config->recordings.count + 1),
                       shadow_task, &tasks, error);
    for (size_t i = 0; i < json_array_size(tasks.notes); i++)
        EACH(warning, json_array_get(tasks.notes, i), "warnings") {
            put_item(results, "warnings", json_deep_copy(warning));
        }
    json_decref(tasks.notes);
    for (int32_t ai = 0; status == RBK_OK && ai < config->ais.count; ai++)
        status = put_scores(all, config->ais.items[ai], all->cards + (size_t)ai * (size_t)all->count, results, error);
    return status;
}

rbk_status shadow_run(const shadow_config *config, json_t *results, rbk_error *error) {
    study all = {.config = config};
    rbk_status status = score_all(&all, results, error);
    for (int64_t i = 0; i < (int64_t)all.count * config->ais.count; i++)
        scorecard_free(&all.cards[i]);
    rbk_table_free(&all.table);
    rbk_dictionary_free(&all.slippi_hashes);
    rbk_arena_free(&all.arena);
    return status;
}
