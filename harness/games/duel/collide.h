/* Which parts of two bodies touch. */
#pragma once

#include "games/duel/fighter.h"

#include <runback/fixed.h>

#define RBK_ALL_PARTS UINT32_MAX

/* A body standing somewhere on the stage. */
typedef struct rbk_figure {
    const rbk_body *body;
    int32_t part_count;
    rbk_point at;
    int32_t facing;
} rbk_figure;

static inline rbk_box rbk_capsule_bounds(const rbk_capsule *capsule) {
    rbk_point a = capsule->from, b = capsule->to;
    int32_t radius = capsule->radius;
    return (rbk_box){{rbk_min(a.x, b.x) - radius, rbk_min(a.y, b.y) - radius, rbk_min(a.z, b.z) - radius},
                     {rbk_max(a.x, b.x) + radius, rbk_max(a.y, b.y) + radius, rbk_max(a.z, b.z) + radius}};
}

bool rbk_capsules_touch(const rbk_capsule *a, const rbk_capsule *b);

/* The defender's parts that the attacker's `striking` parts touch. Every test is made in the defender's own space,
 * whichever seat attacks, so that rounding favours neither. Once it has found one, it looks only for those that are
 * `wanted`. */
rbk_part_set rbk_parts_touched(const rbk_figure *attacker, rbk_part_set striking, const rbk_figure *defender,
                               rbk_part_set wanted);

/* All of them, with no culling: the reference for its answers and for its speed. */
rbk_part_set rbk_parts_touched_by_all_pairs(const rbk_figure *attacker, rbk_part_set striking,
                                            const rbk_figure *defender);
