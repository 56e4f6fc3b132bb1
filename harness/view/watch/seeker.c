#include "view/watch/seeker.h"

#include "platform/clock.h"
#include "run/frame_compare.h"

#include <runback/fixed.h>

#include <assert.h>
#include <string.h>

enum { SAVE_PERIOD = 30 /* frames */, FEWEST_SAVES = 4, MOST_SAVES = 2048, SAVES_BYTES = 128 << 20 };

typedef struct seeker_save {
    int32_t frame; /* 0 if it is unused */
    uint64_t hash;
    rbk_buffer bytes;
} seeker_save;

/* Where to play on from: one of its own saves, or else one in the recording, or else frame 0. */
typedef struct origin {
    int32_t frame;
    const seeker_save *save;
} origin;

rbk_status seeker_open(seeker *self, const playback *replay, rbk_error *error) {
    *self = (seeker){.playback = replay, .fault_frame = RBK_NOBODY};
    return rbk_reader_open(replay->recording.path, &self->reader, error);
}

void seeker_close(seeker *self) {
    for (int32_t i = 0; i < RBK_LENGTH(self->saves, seeker_save); i++)
        rbk_buffer_free(&RBK_ITEMS(self->saves, seeker_save)[i].bytes);
    rbk_buffer_free(&self->saves);
    rbk_instance_close(self->instance);
    rbk_reader_close(self->reader);
}

static rbk_status check_fields(const seeker *self, const int32_t *recorded, rbk_error *error) {
    rbk_fields fields = self->playback->game->info->state;
    const int32_t *state = rbk_instance_state(self->instance);
    int32_t field = recorded ? first_difference(state, recorded, fields.count) : RBK_NOBODY;
    if (field == RBK_NOBODY)
        return RBK_OK;

    rbk_buffer values = {0};
    rbk_field_describe(&fields.items[field], recorded[field], &values);
    rbk_buffer_print(&values, " and replays as ");
    rbk_field_describe(&fields.items[field], state[field], &values);
    rbk_fail(error, RBK_ERROR_MISMATCH, "the game parts from the recording on frame %d, where %s was recorded as %s",
             seeker_frame(self), fields.items[field].name, rbk_buffer_text(&values));
    rbk_buffer_free(&values);
    return RBK_ERROR_MISMATCH;
}

/* As many as fit in SAVES_BYTES, going by the size of the first. */
static rbk_status make_room_for_saves(seeker *self, rbk_error *error) {
    rbk_buffer first = {0};
    rbk_status status = rbk_instance_save(self->instance, &first, error);
    size_t size =
        sizeof(seeker_save) * (size_t)rbk_clamp((int32_t)(SAVES_BYTES / (first.size + 1)), FEWEST_SAVES, MOST_SAVES);
    rbk_buffer_free(&first);
    RBK_TRY(status);
    if (!rbk_buffer_grow(&self->saves, size))
        return rbk_fail_memory(error);
    memset(self->saves.data, 0, size);
    return RBK_OK;
}

static rbk_status save_if_due(seeker *self, rbk_error *error) {
    int32_t frame = seeker_frame(self);
    if (frame % SAVE_PERIOD != 0 || !rbk_game_can_save(self->playback->game))
        return RBK_OK;
    if (self->saves.size == 0)
        RBK_TRY(make_room_for_saves(self, error));
    assert(RBK_LENGTH(self->saves, seeker_save) > 0);

    seeker_save *save =
        &RBK_ITEMS(self->saves, seeker_save)[frame / SAVE_PERIOD % RBK_LENGTH(self->saves, seeker_save)];
    save->frame = 0;
    rbk_buffer_cut(&save->bytes, 0);
    RBK_TRY(rbk_instance_save(self->instance, &save->bytes, error));
    save->frame = frame;
    save->hash = self->hash;
    return RBK_OK;
}

static rbk_status find_step(seeker *self, int32_t frame, const rbk_stored_frame **stored, rbk_error *error) {
    *stored = rbk_reader_seek(self->reader, frame);
    if (*stored && (*stored)->frame.number == frame)
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_FORMAT, "frame %d was lost, so the game can't be played past it", frame);
}

static rbk_status step(seeker *self, rbk_error *error) {
    const rbk_stored_frame *stored = NULL;
    RBK_TRY(find_step(self, seeker_frame(self) + 1, &stored, error));
    RBK_TRY(rbk_instance_step(self->instance, stored->frame.inputs, NULL, error));
    RBK_TRY(check_fields(self, stored->frame.state, error));

    /* A lean recording has only its hashes to check. */
    self->hash = rbk_state_hash(rbk_instance_state(self->instance), self->playback->game->info->state.count,
                                stored->before ? stored->hash_before : self->hash);
    if (!stored->frame.state && (self->hash ^ stored->hash) & stored->hash_mask)
        return rbk_fail(error, RBK_ERROR_MISMATCH, "the game parts from the recording by frame %d",
                        stored->frame.number);
    return save_if_due(self, error);
}

static origin origin_before(const seeker *self, int32_t frame) {
    const rbk_buffer *stored = &self->playback->saved_frames;
    origin best = {0, NULL};
    for (int32_t i = 0; rbk_game_can_save(self->playback->game) && i < RBK_LENGTH(*stored, int32_t); i++)
        if (RBK_ITEMS(*stored, int32_t)[i] < frame)
            best.frame = RBK_ITEMS(*stored, int32_t)[i];
    for (int32_t i = 0; i < RBK_LENGTH(self->saves, seeker_save); i++) {
        const seeker_save *save = &RBK_ITEMS(self->saves, seeker_save)[i];
        if (save->frame > best.frame && save->frame < frame)
            best = (origin){save->frame, save};
    }
    return best;
}

static rbk_status load_stored(seeker *self, int32_t frame, rbk_error *error) {
    const rbk_stored_frame *stored = NULL;
    RBK_TRY(find_step(self, frame + 1, &stored, error));
    RBK_TRY(rbk_instance_load(self->instance, frame, rbk_reader_saved(self->reader), error));
    return check_fields(self, stored->before, error);
}

static rbk_status go_to_origin(seeker *self, origin from, rbk_error *error) {
    rbk_instance_start start = rbk_header_start(self->playback->recording.header);
    if (!self->instance)
        RBK_TRY(rbk_instance_open(self->playback->game, &start, &self->instance, error));
    else if (from.frame == 0)
        RBK_TRY(rbk_instance_reset(self->instance, error));

    if (from.frame == 0)
        return check_fields(self, playback_start_state(self->playback), error);
    if (!from.save)
        return load_stored(self, from.frame, error);
    self->hash = from.save->hash;
    return rbk_instance_load(self->instance, from.frame, rbk_buffer_bytes(&from.save->bytes), error);
}

/* Remembers the fault, so that the frames after it needn't each be played for in vain. */
static rbk_status note_fault(seeker *self, int32_t frame, const rbk_error *error) {
    self->fault_frame = frame;
    self->fault = *error;
    rbk_instance_close(self->instance);
    self->instance = NULL;
    return error->status;
}

rbk_status seeker_go(seeker *self, int32_t frame, int64_t deadline, rbk_error *error) {
    origin from = origin_before(self, frame);
    bool is_behind_fault = from.frame == 0 || from.frame < self->fault_frame;
    if (self->fault_frame != RBK_NOBODY && self->fault_frame <= frame && is_behind_fault) {
        *error = self->fault;
        return error->status;
    }

    bool is_on_the_way = seeker_frame(self) >= from.frame && seeker_frame(self) <= frame;
    if (!is_on_the_way && go_to_origin(self, from, error) != RBK_OK)
        return note_fault(self, from.frame == 0 ? 0 : from.frame + 1, error);
    for (int32_t next = seeker_frame(self) + 1; next <= frame; next++) {
        if (step(self, error) != RBK_OK)
            return note_fault(self, next, error);
        if (rbk_clock_nanoseconds() >= deadline)
            break;
    }
    return RBK_OK;
}
