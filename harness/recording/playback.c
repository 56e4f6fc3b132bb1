/* Replays a recording through a game that keeps its own loop. */
#include <runback/log.h>

#include <stdlib.h>
#include <string.h>

struct rbk_playback {
    char *path;
    rbk_reader *reader;
    const rbk_stored_frame *stored; /* NULL once the frames have run out */
    bool begun;                     /* the stored frame's inputs have been given */
};

static rbk_status check_shape(const rbk_header *header, const rbk_game_info *info, rbk_error *error) {
    rbk_fields stored = header->info.state;
    if (header->lean)
        return rbk_fail(error, RBK_ERROR_FORMAT, "it is lean, so it holds no fields to check; use `runback verify`");
    if (stored.count != info->state.count || rbk_seat_count(&header->info) != rbk_seat_count(info))
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "revision %d of '%s' recorded %d fields and %d seats, and this game has %d and %d",
                        header->revision, header->game, stored.count, rbk_seat_count(&header->info), info->state.count,
                        rbk_seat_count(info));
    for (int32_t i = 0; i < stored.count; i++)
        if (strcmp(stored.items[i].name, info->state.items[i].name) != 0)
            return rbk_fail(error, RBK_ERROR_VERSION,
                            "revision %d of '%s' recorded the field '%s' where this game has '%s'", header->revision,
                            header->game, stored.items[i].name, info->state.items[i].name);
    return RBK_OK;
}

/* A game in its own loop can't be put into the state that follows a gap. */
static void advance(rbk_playback *playback) {
    playback->stored = rbk_reader_next(playback->reader);
    if (rbk_reader_ending(playback->reader)->gaps > 0)
        playback->stored = NULL;
}

static void free_playback(rbk_playback *playback) {
    rbk_reader_close(playback->reader);
    free(playback->path);
    free(playback);
}

rbk_status rbk_playback_open(const char *path, const rbk_game_info *info, rbk_playback **opened, rbk_error *error) {
    rbk_playback *playback = calloc(1, sizeof *playback);
    if (!playback)
        return rbk_fail_memory(error);
    playback->path = strdup(path);
    rbk_status status = playback->path ? rbk_reader_open(path, &playback->reader, error) : rbk_fail_memory(error);
    if (status == RBK_OK && check_shape(rbk_playback_header(playback), info, error) != RBK_OK)
        status = rbk_error_at(error, "%s", path);
    if (status != RBK_OK) {
        free_playback(playback);
        return status;
    }
    advance(playback);
    *opened = playback;
    return RBK_OK;
}

const rbk_header *rbk_playback_header(const rbk_playback *playback) {
    return rbk_reader_header(playback->reader);
}

bool rbk_playback_inputs(rbk_playback *playback, rbk_input *inputs) {
    if (playback->begun && playback->stored)
        advance(playback);
    playback->begun = true;
    if (playback->stored)
        memcpy(inputs, playback->stored->frame.inputs,
               (size_t)rbk_seat_count(&rbk_playback_header(playback)->info) * sizeof *inputs);
    return playback->stored != NULL;
}

rbk_status rbk_playback_check(rbk_playback *playback, const void *state, rbk_error *error) {
    const rbk_stored_frame *stored = playback->stored;
    if (!stored)
        return playback->begun ? rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no frame left to check", playback->path)
                               : RBK_OK;
    const int32_t *recorded = playback->begun ? stored->frame.state : stored->before;
    rbk_fields fields = rbk_playback_header(playback)->info.state;
    if (fields.count > 0 && (!recorded || !state))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: frame %d can't be checked, since %s", playback->path,
                        stored->frame.number, recorded ? "no state was given" : "a lean recording holds no states");
    for (int32_t i = 0; i < fields.count; i++) {
        int32_t replayed = 0;
        memcpy(&replayed, (const char *)state + (size_t)i * sizeof replayed, sizeof replayed);
        if (replayed == recorded[i])
            continue;
        rbk_buffer values = {0};
        rbk_field_describe(&fields.items[i], recorded[i], &values);
        rbk_buffer_print(&values, " and replays as ");
        rbk_field_describe(&fields.items[i], replayed, &values);
        rbk_fail(error, RBK_ERROR_MISMATCH, "%s: frame %d: %s was recorded as %s", playback->path,
                 stored->frame.number - !playback->begun, fields.items[i].name, rbk_buffer_text(&values));
        rbk_buffer_free(&values);
        return RBK_ERROR_MISMATCH;
    }
    return RBK_OK;
}

rbk_status rbk_playback_close(rbk_playback *playback, rbk_error *error) {
    if (!playback)
        return RBK_OK;
    const rbk_ending *ending = rbk_reader_ending(playback->reader);
    rbk_status status = *ending->fault ? rbk_fail(error, RBK_ERROR_FORMAT, "%s", ending->fault) : RBK_OK;
    if (status == RBK_OK && ending->gaps > 0 && !ending->complete)
        status =
            rbk_fail(error, RBK_ERROR_FORMAT, "%s: playback stopped at a gap, where frames were lost", playback->path);
    free_playback(playback);
    return status;
}
