#include "view/watch/playback.h"

#include <runback/fixed.h>

#include <string.h>

static size_t state_size(const playback *self) {
    return (size_t)self->game->info->state.count * sizeof(int32_t);
}

static int32_t *start_state(const playback *self) {
    return RBK_ITEMS(self->start, int32_t) + rbk_seat_count(self->game->info);
}

const int32_t *playback_start_state(const playback *self) {
    return self->has_start ? start_state(self) : NULL;
}

static void find_stand_in(playback *self) {
    rbk_header newest = *self->recording.header;
    newest.revision = 0;
    if (!newest.lean && rbk_header_open_game(&newest, NULL, &self->stand_in, &(rbk_error){0}) == RBK_OK)
        self->game = self->stand_in;
}

rbk_status playback_open(playback *self, const char *path, const rbk_game_api *offered, rbk_error *error) {
    RBK_TRY(recording_load(&self->recording, path, offered, false, error));
    self->game = self->recording.game;
    if (!self->recording.playable)
        find_stand_in(self);
    else if (self->game->api->step) /* an instance could take minutes over it, or lack its ROM */
        rbk_reader_simulate(self->recording.reader, self->game);

    if (!rbk_buffer_grow(&self->start, (size_t)rbk_seat_count(self->game->info) * sizeof(rbk_input) + state_size(self)))
        return rbk_fail_memory(error);
    memset(self->start.data, 0, self->start.size);
    self->has_start = self->game->api->start != NULL; /* the first frame may be lost */
    return self->has_start ? rbk_game_start(self->game, self->recording.header->seed, start_state(self), error)
                           : RBK_OK;
}

rbk_status playback_check_seat(const playback *self, int32_t seat, rbk_error *error) {
    int32_t seats = rbk_seat_count(self->game->info);
    if (seat < seats)
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no seat %d; its seats run from 1 to %d", self->recording.path,
                    seat + 1, seats);
}

static rbk_status check_frame(const playback *self, int32_t frame, rbk_error *error) {
    if (frame <= self->length)
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no frame %d; its frames run from 0 to %d",
                    self->recording.path, frame, self->length);
}

rbk_status playback_check_frames(const playback *first, const playback *second, const int32_t frames[2],
                                 rbk_error *error) {
    if (frames[0] == frames[1])
        return check_frame(first->length >= second->length ? first : second, frames[0], error);
    RBK_TRY(check_frame(first, frames[0], error));
    return check_frame(second, frames[1], error);
}

static void show(playback *self, rbk_frame frame) {
    const rbk_game *game = self->game;
    self->frame = frame;
    self->is_sound = frame.state && (!game->api->sound || game->api->sound(game->rules, frame.state));
}

static void note_frame(playback *self, const rbk_stored_frame *stored) {
    const rbk_frame *frame = &stored->frame;
    if (frame->number == 1 && state_size(self) > 0) {
        memcpy(start_state(self), stored->before, state_size(self));
        self->has_start = true;
    }
    if (frame->number > self->length + 1)
        rbk_buffer_add(&self->gaps, &(playback_gap){self->length, frame->number}, sizeof(playback_gap));
    if (stored->before && rbk_reader_saved(self->recording.reader).size > 0)
        rbk_buffer_add(&self->saved_frames, &(int32_t){frame->number - 1}, sizeof(int32_t));
    if (frame->event_count > 0)
        rbk_buffer_add(&self->events, frame->events, (size_t)frame->event_count * sizeof *frame->events);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        self->has_thoughts[side] |= frame->thoughts[side] != NULL;
    self->length = frame->number;
}

static void show_stored(playback *self, int32_t frame) {
    const rbk_stored_frame *stored = frame > 0 ? rbk_reader_seek(self->recording.reader, frame) : NULL;
    rbk_frame unstored = {.number = frame, .inputs = RBK_ITEMS(self->start, rbk_input)};
    if (frame == 0)
        unstored.state = playback_start_state(self);
    show(self, stored ? stored->frame : unstored);
}

rbk_status playback_read(playback *self, void (*visit)(void *user), void *user, rbk_error *error) {
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(self->recording.reader));) {
        note_frame(self, stored);
        show(self, stored->frame);
        if (visit)
            visit(user);
    }
    self->ending = *rbk_reader_ending(self->recording.reader);
    show_stored(self, 0);
    RBK_TRY(rbk_buffer_check(&self->events, error));
    RBK_TRY(rbk_buffer_check(&self->saved_frames, error));
    return rbk_buffer_check(&self->gaps, error);
}

void playback_close(playback *self) {
    rbk_buffer_free(&self->start);
    rbk_buffer_free(&self->events);
    rbk_buffer_free(&self->gaps);
    rbk_buffer_free(&self->saved_frames);
    rbk_buffer_free(&self->before);
    rbk_game_close(self->stand_in);
    recording_unload(&self->recording);
}

static int32_t nearest_held(const playback *self, int32_t frame) {
    frame = rbk_clamp(frame, 0, self->length);
    for (int32_t i = 0; i < RBK_LENGTH(self->gaps, playback_gap); i++) {
        playback_gap gap = RBK_ITEMS(self->gaps, playback_gap)[i];
        if (frame > gap.before && frame < gap.after)
            return frame < self->frame.number ? gap.before : gap.after;
    }
    return frame;
}

void playback_seek(playback *self, int32_t frame) {
    frame = nearest_held(self, frame);
    if (frame == self->frame.number)
        return;

    rbk_buffer_cut(&self->before, 0);
    if (frame > 0 && self->frame.number != frame - 1)
        show_stored(self, frame - 1);
    if (self->frame.number == frame - 1 && self->frame.state)
        rbk_buffer_add(&self->before, self->frame.state, state_size(self));
    show_stored(self, frame);
}

int32_t playback_events_so_far(const playback *self) {
    int32_t low = 0, high = RBK_LENGTH(self->events, rbk_event);
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (RBK_ITEMS(self->events, rbk_event)[middle].frame <= self->frame.number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
