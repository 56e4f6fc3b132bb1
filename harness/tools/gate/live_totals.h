/* Live seeds added up, for one opponent or for all of them. The unit is a seed. */
#pragma once

#include "tools/gate/measurements.h"
#include "tools/gate/plan.h"

typedef struct live_selection {
    int32_t first, end; /* opponents; the stale ones among them are passed over */
    int32_t seeds;
    check_unit unit;          /* UNIT_WIN_RATE, or UNIT_DAMAGE for damage dealt minus taken, a match */
    int32_t scores[GATE_AIS]; /* which of each seed's scores stand for the candidate and the baseline */
} live_selection;

typedef struct live_totals {
    tally differences, candidate;
    double values[GATE_AIS];
    double damage;     /* dealt plus taken, in a match of the baseline's */
    int32_t worst;     /* the opponent against which the candidate has lost most */
    int32_t differing; /* the first whose fights aren't the baseline's, or RBK_NOBODY */
    int32_t differing_seed;
} live_totals;

live_totals live_add_up(const gate_plan *plan, const gate_measurements *measured, live_selection part);

/* The rule for these totals. For damage, `margin` is a share of all the damage. */
rule live_rule(live_selection part, const live_totals *totals, double margin, int32_t tries);

/* A check with the figures and a message that states them, but no verdict. */
gate_check live_figures(rbk_arena *arena, live_selection part, const live_totals *totals);
