/* Who fights whom, and where. A pair reserves room for a ring, which grows while they walk into it. */
#include "games/brawl/brawl.h"

enum {
    PATIENCE = 200, /* strides, after which a pair that hasn't got into its ring gives up */
    MOST_FOUND = 512
};

void rbk_brawler_release(rbk_brawler *self) {
    self->role = self->body.health > 0 ? RBK_ROLE_FREE : RBK_ROLE_FALLEN;
    self->rival = RBK_NOBODY;
    self->ring = (rbk_disc){0};
    self->waited = 0;
}

/* As wide as their approach has earned, but it never grows over a bystander. */
static int32_t grown_ring(const rbk_battlefield *field, int32_t seat) {
    const rbk_battle *battle = field->battle;
    const rbk_brawler *self = &field->fighters[seat];
    rbk_vector centre = self->ring.at;
    int32_t farther = rbk_max(rbk_norm(rbk_minus(rbk_brawler_at(self), centre)),
                              rbk_norm(rbk_minus(rbk_brawler_at(&field->fighters[self->rival]), centre)));
    int32_t radius = rbk_min(self->ring.radius + battle->gait.speed * RBK_STRIDE / 2,
                             rbk_battle_ring(battle) - rbk_max(farther - battle->floor, 0) / 2);
    int32_t found[MOST_FOUND];
    for (int32_t i =
             rbk_grid_find(&field->crowd.walkers, centre, rbk_battle_ring(battle) + RBK_BODY_RADIUS, found, MOST_FOUND);
         i-- > 0;)
        if (found[i] != seat && found[i] != self->rival)
            radius =
                rbk_min(radius, rbk_norm(rbk_minus(field->crowd.walkers.points[found[i]], centre)) - RBK_BODY_RADIUS);
    return rbk_max(radius, self->ring.radius);
}

static bool is_ready(const rbk_battle *battle, const rbk_brawler *self) {
    return self->ring.radius == rbk_battle_ring(battle) &&
           rbk_is_within(rbk_brawler_at(self), self->ring.at, battle->floor) &&
           rbk_is_within(self->pace, (rbk_vector){0}, battle->gait.speed / 3);
}

static void close_in(rbk_battlefield *field, int32_t seat) {
    rbk_brawler *pair[] = {&field->fighters[seat], &field->fighters[field->fighters[seat].rival]};
    pair[0]->ring.radius = pair[1]->ring.radius = grown_ring(field, seat);
    bool ready = is_ready(field->battle, pair[0]) && is_ready(field->battle, pair[1]);
    int32_t waited = pair[0]->waited;
    for (int32_t i = 0; i < 2; i++) {
        if (ready) {
            pair[i]->role = RBK_ROLE_DUELLING;
            pair[i]->pace = (rbk_vector){0};
            rbk_duellist_enter(&pair[i]->body, RBK_STANCE_STAND);
        } else if (waited >= PATIENCE) {
            rbk_brawler_release(pair[i]);
        } else {
            pair[i]->waited = waited + 1;
        }
    }
}

static void add_ring(rbk_battlefield *field, int32_t seat) {
    const rbk_brawler *self = &field->fighters[seat];
    field->rings[seat] = field->rings[self->rival] = rbk_crowd_add_obstacle(&field->crowd, self->ring);
}

static int32_t nearest_free_enemy(const rbk_battlefield *field, int32_t seat) {
    const rbk_grid *walkers = &field->crowd.walkers;
    int32_t found[RBK_MAX_POINTS], nearest = RBK_NOBODY;
    int64_t least = INT64_MAX;
    for (int32_t i = rbk_grid_find(walkers, walkers->points[seat], field->battle->sight, found, RBK_MAX_POINTS);
         i-- > 0;) {
        if (rbk_battle_side(field->battle, found[i]) == rbk_battle_side(field->battle, seat) ||
            field->fighters[found[i]].role != RBK_ROLE_FREE)
            continue;
        rbk_vector apart = rbk_minus(walkers->points[found[i]], walkers->points[seat]);
        int64_t rank = rbk_dot(apart, apart) * RBK_MAX_POINTS + found[i];
        if (rank < least) {
            least = rank;
            nearest = found[i];
        }
    }
    return nearest;
}

/* A ring that is still growing counts at its full size. */
static bool has_room(const rbk_battlefield *field, rbk_vector site, const int32_t *obstacles, int32_t count) {
    int32_t ring = rbk_battle_ring(field->battle);
    for (int32_t i = 0; i < count; i++) {
        rbk_disc other = rbk_crowd_obstacle(&field->crowd, obstacles[i]);
        if (rbk_is_within(site, other.at,
                          ring + RBK_LANE + (obstacles[i] < field->battle->rock_count ? other.radius : ring)))
            return false;
    }
    return true;
}

typedef enum site_search { SITE_FOUND, SITE_TAKEN, SITE_ROCKY } site_search;

/* Tries the middle, and then two circles of places round it. */
static site_search find_site(const rbk_battlefield *field, rbk_vector middle, rbk_vector *site) {
    enum { BEARINGS = 8, CIRCLES = 2 };
    int32_t ring = rbk_battle_ring(field->battle), found[MOST_FOUND];
    int32_t reach = (CIRCLES + 2) * ring + 2 * RBK_LANE + rbk_max(field->crowd.widest, ring);
    rbk_vector bounds = rbk_battle_bounds(field->battle, ring + RBK_LANE);
    middle = rbk_confined(middle, bounds);
    int32_t count = rbk_grid_find(&field->crowd.obstacles, middle, reach, found, MOST_FOUND);
    for (int32_t i = BEARINGS - 1; i < BEARINGS * (CIRCLES + 1); i++) {
        int32_t angle = i * RBK_TURN / BEARINGS;
        rbk_vector offset = rbk_times((rbk_vector){rbk_cosine(angle), rbk_sine(angle)}, i / BEARINGS * ring, RBK_UNIT);
        *site = rbk_confined(rbk_plus(middle, offset), bounds);
        if (has_room(field, *site, found, count))
            return SITE_FOUND;
    }
    for (int32_t i = 0; i < count; i++)
        if (found[i] >= field->battle->rock_count)
            return SITE_TAKEN;
    return SITE_ROCKY;
}

static void claim(rbk_battlefield *field, int32_t seat) {
    int32_t enemy = field->enemies[seat] = nearest_free_enemy(field, seat);
    if (enemy == RBK_NOBODY)
        return;
    rbk_brawler *self = &field->fighters[seat], *other = &field->fighters[enemy];
    rbk_vector site;
    site_search search =
        find_site(field, rbk_times(rbk_plus(rbk_brawler_at(self), rbk_brawler_at(other)), 1, 2), &site);
    if (search == SITE_ROCKY) /* rings go in time, and rocks don't */
        search = find_site(field, field->battle->clearing, &site);
    if (search != SITE_FOUND)
        return;
    self->role = other->role = RBK_ROLE_CLOSING;
    self->ring = other->ring = (rbk_disc){site, 0};
    self->rival = enemy;
    other->rival = seat;
    add_ring(field, seat);
}

void rbk_brawl_pair(rbk_battlefield *field) {
    for (int32_t seat = 0; seat < field->battle->armies[0]; seat++) {
        if (field->fighters[seat].role == RBK_ROLE_CLOSING)
            close_in(field, seat);
        if (field->fighters[seat].rival != RBK_NOBODY)
            add_ring(field, seat);
    }
    for (int32_t seat = 0; seat < rbk_battle_size(field->battle); seat++)
        if (field->fighters[seat].role == RBK_ROLE_FREE)
            claim(field, seat);
}
