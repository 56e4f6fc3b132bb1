/* How far ghosts are off, from their forecasts of recorded results that they were not fitted on.
 *
 * Errors are in balance, as shares of the damage that both sides deal in a match, so they carry over to longer matches
 * and to other games. docs/reference/statistics.md has the method. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* One match, from the AI's side. */
typedef struct match_result {
    int32_t points;          /* 2 for a win, 1 for a draw */
    int64_t balance, damage; /* dealt minus taken; dealt plus taken */
} match_result;

/* Sums over matches. Start from zeroes. */
typedef struct match_totals {
    int64_t matches, points, balance, balance_squares, damage;
} match_totals;

void match_totals_add(match_totals *totals, match_result match);

typedef enum ghost_check_kind {
    GHOSTS_UNCHECKED,
    GHOSTS_CHECKED_ON_MATCHES, /* held-out matches and players, against AIs that the fit had seen */
    GHOSTS_CHECKED_ON_AIS,     /* each AI left out in turn; there are at least two */
    GHOST_CHECK_KINDS
} ghost_check_kind;

/* One player against one recorded AI. Both totals have at least one match. */
typedef struct ghost_check_point {
    int32_t ai, player; /* from 0 */
    bool own_ghost;     /* otherwise the player was left out whole, and the others' ghosts stood in */
    match_totals real, forecast;
} ghost_check_point;

/* What a check found. It is all integers. */
typedef struct ghost_evidence {
    ghost_check_kind kind;
    bool takes_turns; /* which of the two methods fitted the ghosts */
    int32_t ai_count, player_count;
    int64_t recorded_matches; /* checked or not */
    ghost_check_point *points;
    int32_t point_count;
} ghost_evidence;

/* Variances are in squared shares. */
typedef struct ghost_errors {
    const ghost_evidence *evidence;          /* borrowed */
    double bias, bias_variance;              /* real minus forecast, for all players; and how well that is known */
    double measured_bias;                    /* before it was drawn towards what is usual */
    double ai_variance;                      /* of the error that a new AI brings, for all players alike */
    double pair_variance;                    /* of the further error for one player against one AI */
    double player_variance;                  /* of players' own biases */
    double real_variance, forecast_variance; /* from match to match */
    int64_t freedom;                         /* for Student's t */
} ghost_errors;

ghost_errors ghost_errors_of(const ghost_evidence *evidence);

/* What to add to a forecast for one player. */
typedef struct ghost_correction {
    double share;
    double unknown_variance; /* of the part of the player's own bias that their matches don't reveal */
    double variance;         /* of the error that is left, for a new AI */
} ghost_correction;

ghost_correction ghost_correction_for(const ghost_errors *errors, int32_t player);
