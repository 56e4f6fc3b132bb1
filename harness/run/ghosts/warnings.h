/* Reasons to doubt a ghost's forecast that its check can't see. Each is a sentence, or NULL. */
#pragma once

#include "run/ghosts/set.h"

/* If this is too little play to clone from. */
const char *ghost_doubt(const char *player, int64_t frames, int32_t frame_rate, rbk_arena *arena);

/* The same for all the players of a set: one for each, unless they are many. */
void ghost_set_add_doubts(const ghost_set *set, int32_t frame_rate, rbk_names *warnings, rbk_arena *arena);

/* If sessions of so many matches are much longer or shorter than those recorded. */
const char *ghost_length_doubt(const ghost_set *set, int32_t matches, rbk_arena *arena);

/* Lists the actions added to today's game and removed from it since the recordings of that game. */
const char *ghost_action_changes(corpus all, const rbk_game *today, rbk_arena *arena);
/* The same, from the recorded actions' names. */
const char *ghost_action_changes_since(rbk_names then, const rbk_game *today, rbk_arena *arena);
