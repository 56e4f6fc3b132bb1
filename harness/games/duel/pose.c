/* Turns keyframed poses into capsules for every frame, once, so that a step only looks them up. */
#include "games/duel/collide.h"

enum { FINE = 1 << 12 }; /* the length that directions are given before they are blended */

static rbk_point resized(rbk_point point, int32_t length) {
    int64_t x = (int64_t)point.x * FINE, y = (int64_t)point.y * FINE, z = (int64_t)point.z * FINE;
    int64_t size = rbk_root((uint64_t)(x * x + y * y + z * z));
    if (size == 0) /* halfway between opposite directions */
        return (rbk_point){0, -length, 0};
    return (rbk_point){(int32_t)(x * length / size), (int32_t)(y * length / size), (int32_t)(z * length / size)};
}

static int32_t blend(int32_t from, int32_t to, int32_t share) {
    return from + rbk_scale(to - from, share, FINE);
}

static rbk_pose evened(const rbk_fighter *fighter, int32_t index) {
    rbk_pose pose = fighter->poses[index];
    for (int32_t i = 0; i < fighter->bone_count; i++)
        pose.directions[i] = resized(pose.directions[i], FINE);
    return pose;
}

static rbk_point blend_directions(rbk_point from, rbk_point to, int32_t share) {
    return (rbk_point){blend(from.x, to.x, share), blend(from.y, to.y, share), blend(from.z, to.z, share)};
}

static void place_parts(const rbk_fighter *fighter, const rbk_pose *from, const rbk_pose *to, int32_t share,
                        rbk_capsule *parts) {
    rbk_point starts[RBK_MAX_BONES], ends[RBK_MAX_BONES];
    for (int32_t i = 0; i < fighter->bone_count; i++) {
        const rbk_bone *bone = &fighter->bones[i];
        rbk_point along = resized(blend_directions(from->directions[i], to->directions[i], share), bone->length);
        starts[i] =
            bone->parent == RBK_NOBODY ? (rbk_point){blend(from->shift, to->shift, share), 0, 0} : ends[bone->parent];
        ends[i] = (rbk_point){starts[i].x + along.x, starts[i].y + along.y, starts[i].z + along.z};
    }
    for (int32_t i = 0; i < fighter->part_count; i++) {
        const rbk_part *part = &fighter->parts[i];
        parts[i] = (rbk_capsule){part->sphere ? ends[part->bone] : starts[part->bone], ends[part->bone], part->radius};
    }
}

static rbk_box bounds_of(const rbk_capsule *parts, int32_t count) {
    rbk_box all = rbk_capsule_bounds(&parts[0]);
    for (int32_t i = 1; i < count; i++) {
        rbk_box box = rbk_capsule_bounds(&parts[i]);
        all.low =
            (rbk_point){rbk_min(all.low.x, box.low.x), rbk_min(all.low.y, box.low.y), rbk_min(all.low.z, box.low.z)};
        all.high = (rbk_point){rbk_max(all.high.x, box.high.x), rbk_max(all.high.y, box.high.y),
                               rbk_max(all.high.z, box.high.z)};
    }
    return all;
}

/* Stands the body on its lowest point, so that no pose can float or sink. */
static rbk_body grounded(rbk_capsule *parts, int32_t count) {
    int32_t lowest = bounds_of(parts, count).low.y;
    for (int32_t i = 0; i < count; i++) {
        parts[i].from.y -= lowest;
        parts[i].to.y -= lowest;
    }
    return (rbk_body){bounds_of(parts, count), parts};
}

rbk_status rbk_move_bake(rbk_move *move, const rbk_fighter *fighter, rbk_arena *arena, rbk_error *error) {
    move->length = move->keys[move->key_count - 1].frame;
    rbk_body *bodies = RBK_NEW(arena, rbk_body, move->length + 1);
    rbk_capsule *parts = RBK_NEW(arena, rbk_capsule, (move->length + 1) * fighter->part_count);
    if (!bodies || !parts)
        return rbk_fail_memory(error);
    const rbk_key *key = move->keys, *last = &move->keys[move->key_count - 1];
    rbk_pose from, to;
    for (int32_t frame = 0; frame <= move->length; frame++, parts += fighter->part_count) {
        const rbk_key *before = key;
        while (key < last && key[1].frame <= frame)
            key++;
        const rbk_key *next = key < last ? key + 1 : key;
        if (frame == 0 || key != before) {
            from = evened(fighter, key->pose);
            to = evened(fighter, next->pose);
        }
        int32_t share = key < last ? (frame - key->frame) * FINE / (next->frame - key->frame) : 0;
        place_parts(fighter, &from, &to, share, parts);
        bodies[frame] = grounded(parts, fighter->part_count);
    }
    move->bodies = bodies;
    return RBK_OK;
}
