/* The window's two commands. Without SDL2 they only say what is missing. */
#pragma once

#include "run/scorecard.h"

#include <runback/recording.h>

#define DUEL_WARM_UP_OPPONENT "script:combo"

/* Which of a blind playtest's AIs goes first. */
typedef enum blind_order {
    ORDER_OPEN, /* whichever has done so less often in the folder; if neither has, it is drawn from the participant's id
                 */
    ORDER_AS_GIVEN,
    ORDER_SWAPPED
} blind_order;

extern const bool window_is_built;

typedef struct play_config {
    const rbk_catalog *catalog;
    const rbk_game_api *game; /* NULL for the duel */
    rbk_options settings;
    const char *opponent;
    bool two_people;         /* to begin with */
    const char *blind[2];    /* the AIs of a blind playtest, or NULLs */
    int32_t blind_matches;   /* against each */
    const char *participant; /* a blind playtest's id for its player; NULL takes the tag `participant`, or draws one */
    blind_order order;
    const char *folder; /* for recordings under dated names... */
    const char *path;   /* ...unless this names the first */
    bool replace;
    const char *players[RBK_SIDES];
    rbk_options tags;
    uint64_t seed;
    bool mute, thoughts;
} play_config;

typedef struct played_fight {
    const char *path; /* of its recording */
    int32_t frames;
    const char *ai; /* NULL between two people, and in a blind playtest */
    scorecard card; /* the AI's, if it is named */
} played_fight;

typedef struct play_result {
    rbk_buffer fights; /* of played_fight */
    rbk_arena arena;
} play_result;

/* Runs until the window closes. Start the result from zeroes. Even after a failure it lists what was saved. */
rbk_status play_run(const play_config *config, play_result *result, rbk_error *error);

static inline void play_result_free(play_result *result) {
    for (int32_t i = 0; i < RBK_LENGTH(result->fights, played_fight); i++)
        scorecard_free(&RBK_ITEMS(result->fights, played_fight)[i].card);
    rbk_buffer_free(&result->fights);
    rbk_arena_free(&result->arena);
}

enum { MOST_WATCHED = 2 };

typedef struct watch_config {
    rbk_names paths;              /* one recording, or two to show side by side */
    int32_t frames[MOST_WATCHED]; /* to pause each on; or both RBK_NOBODY, to play from the start */
    int32_t seat;    /* in a brawl, the one whose duels to show; side by side, whose thoughts; or RBK_NOBODY */
    const char *png; /* write the frame here in place of opening a window; or NULL */
    int32_t view;    /* bodies, shapes, both */
    bool fields;     /* in place of the picture */
    bool mute;
    const rbk_game_api *offered; /* from --game, or NULL */
} watch_config;

typedef struct watch_result {
    char faults[MOST_WATCHED][sizeof((rbk_ending *)NULL)->fault]; /* where and why recordings stop short */
    int32_t fault_count;
    char missing_pictures[MOST_WATCHED]
                         [sizeof((rbk_error *)NULL)->message]; /* why the last frame shown had none; or "" */
    char comparison[128];                                      /* of two: where they part, in words */
} watch_result;

/* Start the result from zeroes. */
rbk_status watch_run(const watch_config *config, watch_result *result, rbk_error *error);

/* Writes the viewer and the recordings as one page, replacing any file at the path. It needs the web build, and not
 * the window. */
rbk_status watch_write_page(const watch_config *config, const char *path, watch_result *result, rbk_error *error);

/* Takes the game's name. */
#define NO_PICTURE_IN_PAGE \
    "No picture: a page can draw only the built-in games. To see '%s', run `runback watch` with --game"
