/* The gate's first step: what is to be measured, and what can't be. Whatever the user asked for or the baseline holds
 * is either planned, or gets a check that says why it is left out. */
#pragma once

#include "tools/gate/baseline_file.h"
#include "tools/gate/result.h"

typedef struct planned_recording {
    const corpus_entry *entry;
    const char *id; /* as the baseline file knows it: the same fight recorded again has a new one */
    int32_t frames;
    uint64_t hash;
    bool playable, cut_short;
    bool refuses_takeover;
    bool compared;                  /* otherwise the baseline file has no results for it */
    const stored_recording *stored; /* or NULL */
} planned_recording;

/* A player's ghost, or an agent given with --vs. */
typedef struct planned_opponent {
    const char *name;    /* its check's */
    rbk_agent_spec spec; /* as the baseline met it */
    rbk_agent_spec today;
    rbk_names recording_ids;       /* a ghost's, or one for its ghost file; none for any other */
    uint64_t fingerprint;          /* only under --accept */
    const stored_opponent *stored; /* or NULL */
    const char *stale;             /* why the baseline file says nothing about it today; or NULL */
    int32_t stored_seeds;
    double margin;
    int32_t player;           /* a ghost's number in the check */
    int32_t forecast_matches; /* on each seed of a ghost's forecast; 0 for any other */
} planned_opponent;

typedef struct gate_plan {
    const gate_config *asked;
    gate_config *config;    /* the same, with the seeds, matches and game that a baseline file was accepted on */
    baseline_file baseline; /* empty if the baseline is an agent, or is yet to be written */
    bool has_damage;        /* the baseline's damage is known; version 1 of its file or of a shard lacks it */
    const char *retuned;    /* a setting or a file that has changed since the baseline was accepted; or NULL */
    const char *stale_game; /* why the game can't be had as it was accepted; or NULL */
    rbk_game *accepted_game;
    rbk_names temporary_paths;        /* to remove, last first */
    bool predicts, plays, takes_over; /* both AIs can */
    planned_recording *recordings;    /* in the order of the config's */
    planned_opponent *opponents;      /* the ghosts come first, in the set's order */
    int32_t opponent_count;
    corpus ghost_recordings;
    ghost_set ghosts;               /* borrowed if they are a ghost file's; empty in a merge */
    const ghost_check *ghost_check; /* NULL if no ghost is played, or if its shards are from before there was one */
    int32_t forecast_seeds;
    gate_result findings; /* all that is known before anything is measured; judging starts from this */
} gate_plan;

/* Verifies the recordings and opens each agent, but measures nothing. Free the plan whatever this returns. */
rbk_status gate_plan_make(const gate_config *config, rbk_arena *arena, gate_plan *plan, rbk_error *error);
void gate_plan_free(gate_plan *plan);

/* How many live seeds can be compared; 0 if every opponent is stale. */
int32_t gate_plan_seeds(const gate_plan *plan);

static inline bool compares_with_file(const gate_plan *plan) {
    return plan->config->baseline_path && !plan->config->accept;
}

/* Whether live play is compared with the file too. */
static inline bool plays_against_file(const gate_plan *plan) {
    return compares_with_file(plan) && !has_band(plan->config);
}

static inline bool has_forecast(const gate_plan *plan, const planned_opponent *opponent) {
    return plan->ghost_check && opponent->forecast_matches > 0 && !opponent->stale;
}

/* Its steps, each in a file of that name. */
rbk_status plan_recordings(gate_plan *plan, rbk_error *error);
rbk_status plan_opponents(gate_plan *plan, rbk_error *error);
/* Whether it is of the same recordings and release as the stored one. The other players' count too, and aren't seen
 * here. */
bool is_same_ghost(const gate_plan *plan, const planned_opponent *ghost, const stored_opponent *stored);

/* plan_ghosts.c: fits the ghosts, and lists them as the first opponents. */
rbk_status plan_ghosts(gate_plan *plan, rbk_error *error);
/* Why the ghosts can't be those that the baseline file met; or NULL. */
const char *plan_ghosts_change(gate_plan *plan);
/* Once it is known which are stale: checks the ghosts, or takes the baseline file's check. */
rbk_status plan_ghost_check(gate_plan *plan, rbk_error *error);

/* plan_data.c */
rbk_status plan_accepted_game(gate_plan *plan, rbk_error *error);
/* Gives the opponent the file that it had for the baseline, if it needs that. Otherwise sets `stale`. */
rbk_status plan_accepted_opponent(gate_plan *plan, planned_opponent *opponent, rbk_error *error);
