/* The brawl behind the game interface. A match is one round, fought until an army has fallen or time is up. */
#include "games/brawl/brawl.h"

#include <runback/random.h>

enum { LAST_MATCH = 1 << 30 };

static const rbk_fighter *design_of(const rbk_brawl_rules *rules, int32_t seat) {
    return rules->duel->corners[rbk_battle_side(&rules->battle, seat)].fighter;
}

static void start_match(const rbk_brawl_rules *rules, rbk_brawl_state *state) {
    state->match += state->match < LAST_MATCH;
    state->clock = rules->duel->round_time;
    state->over = 0;
    rbk_brawl_spawn(rules, state);
}

static void start(const void *rules, uint64_t seed, int32_t *fields) {
    rbk_brawl_state *state = (rbk_brawl_state *)fields;
    rbk_random random = rbk_random_stream(seed, 0);
    state->random = (int32_t)(rbk_random_next(&random) >> 33);
    start_match(rules, state);
}

static rbk_duellist shifted(rbk_duellist body, rbk_vector origin, int32_t sign) {
    body.x += sign * origin.x;
    body.z += sign * origin.z;
    return body;
}

/* The seat and its rival of `now`, as they were `then`. */
static rbk_duel_state duel_as_of(const rbk_brawl_state *now, const rbk_brawl_state *then, int32_t seat) {
    const rbk_brawler *self = &now->fighters[seat];
    int32_t rival = self->rival == RBK_NOBODY ? seat : self->rival;
    return (rbk_duel_state){.duellists = {shifted(then->fighters[rbk_min(seat, rival)].body, self->ring.at, -1),
                                          shifted(then->fighters[rbk_max(seat, rival)].body, self->ring.at, -1)},
                            .match = then->match,
                            .round = 1,
                            .clock = then->clock,
                            .pause = self->role != RBK_ROLE_DUELLING};
}

rbk_duel_state rbk_brawl_duel(const rbk_brawl_state *state, int32_t seat) {
    return duel_as_of(state, state, seat);
}

static bool is_decided(const rbk_duellist *a, const rbk_duellist *b) {
    return a->health == 0 || b->health == 0;
}

/* The loser lies still, and the winner is on its feet. */
static bool has_settled(const rbk_duellist *body, const rbk_fighter *fighter) {
    if (body->health > 0)
        return rbk_stance_is_free(body->stance);
    return body->y == 0 && body->time >= fighter->moves[RBK_STANCE_FALL].length;
}

/* Plays a frame of the duel's own bout in the ring of this seat, which is on the first side. */
static void fight(const rbk_brawl_rules *rules, rbk_brawl_state *state, int32_t seat, const rbk_input *inputs,
                  rbk_events *events) {
    const int32_t seats[] = {seat, state->fighters[seat].rival};
    rbk_duel_state duel = rbk_brawl_duel(state, seat);
    rbk_duellist *bodies = duel.duellists;
    const rbk_bout bout = {rules->duel->stages, rules->duel->corners, {&bodies[0], &bodies[1]}, {seats[0], seats[1]}};
    bool was_decided = is_decided(&bodies[0], &bodies[1]);
    rbk_bout_step(&bout, (rbk_input[]){was_decided ? 0 : inputs[seats[0]], was_decided ? 0 : inputs[seats[1]]}, events);
    if (is_decided(&bodies[0], &bodies[1]) || state->clock == 0)
        rbk_bout_halt(&bout, events);
    bool ends = was_decided && has_settled(&bodies[0], bout.corners[0].fighter) &&
                has_settled(&bodies[1], bout.corners[1].fighter);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        rbk_brawler *self = &state->fighters[seats[side]];
        self->body = shifted(bodies[side], self->ring.at, 1);
        if (ends)
            rbk_brawler_release(self);
    }
}

rbk_strength rbk_brawl_strength(const rbk_brawl_rules *rules, const rbk_brawl_state *state) {
    rbk_strength sum = {0};
    for (int32_t side = 0, seat = 0; side < RBK_SIDES; side++)
        for (int32_t end = seat + rules->battle.armies[side]; seat < end; seat++) {
            sum.health[side] += state->fighters[seat].body.health;
            sum.standing[side] += state->fighters[seat].role != RBK_ROLE_FALLEN;
        }
    return sum;
}

/* On time, it goes to the army with the larger share of its health left. */
static void judge(const rbk_brawl_rules *rules, rbk_brawl_state *state, rbk_events *events) {
    rbk_strength left = rbk_brawl_strength(rules, state);
    bool routed = left.standing[0] == 0 || left.standing[1] == 0;
    if (!routed && state->clock > 0)
        return;
    int64_t lead = 0;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        lead += (side == 0 ? 1 : -1) * left.health[side] * rules->battle.armies[!side] *
                rules->duel->corners[!side].fighter->health;
    rbk_event ending = {.kind = RBK_EVENT_ROUND_END,
                        .actor = lead == 0 ? RBK_NOBODY : lead < 0,
                        .result = routed ? RBK_RESULT_KNOCKOUT : RBK_RESULT_TIME};
    rbk_events_add(events, ending);
    ending.kind = RBK_EVENT_MATCH_END;
    rbk_events_add(events, ending);
    state->over = 1;
}

static void step(const void *opened, int32_t *fields, const rbk_input *inputs, rbk_events *events) {
    const rbk_brawl_rules *rules = opened;
    rbk_brawl_state *state = (rbk_brawl_state *)fields;
    if (state->over || state->clock == 0) {
        start_match(rules, state);
        return;
    }
    if (state->clock-- % RBK_STRIDE == 0)
        rbk_brawl_steer(&rules->battle, state->fighters);
    for (int32_t seat = 0; seat < rbk_battle_size(&rules->battle); seat++) {
        rbk_brawler *self = &state->fighters[seat];
        if (rbk_brawler_walks(self))
            rbk_brawler_walk(self, state->fighters);
        else if (self->role == RBK_ROLE_DUELLING && seat < self->rival)
            fight(rules, state, seat, inputs, events);
    }
    judge(rules, state, events);
}

static bool active(const void *rules, const int32_t *fields, int32_t seat) {
    (void)rules;
    const rbk_brawl_state *state = (const rbk_brawl_state *)fields;
    const rbk_brawler *self = &state->fighters[seat];
    return self->role == RBK_ROLE_DUELLING && !state->over &&
           !is_decided(&self->body, &state->fighters[self->rival].body);
}

static void observe(const void *opened, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation) {
    const rbk_brawl_rules *rules = opened;
    const rbk_brawl_state *state = (const rbk_brawl_state *)now, *then = (const rbk_brawl_state *)past;
    rbk_duel_state duels[] = {duel_as_of(state, state, seat), duel_as_of(state, then, seat)};
    rbk_duel.observe(rules->duel, (const int32_t *)&duels[0], (const int32_t *)&duels[1],
                     rbk_battle_side(&rules->battle, seat), observation);
}

static bool is_inside(rbk_vector at, rbk_vector bounds) {
    return at.x >= -bounds.x && at.x <= bounds.x && at.z >= -bounds.z && at.z <= bounds.z;
}

static bool pair_is_sound(const rbk_battle *battle, const rbk_brawl_state *state, int32_t seat) {
    const rbk_brawler *self = &state->fighters[seat];
    if (self->rival < 0 || self->rival >= rbk_battle_size(battle))
        return false;
    const rbk_brawler *rival = &state->fighters[self->rival];
    return rival->rival == seat && rival->role == self->role &&
           memcmp(&rival->ring, &self->ring, sizeof self->ring) == 0 &&
           rbk_battle_side(battle, self->rival) != rbk_battle_side(battle, seat) && self->waited >= 0 &&
           is_inside(self->ring.at, rbk_battle_bounds(battle, rbk_battle_ring(battle))) && self->ring.radius >= 0 &&
           self->ring.radius <= rbk_battle_ring(battle) &&
           (self->role == RBK_ROLE_CLOSING ||
            rbk_is_within(rbk_brawler_at(self), self->ring.at, rbk_battle_ring(battle)));
}

static bool brawler_is_sound(const rbk_brawl_rules *rules, const rbk_brawl_state *state, int32_t seat) {
    const rbk_brawler *self = &state->fighters[seat];
    if (!is_inside(rbk_brawler_at(self), rules->battle.half_size) ||
        !is_inside(self->pace, (rbk_vector){RBK_MAX_SPEED, RBK_MAX_SPEED}))
        return false;
    rbk_duellist centred = shifted(self->body, rbk_brawler_at(self), -1);
    if (!rbk_duellist_is_sound(&centred, design_of(rules, seat)))
        return false;
    if (self->role == RBK_ROLE_CLOSING || self->role == RBK_ROLE_DUELLING)
        return pair_is_sound(&rules->battle, state, seat);
    return (self->role == RBK_ROLE_FREE || self->role == RBK_ROLE_FALLEN) && self->rival == RBK_NOBODY &&
           !self->ring.at.x && !self->ring.at.z && !self->waited;
}

static bool sound(const void *opened, const int32_t *fields) {
    const rbk_brawl_rules *rules = opened;
    const rbk_brawl_state *state = (const rbk_brawl_state *)fields;
    for (int32_t seat = 0; seat < rbk_battle_size(&rules->battle); seat++)
        if (!brawler_is_sound(rules, state, seat))
            return false;
    return state->clock >= 0;
}

static int32_t score(const void *rules, const int32_t *fields, int32_t side) {
    rbk_strength left = rbk_brawl_strength(rules, (const rbk_brawl_state *)fields);
    return (int32_t)(left.health[side] - left.health[!side]);
}

static bool busy(const void *rules, const int32_t *fields, int32_t seat) {
    return active(rules, fields, seat) &&
           !rbk_stance_is_free(((const rbk_brawl_state *)fields)->fighters[seat].body.stance);
}

static rbk_input perform(const void *opened, int32_t seat, int32_t action) {
    const rbk_brawl_rules *rules = opened;
    return rbk_duel.perform(rules->duel, rbk_battle_side(&rules->battle, seat), action);
}

static void action_facts(const void *opened, int32_t seat, int32_t action, rbk_action_facts *facts) {
    const rbk_brawl_rules *rules = opened;
    rbk_duel.action_facts(rules->duel, rbk_battle_side(&rules->battle, seat), action, facts);
}

static int32_t recovery(const void *opened, const int32_t *fields, int32_t seat) {
    const rbk_brawl_rules *rules = opened;
    return rbk_duellist_recovery(&((const rbk_brawl_state *)fields)->fighters[seat].body,
                                 rules->duel->corners[rbk_battle_side(&rules->battle, seat)].fighter);
}

static const rbk_option defaults[] = {
    {"battle", "field"}, {"p1.fighter", "ash"},    {"p2.fighter", "ash"},
    {"stage", "glade"},  {"round_seconds", "600"}, {"delay", "6"},
};

const rbk_game_api rbk_brawl = {
    .size = sizeof rbk_brawl,
    .version = RBK_GAME_VERSION,
    .name = "brawl",
    .revision = 1, /* a change to the duel's bout raises this too */
    .defaults = {defaults, RBK_COUNT(defaults)},
    .open = rbk_brawl_open,
    .close = rbk_brawl_close,
    .start = start,
    .step = step,
    .observe = observe,
    .sound = sound,
    .score = score,
    .busy = busy,
    .perform = perform,
    .action_facts = action_facts,
    .recovery = recovery,
    .active = active,
};
