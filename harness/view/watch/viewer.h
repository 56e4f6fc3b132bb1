/* The inside of `watch`. */
#pragma once

#include "view/pacer.h"
#include "view/sound.h"
#include "view/watch/playback.h"

enum { TIMELINE_LEFT = 24, TIMELINE_WIDTH = CANVAS_WIDTH - 2 * TIMELINE_LEFT, CONTROL_BAR_TOP = 604 };

typedef struct viewer {
    playback playback;
    canvas *surface;
    audio_device *audio;
    pacer clock;
    camera camera;
    map_window map;
    point2 pointer;
    body_view view;
    int32_t seat;  /* whose duels are shown; between them, and with RBK_NOBODY, a brawl is seen from above */
    int32_t speed; /* frames a second */
    int32_t typed; /* the frame number being typed, or RBK_NOBODY */
    bool paused, free_camera, hides_thoughts, scrubbing, closed;
} viewer;

static inline overhead viewer_overhead(const viewer *self) {
    return (overhead){self->playback.brawl, (const rbk_brawl_state *)self->playback.frame.state, self->map, self->seat};
}

/* Whether the spark is one of the shown seat's, or no seat is picked. */
static inline bool viewer_shows_spark(const viewer *self, const spark *hit) {
    return self->seat == RBK_NOBODY || spark_involves(hit, self->seat);
}

/* viewer_screen.c; `live` is false for a saved picture */
void viewer_draw(const viewer *self, bool live);
