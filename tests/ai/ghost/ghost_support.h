/* What the tests of ghosts share. */
#pragma once

#include "ghost/model.h"
#include "support.h"

enum { MOST_NOTED_ACTIONS = 4096 };

/* What side 1 did in a session. */
typedef struct play_notes {
    const char *actions[MOST_NOTED_ACTIONS];
    int32_t action_count;
    int32_t blocks, hits_taken;
    int32_t guards, guard_frames; /* guards raised against an attack, and the frames that they took in all */
    uint64_t digest;              /* of every frame */
} play_notes;

const play_notes *note_play(const rbk_game *game, const char *first, const char *second, int32_t frames);
/* The percentage of its actions that have this name. */
int32_t share_of(const play_notes *notes, const char *action);

/* Records side 1 as the player, in NAME.rbk. `more` holds flags. */
void record_player(const char *name, const char *first, const char *second, int32_t frames, const char *more);
/* Writes NAME.persona, which only attacks, in a loop of these buttons. Returns its spec. */
const char *write_attacker(const char *name, const char *pattern);
/* Writes NAME.persona, which only guards against the threats that it sees, as `guard HOW`. Returns its spec. */
const char *write_guard(const char *name, const char *how, int32_t delay);

const rbk_game *open_library(const char *path);
const ghost_model *fit_ghost(const rbk_game *game, const ghost_source *sources, int32_t count);
rbk_bytes ghost_bytes(const ghost_model *model);
