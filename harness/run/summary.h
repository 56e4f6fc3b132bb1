/* Every measure and curve of one AI against one opponent, added up unit by unit. */
#pragma once

#include "reports/results.h"
#include "run/scorecard.h"

enum { MAX_CURVE_POINTS = 100, CALIBRATION_BINS = 10, GAUGE_STRIDE = 4 /* windows between readings of the gauges */ };

enum { PREDICTION_CREDIT = 720720 }; /* for a right one; ties of up to 16 share it without rounding */

typedef enum measure {
    WIN_RATE,
    ACCURACY,
    ACCURACY_GIVEN_CATEGORY,
    LOG_LOSS,
    CHANCE,
    CHANCE_GIVEN_CATEGORY,
    DAMAGE_SHARE,
    ROUNDS_ON_TIME,
    TURNING_POINT,
    TURNING_POINT_REACHED,
    RECOVERY_ATTACKS,
    RECOVERED,
    BALANCE,         /* damage dealt minus damage taken, a match */
    WIN_RATE_CHANGE, /* the later half of a session's matches minus the earlier half */
    BALANCE_CHANGE,
    MEASURE_COUNT
} measure;

typedef enum curve_kind { ACCURACY_CURVE, CATEGORY_CURVE, BALANCE_CURVE, WIN_CURVE, CURVE_COUNT } curve_kind;

typedef struct curve_point {
    tally sum;
    int64_t sessions, x_total; /* x is the mean of the places that it covers */
} curve_point;

/* The sessions that make one independent unit: a seed from both sides, or all of a player's. */
typedef struct unit {
    const scorecard *const *cards;
    int32_t count;
} unit;

/* Set the first three, and leave the rest zero. */
typedef struct summary {
    int32_t window;       /* attacks or exchanges to a point */
    int32_t match_window; /* matches to a point */
    int32_t action_count; /* for the confusion matrix; 0 for none */

    int64_t sessions, matches;
    tally measures[MEASURE_COUNT];
    rbk_buffer curves[CURVE_COUNT]; /* of curve_point */
    curve_point calibration[CALIBRATION_BINS];
    rbk_buffer confusion; /* of int64_t */
    int32_t gauge_count;
    const char *gauge_names[RBK_MAX_GAUGES];
    rbk_buffer gauges[RBK_MAX_GAUGES]; /* of curve_point */
} summary;

/* One unit's part in a measure. */
tally_unit unit_measure(unit sessions, measure which);
/* Adds that part to a tally. */
void measure_add(tally *sum, unit sessions, measure which);
/* From a tally of such parts. */
estimate measure_estimate(const tally *sum, measure which);

/* An empty summary whose curves suit sessions as long as these. */
summary summary_sized_for(unit sessions);
/* How many attacks or matches make one point of a curve, given how many all the sessions hold. */
int32_t curve_window(int64_t total_length, int32_t sessions);
void summary_add(summary *totals, unit sessions);
estimate summary_estimate(const summary *totals, measure which);
/* Damage dealt over damage taken. */
estimate summary_damage_ratio(const summary *totals);
/* Whether the win rate or the balance falls over a session by more than luck explains, in a report of so many rows. */
bool summary_gets_worse(const summary *totals, int32_t rows);
void summary_free(summary *totals);

/* summary_json.c */
/* Adds the prediction scores to an object; and the outcome of the fights. */
void summary_put_predictions(const summary *totals, json_t *object);
void summary_put_fights(const summary *totals, json_t *object);
/* Adds the turning point, and the recovery from changes of pattern. */
void summary_put_adaptation(const summary *totals, json_t *object);
/* Adds the change over a session, as one of so many rows. */
void summary_put_change(const summary *totals, int32_t rows, json_t *object);
void summary_put_curves(const summary *totals, json_t *object);
