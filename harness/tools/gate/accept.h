/* `gate --accept`: measures the candidate in full, and stores that as the baseline. */
#pragma once

#include "tools/gate/plan.h"

rbk_status gate_accept(const gate_plan *plan, gate_result *result, rbk_error *error);
