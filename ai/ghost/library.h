/* Everything that one player was recorded doing, and the search through it. */
#pragma once

#include "ghost/situation.h"

/* One recorded frame. */
typedef struct moment {
    situation seen;
    rbk_input input; /* in today's buttons */
    bool last;       /* of its recording */
} moment;

/* A moment at which a ghost may join a recording. */
typedef struct entry_point {
    uint64_t place; /* its key; once the library is loaded, its key and then its number on the axis */
    int32_t moment;
} entry_point;

typedef struct library {
    const rbk_game *game;
    int32_t delay;
    layout shape;
    int32_t axis; /* the number by which entry points of one key are sorted, so that a search can stop early */
    rbk_buffer moments, entry_points; /* entry points are sorted by place */
    rbk_buffer entry_situations;      /* of situation: each entry point's, side by side for the search */
} library;

/* Start from `game`, `delay` and `shape`; free it whatever this returns. `side` may be RBK_NOBODY. */
rbk_status library_load(library *self, rbk_names paths, int32_t side, rbk_error *error);
void library_free(library *self);

/* A moment like this one. Chance settles near ties, so that the ghost varies as the player did. */
int32_t library_search(const library *self, const situation *now, bool fresh, rbk_random *random);
