#include "sparring.h"

#include <math.h>

Test(collide, culling_changes_no_answer) {
    sparring duel = sparring_start(open_duel("p2.fighter=bruno"), 1);
    int32_t contacts = 0;
    for (int32_t frame = 0; frame < 20000; frame++) {
        sparring_mash(&duel);
        int32_t side = frame % 2;
        rbk_figure from = rbk_duellist_figure(&duel.now.duellists[side], duel.rules->corners[side].fighter);
        rbk_figure to = rbk_duellist_figure(&duel.now.duellists[!side], duel.rules->corners[!side].fighter);
        rbk_part_set striking = (rbk_part_set)rbk_random_below(&duel.random, 1 << from.part_count);
        rbk_part_set expected = rbk_parts_touched_by_all_pairs(&from, striking, &to);
        cr_assert_eq(rbk_parts_touched(&from, striking, &to, RBK_ALL_PARTS), expected, "frame %d", frame);

        rbk_part_set wanted = (rbk_part_set)rbk_random_below(&duel.random, 1 << to.part_count);
        rbk_part_set some = rbk_parts_touched(&from, striking, &to, wanted);
        cr_assert_eq(some & wanted, expected & wanted, "frame %d", frame);
        cr_assert((some & ~expected) == 0 && (some != 0) == (expected != 0), "frame %d", frame);
        contacts += expected != 0;
    }
    cr_assert_gt(contacts, 200);
}

/* From the point `share` of the way along one axis to the whole of the other. */
static double gap_at(const rbk_capsule *a, double share, const rbk_capsule *b) {
    double x = a->from.x + share * (a->to.x - a->from.x) - b->from.x, span_x = b->to.x - b->from.x;
    double y = a->from.y + share * (a->to.y - a->from.y) - b->from.y, span_y = b->to.y - b->from.y;
    double z = a->from.z + share * (a->to.z - a->from.z) - b->from.z, span_z = b->to.z - b->from.z;
    double square = fmax(span_x * span_x + span_y * span_y + span_z * span_z, 1);
    double along = fmin(fmax((x * span_x + y * span_y + z * span_z) / square, 0), 1);
    return hypot(hypot(x - along * span_x, y - along * span_y), z - along * span_z);
}

/* The gap is convex along the axis, so a ternary search finds its least. */
static double least_gap(const rbk_capsule *a, const rbk_capsule *b) {
    double low = 0, high = 1;
    for (int32_t i = 0; i < 40; i++) {
        double third = (high - low) / 3;
        if (gap_at(a, low + third, b) < gap_at(a, high - third, b))
            high -= third;
        else
            low += third;
    }
    return gap_at(a, low, b);
}

static rbk_point random_point(rbk_random *random) {
    int32_t x = rbk_random_below(random, 1000), y = rbk_random_below(random, 1000);
    return (rbk_point){x, y, rbk_random_below(random, 1000)};
}

Test(collide, capsules_touch_within_millimetres_of_the_true_gap) {
    enum { TOLERANCE = 5 };
    rbk_random random = {2};
    for (int32_t i = 0; i < 5000; i++) {
        rbk_capsule a = {.from = random_point(&random)}, b = {0};
        b.from = random_point(&random);
        a.to = i % 5 == 0 ? a.from : random_point(&random);
        b.to = i % 7 == 0 ? b.from : random_point(&random);
        if (i % 11 == 0) /* parallel */
            b.to =
                (rbk_point){b.from.x + a.to.x - a.from.x, b.from.y + a.to.y - a.from.y, b.from.z + a.to.z - a.from.z};
        int32_t gap = (int32_t)lround(least_gap(&a, &b));
        a.radius = gap + TOLERANCE;
        cr_assert(rbk_capsules_touch(&a, &b), "pair %d", i);
        a.radius = gap - TOLERANCE;
        cr_assert(a.radius < 0 || !rbk_capsules_touch(&a, &b), "pair %d", i);
    }
}
