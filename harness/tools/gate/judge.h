/* The gate's third step. Judging runs no agent and touches no file: the same plan and measurements always give the same
 * result, whether they came from one process or from shards. */
#pragma once

#include "tools/gate/measurements.h"
#include "tools/gate/plan.h"

typedef struct judging {
    const gate_plan *plan;
    const gate_measurements *measured;
    int32_t tries; /* every look at every check that could raise a false alarm */
    gate_result *result;
    int32_t pooled_seeds; /* that every opponent has played */
    gate_request request;
} judging;

/* Returns true once the result is final. Until then, `request` says what to measure before judging again. The result
 * is the caller's to free either way. */
bool gate_judge(const gate_plan *plan, const gate_measurements *measured, gate_result *result, gate_request *request);

/* Adds the check `nothing` unless another said something about the AI. */
void judge_nothing_checked(gate_result *result);

/* Gives the result's ghost checks, or its accepted figures, the forecasts for their players. */
void judge_forecasts(const gate_plan *plan, const gate_measurements *measured, gate_result *result);

/* Each adds its checks to the result, or sets the request. */
void judge_shadow(judging *self);
void judge_takeover(judging *self);
void judge_live(judging *self);
void judge_band(judging *self);
/* Adds no check: it reports what a retune did, beside the verdict. */
void judge_retune(judging *self);
/* Nor does this, in reasons_judge.c. */
void judge_reasons(judging *self);
