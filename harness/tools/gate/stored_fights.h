/* A few of the baseline's fights, kept in its file because the old AI can't be run. Only its own inputs are stored: the
 * opponent is run again, and a hash shows that the fight came out the same. */
#pragma once

#include "tools/gate/plan.h"

enum { STORED_MOST_INPUTS = 1 << 22 }; /* of a fight: its frames times the game's seats */

typedef struct stored_fight {
    gate_fight fight;
    int32_t frames; /* a long session is cut short */
    uint64_t hash;  /* of the last of them */
    const char *inputs;
} stored_fight;

typedef struct stored_fights {
    const char *ai, *release; /* for the recordings' headers; the release may be NULL */
    stored_fight *items;
    int32_t count;
} stored_fights;

json_t *stored_fights_json(const gate_plan *plan, stored_fights fights);
/* Leaves out fights against opponents that the plan doesn't play. `saved` may be NULL, and is borrowed from. */
rbk_status stored_fights_read(const gate_plan *plan, const json_t *saved, stored_fights *fights, rbk_error *error);

/* stored_fights_choose.c: plays some of the candidate's fights, and adds the most varied to a new baseline file. */
rbk_status stored_fights_put(const gate_plan *plan, json_t *file, rbk_error *error);
