#include "games/steering/steer.h"

rbk_vector rbk_seek(rbk_vector at, rbk_vector target, int32_t speed) {
    return rbk_resized(rbk_minus(target, at), speed);
}

/* Standing on the threat, any way out will do. */
rbk_vector rbk_flee(rbk_vector at, rbk_vector threat, int32_t speed) {
    return at.x == threat.x && at.z == threat.z ? (rbk_vector){0, speed} : rbk_seek(threat, at, speed);
}

rbk_vector rbk_arrive(rbk_vector at, rbk_vector target, rbk_gait gait) {
    rbk_vector way = rbk_minus(target, at);
    int32_t left = rbk_norm(way) / RBK_STRIDE;
    /* Braking from v covers v * v / 2a + v / 2 strides' worth. Half of a is counted on, to allow for rounding. */
    int32_t stoppable = (int32_t)rbk_root((uint64_t)gait.acceleration * (uint64_t)left);
    return rbk_resized(way, rbk_min(rbk_min(stoppable, left), gait.speed));
}

/* It matches the quarry's speed across the line between them, and spends the rest on closing. The bearing then stays
 * the same, which is a collision course. */
rbk_vector rbk_pursue(rbk_vector at, rbk_mover quarry, int32_t speed) {
    rbk_vector ahead = rbk_resized(rbk_minus(quarry.at, at), RBK_UNIT), aside = {-ahead.z, ahead.x};
    int32_t most = speed * 7 / 8; /* so that it closes on a faster quarry too */
    int32_t across = rbk_clamp((int32_t)(rbk_dot(quarry.velocity, aside) / RBK_UNIT), -most, most);
    int32_t along = (int32_t)rbk_root((uint64_t)(speed * speed - across * across));
    return rbk_times(rbk_plus(rbk_times(ahead, along, 1), rbk_times(aside, across, 1)), 1, RBK_UNIT);
}

rbk_vector rbk_accelerate(rbk_vector velocity, rbk_vector wanted, rbk_gait gait) {
    return rbk_clipped(rbk_plus(velocity, rbk_clipped(rbk_minus(wanted, velocity), gait.acceleration)), gait.speed);
}

/* Each urge is a change to the goal's velocity, so a flock that is in order moves at the goal's speed. */
rbk_vector rbk_flock(const rbk_flocking *weights, rbk_vector at, const rbk_mover *mates, int32_t count, rbk_vector goal,
                     int32_t speed) {
    if (count == 0)
        return goal;
    rbk_vector push = {0}, heading = {0}, centre = {0};
    for (const rbk_mover *mate = mates; mate < mates + count; mate++) {
        rbk_vector toward = rbk_minus(mate->at, at);
        if (rbk_is_within(mate->at, at, weights->spacing))
            push = rbk_plus(push, rbk_minus(toward, rbk_resized(toward, weights->spacing)));
        heading = rbk_plus(heading, mate->velocity);
        centre = rbk_plus(centre, toward);
    }
    const struct {
        rbk_vector change;
        int32_t weight;
    } urges[] = {
        {rbk_times(push, 2 * speed, weights->spacing), weights->separation},
        {rbk_minus(rbk_times(heading, 1, count), goal), weights->alignment},
        {rbk_times(centre, speed, 2 * count * weights->spacing), weights->cohesion},
    };
    rbk_vector sum = {0};
    for (int32_t i = 0; i < RBK_COUNT(urges); i++)
        sum = rbk_plus(sum, rbk_times(urges[i].change, urges[i].weight, 1));
    return rbk_clipped(rbk_plus(goal, rbk_times(sum, 1, rbk_max(weights->goal + weights->alignment, 1))), speed);
}
