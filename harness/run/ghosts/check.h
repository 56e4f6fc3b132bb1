/* Ghosts check themselves: fitted without some of the recordings, they forecast what happened in those. */
#pragma once

#include "run/ghosts/set.h"

/* Plain data. It depends on neither the jobs, the seed, today's settings nor the recordings' paths. */
typedef struct ghost_check {
    ghost_evidence evidence; /* ghost_errors_of turns it into corrections and intervals */
    rbk_names ais;           /* the labels that the points' `ai` counts in */
    rbk_names players;       /* likewise, in the model's order */
    rbk_names unrun_ais;     /* the labels of recorded AIs that could not be run */
    const char *summary;     /* a sentence on how the ghosts were checked */
    const char *advice;      /* a sentence on what would narrow the intervals */
} ghost_check;

/* For a set that was fitted with this config. The check lasts as long as the arena, and may outlive the set. */
rbk_status ghost_check_run(const ghost_set_config *config, const ghost_set *set, rbk_arena *arena, ghost_check *check,
                           rbk_error *error);

/* check_text.c: sets the two sentences from the rest. The arena notes if memory runs out. */
void ghost_check_explain(ghost_check *check, rbk_arena *arena);

/* check_json.c */
json_t *ghost_check_json(const ghost_check *check);

/* Each AI's points added up; or, where no AI was left out, each player's. These are what people are shown. */
typedef struct ghost_check_row {
    const char *name;
    int32_t points;
    int64_t matches; /* real ones */
    double real_balance, forecast_balance, real_win_rate, forecast_win_rate;
    double real_damage; /* dealt plus taken, a match */
} ghost_check_row;

int32_t ghost_check_row_count(const ghost_check *check);
/* A player who wasn't checked has no points. */
ghost_check_row ghost_check_row_at(const ghost_check *check, int32_t index);
