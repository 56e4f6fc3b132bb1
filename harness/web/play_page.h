/* The page in which a person plays the duel: `play --html` writes it to a file, and `serve` hosts it. */
#pragma once

#include <runback/session.h>

typedef struct play_page_config {
    const rbk_catalog *catalog; /* its data folder goes into the page */
    const rbk_game_api *game;   /* NULL or the duel; any other is refused */
    rbk_options settings, tags;
    const char *opponent;
    bool two_people;       /* to begin with */
    const char *blind[2];  /* the AIs of a blind playtest, or NULLs */
    int32_t blind_matches; /* against each */
    const char *players[RBK_SIDES];
    bool has_seed; /* otherwise each player draws one */
    uint64_t seed;
    bool mute, thoughts;
    bool served; /* it joins and uploads as docs/reference/serve.md says */
} play_page_config;

/* Adds the page to `html`, with every file that the game and the AIs read. It first checks that they can play, and
 * refuses what can't run in a browser. The same configuration and files give the same page, so a player's stored
 * progress outlasts a restart of the server. */
rbk_status play_page_make(const play_page_config *config, rbk_buffer *html, rbk_error *error);
