/* Why the candidate does worse or better than the baseline: the differences in where the damage went. */
#pragma once

#include "run/action_log.h"
#include "tools/gate/config.h"

#include <jansson.h>

enum { REASON_ANY = -1 };

/* Whose actions a reason is about. */
typedef enum move_owner { MOVES_OWN, MOVES_OPPONENT, MOVE_OWNERS } move_owner;

/* Rates are shares of the actions thrown. */
typedef enum reason_measure {
    MEASURE_THROWN,      /* how many a match */
    MEASURE_LANDED,      /* the share that hit */
    MEASURE_BLOCKED,     /* the share that were blocked */
    MEASURE_MISSED,      /* the share that touched nothing */
    MEASURE_INTERRUPTED, /* the share that were interrupted, or clashed */
    MEASURE_PUNISHED,    /* of those that were blocked or missed, the share that were punished */
    MEASURE_DAMAGE,      /* that they dealt, a match */
    REASON_MEASURES
} reason_measure;

typedef struct gate_reason {
    move_owner owner;
    const int32_t *actions; /* the moves that it is about; with a count of 0, all of them */
    int32_t action_count;
    const char *action; /* the move's name, if it is about only one; or NULL */
    rbk_names action_names;
    const char *context_name; /* or NULL */
    int32_t context;          /* or REASON_ANY */
    int32_t match;            /* of the session, from 0; or REASON_ANY */
    int32_t later_matches;    /* how many after that one it is about too */

    reason_measure measure;
    double values[GATE_AIS];
    double cost; /* damage a match; below 0 for an improvement */
    const char *text;
    int32_t opponent;                       /* in the plan: the one against which it is largest */
    const struct reason_evidence *evidence; /* or NULL */
} gate_reason;

/* Whether the reason is about this action of its owner's, whatever became of it. */
static inline bool reason_covers(const gate_reason *reason, const action_outcome *outcome) {
    bool is_listed = reason->action_count == 0;
    for (int32_t i = 0; i < reason->action_count; i++)
        is_listed |= reason->actions[i] == outcome->action;
    int32_t later = outcome->match - reason->match;
    bool is_in_matches = reason->match == REASON_ANY || (later >= 0 && later <= reason->later_matches);
    return is_listed && (reason->context == REASON_ANY || reason->context == outcome->context) && is_in_matches;
}

/* reasons_json.c: an item of `reasons[]`. */
json_t *gate_reason_json(const gate_reason *reason, const char *watch_flags);
