/* Works out the states that a lean recording leaves out, by playing its inputs. */
#pragma once

#include "recording/records.h"

typedef struct rbk_lean_player {
    const rbk_game *game;   /* NULL if states are not wanted */
    rbk_instance *instance; /* once a game of instances has played a chunk; the owner closes it */
} rbk_lean_player;

/* Whether it could play a chunk that starts on this frame, without the chunks before it. */
bool rbk_lean_can_start(const rbk_lean_player *player, int32_t first, bool has_saved);

/* Fills in the chunk's states, and checks them against its closing hash. */
rbk_status rbk_lean_fill_states(rbk_lean_player *player, const rbk_header *header, rbk_chunk *chunk, rbk_error *error);
