/* What a recording's events and inputs say of the fight up to the shown frame, in any game. */
#pragma once

#include "view/scene/canvas.h"
#include "view/watch/playback.h"

typedef struct input_change {
    int32_t frame, seat;
    rbk_input held;
} input_change;

typedef struct history {
    const playback *playback;
    int32_t seats[RBK_SIDES];  /* the one that stands for each side */
    rbk_input held[RBK_SIDES]; /* as of the last frame noted */
    rbk_buffer inputs;         /* of input_change: those seats' */
} history;

/* Each side is followed by its first seat, unless it has `seat`, which may be RBK_NOBODY. */
void history_begin(history *self, const playback *replay, int32_t seat);
/* Takes in the shown frame's inputs, while the recording is read through. */
void history_note_frame(history *self);
void history_free(history *self);

/* The side's latest action in this round, and its result if it has one yet. Either may be NULL. */
void history_latest_action(const history *self, int32_t side, const rbk_event **action, const rbk_event **result);

/* Who plays the side, its action, that action's result, and what it holds. */
void history_draw_status(const history *self, canvas *surface, int32_t side, rect box);
/* Lists, with the latest first. */
void history_draw_events(const history *self, canvas *surface, rect area);
void history_draw_inputs(const history *self, canvas *surface, rect area);
