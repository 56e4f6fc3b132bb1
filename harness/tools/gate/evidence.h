/* Evidence for a reason: an exchange of the candidate's that shows it, and the baseline's in the same situation. */
#pragma once

#include "tools/gate/fight_saver.h"

/* How alike the two situations are, from the least. */
typedef enum likeness {
    LIKENESS_NONE,    /* the baseline's was not found */
    LIKENESS_MOVE,    /* the same move, against the same opponent */
    LIKENESS_CONTEXT, /* and in the same context; for a reason about how often a move is thrown, another move in it */
    LIKENESS_MOMENT,  /* the same seed and side, where the two fights part */
    LIKENESS_COUNT
} likeness;

typedef struct example {
    const played_fight *fight; /* or NULL */
    action_outcome outcome;
    bool is_absence; /* the outcome is the other AI's: nothing like it was thrown here */
} example;

typedef struct example_pair {
    example ais[GATE_AIS];
    likeness alike;
    int32_t parting_frame; /* the first on which the fights differ, if they have the same seed and side; or 0 */
} example_pair;

typedef struct reason_evidence {
    const char *recordings[GATE_AIS]; /* the baseline's may be NULL */
    int32_t frames[GATE_AIS];
    likeness alike;
    const char *text;
} reason_evidence;

/* Gives each of the result's top reasons its evidence, if any is found. */
rbk_status gate_find_evidence(fight_saver *saver, rbk_error *error);

/* evidence_search.c: the pair that shows the reason best. `fights` are of played_fight. */
example_pair evidence_search(const gate_reason *reason, const rbk_buffer fights[GATE_AIS]);

/* evidence_text.c */
const char *evidence_text(const gate_plan *plan, const gate_reason *reason, const example_pair *pair);
/* Null for NULL. */
json_t *evidence_json(const reason_evidence *evidence, const char *watch_flags);
