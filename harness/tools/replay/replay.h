/* `replay`: tries a new AI on recorded players, in up to four modes. */
#ifndef RUNBACK_TOOLS_REPLAY_REPLAY_H
#define RUNBACK_TOOLS_REPLAY_REPLAY_H

#include "tools/predict/predict.h"
#include "tools/replay/decisions.h"
#include "tools/replay/ghost.h"
#include "tools/replay/takeover.h"

typedef enum replay_mode { REPLAY_DECISIONS, REPLAY_SHADOW, REPLAY_TAKEOVER, REPLAY_GHOST, REPLAY_MODES } replay_mode;

extern const char *const replay_mode_names[REPLAY_MODES];

typedef struct replay_config {
    tournament_rules rules;      /* its game is today's, which only ghosts play */
    const rbk_game_api *offered; /* for recording_load */
    const rbk_agent_spec *ai;
    corpus recordings;
    int32_t seeds;            /* against each ghost */
    bool named[REPLAY_MODES]; /* these must run; with none named, all that can run do */
} replay_config;

typedef struct replay_result {
    const replay_config *config;
    rbk_names warnings; /* of recordings that stop short */
    bool ran[REPLAY_MODES];
    const char *unavailable[REPLAY_MODES]; /* why a mode doesn't suit this AI or these recordings; or NULL */
    decisions_result decisions;
    predict_result shadow;
    takeover_result takeover;
    ghost_result ghost;
    rbk_arena arena;
} replay_result;

/* The result borrows the config. Free it whatever this returns. */
rbk_status replay_run(const replay_config *config, replay_result *result, rbk_error *error);
void replay_result_free(replay_result *result);

/* json.c */
void replay_put_json(const replay_result *result, json_t *json);

#endif
