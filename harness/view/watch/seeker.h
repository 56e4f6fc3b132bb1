/* An instance of a recording's game, taken to any frame by playing the recorded inputs. It starts from the nearest
 * saved state, or from frame 0 in a game that can't save, and is checked against the recording all the way. */
#pragma once

#include "view/watch/playback.h"

typedef struct seeker {
    const playback *playback;
    rbk_reader *reader;     /* its own, since the playback's stays on the shown frame */
    rbk_instance *instance; /* NULL at first, and after a fault */
    uint64_t hash;          /* of the instance's frame */
    rbk_buffer saves;       /* of seeker_save: made on the way, and written over in turn */
    int32_t fault_frame;    /* the latest found that playing on can't reach; or RBK_NOBODY */
    rbk_error fault;
} seeker;

/* Start from zeroes, and close it whatever this returns. */
rbk_status seeker_open(seeker *self, const playback *replay, rbk_error *error);
void seeker_close(seeker *self);

/* Goes toward the frame, and stops on it or at the deadline, in nanoseconds. The last move is a step or a reset, since
 * an emulator has no picture after a load. It fails if the game does, or parts from the recording. */
rbk_status seeker_go(seeker *self, int32_t frame, int64_t deadline, rbk_error *error);

/* RBK_NOBODY if there is no instance. */
static inline int32_t seeker_frame(const seeker *self) {
    return self->instance ? rbk_instance_frame(self->instance) : RBK_NOBODY;
}
