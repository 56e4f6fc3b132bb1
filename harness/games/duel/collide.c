#include "games/duel/collide.h"

static rbk_point minus(rbk_point a, rbk_point b) {
    return (rbk_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static int64_t dot(rbk_point a, rbk_point b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z;
}

/* numerator / denominator in RBK_UNITs, held between 0 and 1. A sphere's zero length and the zero determinant of
 * parallel segments come out at an end, with no division. */
static int32_t share(int64_t numerator, int64_t denominator) {
    if (numerator <= 0)
        return 0;
    return numerator >= denominator ? RBK_UNIT : (int32_t)(numerator * RBK_UNIT / denominator);
}

static rbk_point along(rbk_point from, rbk_point span, int32_t part) {
    return (rbk_point){from.x + span.x * part / RBK_UNIT, from.y + span.y * part / RBK_UNIT,
                       from.z + span.z * part / RBK_UNIT};
}

static rbk_point nearest_on(rbk_point from, rbk_point span, rbk_point point) {
    return along(from, span, share(dot(minus(point, from), span), dot(span, span)));
}

bool rbk_capsules_touch(const rbk_capsule *a, const rbk_capsule *b) {
    rbk_point a_span = minus(a->to, a->from), b_span = minus(b->to, b->from), apart = minus(a->from, b->from);
    int64_t aa = dot(a_span, a_span), bb = dot(b_span, b_span), ab = dot(a_span, b_span);
    /* Start where the two endless lines come closest, then step to the nearest point of each segment in turn. */
    rbk_point on_a =
        along(a->from, a_span, share(ab * dot(b_span, apart) - bb * dot(a_span, apart), aa * bb - ab * ab));
    rbk_point on_b = nearest_on(b->from, b_span, on_a);
    rbk_point gap = minus(nearest_on(a->from, a_span, on_b), on_b);
    int64_t reach = (int64_t)a->radius + b->radius;
    return dot(gap, gap) <= reach * reach;
}

/* A turn about the vertical, then a move. */
typedef struct transform {
    int32_t cosine, sine;
    rbk_point offset;
} transform;

static rbk_point transformed(const transform *by, rbk_point point) {
    int64_t x = (int64_t)point.x * by->cosine - (int64_t)point.z * by->sine;
    int64_t z = (int64_t)point.x * by->sine + (int64_t)point.z * by->cosine;
    return (rbk_point){by->offset.x + (int32_t)(x / RBK_UNIT), by->offset.y + point.y,
                       by->offset.z + (int32_t)(z / RBK_UNIT)};
}

static transform between(const rbk_figure *attacker, const rbk_figure *defender) {
    transform undo = {.cosine = rbk_cosine(defender->facing), .sine = -rbk_sine(defender->facing)};
    int32_t turn = attacker->facing - defender->facing;
    return (transform){rbk_cosine(turn), rbk_sine(turn), transformed(&undo, minus(attacker->at, defender->at))};
}

static rbk_capsule moved(const transform *by, const rbk_capsule *capsule) {
    return (rbk_capsule){transformed(by, capsule->from), transformed(by, capsule->to), capsule->radius};
}

static bool boxes_meet(const rbk_box *a, const rbk_box *b) {
    return a->low.y <= b->high.y && b->low.y <= a->high.y && a->low.x <= b->high.x && b->low.x <= a->high.x &&
           a->low.z <= b->high.z && b->low.z <= a->high.z;
}

static bool spans_meet(int32_t low, int32_t high, int32_t from, int32_t to, int32_t radius) {
    return low - radius <= rbk_max(from, to) && rbk_min(from, to) <= high + radius;
}

/* Whether the box meets the capsule's own. Height comes first, since it rules out the most. */
static bool is_near(const rbk_box *box, const rbk_capsule *part) {
    return spans_meet(box->low.y, box->high.y, part->from.y, part->to.y, part->radius) &&
           spans_meet(box->low.x, box->high.x, part->from.x, part->to.x, part->radius) &&
           spans_meet(box->low.z, box->high.z, part->from.z, part->to.z, part->radius);
}

/* Culling changes no answer, because the points that rbk_capsules_touch compares lie inside their segments' boxes. */
rbk_part_set rbk_parts_touched(const rbk_figure *attacker, rbk_part_set striking, const rbk_figure *defender,
                               rbk_part_set wanted) {
    transform by = between(attacker, defender);
    rbk_part_set touched = 0, sought = (rbk_part_set)((UINT64_C(1) << defender->part_count) - 1);
    for (; striking && sought; striking &= striking - 1) {
        rbk_capsule strike = moved(&by, &attacker->body->parts[__builtin_ctz(striking)]);
        rbk_box bounds = rbk_capsule_bounds(&strike);
        if (!boxes_meet(&bounds, &defender->body->bounds))
            continue;
        for (rbk_part_set left = sought; left; left &= (left - 1) & sought) {
            int32_t index = __builtin_ctz(left);
            const rbk_capsule *part = &defender->body->parts[index];
            if (is_near(&bounds, part) && rbk_capsules_touch(&strike, part)) {
                touched |= 1U << index;
                sought &= wanted & ~touched;
            }
        }
    }
    return touched;
}

rbk_part_set rbk_parts_touched_by_all_pairs(const rbk_figure *attacker, rbk_part_set striking,
                                            const rbk_figure *defender) {
    transform by = between(attacker, defender);
    rbk_part_set touched = 0;
    for (int32_t i = 0; i < attacker->part_count; i++) {
        rbk_capsule strike = moved(&by, &attacker->body->parts[i]);
        for (int32_t j = 0; j < defender->part_count; j++)
            if (striking >> i & 1 && rbk_capsules_touch(&strike, &defender->body->parts[j]))
                touched |= 1U << j;
    }
    return touched;
}
