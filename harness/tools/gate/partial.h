/* What a gate had measured when an agent failed. */
#pragma once

#include "tools/gate/measurements.h"
#include "tools/gate/plan.h"

/* Sets the result's `finished_opponents` and `finished_seeds`. */
void gate_note_finished(const gate_plan *plan, const gate_measurements *measured, gate_result *result);
