/* What the gate found. docs/reference/gate.md says what each check asks. */
#pragma once

#include "run/ghosts/check.h"
#include "tools/gate/config.h"
#include "tools/gate/reasons.h"
#include "tools/gate/rule.h"

#include <jansson.h>

typedef enum check_kind {
    CHECK_VERIFY,
    CHECK_ABILITIES,
    CHECK_SHADOW,
    CHECK_TAKEOVER,
    CHECK_SCENARIO,
    CHECK_POOLED,
    CHECK_BALANCE,
    CHECK_BAND,
    CHECK_GHOST,
    CHECK_VS,
    CHECK_MISSING,    /* the baseline holds it, and this run doesn't */
    CHECK_UNMEASURED, /* the user asked for it, and it can't be compared */
    CHECK_NOTHING,
    CHECK_KIND_COUNT
} check_kind;

typedef enum check_unit { UNIT_NONE, UNIT_WIN_RATE, UNIT_BITS, UNIT_DAMAGE } check_unit;

typedef enum margin_kind {
    MARGIN_POOLED,
    MARGIN_OPPONENT,
    MARGIN_SHADOW,
    MARGIN_TAKEOVER,
    MARGIN_BALANCE,
    MARGIN_COUNT
} margin_kind;

/* One live session, which can be played again. */
typedef struct gate_fight {
    int32_t opponent; /* in the plan */
    int32_t seed;     /* counted from the first */
    int32_t side;     /* the AI's */
} gate_fight;

/* What the AIs would do against real players: the ghosts' figures, corrected by their check. */
typedef struct gate_forecast {
    ghost_forecast ais[GATE_AIS], difference;
    bool has_baseline; /* otherwise only the candidate's is set */
    const char *message;
} gate_forecast;

typedef struct gate_check {
    const char *name;
    check_kind kind;
    verdict verdict;
    const char *message;
    bool stale; /* the baseline file says nothing about it today */

    bool on_accepted_data; /* and not on today's, which plays differently */

    check_unit unit; /* the figures are set unless this is UNIT_NONE; a band has only the candidate's */
    double values[GATE_AIS];
    estimate difference; /* the candidate's value minus the baseline's */
    estimate own;        /* the candidate's value with its interval, for live play */
    double margin;
    int64_t seeds;                 /* or 0 */
    const gate_forecast *forecast; /* for a ghost's player; or NULL */

    const char *file; /* a scenario's, or NULL */
    bool has_fight;   /* `fight` shows the failure, and is to be recorded */
    gate_fight fight;
    struct {
        int32_t recording, seed;      /* in the plan; counted from the first */
    } takeover;                       /* where a failed takeover lost most */
    bool baseline_is_other_fight;     /* its recording has the same opponent, but another seed or side */
    const char *recordings[GATE_AIS]; /* where to see each AI, or NULL */
    int32_t frame;                    /* where to look, or 0 */
} gate_check;

/* One figure that --accept stored. */
typedef struct accepted_figure {
    const char *name;
    check_unit unit;
    bool is_new;
    double before, after;
    const char *not_comparable;    /* why `before` measured something else; or NULL */
    const gate_forecast *forecast; /* for a ghost's player; or NULL */
} accepted_figure;

/* Start from zeroes but for the arena, which holds its texts. */
typedef struct gate_result {
    rbk_arena *arena;
    verdict verdict;           /* the worst of the checks' */
    const char *ais[GATE_AIS]; /* the baseline is NULL if there is none */
    const char *watch_flags;   /* as in tournament_rules */
    bool exact, accept, same_build;
    inconclusive_policy policy;
    double margins[MARGIN_COUNT];
    gate_band band;
    rbk_buffer band_opponents; /* of gate_check: the win rate against each, with no verdict */
    int64_t frames;            /* of live play */
    rbk_buffer checks;         /* of gate_check */
    rbk_names notes, warnings;
    rbk_names caveats;              /* sentences that belong with the verdict, at any verbosity */
    const char *retuned;            /* what has changed since the baseline, if that changes the fights; or NULL */
    rbk_buffer retune;              /* of gate_check: the candidate on today's data, against itself on the accepted */
    rbk_names worse, dropped;       /* what --accept took in, and what it left behind */
    rbk_buffer accepted;            /* of accepted_figure */
    const ghost_check *ghost_check; /* NULL unless ghosts were played; then the next two are set */
    const gate_forecast *forecast;  /* for all their players */
    int32_t forecast_seeds;
    gate_reason *reasons, *improvements; /* in the arena, the largest first */
    int32_t reason_count, improvement_count;
    json_t *conditions;         /* see run/conditions.h; NULL until the verdict */
    json_t *shard;              /* if this is one shard of a run: what the merge needs */
    json_t *finished_opponents; /* if an agent failed after some live seeds: the figures against each; else NULL */
    int32_t finished_seeds;
} gate_result;

#define RESULT_TEXT(result, ...) rbk_arena_print((result)->arena, __VA_ARGS__)
#define EACH_CHECK(check, result)                                                                                \
    for (gate_check * (check) = RBK_ITEMS((result)->checks, gate_check), *check##_end = gate_checks_end(result); \
         (check) != check##_end; (check)++)

gate_check *gate_checks_end(const gate_result *result);
void gate_add_check(gate_result *result, gate_check check);
void gate_add_note(gate_result *result, const char *note);
void gate_add_warning(gate_result *result, const char *warning);
void gate_add_caveat(gate_result *result, const char *caveat);
/* Adds an inconclusive check for something that is not measured. */
void gate_leave_out(gate_result *result, const char *name, check_kind kind, const char *why);
bool check_is_left_out(const gate_check *check);
bool gate_has_check(const gate_result *result, check_kind kind);

/* A result that starts from a plan's findings, in the same arena. */
gate_result gate_result_copy(const gate_result *findings);
/* Fails if memory ran out while it was being made. */
rbk_status gate_result_check(const gate_result *result, rbk_error *error);
void gate_result_free(gate_result *result);
