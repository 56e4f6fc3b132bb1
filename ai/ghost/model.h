/* A ghost model: how some recorded players play. It speaks of fields, buttons and actions by name, so it outlives the
 * rules that it was recorded under. Once made it is constant, and threads share it. */
#pragma once

#include <runback/agent.h>
#include <runback/pack.h>

enum { GHOST_MAX_FIELDS = 16, GHOST_MAX_ACTIONS = 1024, GHOST_MAX_PLAYERS = 1 << 20 };

/* What one fit has read from a recording, so that later fits need not. It lasts as long as that fit's model. */
typedef struct ghost_summary {
    uint64_t start_hash;
    const struct summarised_action *actions; /* the player's; NULL if they weren't kept */
    int32_t action_count, seats;
    rbk_names action_names; /* that those count in */
} ghost_summary;

typedef struct ghost_source {
    const char *path;
    const char *player; /* recordings with the same name are one player's */
    int32_t side;       /* the player's */
    uint64_t held_out;  /* bit N leaves matches N, N + 64 and so on out of the fit; they count from 0 */
} ghost_source;

typedef struct ghost_fit_config {
    const rbk_game *game; /* today's; it stands in where a recording's own rules can't be run */
    const ghost_source *sources;
    int32_t source_count;
    int32_t least_delay; /* frames; the players are taken to have seen at least this late */
    /* Unless NULL, each has an item for each source: from an earlier fit of them in this game; zeroes to fill in. */
    const ghost_summary *summaries;
    ghost_summary *new_summaries;
} ghost_fit_config;

typedef struct ghost_player {
    const char *name;
    int32_t delay; /* frames by which the recordings showed them their opponent late */
} ghost_player;

typedef struct ghost_action {
    int32_t category;
    rbk_input buttons; /* that made it; 0 if no player could */
} ghost_action;

typedef struct ghost_model {
    const char *game;
    rbk_names buttons, categories, action_names; /* all that the recordings have */
    ghost_action *actions;
    rbk_fields fields; /* the observed ones that it decides by */
    ghost_player *players;
    int32_t player_count;
    const struct ghost_method *method;
    void *fitted; /* the method's */
    rbk_arena arena;
} ghost_model;

/* A player whose every recording is held out whole (UINT64_MAX) is not in the model. Neither the order of the sources
 * nor their paths change the result. Free the model whatever this returns. */
rbk_status ghost_fit(const ghost_fit_config *config, ghost_model **model, rbk_error *error);
void ghost_model_free(ghost_model *model);

/* The player's number, or RBK_NOBODY. */
int32_t ghost_find_player(const ghost_model *model, const char *name);
bool ghost_takes_turns(const ghost_model *model);
/* Whether play that was recorded in the game of this name can be played in this one. */
bool ghost_suits_game(const char *recorded, const rbk_game *game);

/* file.c: a `.ghost` file is a msgpack map. This starts one, with room for `more` keys of the caller's. */
void ghost_file_begin(const ghost_model *model, int32_t more, rbk_buffer *out);
/* Free `in` and the model whatever this returns. The caller's keys are in `in->root`, which points into the bytes. */
rbk_status ghost_file_read(rbk_bytes bytes, rbk_unpacked *in, ghost_model **model, rbk_error *error);

/* The agent `ghost`, with a model that is fitted already. */
typedef struct fitted_ghost {
    rbk_agent_traits traits; /* first, since the table's `user` points here */
    rbk_agent_api api;
    const ghost_model *model;
    int32_t player; /* or RBK_NOBODY, to draw one for each session */
} fitted_ghost;

/* ghost.c: the table points at the struct, so it must stay where it is. */
void fitted_ghost_start(fitted_ghost *ghost, const ghost_model *model, int32_t player);
