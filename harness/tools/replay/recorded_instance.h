/* Keeps an instance at the frame that a recording has reached, so that an AI can take over there. No AI can take a side
 * from the game's own, so the instance runs without that, and is given what it pressed. */
#pragma once

#include "run/loaded_recording.h"

/* With no instance, as in an array game, every call does nothing. */
typedef struct recorded_instance {
    const loaded_recording *recording;
    rbk_instance *instance;
    bool is_lost; /* after a gap, until it can go on */
    rbk_events events;
} recorded_instance;

/* The instance is borrowed, and at frame 0. End it whatever this returns. */
rbk_status recorded_instance_begin(recorded_instance *self, const loaded_recording *recording, rbk_instance *instance,
                                   rbk_error *error);
void recorded_instance_end(recorded_instance *self);

/* Brings it to the frame before this one, if there is a gap to cross and a saved state to do it with. */
rbk_status recorded_instance_prepare(recorded_instance *self, const rbk_stored_frame *stored, rbk_error *error);
/* Plays the frame. RBK_ERROR_VERSION means that the fight has left the recording. */
rbk_status recorded_instance_step(recorded_instance *self, const rbk_frame *recorded, rbk_error *error);

static inline const int32_t *recorded_instance_state(const recorded_instance *self, const int32_t *otherwise) {
    return self->instance ? rbk_instance_state(self->instance) : otherwise;
}

/* Plays a whole recording in that way, if it has a side of the game's own AI. */
rbk_status recorded_instance_try(const char *path, const rbk_game_api *offered, rbk_error *error);
