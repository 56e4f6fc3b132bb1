#include "tools/replay/recorded_instance.h"

#include "run/frame_compare.h"
#include "session/session_private.h"

#include <stdlib.h>

rbk_status recorded_instance_begin(recorded_instance *self, const loaded_recording *recording, rbk_instance *instance,
                                   rbk_error *error) {
    int32_t room = rbk_event_capacity(recording->game->info);
    *self = (recorded_instance){recording, instance, .events = {calloc((size_t)room, sizeof(rbk_event)), 0, room}};
    return self->events.items ? RBK_OK : rbk_fail_memory(error);
}

void recorded_instance_end(recorded_instance *self) {
    free(self->events.items);
}

rbk_status recorded_instance_prepare(recorded_instance *self, const rbk_stored_frame *stored, rbk_error *error) {
    if (!self->instance || !(follows_gap(stored) || (self->is_lost && stored->before)))
        return RBK_OK;
    /* A saved state would switch the game's own AI back on. */
    rbk_bytes saved = rbk_reader_saved(self->recording->reader);
    self->is_lost = saved.size == 0 || has_cpu_side(self->recording->header);
    return self->is_lost ? RBK_OK : rbk_instance_load(self->instance, stored->frame.number - 1, saved, error);
}

rbk_status recorded_instance_step(recorded_instance *self, const rbk_frame *recorded, rbk_error *error) {
    if (!self->instance || self->is_lost)
        return RBK_OK;
    self->events.count = 0;
    RBK_TRY(rbk_instance_step(self->instance, recorded->inputs, &self->events, error));
    for (int32_t i = 0; i < self->events.count; i++)
        self->events.items[i].frame = recorded->number;
    bool same_events =
        events_match(recorded, &(rbk_frame){.events = self->events.items, .event_count = self->events.count});

    /* Some fields may be the own AI's, so with that they can't be compared. */
    const rbk_header *header = self->recording->header;
    if (has_cpu_side(header) && !same_events)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "the fight goes otherwise on frame %d when a player presses what the game's own AI did, so no "
                        "AI can take over from it",
                        recorded->number);
    if (has_cpu_side(header))
        return RBK_OK;
    if (!same_events ||
        first_difference(recorded->state, rbk_instance_state(self->instance), header->info.state.count) != RBK_NOBODY)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "the same inputs give another fight on frame %d, so it doesn't verify", recorded->number);
    return RBK_OK;
}

static rbk_status play_through(const loaded_recording *recording, rbk_error *error) {
    rbk_instance *instance = NULL;
    RBK_TRY(
        rbk_instance_open(recording->game, &(rbk_instance_start){.seed = recording->header->seed}, &instance, error));
    recorded_instance self;
    rbk_status status = recorded_instance_begin(&self, recording, instance, error);
    for (const rbk_stored_frame *stored; status == RBK_OK && (stored = recording_next_unbroken(recording));)
        status = recorded_instance_step(&self, &stored->frame, error);
    recorded_instance_end(&self);
    rbk_instance_close(instance);
    return status;
}

rbk_status recorded_instance_try(const char *path, const rbk_game_api *offered, rbk_error *error) {
    loaded_recording recording = {0};
    rbk_status status = recording_load(&recording, path, offered, false, error);
    if (status == RBK_OK && recording.playable && has_cpu_side(recording.header))
        status = play_through(&recording, error);
    recording_unload(&recording);
    return status;
}
