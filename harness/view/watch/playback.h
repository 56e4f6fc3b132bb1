/* A recording of any game that can be shown at any frame. It uses the stored states, so it works where `verify`
 * fails. */
#pragma once

#include "run/loaded_recording.h"

/* The frames on either side of some that were lost. */
typedef struct playback_gap {
    int32_t before, after;
} playback_gap;

typedef struct playback {
    loaded_recording recording;
    rbk_game *stand_in;      /* today's rules, to draw a built-in game of a revision that this build lacks; or NULL */
    const rbk_game *game;    /* an outline if there are no rules for it */
    rbk_buffer start;        /* frame 0's inputs, then its state */
    rbk_buffer events;       /* of rbk_event: all of them */
    rbk_buffer gaps;         /* of playback_gap */
    rbk_buffer saved_frames; /* of int32_t: those of which it holds an instance's saved state */
    rbk_ending ending;
    int32_t length;               /* frames */
    bool has_start;               /* frame 0's state is known */
    bool has_thoughts[RBK_SIDES]; /* on any frame */

    bool is_sound;     /* the shown frame has a state, which the game can safely be given */
    rbk_frame frame;   /* the one that is shown */
    rbk_buffer before; /* the state of the frame before it; empty if that is not known */
} playback;

/* Reads the header. `offered` is from --game, or NULL. Start from zeroes, and close it whatever this returns. */
rbk_status playback_open(playback *self, const char *path, const rbk_game_api *offered, rbk_error *error);
/* Reads it through once, which seeking needs. Unless `visit` is NULL, it is called with each frame as the shown one. */
rbk_status playback_read(playback *self, void (*visit)(void *user), void *user, rbk_error *error);
void playback_close(playback *self);

/* These fail if it lacks what was asked for. RBK_NOBODY asks for nothing. */
rbk_status playback_check_seat(const playback *self, int32_t seat, rbk_error *error);
/* A frame for each of two, which may be one and the same. If the frames are equal, the longer must have it. */
rbk_status playback_check_frames(const playback *first, const playback *second, const int32_t frames[2],
                                 rbk_error *error);

/* Goes to the frame, or to the nearer end. A gap is crossed in the direction of travel. */
void playback_seek(playback *self, int32_t frame);
/* Frame 0's, or NULL if it is not known. */
const int32_t *playback_start_state(const playback *self);
/* How many of the events have happened by the shown frame. */
int32_t playback_events_so_far(const playback *self);

/* Whether its picture is for a game from --game to draw, and none was given. */
static inline bool playback_needs_game(const playback *self) {
    return !self->recording.playable && !self->stand_in && !self->recording.header->own_loop;
}

/* Whoever played the side: a player's name, or else the agent. */
static inline const char *playback_side_name(const playback *self, int32_t side) {
    const rbk_side *who = &self->recording.header->sides[side];
    return who->player ? who->player : side_agent(who);
}
