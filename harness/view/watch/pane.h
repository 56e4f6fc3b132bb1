/* One recording in the viewer. The viewer knows it only by these calls; duel_pane.c has them for the duel and the
 * brawl. */
#pragma once

#include "view/watch/playback.h"

enum { STATUS_HEIGHT = 56 };

typedef struct pane {
    playback playback;
    int32_t offset;       /* its frame is the viewer's plus this */
    int32_t seat;         /* whose duels are shown; between them, and with RBK_NOBODY, a brawl is seen from above */
    int32_t thought_side; /* whose thoughts are shown where there is room for only one side's */
    camera camera;
    map_window map;
    bool free_camera;
} pane;

/* Whether the spark is one of the shown seat's, or no seat is picked. */
static inline bool pane_shows_spark(const pane *self, const spark *hit) {
    return self->seat == RBK_NOBODY || spark_involves(hit, self->seat);
}

/* Whoever played the side: a player's name, or else the agent. */
static inline const char *pane_side_name(const pane *self, int32_t side) {
    const rbk_side *who = &self->playback.recording.header->sides[side];
    return who->player ? who->player : side_agent(who);
}

/* Once its playback is open. `seat` may be RBK_NOBODY. */
void pane_begin(pane *self, int32_t seat);

/* Moves the camera this share of the way to the fight, unless it is free. */
void pane_follow(pane *self, float share);
/* Points are in the picture's own pixels, as if it filled the canvas. */
void pane_click(pane *self, point2 at);
void pane_drag(pane *self, point2 moved, bool primary);
void pane_zoom(pane *self, point2 at, float notches);
void pane_next_duel(pane *self);
/* Goes back to the whole field. False if there is nothing to go back to. */
bool pane_leave_duel(pane *self);

/* Fills the canvas. */
void pane_draw_picture(const pane *self, canvas *surface, body_view view);
/* The side's move, its phase, what it holds and its frame advantage. */
void pane_draw_status(const pane *self, canvas *surface, int32_t side, rect box);
/* Those of the side's fighter in the picture, or NULL. */
const rbk_thoughts *pane_thoughts(const pane *self, int32_t side);
const char *pane_view_name(const pane *self, body_view view);
/* The keys that work on its picture. */
const char *pane_hint(const pane *self, body_view view);
