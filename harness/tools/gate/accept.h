/* `gate --accept`: measures the candidate in full, and stores that as the baseline. */
#ifndef RUNBACK_TOOLS_GATE_ACCEPT_H
#define RUNBACK_TOOLS_GATE_ACCEPT_H

#include "tools/gate/plan.h"

rbk_status gate_accept(const gate_plan *plan, gate_result *result, rbk_error *error);

#endif
