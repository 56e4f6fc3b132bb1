/* A recording that can be shown at any frame. It uses the stored states, so it works where `verify` fails. */
#ifndef RUNBACK_VIEW_REEL_H
#define RUNBACK_VIEW_REEL_H

#include "checks/tape.h"
#include "view/scene.h"

/* The frames on either side of some that were lost. */
typedef struct reel_gap {
    int32_t before, after;
} reel_gap;

typedef struct reel {
    tape recording;
    rbk_game *stand_in; /* today's rules, to draw a recording of a revision that this build lacks */
    const rbk_game *game;
    int32_t length; /* frames */
    rbk_duel_state start;
    rbk_buffer sparks; /* of spark: every hit and block */
    rbk_buffer gaps;   /* of reel_gap */
    rbk_frame frame;   /* the one that is shown */
} reel;

/* Reads it through once. Start from zeroes, and close it whatever this returns. */
rbk_status reel_open(reel *self, const char *path, rbk_error *error);
void reel_close(reel *self);
/* Goes to the frame, or to the nearer end. A gap is crossed in the direction of travel. */
void reel_seek(reel *self, int32_t frame);
/* The shown frame's state, or NULL if it is one that can't be drawn. */
const rbk_duel_state *reel_state(const reel *self);

#endif
