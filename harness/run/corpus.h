/* The recordings on some paths, each once, grouped by player. */
#pragma once

#include "run/loaded_recording.h"

typedef struct corpus_entry {
    const char *path, *id;
    int32_t side;            /* the recorded player's */
    const char *player;      /* their name, with `participant` if others share it; or, if they have none, the path */
    const char *participant; /* in a playtest, their id or what stands in for one; else NULL */
    const char *part;        /* of a blind playtest; or NULL */
    const char *game;
    bool named, has_id, own_loop, is_crowd;
    const rbk_game_api *offered; /* for recording_load */
} corpus_entry;

typedef struct corpus {
    corpus_entry *entries; /* sorted by player, then path */
    int32_t count;
} corpus;

/* Those of the files that have one of the endings; or, if not `wanted`, the others. */
rbk_names files_with(rbk_names files, const char *endings, bool wanted, rbk_arena *arena);

/* Of copies of one recording, it keeps the largest. `side` is as for rbk_header_player_side. */
rbk_status corpus_gather(rbk_names files, int32_t side, rbk_arena *arena, corpus *found, rbk_error *error);

/* The entry after the last that has the same player as this one. */
int32_t corpus_player_end(const corpus *all, int32_t first);
