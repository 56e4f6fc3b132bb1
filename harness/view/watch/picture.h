/* A game's own picture of the shown frame, or the reason why there is none. */
#pragma once

#include "view/scene/drawing.h"
#include "view/watch/seeker.h"

typedef enum picture_state { PICTURE_PENDING, PICTURE_READY, PICTURE_ABSENT } picture_state;

typedef struct picture {
    const playback *playback;
    bool is_possible; /* on any frame */
    seeker seeker;    /* unused in an array game, whose fields are all that it draws from */
    int32_t frame;    /* that `state` tells of */
    picture_state state;
    rbk_drawing drawing;
    rbk_buffer shapes;
    rbk_error absence; /* a sentence, for PICTURE_ABSENT */
} picture;

/* Start from zeroes, and close it whatever this returns. */
rbk_status picture_open(picture *self, const playback *replay, rbk_error *error);
void picture_close(picture *self);

/* Whether it is settled for the shown frame, be it ready or absent. */
bool picture_is_current(const picture *self);
/* Works toward that until the deadline, in nanoseconds. */
void picture_update(picture *self, int64_t deadline);
void picture_draw(const picture *self, canvas *surface, rect area);
