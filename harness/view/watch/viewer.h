/* The inside of `watch`: one recording, or two in step. */
#pragma once

#include "view/input.h"
#include "view/pacer.h"
#include "view/sound.h"
#include "view/view.h"
#include "view/watch/pane.h"
#include "view/watch/parting.h"

enum { TIMELINE_LEFT = 24, TIMELINE_WIDTH = CANVAS_WIDTH - 2 * TIMELINE_LEFT, CONTROL_BAR_TOP = 604 };

enum { LONGEST_WAIT = 40000000 }; /* nanoseconds for which a picture may hold up the window */

typedef struct viewer {
    pane panes[MOST_WATCHED];
    int32_t pane_count;
    int32_t frame;       /* as the first recording numbers it */
    int32_t first, last; /* the frames that either recording reaches */
    parting mark;        /* of two: where they part, or where they were lined up */
    canvas *surface;
    audio_device *audio;
    pacer clock;
    point2 pointer;
    body_view view;
    int32_t pause_at; /* a frame, or INT32_MAX; seeking forgets it */
    int32_t speed;    /* percent */
    int32_t typed;    /* the frame number being typed, or RBK_NOBODY */
    bool paused, hides_thoughts, scrubbing, closed;
} viewer;

#define EACH_PANE(each, owner) \
    for (pane * (each) = (owner)->panes; (each) < (owner)->panes + (owner)->pane_count; (each)++)

/* Whether the pane's recording has the viewer's frame. It may not have begun, have ended or have lost it. */
static inline bool viewer_has_frame(const viewer *self, const pane *shown) {
    return shown->playback.frame.number == (int64_t)self->frame + shown->offset;
}

/* viewer.c */
/* Loads the recordings and goes to the first frame to show. Close it whatever this returns. */
rbk_status viewer_open(viewer *self, const watch_config *config, rbk_error *error);
void viewer_close(viewer *self);
void viewer_seek(viewer *self, int32_t frame);
/* Plays the second and a half before the frame, and then pauses on it. */
void viewer_play_up_to(viewer *self, int32_t frame);
/* Plays one frame on, with its sounds. */
void viewer_advance(viewer *self);
/* Whether a game's own picture has yet to reach the shown frame. */
bool viewer_is_catching_up(const viewer *self);
/* Brings the games' own pictures to the shown frames, spending up to about this long on each. */
void viewer_update_pictures(viewer *self, int64_t nanoseconds);
/* Handles the events that are waiting, and moves on by the frames that are due by `now`, in nanoseconds. */
void viewer_update(viewer *self, int64_t now);

/* viewer_input.c */
void viewer_handle(viewer *self, const input_event *event);

/* viewer_screen.c */
/* `live` is false for a saved picture. */
void viewer_draw(viewer *self, bool live);
/* Where the pane's picture goes. */
viewport viewer_viewport(const viewer *self, int32_t index);

/* timeline.c */
void timeline_draw(const viewer *self);
