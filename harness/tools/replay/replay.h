/* The ways to replay recordings against a new AI. Each fills in one object of the results. RBK_ERROR_USAGE or
 * RBK_ERROR_VERSION from one of them means that it doesn't suit this AI or these recordings. */
#ifndef RUNBACK_TOOLS_REPLAY_REPLAY_H
#define RUNBACK_TOOLS_REPLAY_REPLAY_H

#include "run/corpus.h"
#include "run/tournament.h"

typedef struct replay_config {
    tournament_rules rules; /* its game is today's, which only ghosts play */
    const rbk_agent_spec *ai;
    corpus recordings;
    int32_t seeds; /* against each ghost */
} replay_config;

rbk_status replay_decisions(const replay_config *config, json_t *way, rbk_error *error);
rbk_status replay_shadow(const replay_config *config, json_t *way, rbk_error *error);
rbk_status replay_takeover(const replay_config *config, json_t *way, rbk_error *error);
/* It may add `warnings`. */
rbk_status replay_ghost(const replay_config *config, json_t *way, rbk_error *error);

#endif
