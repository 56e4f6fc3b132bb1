/* Made-up input for the benchmarks. */
#pragma once

#include "games/steering/avoid.h"

#include <runback/memory.h>

/* Avoidance queries with six neighbours. Each is blocked, so none is answered without sampling. */
void make_avoidance_queries(rbk_avoidance *queries, int32_t count);

/* Adds an input script for the duel that changes its buttons about ten times a second, as people's hands do. */
void make_input_script(rbk_buffer *text);
