/* The AI against a ghost of each player, and how like its player each ghost is. */
#ifndef RUNBACK_TOOLS_REPLAY_GHOST_H
#define RUNBACK_TOOLS_REPLAY_GHOST_H

#include "run/corpus.h"
#include "run/tournament.h"

typedef struct ghost_config {
    tournament_rules rules;
    const rbk_agent_spec *ai;
    corpus recordings;
    int32_t seeds; /* against each ghost */
} ghost_config;

typedef struct ghost_player {
    const char *name, *ghost, *recorded_ai, *overlap_against;
    int64_t sessions, frames;
    estimate win_rate;                        /* the AI's, against the ghost */
    estimate player_win_rate, ghost_win_rate; /* against the recorded AI */
    bool ran_recorded_ai;
    double attack_overlap, range_overlap; /* from 0 to 1, or NAN */
} ghost_player;

typedef struct ghost_result {
    ghost_player *players;
    int32_t player_count;
    estimate win_rate;
    int64_t units;              /* players; or seeds, if there is one player */
    const char *action_changes; /* or NULL */
    rbk_names warnings;
} ghost_result;

/* The result lasts as long as the arena. */
rbk_status ghost_run(const ghost_config *config, rbk_arena *arena, ghost_result *result, rbk_error *error);

#endif
