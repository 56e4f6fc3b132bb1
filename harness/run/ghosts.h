/* Ghosts of the players in a corpus. */
#pragma once

#include "adapters/agent_spec.h"
#include "run/corpus.h"

/* The agent that clones the player in these recordings, of which there is at least one. */
rbk_status ghost_spec(const rbk_catalog *catalog, corpus own, rbk_arena *arena, rbk_agent_spec *spec, rbk_error *error);

/* A warning if this is too little play to clone from; else NULL. */
const char *ghost_doubt(const char *player, int64_t frames, int32_t frame_rate, rbk_arena *arena);

/* A sentence that lists the actions added to today's game and removed from it since the recordings; or NULL. */
const char *ghost_action_changes(corpus all, const rbk_game *today, rbk_arena *arena);
