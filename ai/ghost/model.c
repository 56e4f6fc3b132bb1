/* Puts the recordings in an order that depends on nothing but their play, and hands them to a method. */
#include "ghost/model.h"

#include "ghost/vocabulary.h"

#include <runback/recording.h>

#include <stdlib.h>
#include <string.h>

enum { HASHED_FRAMES = 256 };

typedef struct sorted_recording {
    ghost_source source;
    const ghost_summary *summary;
    ghost_summary *new_summary;
    uint64_t hash;       /* of how it starts; of all of it if another starts alike */
    uint64_t least_hash; /* among its player's: their names may be paths, so this puts players in order */
} sorted_recording;

bool ghost_suits_game(const char *recorded, const rbk_game *game) {
    const rbk_game *encounter = game->info->encounter;
    return strcmp(recorded, game->api->name) == 0 || (encounter && strcmp(recorded, encounter->api->name) == 0);
}

static rbk_status hash_inputs(rbk_reader *reader, const rbk_game *game, int32_t frames, uint64_t *hash,
                              rbk_error *error) {
    const rbk_header *header = rbk_reader_header(reader);
    if (!ghost_suits_game(header->game, game))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "it is a recording of the game '%s', not of '%s'; choose that with --game", header->game,
                        game->api->name);
    *hash = header->seed;
    const rbk_stored_frame *stored = NULL;
    for (int32_t i = 0; i < frames && (stored = rbk_reader_next(reader)); i++)
        *hash = rbk_state_hash(stored->frame.inputs, rbk_seat_count(&header->info), *hash);
    return RBK_OK;
}

static rbk_status hash_source(const ghost_source *source, const rbk_game *game, int32_t frames, uint64_t *hash,
                              rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(source->path, &reader, error));
    rbk_status status = hash_inputs(reader, game, frames, hash, error);
    rbk_reader_close(reader);
    return status == RBK_OK ? RBK_OK : rbk_error_at(error, "%s", source->path);
}

static int compare_hashes(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_hash(const void *first, const void *second) {
    return compare_hashes(((const sorted_recording *)first)->hash, ((const sorted_recording *)second)->hash);
}

static rbk_status hash_start(sorted_recording *recording, const rbk_game *game, rbk_error *error) {
    if (recording->summary)
        recording->hash = recording->summary->start_hash;
    else
        RBK_TRY(hash_source(&recording->source, game, HASHED_FRAMES, &recording->hash, error));
    if (recording->new_summary)
        recording->new_summary->start_hash = recording->hash;
    return RBK_OK;
}

/* Reading every recording whole would slow each fit, so only those that start alike are. */
static rbk_status hash_recordings(sorted_recording *sorted, int32_t count, const rbk_game *game, rbk_error *error) {
    for (int32_t i = 0; i < count; i++)
        RBK_TRY(hash_start(&sorted[i], game, error));
    qsort(sorted, (size_t)count, sizeof *sorted, by_hash);

    bool is_like_previous = false;
    for (int32_t i = 0; i < count; i++) {
        bool is_like_next = i + 1 < count && sorted[i].hash == sorted[i + 1].hash;
        if (is_like_previous || is_like_next)
            RBK_TRY(hash_source(&sorted[i].source, game, INT32_MAX, &sorted[i].hash, error));
        is_like_previous = is_like_next;
    }
    return RBK_OK;
}

static int by_player(const void *first, const void *second) {
    const sorted_recording *a = first, *b = second;
    int order = compare_hashes(a->least_hash, b->least_hash);
    order = order ? order : strcmp(a->source.player, b->source.player);
    order = order ? order : compare_hashes(a->hash, b->hash);
    return order ? order : strcmp(a->source.path, b->source.path);
}

static bool starts_player(const sorted_recording *sorted, int32_t index) {
    return index == 0 || strcmp(sorted[index].source.player, sorted[index - 1].source.player) != 0;
}

static void sort_recordings(sorted_recording *sorted, int32_t count) {
    qsort(sorted, (size_t)count, sizeof *sorted, by_player);
    for (int32_t i = 0; i < count; i++)
        sorted[i].least_hash = starts_player(sorted, i) ? sorted[i].hash : sorted[i - 1].least_hash;
    qsort(sorted, (size_t)count, sizeof *sorted, by_player);
}

static rbk_status list_recordings(ghost_model *model, const ghost_fit_config *config, rbk_arena *scratch,
                                  ghost_training *training, rbk_error *error) {
    sorted_recording *sorted = RBK_NEW(scratch, sorted_recording, config->source_count);
    ghost_recording *recordings = RBK_NEW(scratch, ghost_recording, config->source_count);
    model->players = RBK_NEW(&model->arena, ghost_player, config->source_count);
    if (!sorted || !recordings || !model->players)
        return rbk_fail_memory(error);

    int32_t count = 0;
    for (int32_t i = 0; i < config->source_count; i++)
        if (config->sources[i].held_out != UINT64_MAX)
            sorted[count++] =
                (sorted_recording){.source = config->sources[i],
                                   .summary = config->summaries ? &config->summaries[i] : NULL,
                                   .new_summary = config->new_summaries ? &config->new_summaries[i] : NULL};
    if (count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "the recordings hold no play to clone");
    RBK_TRY(hash_recordings(sorted, count, config->game, error));
    sort_recordings(sorted, count);

    for (int32_t i = 0; i < count; i++) {
        if (starts_player(sorted, i))
            model->players[model->player_count++] =
                (ghost_player){rbk_arena_print(&model->arena, "%s", sorted[i].source.player), config->least_delay};
        recordings[i] =
            (ghost_recording){sorted[i].source, model->player_count - 1, sorted[i].summary, sorted[i].new_summary};
    }
    *training = (ghost_training){config->game, recordings, count, training->recorded_game};
    return rbk_arena_check(&model->arena, error);
}

static rbk_status fit(ghost_model *model, const ghost_fit_config *config, rbk_arena *scratch, rbk_game **recorded_game,
                      rbk_error *error) {
    if (!rbk_game_is_playable(config->game))
        return rbk_fail(error, RBK_ERROR_VERSION, "the game '%s' can't be played here; plug it in with --game",
                        config->game->api->name);
    ghost_training training = {.recorded_game = recorded_game};
    RBK_TRY(list_recordings(model, config, scratch, &training, error));
    RBK_TRY(ghost_gather_vocabulary(model, &training, error));
    model->method = rbk_game_takes_turns(config->game) ? &ghost_turns_method : &ghost_realtime_method;
    return model->method->fit(model, &training, error);
}

rbk_status ghost_fit(const ghost_fit_config *config, ghost_model **model, rbk_error *error) {
    *model = calloc(1, sizeof **model);
    if (!*model)
        return rbk_fail_memory(error);
    rbk_arena scratch = {0};
    rbk_game *recorded_game = NULL;
    rbk_status status = fit(*model, config, &scratch, &recorded_game, error);
    rbk_game_close(recorded_game);
    rbk_arena_free(&scratch);
    return status;
}

void ghost_model_free(ghost_model *model) {
    if (model)
        rbk_arena_free(&model->arena);
    free(model);
}

int32_t ghost_find_player(const ghost_model *model, const char *name) {
    for (int32_t i = 0; i < model->player_count; i++)
        if (strcmp(model->players[i].name, name) == 0)
            return i;
    return RBK_NOBODY;
}

bool ghost_takes_turns(const ghost_model *model) {
    return model->method == &ghost_turns_method;
}
