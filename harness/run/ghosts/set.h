/* The ghosts of the players in a corpus: one fitted model, and what each recording says really happened. */
#pragma once

#include "ghost/model.h"
#include "run/corpus.h"
#include "run/ghosts/recorded_ai.h"
#include "run/ghosts/series.h"

typedef struct ghost_set_config {
    tournament_rules rules; /* its game is today's */
    corpus recordings;      /* at least one */
    rbk_names paths;        /* that they were found on, for the specs' texts; with none, each recording is named */
    rbk_names recorded_ais; /* LABEL=AGENT, from --recorded-ai */
} ghost_set_config;

/* What one recording says. */
typedef struct recorded_session {
    const corpus_entry *entry;
    int32_t player; /* in the set */
    const recorded_ai *ai;
    const rbk_game *game; /* with the recorded data and settings; today's, if those can't be run */
    match_totals results; /* the AI's, in the matches that were finished */
    int64_t frames;
    const char *fault; /* why it stops short; or NULL */
    uint64_t digest;   /* of its play, so that nothing depends on a path */
} recorded_session;

typedef struct ghost_set_player {
    const char *name;
    int32_t number;      /* in the model, and in the check */
    rbk_agent_spec spec; /* it opens the fitted ghost */
    int32_t side;        /* the one that they had; or RBK_NOBODY if they had both */
    int64_t sessions, frames, matches;
    const recorded_session *recordings; /* `sessions` of them; NULL if the set came from a file */
    attack_mix attacks;                 /* likewise empty */
    fitted_ghost agent;
} ghost_set_player;

typedef struct ghost_set {
    ghost_model *model;
    ghost_set_player *players; /* by name */
    int32_t player_count;
    recorded_session *recordings; /* by player */
    int32_t recording_count;
    ghost_summary *summaries; /* in the corpus's order, for the check's fits */
    const char *agent_start;  /* the text that fits this model, without a player; NULL if the set came from a file */
    rbk_buffer games;         /* of the recorded games that it opened */
    rbk_arena arena;
} ghost_set;

/* It borrows the corpus and the game. Free it whatever this returns. */
rbk_status ghost_set_fit(const ghost_set_config *config, ghost_set *set, rbk_error *error);
void ghost_set_free(ghost_set *set);

/* The player's spec with a text that, given to another command, fits the same ghost. That may name every recording,
 * so it is made only when it is wanted. */
rbk_agent_spec ghost_portable_spec(const ghost_set *set, const ghost_set_player *player, rbk_arena *arena);

/* Makes a spec that opens a player's ghost in a fitted model, or with RBK_NOBODY one drawn for each session. `agent`
 * must stay where it is. */
rbk_agent_spec fitted_ghost_spec(fitted_ghost *agent, const ghost_model *model, int32_t player, const char *text);

/* The side that the ghost must play in this game; or RBK_NOBODY if the sides are alike, or its player had both. */
int32_t ghost_side(const ghost_set_player *player, const rbk_game *game);

/* An AI against the ghost under these rules. Each ghost gets seeds of its own, since players may share a model. */
ghost_series ghost_series_for(const ghost_set_player *player, const rbk_agent_spec *ai, const tournament_rules *rules,
                              int32_t seeds);

/* survey.c: reads every recording into `recordings`, and adds them up in `players`. */
rbk_status ghost_set_survey(const ghost_set_config *config, ghost_set *set, rbk_error *error);
void ghost_set_close_games(ghost_set *set);
