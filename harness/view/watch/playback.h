/* A recording that can be shown at any frame. It uses the stored states, so it works where `verify` fails. */
#pragma once

#include "run/loaded_recording.h"
#include "view/scene/scene.h"

/* The frames on either side of some that were lost. */
typedef struct playback_gap {
    int32_t before, after;
} playback_gap;

/* A hit or a block, and who it left free first; or the start of an attack, which makes that stale. */
typedef struct playback_contact {
    int32_t frame, actor, target;
    int32_t advantage; /* the actor's, in frames */
    bool blocked, has_advantage;
} playback_contact;

typedef struct playback {
    loaded_recording recording;
    rbk_game *stand_in; /* today's rules, to draw a recording of a revision that this build lacks */
    const rbk_game *game;
    const rbk_duel_rules *duel;
    const rbk_brawl_rules *brawl; /* NULL for a duel */
    int32_t length;               /* frames */
    rbk_buffer start;             /* frame 0's inputs, then its state */
    rbk_buffer sparks;            /* of spark: every hit and block */
    rbk_buffer contacts;          /* of playback_contact */
    rbk_ending ending;
    rbk_buffer gaps; /* of playback_gap */
    rbk_frame frame; /* the one that is shown; its state is NULL if it can't be drawn */
} playback;

/* Reads it through once. Start from zeroes, and close it whatever this returns. */
rbk_status playback_open(playback *self, const char *path, rbk_error *error);
void playback_close(playback *self);
/* Goes to the frame, or to the nearer end. A gap is crossed in the direction of travel. */
void playback_seek(playback *self, int32_t frame);

/* One duel on one frame. */
typedef struct playback_duel {
    rbk_duel_state state;
    int32_t seats[RBK_SIDES];
} playback_duel;

/* The duel that the seat is in on the shown frame, if it is in one. */
bool playback_find_duel(const playback *self, int32_t seat, playback_duel *found);
/* The duel's latest hit or block, while its frame advantage is worth showing; or NULL. */
const playback_contact *playback_latest_contact(const playback *self, const playback_duel *duel);
