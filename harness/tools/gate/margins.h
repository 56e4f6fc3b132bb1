/* The loss that each check tolerates. */
#pragma once

#include "tools/gate/plan.h"

/* As --margin and the JSON call it. */
const char *margin_name(margin_kind kind);

/* Sets the margins of the plan's checks and opponents, from --margin and the usual ones. Each is in its check's own
 * unit: a rate, bits or damage. */
rbk_status plan_margins(gate_plan *plan, rbk_error *error);
