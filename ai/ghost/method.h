/* A way to fit and play ghosts. There is one for games of turns, and one for games in real time. Everything that a
 * method is told or returns is in the model's numbering, not the game's. */
#pragma once

#include "ghost/translation.h"

/* A recording to fit on. */
typedef struct ghost_recording {
    ghost_source source;
    int32_t player;               /* in the model */
    const ghost_summary *summary; /* an earlier fit's; or NULL */
    ghost_summary *new_summary;   /* to fill in; or NULL */
} ghost_recording;

typedef struct ghost_training {
    const rbk_game *game;              /* today's */
    const ghost_recording *recordings; /* by player */
    int32_t recording_count;
    rbk_game **recorded_game; /* the last that was read, for rbk_header_reopen_game */
} ghost_training;

/* What a player does on one frame. */
typedef struct ghost_move {
    int32_t action; /* that it starts, or RBK_NOBODY */
    rbk_input held; /* otherwise */
} ghost_move;

typedef struct ghost_session {
    const ghost_model *model;
    const ghost_translation *translation; /* to today's game */
    const void *prepared;                 /* the method's */
    int32_t side;
    /* From here on, plain numbers. */
    rbk_random random;
    int32_t player;
    /* These serve games with controls, where a side has one seat. */
    bool mirrored;
    rbk_input held, postponed;                   /* the latter is to be pressed on the next frame */
    _Alignas(max_align_t) unsigned char state[]; /* the method's; it starts as zeroes */
} ghost_session;

typedef struct ghost_method {
    const char *name; /* in files */
    /* These two set `model->fitted`, in the model's arena. Faults in a file are noted in `in`. */
    rbk_status (*fit)(ghost_model *model, const ghost_training *training, rbk_error *error);
    void (*unpack)(ghost_model *model, rbk_unpacked *in, const rbk_value *value);
    void (*pack)(const ghost_model *model, rbk_buffer *out);

    /* Works out what it needs of today's game, once for all sessions. It may be NULL, and so may `observe`. */
    rbk_status (*prepare)(const ghost_translation *today, rbk_arena *arena, const void **prepared, rbk_error *error);
    size_t (*state_size)(const ghost_model *model, int32_t seats);
    void (*observe)(ghost_session *session, const ghost_view *view);
    /* The notice's seat is counted from the side's first. */
    void (*notice)(ghost_session *session, const rbk_notice *notice);
    ghost_move (*act)(ghost_session *session, int32_t seat);
    void (*explain)(const ghost_session *session, int32_t seat, rbk_thoughts *thoughts);
} ghost_method;

extern const ghost_method ghost_realtime_method, ghost_turns_method;

/* Follows a recording from its player's side, and is told what a ghost in their place would be. Any call may be NULL.
 */
typedef struct ghost_watcher {
    void *user;
    rbk_status (*begin)(void *user, const ghost_translation *recorded, int32_t side, rbk_error *error);
    /* Before each frame, with what the player then did. It needs the recording's states. */
    void (*observe)(void *user, const ghost_view *view, ghost_move move, bool held_out);
    void (*notice)(void *user, const rbk_notice *notice, bool held_out);
} ghost_watcher;

/* watch.c */
rbk_status ghost_watch(const ghost_model *model, const ghost_training *training, const ghost_recording *recording,
                       const ghost_watcher *watcher, rbk_error *error);
