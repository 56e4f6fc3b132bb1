/* One difference between the two AIs' sums: how large it is, what it costs, and whether luck explains it. */
#pragma once

#include "tools/gate/reason_sums.h"

/* The ways in which a side's moves come to deal more damage or less. */
typedef enum change_kind {
    CHANGE_THROWN,   /* it throws them more often or less */
    CHANGE_LANDED,   /* another share of them hits */
    CHANGE_PUNISHED, /* another share of those that failed is punished */
    CHANGE_DAMAGE,   /* in place of those three, for moves that deal damage and report no hits */
    CHANGE_KINDS
} change_kind;

/* Some rows of one breakdown. */
typedef struct move_set {
    breakdown by;
    bool has[REASON_MOST_ROWS];
} move_set;

typedef struct change_question {
    const reason_sums *sums;
    int32_t look;
    int32_t opponents; /* that were played */
    double risk;       /* of taking noise for a change, in this one test */
    move_owner owner;
    change_kind kind;
} change_question;

typedef struct move_change {
    move_set moves;
    int64_t sums[GATE_AIS][MOVE_SUMS];
    double matches; /* that each AI played */
    double size;    /* the change in the rate; for amounts, as a share of the larger. Above 0 if it is for the worse */
    double cost;    /* damage a match */
    double score;   /* standard errors, with the sign of `size` */
    bool is_clear;
} move_change;

move_change change_measure(const change_question *asked, const move_set *moves);
/* The opponent against which it costs most, or for an improvement gains most. */
int32_t change_worst_opponent(const change_question *asked, const move_change *change);
/* One AI's figure, as a reason states it. */
double change_value(const move_change *change, reason_measure which, int32_t ai);
