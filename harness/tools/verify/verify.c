#include "tools/verify/verify.h"

#include "platform/threads.h"

#include <assert.h>
#include <inttypes.h>
#include <jansson.h>

typedef struct verifier {
    loaded_recording recording;
    rbk_session *session;
    const rbk_frame *now; /* the session's latest */
    uint64_t hash;        /* of that frame */
    int32_t last_good;    /* the latest frame whose hash was seen to be right */
    bool is_lost;         /* after a gap, until it can go on */
    bool all_fields;
    bool *is_listed; /* for each field, once one has differed */
    verify_result *result;
    rbk_arena *arena; /* the result's */
} verifier;

static void note_mismatch(verifier *self, const char *field, frame_value recorded, frame_value replayed) {
    verify_result *result = self->result;
    int32_t frame = self->now->number;
    assert(!result->mismatched);
    result->mismatched = true;
    result->mismatch_last_frame = frame;

    if (self->recording.header->lean) { /* it can only be placed between two hashes */
        int32_t first = frame > self->last_good ? self->last_good + 1 : frame;
        result->mismatch = (difference){.frame = first};
        result->message = rbk_arena_print(
            self->arena, "it first differs between frames %d and %d (a lean recording can't name the field)", first,
            frame);
        return;
    }
    result->mismatch = (difference){frame, rbk_arena_print(self->arena, "%s", field), recorded, replayed};
    result->message = rbk_arena_print(self->arena, "frame %d: %s was recorded as %s and replays as %s", frame, field,
                                      recorded.text, replayed.text);
}

static void list_fields(verifier *self, const int32_t *recorded) {
    rbk_fields fields = self->recording.header->info.state;
    verify_result *result = self->result;
    if (!self->is_listed) {
        self->is_listed = RBK_NEW(self->arena, bool, fields.count);
        result->fields = RBK_NEW(self->arena, difference, fields.count);
    }
    for (int32_t i = 0; self->is_listed && result->fields && i < fields.count; i++) {
        if (self->is_listed[i] || recorded[i] == self->now->state[i])
            continue;
        const rbk_field *field = &fields.items[i];
        self->is_listed[i] = true;
        result->fields[result->field_count++] = (difference){
            self->now->number, rbk_arena_print(self->arena, "%s", field->name),
            value_of_field(field, recorded[i], self->arena), value_of_field(field, self->now->state[i], self->arena)};
    }
}

static bool check_state(verifier *self, const int32_t *recorded) {
    rbk_fields fields = self->recording.header->info.state;
    int32_t index = recorded ? first_difference(recorded, self->now->state, fields.count) : RBK_NOBODY;
    if (index == RBK_NOBODY)
        return true;
    const rbk_field *field = &fields.items[index];
    note_mismatch(self, field->name, value_of_field(field, recorded[index], self->arena),
                  value_of_field(field, self->now->state[index], self->arena));
    if (!self->recording.header->lean)
        list_fields(self, recorded);
    return false;
}

static bool check_hash(verifier *self, uint64_t recorded, uint64_t mask) {
    uint64_t replayed = self->hash & mask;
    if (recorded != replayed)
        note_mismatch(self, "hash", value_of_hash(recorded, self->arena), value_of_hash(replayed, self->arena));
    self->last_good = self->now->number;
    return recorded == replayed;
}

static bool check_events(verifier *self, const rbk_frame *recorded) {
    if (events_match(recorded, self->now))
        return true;
    note_mismatch(self, "events", value_of_events(&self->recording.header->info, recorded, self->arena),
                  value_of_events(self->recording.game->info, self->now, self->arena));
    return false;
}

/* The game's own AI chooses its inputs anew. */
static bool check_inputs(verifier *self, const rbk_frame *recorded) {
    const rbk_game_info *info = &self->recording.header->info;
    if (!self->recording.game->info->cpu)
        return true;
    int32_t seat = first_difference(recorded->inputs, self->now->inputs, rbk_seat_count(info));
    if (seat != RBK_NOBODY)
        note_mismatch(self, rbk_arena_print(self->arena, "p%d.input", seat + 1),
                      value_of_input(info, recorded->inputs[seat], self->arena),
                      value_of_input(info, self->now->inputs[seat], self->arena));
    return seat == RBK_NOBODY;
}

static rbk_status resume_after_gap(verifier *self, const rbk_stored_frame *stored, rbk_error *error) {
    rbk_instance *instance = rbk_session_instance(self->session);
    rbk_bytes saved = rbk_reader_saved(self->recording.reader);
    self->is_lost = instance && (saved.size == 0 || !rbk_game_can_save(self->recording.game));
    if (self->is_lost)
        return RBK_OK;

    self->hash = stored->hash_before;
    self->last_good = stored->frame.number - 1;
    if (instance)
        RBK_TRY(rbk_instance_load(instance, self->last_good, saved, error));
    return rbk_session_jump(self->session, self->last_good, instance ? rbk_instance_state(instance) : stored->before,
                            error);
}

static rbk_status replay_frame(verifier *self, const rbk_stored_frame *stored, rbk_error *error) {
    if (follows_gap(stored) || (self->is_lost && stored->before))
        RBK_TRY(resume_after_gap(self, stored, error));
    if (self->is_lost) {
        self->result->unchecked_frames++;
        return RBK_OK;
    }
    if (stored->before && !(check_state(self, stored->before) && check_hash(self, stored->hash_before, UINT64_MAX)))
        return RBK_OK;

    RBK_TRY(rbk_session_step(self->session, stored->frame.inputs, error));
    self->hash = rbk_state_hash(self->now->state, self->recording.header->info.state.count, self->hash);
    if (check_state(self, stored->frame.state) && check_events(self, &stored->frame) &&
        check_inputs(self, &stored->frame) && stored->hash_mask)
        check_hash(self, stored->hash, stored->hash_mask);
    return RBK_OK;
}

/* After a mismatch. A gap ends it, and so does a game that fails in a fight that was never played. */
static void list_later_fields(verifier *self, const rbk_stored_frame *stored) {
    if (!self->all_fields || !stored->frame.state)
        return;
    if (self->now->number < stored->frame.number)
        self->all_fields =
            !follows_gap(stored) && rbk_session_step(self->session, stored->frame.inputs, &(rbk_error){0}) == RBK_OK;
    if (self->all_fields)
        list_fields(self, stored->frame.state);
}

static const char *why_unchecked(const rbk_game *game) {
    return rbk_game_can_save(game) ? "it holds no saved state to go on from" : "the game has no `save` and `load`";
}

static void note_ending(verify_result *result, const rbk_game *game, const rbk_ending *ending) {
    rbk_arena *arena = &result->arena;
    result->ok = ending->complete && !result->mismatched;
    result->complete = ending->complete;
    result->frames = ending->frames;
    result->gaps = ending->gaps;
    result->hash = ending->hash;

    if (!result->mismatched)
        result->message = rbk_arena_print(arena, "%d frames replay bit for bit (hash %016" PRIx64 ")",
                                          ending->frames - result->unchecked_frames, ending->hash);
    if (ending->gaps > 0)
        result->message = rbk_arena_print(arena, "%s; it was recovered, and has %d gap%s", result->message,
                                          ending->gaps, ending->gaps > 1 ? "s" : "");
    if (result->unchecked_frames > 0)
        result->message = rbk_arena_print(arena, "%s; %d frames after a gap were not checked, since %s",
                                          result->message, result->unchecked_frames, why_unchecked(game));
    if (!ending->complete)
        result->message = rbk_arena_print(arena, "%s; it is incomplete: %s", result->message, ending->fault);
}

static rbk_status replay(verifier *self, rbk_error *error) {
    const loaded_recording *recording = &self->recording;
    verify_result *result = self->result;
    rbk_instance_start start = rbk_header_start(recording->header);
    rbk_session_config setup = {.game = recording->game, .seed = start.seed};
    RBK_TRY(rbk_session_create_replay(&setup, &start, &self->session, error));
    self->now = rbk_session_frame(self->session);
    self->hash = rbk_state_hash(self->now->state, recording->header->info.state.count, 0);

    /* After a mismatch it reads on, to tell how long the recording is and whether it is whole. */
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(recording->reader));) {
        if (!result->mismatched)
            RBK_TRY(replay_frame(self, stored, error));
        if (result->mismatched)
            list_later_fields(self, stored);
    }
    if (result->mismatched) /* a game that disagrees with itself says nothing about the recording */
        RBK_TRY(rbk_session_check_game(self->session, error));

    const rbk_ending *ending = rbk_reader_ending(recording->reader);
    if (result->unchecked_frames > 0 && result->unchecked_frames == ending->frames)
        return rbk_fail(error, RBK_ERROR_USAGE, "its start is lost, and the rest can't be checked, since %s",
                        why_unchecked(recording->game));
    result->id = rbk_arena_print(self->arena, "%s", recording->header->id);
    note_ending(result, recording->game, ending);
    return rbk_arena_check(self->arena, error);
}

static rbk_status verify_opened(const loaded_recording *recording, bool all_fields, verify_result *result,
                                rbk_error *error) {
    *result = (verify_result){.path = recording->path, .usable = true};
    verifier self = {.recording = *recording, .all_fields = all_fields, .result = result, .arena = &result->arena};
    rbk_status status = replay(&self, error);
    rbk_session_destroy(self.session);
    return status;
}

rbk_status verify_loaded(const loaded_recording *recording, verify_result *result, rbk_error *error) {
    return verify_opened(recording, false, result, error);
}

static rbk_status verify_path(const char *path, const verify_config *config, verify_result *result, rbk_error *error) {
    *result = (verify_result){.path = path, .usable = true};
    loaded_recording recording = {0};
    rbk_status status = recording_load(&recording, path, config->offered, false, error);
    if (status == RBK_OK)
        status = recording_need_game(&recording, error);
    if (status == RBK_OK && verify_opened(&recording, config->all_fields, result, error) != RBK_OK)
        status = rbk_error_at(error, "%s", path);
    if (status != RBK_OK) {
        *result = (verify_result){.path = path, .arena = result->arena};
        result->message = rbk_arena_print(&result->arena, "%s", error->message);
    }
    recording_unload(&recording);
    return status;
}

rbk_status verify_file(const char *path, const rbk_game_api *offered, verify_result *result, rbk_error *error) {
    return verify_path(path, &(verify_config){.offered = offered}, result, error);
}

typedef struct verify_batch {
    const verify_config *config;
    verify_result *results;
} verify_batch;

static rbk_status verify_task(void *user, int64_t index, rbk_error *error) {
    const verify_batch *batch = user;
    verify_path(batch->config->paths.items[index], batch->config, &batch->results[index], error);
    return RBK_OK;
}

rbk_status verify_files(const verify_config *config, verify_result *results, rbk_error *error) {
    RBK_TRY(rbk_batch_each(config->jobs, config->paths.count, verify_task, &(verify_batch){config, results}, error));

    json_t *sound_ids = json_object(); /* as a set */
    for (verify_result *file = results; file < results + config->paths.count; file++) {
        if (!file->ok)
            continue;
        file->is_copy = json_object_get(sound_ids, file->id) != NULL;
        json_object_set_new_nocheck(sound_ids, file->id, json_true());
    }
    json_decref(sound_ids);
    return RBK_OK;
}

void verify_result_free(verify_result *result) {
    rbk_arena_free(&result->arena);
}
