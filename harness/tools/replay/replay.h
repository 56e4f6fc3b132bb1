/* `replay`: tries a new AI on recorded players, in up to four modes. */
#pragma once

#include "run/ghosts/saved.h"
#include "tools/predict/predict.h"
#include "tools/replay/takeover.h"

/* Decisions: an AI plays a recorded fight again, until an input that it chooses changes the fight. */
typedef struct decision_difference {
    const char *path, *recorded_ai;
    int32_t frame;
    const char *recorded_input, *replayed_input;      /* in words */
    const rbk_thoughts *thoughts, *recorded_thoughts; /* the latter is NULL if the file holds none */
    /* If the recording is of another release of the same AI: both, and the agent that plays as it did, or NULL. */
    const char *release, *recorded_release, *reproducing_ai;
} decision_difference;

/* The first frame on which the fight differs, and the latest input to differ by then. */
typedef struct decision_change {
    int32_t frame;
    const decision_difference *input;
} decision_change;

typedef struct decisions_file {
    const char *path;
    const decision_difference *difference; /* or NULL */
    const decision_change *change;         /* or NULL */
    int32_t frames_compared;
    bool stopped_at_gap;
} decisions_file;

typedef struct decisions_result {
    decisions_file *files;
    int32_t file_count;
    const decision_difference *first_difference; /* or NULL */
    const decision_change *first_change;         /* or NULL */
} decisions_result;

/* The result lasts as long as the arena. RBK_ERROR_USAGE or RBK_ERROR_VERSION means that this AI can't play these
 * recordings. */
rbk_status decisions_run(const rbk_agent_spec *ai, corpus recordings, rbk_arena *arena, decisions_result *result,
                         rbk_error *error);

/* The AI against a ghost of each player, corrected by the ghosts' check; and how like its player each ghost is. */
typedef struct ghost_config {
    ghost_set_config set;
    const rbk_agent_spec *ai;
    int32_t seeds;             /* against each ghost; or 0, for a number that suits the players' */
    const saved_ghosts *saved; /* unless NULL, these play, and the set's config gives only the rules */
} ghost_config;

typedef struct ghost_row {
    const char *name, *ghost, *recorded_ai, *overlap_against; /* the last two are NULL for a saved ghost */
    int64_t sessions, frames;
    uint64_t first_seed;
    int32_t side;                             /* the ghost's; or RBK_NOBODY if it played both */
    ghost_forecast forecast, uncorrected;     /* the AI's: against the player, and against the ghost */
    estimate player_win_rate, ghost_win_rate; /* against the recorded AI */
    bool ran_recorded_ai;
    double attack_overlap, range_overlap; /* from 0 to 1, or NAN */
} ghost_row;

typedef struct ghost_result {
    ghost_row *players;
    int32_t player_count, seeds;
    ghost_forecast forecast, uncorrected;
    ghost_check check;
    int64_t units;              /* players; or seeds, if there is one player */
    const char *action_changes; /* or NULL */
    rbk_names warnings;
    const char *finished; /* if an agent failed, and the result holds what came before: how much; else NULL */
} ghost_result;

/* The result lasts as long as the arena. */
rbk_status ghost_run(const ghost_config *config, rbk_arena *arena, ghost_result *result, rbk_error *error);

typedef enum replay_mode { REPLAY_DECISIONS, REPLAY_SHADOW, REPLAY_TAKEOVER, REPLAY_GHOST, REPLAY_MODES } replay_mode;

extern const char *const replay_mode_names[REPLAY_MODES];

typedef struct replay_config {
    tournament_rules rules;      /* its game is today's, which only ghosts play */
    const rbk_game_api *offered; /* for recording_load */
    const rbk_agent_spec *ai;
    corpus recordings;
    const saved_ghosts *saved;     /* in place of recordings; or NULL */
    rbk_names paths, recorded_ais; /* as in ghost_set_config */
    int32_t seeds;                 /* as in ghost_config */
    bool named[REPLAY_MODES];      /* these must run; with none named, all that can run do */
} replay_config;

typedef struct replay_result {
    const replay_config *config;
    rbk_names warnings; /* of recordings that stop short */
    bool ran[REPLAY_MODES];
    const char *unavailable[REPLAY_MODES]; /* why a mode doesn't suit this AI or these recordings; or NULL */
    const char *finished;                  /* as in ghost_result */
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
