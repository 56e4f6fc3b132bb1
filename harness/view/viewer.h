/* The inside of `watch`. */
#ifndef RUNBACK_VIEW_VIEWER_H
#define RUNBACK_VIEW_VIEWER_H

#include "view/pacer.h"
#include "view/reel.h"
#include "view/sound.h"

enum { LINE_LEFT = 24, LINE_WIDTH = CANVAS_WIDTH - 2 * LINE_LEFT, DECK_TOP = 604 };

typedef struct viewer {
    reel reel;
    canvas *paper;
    speaker *speaker;
    pacer clock;
    camera camera;
    map_window map;
    SDL_FPoint pointer;
    body_view view;
    int32_t seat;  /* whose duels are shown; between them, and with RBK_NOBODY, a brawl is seen from above */
    int32_t speed; /* frames a second */
    int32_t typed; /* the frame number being typed, or RBK_NOBODY */
    bool paused, free_camera, hides_thoughts, scrubbing, closed;
} viewer;

static inline overhead viewer_overhead(const viewer *self) {
    return (overhead){self->reel.brawl, (const rbk_brawl_state *)self->reel.frame.state, self->map, self->seat};
}

/* Whether the spark is one of the shown seat's, or no seat is picked. */
static inline bool viewer_heeds(const viewer *self, const spark *hit) {
    return self->seat == RBK_NOBODY || spark_involves(hit, self->seat);
}

/* viewer_screen.c; `live` is false for a saved picture */
void viewer_draw(const viewer *self, bool live);

#endif
