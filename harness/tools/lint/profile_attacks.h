/* Makes each of a profile's attacks from many distances, to check its buttons and measure its frame data. */
#pragma once

#include "tools/lint/test_fight.h"

/* Has side 1 make each attack, from a settled fight. */
rbk_status lint_attacks(test_fight *fight, rbk_buffer *faults, rbk_buffer *notes, rbk_error *error);
