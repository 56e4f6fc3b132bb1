#include "tools/predict/predict.h"

#include "import/slippi.h"
#include "platform/batch.h"
#include "tools/predict/shadow.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
    rbk_buffer *warnings; /* one for each recording */
} sitting_tasks;

/* For each AI, a task for each recording and then one for all the tables. */
static rbk_status shadow_task(void *user, int64_t number, rbk_error *error) {
    const sitting_tasks *tasks = user;
    const shadow_config *config = tasks->all->config;
    size_t each = (size_t)config->recordings.count + 1, ai = (size_t)number / each, index = (size_t)number % each;
    scorecard *cards = tasks->all->cards + ai * (size_t)tasks->all->count + index;
    if (index + 1 < each)
        return shadow_recording(&config->ais.items[ai], &config->recordings.entries[index], config->seed, cards,
                                ai == 0 ? &tasks->warnings[index] : NULL, error);
    return config->tables.count > 0
               ? shadow_table(&config->ais.items[ai], &tasks->all->table, config->seed, cards, error)
               : RBK_OK;
}

static rbk_status score_all(study *all, json_t *results, rbk_error *error) {
    const shadow_config *config = all->config;
    RBK_TRY(list_sittings(all, results, error));
    put(results, "results", json_array());
    sitting_tasks tasks = {all, RBK_NEW(&all->arena, rbk_buffer, config->recordings.count)};
    RBK_TRY(rbk_arena_check(&all->arena, error));
    rbk_status status =
        rbk_batch_each(rbk_max(config->jobs, 1), (int64_t)config->ais.count * (config->recordings.count + 1),
                       shadow_task, &tasks, error);
    for (int32_t i = 0; i < config->recordings.count; i++) {
        if (tasks.warnings[i].size > 0)
            put_item(results, "warnings", results_text(tasks.warnings[i].data));
        rbk_buffer_free(&tasks.warnings[i]);
    }
    for (int32_t ai = 0; status == RBK_OK && ai < config->ais.count; ai++)
        status =
            put_scores(all, config->ais.items[ai].text, all->cards + (size_t)ai * (size_t)all->count, results, error);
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
