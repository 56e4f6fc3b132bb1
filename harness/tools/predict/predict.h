/* `predict`: how well AIs predict the players in recordings, action tables and Slippi files. */
#pragma once

#include "adapters/agent_spec.h"
#include "import/table.h"
#include "run/corpus.h"
#include "run/summary.h"

typedef struct predict_config {
    rbk_agent_specs ais;
    corpus recordings;
    rbk_names tables; /* the paths of action tables and Slippi files */
    rbk_names named;  /* the paths as given: a bad table among them is an error, and any other is left out */
    uint64_t seed;
    int32_t jobs; /* or 0 for one */
} predict_config;

typedef struct predict_player {
    const char *name;
    int32_t first_session, session_count;
} predict_player;

typedef struct predict_score {
    const char *ai;
    const scorecard **cards; /* one for each session */
    summary pooled;          /* each player is a unit */
} predict_score;

typedef struct predict_result {
    predict_score *scores; /* one for each AI */
    predict_player *players;
    scorecard *cards; /* all that the scores point to */
    int32_t ai_count, player_count, session_count;
    rbk_names skipped;                            /* a message for each file that was left out */
    rbk_names table_warnings, recording_warnings; /* of files that stop short */
    rbk_names reading_warnings;                   /* of tables that were read whole, but took a judgement */
    const char *finished; /* if an agent failed, and the result holds what came before: how much; else NULL */
    uint64_t tables_hash;
    bool has_damage;    /* a file was left out for a fault, and not just for being a copy or of another kind */
    int32_t files_read; /* tables and Slippi games */
    int32_t unrecognised_players; /* in Slippi games, who may be one person many times over */
    rbk_arena arena;
} predict_result;

/* The result borrows from the config's specs and recordings. Free it whatever this returns. */
rbk_status predict_run(const predict_config *config, predict_result *result, rbk_error *error);
void predict_result_free(predict_result *result);

/* The caller frees it. Summaries are large and a table can hold very many players, so these are made on demand. */
summary predict_player_summary(const predict_score *score, const predict_player *player);

/* json.c */
void predict_put_json(const predict_result *result, json_t *json);
/* The shorter form for one AI that `replay` shows. */
void predict_put_shadow_json(const predict_result *result, json_t *json);

/* shadow.c: an AI watches recorded play, predicting each action before it learns of it. */
/* One AI through one recording. The card is the caller's to free. If the recording stops short, the reason is added
 * to `warning`, unless that is NULL. */
rbk_status shadow_recording(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, scorecard *card,
                            rbk_buffer *warning, rbk_error *error);
/* The same for one that is loaded with its states. `player` is the recorded player's side. */
rbk_status shadow_loaded(const rbk_agent_spec *ai, const loaded_recording *recording, int32_t player, uint64_t seed,
                         scorecard *card, rbk_error *error);

/* One AI through an action table, with a card for each of its sessions. */
rbk_status shadow_table(const rbk_agent_spec *ai, const rbk_table *table, uint64_t seed, scorecard *cards,
                        rbk_error *error);
