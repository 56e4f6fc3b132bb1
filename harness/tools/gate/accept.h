/* `gate --accept`: measures the candidate in full, and stores that as the baseline. */
#pragma once

#include "tools/gate/plan.h"

/* The result starts from the plan's findings. */
rbk_status gate_accept(const gate_plan *plan, gate_result *result, rbk_error *error);

/* Lists in the result what got worse and what is dropped, from the gate against the old file. */
void gate_note_changes(const gate_plan *old_plan, const gate_result *against_old, gate_result *result);
