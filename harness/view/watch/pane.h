/* One recording in the viewer. It is seen as the duel's scene, as its game's own picture, or as its fields. */
#pragma once

#include "view/watch/duel_pane.h"
#include "view/watch/field_table.h"
#include "view/watch/history.h"
#include "view/watch/picture.h"

enum { STATUS_HEIGHT = 56 };

typedef struct pane {
    playback playback;
    int32_t offset;       /* its frame is the viewer's plus this */
    int32_t thought_side; /* whose thoughts are shown where there is room for only one side's */
    bool wants_fields;    /* even if it has a picture */
    duel_pane duel;
    picture picture;
    field_table fields;
    history history;
} pane;

/* `seat` may be RBK_NOBODY. Start from zeroes, don't move it, and close it whatever this returns. */
rbk_status pane_open(pane *self, const char *path, const rbk_game_api *offered, int32_t seat, rbk_error *error);
void pane_close(pane *self);

static inline bool pane_shows_scene(const pane *self) {
    return self->duel.rules && !self->wants_fields;
}

static inline bool pane_shows_fields(const pane *self) {
    return self->wants_fields || (!self->duel.rules && self->picture.state == PICTURE_ABSENT);
}

/* Whether the event is one of the picked seat's, or no seat is picked. */
static inline bool pane_shows_event(const pane *self, const rbk_event *event) {
    int32_t seat = self->duel.seat;
    return seat == RBK_NOBODY || event->actor == seat || event->target == seat;
}

static inline bool pane_is_catching_up(const pane *self) {
    return !self->duel.rules && !self->wants_fields && !picture_is_current(&self->picture);
}

/* Brings the game's picture to the shown frame, or as near as it gets by the deadline, in nanoseconds. */
void pane_update(pane *self, int64_t deadline);
/* Why the shown frame has no picture; or NULL if it has one. */
const char *pane_missing_picture(const pane *self);

/* The game's picture or the fields, where it doesn't show the scene. */
void pane_draw(pane *self, canvas *surface, rect area);
/* What the side's fighter is doing. */
void pane_draw_status(const pane *self, canvas *surface, int32_t side, rect box);
/* Those of the side's fighter, or NULL. */
const rbk_thoughts *pane_thoughts(const pane *self, int32_t side);
const char *pane_view_name(const pane *self, body_view view);
/* The keys that work on what it shows. */
const char *pane_hint(const pane *self, body_view view);
