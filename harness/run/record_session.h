/* Plays a session with no window and records it. */
#pragma once

#include "adapters/agent_spec.h"
#include "run/scorecard.h"

#include <runback/recording.h>

typedef struct record_config {
    const rbk_game *game;
    const rbk_agent_spec *agents[RBK_SIDES];
    const rbk_input *given; /* for a side whose agent is NULL: a row of every seat's inputs for each of `frames` */
    rbk_side given_by;      /* what the header says of that side */
    uint64_t seed;
    int32_t matches, frames; /* it stops at whichever comes first, or at an interrupt */
    rbk_writer_config file;
    bool lean;
    const char *players[RBK_SIDES]; /* or NULL */
    rbk_options tags;
    const char *memory_paths[RBK_SIDES]; /* where to save what each agent learned, or NULL */
} record_config;

/* The given inputs for the step after this frame; or NULL. */
static inline const rbk_input *record_given(const record_config *config, int32_t frame) {
    return config->given ? config->given + (ptrdiff_t)frame * rbk_seat_count(config->game->info) : NULL;
}

typedef struct record_score {
    int32_t matches;
    int64_t points[RBK_SIDES]; /* WIN_POINTS for a win */
} record_score;

/* `ending` and `score` may be NULL. A score starts from zeroes. */
rbk_status record_session(const record_config *config, rbk_ending *ending, record_score *score, rbk_error *error);
