/* Picks a velocity by trying many against the neighbours' velocity obstacles, as Mikko Mononen does. */
#pragma once

#include "games/steering/steer.h"

enum { RBK_MAX_HAZARDS = 10 };

/* Something round to keep clear of. */
typedef struct rbk_hazard {
    rbk_vector offset; /* from the one who avoids it; at most 30 metres */
    rbk_vector velocity;
    int32_t radius; /* of the two together */
    bool yields;    /* it does its half of the avoiding */
} rbk_hazard;

typedef struct rbk_avoidance {
    rbk_vector velocity, wanted;
    int32_t speed;
    int32_t hazard_count;
    rbk_hazard hazards[RBK_MAX_HAZARDS];
} rbk_avoidance;

typedef struct rbk_choice {
    rbk_vector velocity;
    int32_t samples; /* how many it tried */
} rbk_choice;

typedef rbk_choice rbk_avoider(const rbk_avoidance *query);

/* Samples from coarse to fine. */
rbk_avoider rbk_avoid;
/* Samples a full grid of 33 by 33 over the same area: the reference for the other's quality. */
rbk_avoider rbk_avoid_on_grid;
