/* Draws up the armies. Each battalion is a Poisson-disc scatter round its leader, made by throwing darts. */
#include "games/brawl/brawl.h"

#include <runback/random.h>

enum { MISSES_TO_WIDEN = 24 };

typedef struct spawner {
    const rbk_battle *battle;
    rbk_random random;
    rbk_grid placed;
} spawner;

static bool is_free(const spawner *self, rbk_vector at) {
    const rbk_battle *battle = self->battle;
    if (rbk_grid_find(&self->placed, at, battle->flocking.spacing, &(int32_t){0}, 1) > 0)
        return false;
    for (const rbk_disc *rock = battle->rocks; rock < battle->rocks + battle->rock_count; rock++)
        if (rbk_is_within(at, rock->at, rock->radius + RBK_BODY_RADIUS))
            return false;
    return true;
}

/* The disc widens as it fills, so the battalion stays compact. */
static rbk_vector find_place(spawner *self, rbk_vector centre, int32_t *radius) {
    rbk_vector bounds = rbk_battle_bounds(self->battle, RBK_BODY_RADIUS);
    for (int32_t misses = 1;; misses++) {
        rbk_vector corner = {*radius, *radius};
        rbk_vector low = rbk_confined(rbk_minus(centre, corner), bounds),
                   high = rbk_confined(rbk_plus(centre, corner), bounds);
        rbk_vector at = low;
        at.x += rbk_random_below(&self->random, high.x - low.x + 1);
        at.z += rbk_random_below(&self->random, high.z - low.z + 1);
        if (rbk_is_within(at, centre, *radius) && is_free(self, at))
            return at;
        if (misses % MISSES_TO_WIDEN == 0)
            *radius = rbk_min(*radius + *radius / 32 + 100, 3 * RBK_MAX_COORDINATE);
    }
}

/* The battalions stand abreast, two thirds of the way back. */
static rbk_vector station_of(const rbk_battle *battle, int32_t seat) {
    int32_t side = rbk_battle_side(battle, seat), count = rbk_battle_battalions(battle, side);
    rbk_vector station = {battle->half_size.x * 2 / 3,
                          rbk_scale(battle->half_size.z, 2 * rbk_battle_battalion(battle, seat) + 1 - count, count)};
    return side == 0 ? rbk_minus((rbk_vector){0}, station) : station;
}

void rbk_brawl_spawn(const rbk_brawl_rules *rules, rbk_brawl_state *state) {
    const rbk_battle *battle = &rules->battle;
    spawner self;
    self.battle = battle;
    self.random = (rbk_random){(uint32_t)state->random};
    rbk_grid_clear(&self.placed, rbk_battle_size(battle), battle->flocking.spacing);
    for (int32_t seat = 0, radius = 0; seat < rbk_battle_size(battle); seat++) {
        int32_t side = rbk_battle_side(battle, seat);
        if ((seat - side * battle->armies[0]) % battle->battalion == 0)
            radius = RBK_BODY_RADIUS;
        rbk_vector at = find_place(&self, station_of(battle, seat), &radius);
        rbk_grid_add(&self.placed, seat, at);
        state->fighters[seat] = (rbk_brawler){
            .body = rbk_duellist_fresh(rules->duel->corners[side].fighter, at.x, at.z, side * RBK_TURN / 2),
            .rival = RBK_NOBODY};
    }
    state->random = (int32_t)(rbk_random_next(&self.random) >> 33);
}
