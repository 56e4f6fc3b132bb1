/* Where each fighter who isn't in a duel wants to go. */
#include "games/brawl/brawl.h"

enum {
    MARK = 1000,              /* how far from its ring's centre a fighter starts a duel */
    TURN_RATE = RBK_TURN / 64 /* a frame */
};

/* A battalion is led by its first free fighter. */
typedef struct command {
    int32_t leader; /* or RBK_NOBODY */
    rbk_vector course;
} command;

typedef command commands[RBK_SIDES][RBK_MAX_BATTALIONS];

static command *command_over(const rbk_battle *battle, commands all, int32_t seat) {
    return &all[rbk_battle_side(battle, seat)][rbk_battle_battalion(battle, seat)];
}

/* A leader goes for the nearest enemy leader, slowly enough that stragglers catch up. It ignores its followers. */
static rbk_vector course_from(const rbk_battlefield *field, rbk_vector at, const command *enemies, int32_t count) {
    rbk_vector quarry = at;
    int64_t least = INT64_MAX;
    for (const command *enemy = enemies; enemy < enemies + count; enemy++) {
        if (enemy->leader == RBK_NOBODY)
            continue;
        rbk_vector there = rbk_brawler_at(&field->fighters[enemy->leader]), apart = rbk_minus(there, at);
        if (rbk_dot(apart, apart) < least) {
            least = rbk_dot(apart, apart);
            quarry = there;
        }
    }
    return rbk_seek(at, quarry, field->battle->gait.speed * 7 / 8);
}

static void give_commands(const rbk_battlefield *field, commands all) {
    const rbk_battle *battle = field->battle;
    memset(all, RBK_NOBODY, sizeof(commands));
    for (int32_t seat = rbk_battle_size(battle); seat-- > 0;)
        if (field->fighters[seat].role == RBK_ROLE_FREE)
            command_over(battle, all, seat)->leader = seat;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        for (command *own = all[side]; own < all[side] + rbk_battle_battalions(battle, side); own++)
            if (own->leader != RBK_NOBODY)
                own->course = course_from(field, rbk_brawler_at(&field->fighters[own->leader]), all[!side],
                                          rbk_battle_battalions(battle, !side));
}

/* Its goal is to hold the battalion's course, and to get back to its leader if it has strayed. */
static rbk_vector follow(const rbk_battlefield *field, const rbk_surroundings *near, const command *orders) {
    const rbk_battle *battle = field->battle;
    rbk_vector at = rbk_brawler_at(&field->fighters[near->walker]),
               leader = rbk_brawler_at(&field->fighters[orders->leader]);
    int32_t span = rbk_battle_span(battle), count = 0;
    int32_t strayed = rbk_clamp(rbk_norm(rbk_minus(leader, at)) - span / 2, 0, 4 * span);
    rbk_vector goal = rbk_plus(orders->course, rbk_seek(at, leader, battle->gait.speed * strayed / (2 * span)));
    rbk_mover mates[RBK_NEIGHBOURS];
    for (int32_t i = 0; i < near->walker_count && count < RBK_NEIGHBOURS; i++)
        if (rbk_battle_side(battle, near->walkers[i]) == rbk_battle_side(battle, near->walker))
            mates[count++] = rbk_crowd_walker(&field->crowd, near->walkers[i]);
    return rbk_flock(&battle->flocking, at, mates, count, rbk_clipped(goal, battle->gait.speed), battle->gait.speed);
}

/* Its mark is on its own side of the ring, along the line between the two. */
static rbk_vector close_in(const rbk_battlefield *field, const rbk_brawler *self) {
    rbk_vector at = rbk_brawler_at(self);
    rbk_vector outward = rbk_resized(rbk_minus(at, rbk_brawler_at(&field->fighters[self->rival])), MARK);
    return rbk_arrive(at, rbk_plus(self->ring.at, outward), field->battle->gait);
}

/* The ring of others that it stands in the way of, or RBK_NOBODY. */
static int32_t ring_underfoot(const rbk_battlefield *field, const rbk_surroundings *near) {
    int32_t full = rbk_battle_ring(field->battle);
    for (int32_t i = 0; i < near->obstacle_count; i++) {
        rbk_disc ring = rbk_crowd_obstacle(&field->crowd, near->obstacles[i]);
        if (near->obstacles[i] >= field->battle->rock_count && ring.radius < full &&
            rbk_is_within(ring.at, rbk_brawler_at(&field->fighters[near->walker]),
                          full + RBK_BODY_RADIUS + RBK_LANE / 4))
            return near->obstacles[i];
    }
    return RBK_NOBODY;
}

static rbk_vector wanted_by(const rbk_battlefield *field, commands all, const rbk_surroundings *near) {
    const rbk_brawler *self = &field->fighters[near->walker];
    int32_t speed = field->battle->gait.speed, ring = ring_underfoot(field, near);
    if (ring != RBK_NOBODY)
        return rbk_flee(rbk_brawler_at(self), rbk_crowd_obstacle(&field->crowd, ring).at, speed);
    if (self->role == RBK_ROLE_CLOSING)
        return close_in(field, self);
    if (field->enemies[near->walker] != RBK_NOBODY)
        return rbk_pursue(rbk_brawler_at(self), rbk_crowd_walker(&field->crowd, field->enemies[near->walker]), speed);
    const command *orders = command_over(field->battle, all, near->walker);
    return orders->leader == near->walker ? orders->course : follow(field, near, orders);
}

static void fill_battlefield(rbk_battlefield *field, const rbk_battle *battle, rbk_brawler *fighters) {
    field->battle = battle;
    field->fighters = fighters;
    rbk_crowd_rules rules = {battle->gait, RBK_BODY_RADIUS, rbk_battle_bounds(battle, RBK_BODY_RADIUS), rbk_avoid};
    rbk_crowd_clear(&field->crowd, rules, rbk_battle_size(battle));
    for (int32_t i = 0; i < battle->rock_count; i++)
        rbk_crowd_add_obstacle(&field->crowd, battle->rocks[i]);
    for (int32_t seat = 0; seat < rbk_battle_size(battle); seat++) {
        field->rings[seat] = RBK_NOBODY;
        if (rbk_brawler_walks(&fighters[seat]))
            rbk_crowd_add_walker(&field->crowd, seat,
                                 (rbk_mover){rbk_brawler_at(&fighters[seat]), fighters[seat].pace});
    }
}

void rbk_brawl_steer(const rbk_battle *battle, rbk_brawler *fighters) {
    rbk_battlefield field; /* too large to clear for nothing */
    commands all;
    fill_battlefield(&field, battle, fighters);
    rbk_brawl_pair(&field);
    give_commands(&field, all);
    for (int32_t seat = 0; seat < rbk_battle_size(battle); seat++) {
        if (!rbk_brawler_walks(&fighters[seat]))
            continue;
        rbk_surroundings near = rbk_crowd_look(&field.crowd, seat, field.rings[seat]);
        fighters[seat].pace = rbk_crowd_walk(&field.crowd, &near, wanted_by(&field, all, &near)).velocity;
    }
}

/* It faces the way that it goes, or its rival once it is in their ring. */
void rbk_brawler_walk(rbk_brawler *self, const rbk_brawler *fighters) {
    rbk_duellist *body = &self->body;
    int32_t stance = self->pace.x || self->pace.z ? RBK_STANCE_FORWARD : RBK_STANCE_STAND;
    if (body->stance != stance)
        rbk_duellist_enter(body, stance);
    body->x += self->pace.x;
    body->z += self->pace.z;
    rbk_vector ahead = self->pace;
    if (self->role == RBK_ROLE_CLOSING && rbk_is_within(rbk_brawler_at(self), self->ring.at, self->ring.radius))
        ahead = rbk_clipped(rbk_minus(rbk_brawler_at(&fighters[self->rival]), rbk_brawler_at(self)), RBK_UNIT);
    if (ahead.x || ahead.z)
        body->facing = rbk_turned(body->facing, rbk_angle(ahead.x, ahead.z), TURN_RATE);
}
