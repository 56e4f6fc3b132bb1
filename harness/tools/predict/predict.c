#include "tools/predict/predict.h"

#include "platform/endings.h"
#include "platform/threads.h"
#include "run/fingerprint.h"
#include "run/text_list.h"
#include "tools/predict/slippi_games.h"

#include <runback/fixed.h>

typedef struct predict_work {
    const predict_config *config;
    predict_result *result;
    rbk_table table; /* all the tables and Slippi games */
    slippi_games games;
    rbk_buffer table_players; /* of predict_player, numbered as its sessions are */
    rbk_buffer *warnings;     /* one for each recording, as tasks end in any order */
    bool *is_done;            /* for each task */
} predict_work;

/* It is tried alone, so that one that goes wrong midway leaves no rows behind. */
static bool leaves_out_table(predict_work *work, const char *path) {
    predict_result *result = work->result;
    bool is_named = rbk_names_find(work->config->named, path) >= 0;
    if (is_named && work->games.opening_files.count == 0)
        return false;

    rbk_table trial = {0};
    rbk_error fault = {0};
    rbk_status status = rbk_table_load_csv(&trial, path, &fault);
    const char *game = status == RBK_OK ? slippi_games_source_of(&work->games, &trial) : NULL, *message = NULL;
    if (game) {
        message = rbk_arena_print(&result->arena, "%s: skipped: it was exported from %s", path, game);
    } else if (status != RBK_OK && !is_named) {
        message = rbk_arena_print(&result->arena, "%s; left out", fault.message);
        result->has_damage |= status != RBK_ERROR_FORMAT || trial.sources.headers > 0;
    }
    if (message)
        text_list_add(&result->skipped, message, &result->arena);
    rbk_table_free(&trial);
    return message != NULL;
}

/* Each of their sessions is a player of its own. */
static rbk_status add_tables(predict_work *work, rbk_names paths, rbk_error *error) {
    predict_result *result = work->result;
    int32_t first = RBK_LENGTH(work->table.sessions, rbk_table_session);
    for (int32_t i = 0; i < paths.count; i++) {
        if (leaves_out_table(work, paths.items[i]))
            continue;
        RBK_TRY(rbk_table_load_csv(&work->table, paths.items[i], error));
        result->files_read++;
    }
    for (int32_t i = first; i < RBK_LENGTH(work->table.sessions, rbk_table_session); i++) {
        const char *name = RBK_ITEMS(work->table.sessions, rbk_table_session)[i].name;
        predict_player player = {rbk_arena_print(&result->arena, "%s", name), i, 1};
        rbk_buffer_add(&work->table_players, &player, sizeof player);
    }
    return rbk_buffer_check(&work->table_players, error);
}

/* The recordings' sessions come first. */
static rbk_status list_players(predict_work *work, rbk_error *error) {
    predict_result *result = work->result;
    const corpus *recordings = &work->config->recordings;
    int32_t table_sessions = RBK_LENGTH(work->table.sessions, rbk_table_session);
    result->session_count = recordings->count + table_sessions;
    result->players = RBK_NEW(&result->arena, predict_player, result->session_count);
    RBK_TRY(rbk_arena_check(&result->arena, error));

    for (int32_t first = 0, end = 0; first < recordings->count; first = end) {
        end = corpus_player_end(recordings, first);
        result->players[result->player_count++] =
            (predict_player){recordings->entries[first].player, first, end - first};
    }
    for (int32_t i = 0; i < RBK_LENGTH(work->table_players, predict_player); i++) {
        predict_player player = RBK_ITEMS(work->table_players, predict_player)[i];
        player.first_session += recordings->count;
        result->players[result->player_count++] = player;
    }
    return RBK_OK;
}

static scorecard *cards_of(const predict_result *result, int64_t ai) {
    return result->cards + ai * result->session_count;
}

/* For each AI, a task for each recording and then one for all the tables. */
static rbk_status shadow_one(const predict_work *work, int64_t number, rbk_error *error) {
    const predict_config *config = work->config;
    int64_t tasks_each = config->recordings.count + 1, ai = number / tasks_each, session = number % tasks_each;
    const rbk_agent_spec *spec = &config->ais.items[ai];
    scorecard *card = cards_of(work->result, ai) + session;
    if (session == config->recordings.count)
        return work->result->files_read > 0 ? shadow_table(spec, &work->table, config->seed, card, error) : RBK_OK;

    rbk_buffer *warning = ai == 0 ? &work->warnings[session] : NULL;
    return shadow_recording(spec, &config->recordings.entries[session], config->seed, card, warning, error);
}

static rbk_status shadow_task(void *user, int64_t number, rbk_error *error) {
    const predict_work *work = user;
    RBK_TRY(shadow_one(work, number, error));
    work->is_done[number] = true;
    return RBK_OK;
}

/* Rows must cover the same play. So it keeps the AIs before the one that failed; or if that is the first, its players
 * before the failure. */
static void keep_finished(const predict_work *work) {
    predict_result *result = work->result;
    int32_t tasks_each = work->config->recordings.count + 1, players = 0;
    int64_t done = 0;
    while (work->is_done[done])
        done++;
    int32_t ais = (int32_t)(done / tasks_each), sessions = ais > 0 ? result->session_count : (int32_t)done;
    while (players < result->player_count &&
           result->players[players].first_session + result->players[players].session_count <= sessions)
        players++;
    if (players == 0)
        return;

    result->finished = ais > 0 ? rbk_arena_print(&result->arena, "%d of %d AIs", ais, result->ai_count)
                               : rbk_arena_print(&result->arena, "%d of %d players", players, result->player_count);
    int64_t cards = (int64_t)result->ai_count * result->session_count;
    result->ai_count = rbk_max(ais, 1);
    result->player_count = players;
    result->session_count = result->players[players - 1].first_session + result->players[players - 1].session_count;
    for (int64_t i = (int64_t)result->ai_count * result->session_count; i < cards; i++)
        scorecard_free(&result->cards[i]);
}

static rbk_status shadow_all(predict_work *work, rbk_error *error) {
    const predict_config *config = work->config;
    predict_result *result = work->result;
    int64_t tasks = (int64_t)config->ais.count * (config->recordings.count + 1);
    work->is_done = RBK_NEW(&result->arena, bool, tasks);
    work->warnings = RBK_NEW(&result->arena, rbk_buffer, config->recordings.count);
    result->scores = RBK_NEW(&result->arena, predict_score, config->ais.count);
    result->cards = RBK_NEW(&result->arena, scorecard, (size_t)result->session_count * (size_t)config->ais.count);
    RBK_TRY(rbk_arena_check(&result->arena, error));
    result->ai_count = config->ais.count;
    result->tables_hash = table_fingerprint(&work->table);

    rbk_status status = rbk_batch_each(rbk_max(config->jobs, 1), tasks, shadow_task, work, error);
    if (status == RBK_ERROR_AGENT)
        keep_finished(work);
    for (int32_t i = 0; i < config->recordings.count; i++) {
        if (work->warnings[i].size > 0 && i < result->session_count)
            text_list_add(&result->recording_warnings, work->warnings[i].data, &result->arena);
        result->arena.failed |= work->warnings[i].failed;
        rbk_buffer_free(&work->warnings[i]);
    }
    return status;
}

static unit sessions_of(const predict_score *score, const predict_player *player) {
    return (unit){score->cards + player->first_session, player->session_count};
}

summary predict_player_summary(const predict_score *score, const predict_player *player) {
    enum { FEWEST_ATTACKS_A_POINT = 10 };
    summary own = summary_sized_for(sessions_of(score, player));
    own.window = rbk_max(own.window, FEWEST_ATTACKS_A_POINT);
    summary_add(&own, sessions_of(score, player));
    return own;
}

static rbk_status pool_players(predict_work *work, int32_t ai, rbk_error *error) {
    predict_result *result = work->result;
    predict_score *score = &result->scores[ai];
    score->ai = work->config->ais.items[ai].text;
    score->cards = RBK_NEW(&result->arena, const scorecard *, result->session_count);
    RBK_TRY(rbk_arena_check(&result->arena, error));
    for (int32_t i = 0; i < result->session_count; i++)
        score->cards[i] = cards_of(result, ai) + i;

    score->pooled = summary_sized_for((unit){score->cards, result->session_count});
    for (int32_t i = 0; i < result->player_count; i++)
        summary_add(&score->pooled, sessions_of(score, &result->players[i]));
    return RBK_OK;
}

static rbk_status score_all(predict_work *work, rbk_error *error) {
    rbk_names paths = work->config->tables;
    rbk_names games = files_with(paths, RBK_SLIPPI_ENDINGS, true, &work->result->arena);
    RBK_TRY(slippi_games_add(&work->games, games, &work->table, &work->table_players, work->result, error));
    RBK_TRY(add_tables(work, files_with(paths, RBK_SLIPPI_ENDINGS, false, &work->result->arena), error));
    const rbk_buffer *warnings = &work->table.sources.warnings;
    for (int32_t i = 0; i < RBK_LENGTH(*warnings, const char *); i++)
        text_list_add(&work->result->reading_warnings, RBK_ITEMS(*warnings, const char *)[i], &work->result->arena);
    RBK_TRY(list_players(work, error));
    rbk_status status = shadow_all(work, error);
    if (status != RBK_OK && !work->result->finished)
        return status;
    for (int32_t ai = 0; ai < work->result->ai_count; ai++)
        if (pool_players(work, ai, error) != RBK_OK) {
            work->result->finished = NULL;
            return error->status;
        }
    return status;
}

rbk_status predict_run(const predict_config *config, predict_result *result, rbk_error *error) {
    *result = (predict_result){0};
    predict_work work = {.config = config, .result = result};
    rbk_status status = score_all(&work, error);
    rbk_table_free(&work.table);
    rbk_buffer_free(&work.table_players);
    slippi_games_free(&work.games);
    return status;
}

void predict_result_free(predict_result *result) {
    for (int32_t ai = 0; ai < result->ai_count; ai++) {
        summary_free(&result->scores[ai].pooled);
        for (int32_t i = 0; i < result->session_count; i++)
            scorecard_free(cards_of(result, ai) + i);
    }
    rbk_arena_free(&result->arena);
}
