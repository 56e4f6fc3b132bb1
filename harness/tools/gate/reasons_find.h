/* From sums to reasons. It runs no agent and touches no file. docs/reference/reasons.md gives the method. */
#pragma once

#include "tools/gate/reason_sums.h"

typedef struct reason_list {
    gate_reason *items; /* in the arena: the losses and then the improvements, each with the largest first */
    int32_t losses, improvements;
} reason_list;

/* `opponents` is how many were played. The others' totals are zeroes. */
reason_list reasons_find(const reason_sums *sums, int32_t look, int32_t opponents, rbk_arena *arena);

/* reasons_text.c: the sentence, from all the reason's other members. */
const char *reason_text(const gate_reason *reason, rbk_arena *arena);
