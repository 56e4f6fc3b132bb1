/* Plays a session with no window and records it. */
#pragma once

#include "adapters/agent_spec.h"
#include "run/scorecard.h"

#include <runback/recording.h>

typedef struct record_config {
    const rbk_game *game;
    const rbk_agent_spec *agents[RBK_SIDES];
    uint64_t seed;
    int32_t matches, frames; /* it stops at whichever comes first, or at an interrupt */
    rbk_writer_config file;
    bool lean;
    const char *players[RBK_SIDES]; /* or NULL */
    rbk_options tags;
    const char *memory_paths[RBK_SIDES]; /* where to save what each agent learned, or NULL */
} record_config;

/* `ending` and `score` may be NULL. A score starts from zeroes and is the caller's to free. */
rbk_status record_session(const record_config *config, rbk_ending *ending, scorer *score, rbk_error *error);
