/* What a game says of its actions' reach and timing, in a model's numbering. Without `action_facts` it is all zeroes.
 */
#pragma once

#include "ghost/translation.h"

typedef struct frame_data {
    const ghost_model *model;
    const rbk_action_facts *own, *theirs;   /* each `guard` is 0 for the opponent's plainest one, and 1 for any other */
    const bool *in_air;                     /* which are made off the ground */
    int32_t distance_field, airborne_field; /* or RBK_NOBODY; the latter only in a game with controls */
} frame_data;

rbk_status frame_data_make(const ghost_translation *translation, int32_t side, rbk_arena *arena, frame_data *made,
                           rbk_error *error);
