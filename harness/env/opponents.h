/* The agents that environments play against. */
#pragma once

#include "adapters/agent_spec.h"

#include <runback/env.h>

typedef struct rbk_opponents {
    const rbk_game *game;
    rbk_agent_specs specs;
    rbk_agent **agents; /* [env_count][specs.count]; NULL until it is needed */
    int32_t env_count;
} rbk_opponents;

/* It copies the texts and the data folder into the arena. */
rbk_status rbk_opponents_make(const rbk_env_config *config, rbk_arena *arena, rbk_opponents *opponents,
                              rbk_error *error);
/* Every session must have been destroyed. */
void rbk_opponents_close(rbk_opponents *opponents);

/* The number of the opponent that a session on this seed has. */
int32_t rbk_opponents_draw(const rbk_opponents *opponents, uint64_t seed);
rbk_status rbk_opponents_open(rbk_opponents *opponents, int32_t env_index, int32_t number, rbk_agent **agent,
                              rbk_error *error);
