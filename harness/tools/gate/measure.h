/* The gate's second step: running the AIs. A shard measures only its own share. */
#pragma once

#include "tools/gate/measurements.h"
#include "tools/gate/plan.h"

typedef struct gate_measurer {
    const gate_plan *plan;
    gate_measurements measured;
    struct live_batch *live_batch; /* opened for the first live seed, if one holds all the opponents */
    int32_t live_seeds;            /* played so far, against the opponents that aren't paused */
} gate_measurer;

/* Makes room in the plan's arena, with so many seeds for each opponent, and fills in nothing. */
rbk_status gate_measurements_make(const gate_plan *plan, int32_t seeds, gate_measurements *measured, rbk_error *error);

/* Makes room for so many seeds against one opponent, and keeps those that it has. */
rbk_status live_results_reserve(live_results *results, int32_t seeds, rbk_arena *arena, rbk_error *error);

/* Whether the baseline is a file without the sums that reasons need. */
bool baseline_lacks_moves(const gate_plan *plan);

/* Takes what the baseline file holds, and measures what needs no looks: forecasts and scenarios. Close the
 * measurer whatever this returns. */
rbk_status gate_measurer_open(const gate_plan *plan, gate_measurer *measurer, rbk_error *error);
rbk_status gate_measure(gate_measurer *measurer, gate_request request, rbk_error *error);
void gate_measurer_close(gate_measurer *measurer);

/* Its steps, in measure_recorded.c, measure_live.c and measure_forecasts.c. */
rbk_status measure_forecasts(gate_measurer *measurer, rbk_error *error);
/* Takeover up to so many seeds; and shadow, along with the first. */
rbk_status measure_recorded(gate_measurer *measurer, int32_t seeds, rbk_error *error);
rbk_status measure_live(gate_measurer *measurer, int32_t seeds, const bool *paused, rbk_error *error);
rbk_status measure_retuned(gate_measurer *measurer, int32_t seeds, rbk_error *error);
void live_batch_close(struct live_batch *batch);
