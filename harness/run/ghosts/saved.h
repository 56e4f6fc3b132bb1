/* A `.ghost` file: the model, with its check and how much each player was recorded. */
#pragma once

#include "run/ghosts/check.h"

typedef struct saved_ghosts {
    const char *path;
    ghost_set set; /* it has no recordings */
    ghost_check check;
    int64_t bytes;
} saved_ghosts;

static inline bool is_ghost_file(const char *path) {
    return rbk_word_ends(path, ".ghost");
}

/* saved_write.c */
/* What a file calls each player, in the model's order. Those who are known by a path get a number instead. */
rbk_names saved_ghosts_names(const ghost_set *set, rbk_arena *arena);
rbk_status saved_ghosts_pack(const ghost_set *set, const ghost_check *check, rbk_buffer *out, rbk_error *error);

/* saved_read.c: it borrows the path. Free the ghosts whatever this returns. */
rbk_status saved_ghosts_read(const char *path, saved_ghosts *saved, rbk_error *error);
void saved_ghosts_free(saved_ghosts *saved);
