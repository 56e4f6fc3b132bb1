/* The window's two commands. Without SDL2 they only say what is missing. */
#ifndef RUNBACK_VIEW_H
#define RUNBACK_VIEW_H

#include "reports/results.h"

#include <runback/session.h>

typedef struct play_config {
    const rbk_catalog *catalog;
    rbk_options settings;
    const char *opponent;
    bool two_people;       /* to begin with */
    const char *blind[2];  /* the AIs of a blind playtest, or NULLs */
    int32_t blind_matches; /* against each */
    const char *folder;    /* for recordings under dated names... */
    const char *path;      /* ...unless this names the first */
    bool replace;
    const char *players[RBK_SIDES];
    rbk_options tags;
    uint64_t seed;
    bool mute, thoughts;
} play_config;

/* Runs until the window closes. Adds each recording to `recordings` in the results: its `path`, `frames` and, unless
 * the playtest is blind, how well the AI predicted. */
rbk_status play_run(const play_config *config, json_t *results, rbk_error *error);

typedef struct watch_config {
    const char *path;
    int32_t frame;   /* to pause on, or RBK_NOBODY to play from the start */
    int32_t seat;    /* in a brawl, the one whose duels to show; or RBK_NOBODY */
    const char *png; /* write the frame here in place of opening a window; or NULL */
    int32_t view;    /* bodies, shapes, both */
    bool mute;
} watch_config;

/* A recording that stops short adds to the results' `warnings`. */
rbk_status watch_run(const watch_config *config, json_t *results, rbk_error *error);

#endif
