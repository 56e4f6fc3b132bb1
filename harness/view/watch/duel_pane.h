/* The duel and the brawl in the viewer, which has a scene of its own for them. */
#pragma once

#include "view/scene/scene.h"
#include "view/watch/playback.h"

/* A hit or a block, and who it left free first; or the start of an attack, which makes that stale. */
typedef struct duel_contact {
    int32_t frame, actor, target;
    int32_t advantage; /* the actor's, in frames */
    bool blocked, has_advantage;
} duel_contact;

typedef struct duel_pane {
    const playback *playback;
    const rbk_duel_rules *rules;  /* NULL for any other game, and then the controls below do nothing */
    const rbk_brawl_rules *brawl; /* NULL for a duel */
    int32_t seat;        /* whose duels are shown; between them, and with RBK_NOBODY, a brawl is seen from above */
    rbk_buffer sparks;   /* of spark: every hit and block */
    rbk_buffer contacts; /* of duel_contact */
    camera camera;
    map_window map;
    bool free_camera;
} duel_pane;

/* One duel on one frame. */
typedef struct shown_duel {
    rbk_duel_state state;
    int32_t seats[RBK_SIDES];
} shown_duel;

/* duel_contacts.c */
/* The duel that the seat is in on the shown frame, if it is in one. */
bool duel_pane_find(const duel_pane *self, int32_t seat, shown_duel *found);
/* Takes in the shown frame's events, while the recording is read through. */
void duel_pane_note_frame(duel_pane *self);
/* The duel's latest hit or block, while its frame advantage is worth showing; or NULL. */
const duel_contact *duel_pane_latest_contact(const duel_pane *self, const shown_duel *duel);

/* duel_pane.c */
/* `seat` may be RBK_NOBODY. */
void duel_pane_begin(duel_pane *self, const playback *replay, int32_t seat);
void duel_pane_free(duel_pane *self);

/* Moves the camera this share of the way to the fight, unless it is free. */
void duel_pane_follow(duel_pane *self, float share);
/* Points are in the picture's own pixels, as if it filled the canvas. */
void duel_pane_click(duel_pane *self, point2 at);
void duel_pane_drag(duel_pane *self, point2 moved, bool primary);
void duel_pane_zoom(duel_pane *self, point2 at, float notches);
void duel_pane_next_duel(duel_pane *self);
/* Goes back to the whole field. False if there is nothing to go back to. */
bool duel_pane_leave_duel(duel_pane *self);

/* Fills the canvas. */
void duel_pane_draw(const duel_pane *self, canvas *surface, body_view view);
/* Whether the side's fighter in the picture is the one whose thoughts were kept. */
bool duel_pane_shows_thinker(const duel_pane *self, int32_t side);
const char *duel_pane_view_name(const duel_pane *self, body_view view);
/* The keys that work on its picture. */
const char *duel_pane_hint(const duel_pane *self, body_view view);

/* duel_status.c */
/* The side's move, its phase, what it holds and its frame advantage. */
void duel_pane_draw_status(const duel_pane *self, canvas *surface, int32_t side, rect box);
