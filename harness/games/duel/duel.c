#include "games/duel/duel.h"

#include <runback/random.h>

enum { START_FROM_CENTRE = 1100, START_JITTER = 200, LAST_MATCH = 1 << 30 };

static void start_round(const rbk_duel_rules *rules, rbk_duel_state *state) {
    rbk_random random = {(uint32_t)state->random};
    int32_t x = START_FROM_CENTRE + rbk_random_below(&random, START_JITTER);
    state->random = (int32_t)(rbk_random_next(&random) >> 33);
    state->duellists[0] = rbk_duellist_fresh(rules->corners[0].fighter, -x, 0, 0);
    state->duellists[1] = rbk_duellist_fresh(rules->corners[1].fighter, x, 0, RBK_TURN / 2);
    state->clock = rules->round_time;
    state->round++;
}

static void start(const void *opened, uint64_t seed, int32_t *fields) {
    const rbk_duel_rules *rules = opened;
    rbk_duel_state *state = (rbk_duel_state *)fields;
    rbk_random random = rbk_random_stream(seed, 0);
    state->stage = rbk_random_below(&random, rules->stage_count);
    state->random = (int32_t)(rbk_random_next(&random) >> 33);
    state->match = 1;
    start_round(rules, state);
}

static int32_t leader(int32_t first, int32_t second) {
    if (first == second)
        return RBK_NOBODY;
    return first > second ? 0 : 1;
}

static bool knocked_out(const rbk_duel_state *state) {
    return state->duellists[0].health == 0 || state->duellists[1].health == 0;
}

static rbk_event ending(int32_t kind, int32_t winner, const rbk_duel_state *state) {
    return (rbk_event){
        .kind = kind, .actor = winner, .result = knocked_out(state) ? RBK_RESULT_KNOCKOUT : RBK_RESULT_TIME};
}

/* On time, the round goes to whoever has the larger share of their health left. */
static void end_round(const rbk_duel_rules *rules, rbk_duel_state *state, rbk_events *events) {
    int32_t winner = leader(state->duellists[0].health * rules->corners[1].fighter->health,
                            state->duellists[1].health * rules->corners[0].fighter->health);
    if (winner != RBK_NOBODY)
        state->rounds_won[winner]++;
    state->pause = RBK_ROUND_PAUSE;
    rbk_events_add(events, ending(RBK_EVENT_ROUND_END, winner, state));
}

static void start_match(const rbk_duel_rules *rules, rbk_duel_state *state) {
    state->match += state->match < LAST_MATCH;
    state->round = state->rounds_won[0] = state->rounds_won[1] = 0;
    start_round(rules, state);
}

static void step(const void *opened, int32_t *fields, const rbk_input *inputs, rbk_events *events) {
    static const rbk_input nothing[RBK_SIDES] = {0, 0};
    const rbk_duel_rules *rules = opened;
    rbk_duel_state *state = (rbk_duel_state *)fields;
    const rbk_bout bout = {
        &rules->stages[state->stage], rules->corners, {&state->duellists[0], &state->duellists[1]}, {0, 1}};
    if (state->pause == 0) {
        rbk_bout_step(&bout, inputs, events);
        if (--state->clock <= 0 || knocked_out(state)) {
            rbk_bout_halt(&bout, events);
            end_round(rules, state, events);
        }
    } else if (--state->pause > 0) {
        rbk_bout_step(&bout, nothing, events);
        if (state->pause == 1 && rbk_duel_match_is_over(state))
            rbk_events_add(events,
                           ending(RBK_EVENT_MATCH_END, leader(state->rounds_won[0], state->rounds_won[1]), state));
    } else if (rbk_duel_match_is_over(state)) {
        start_match(rules, state);
    } else {
        start_round(rules, state);
    }
}

/* Of the opponent's attack this shows the stance and its age alone, which are the same for every attack. */
static void observe(const void *opened, const int32_t *now, const int32_t *past, int32_t seat,
                    int32_t *restrict observation) {
    const rbk_duel_rules *rules = opened;
    const rbk_duel_state *state = (const rbk_duel_state *)now, *earlier = (const rbk_duel_state *)past;
    const rbk_duellist *self = seat == 0 ? &state->duellists[0] : &state->duellists[1];
    const rbk_duellist *other = seat == 0 ? &earlier->duellists[1] : &earlier->duellists[0];
    rbk_duel_observation *seen = (rbk_duel_observation *)observation;
    seen->fighting = state->pause == 0;
    seen->time_left = state->clock;
    seen->stage = state->stage;

    seen->x = self->x;
    seen->y = self->y;
    seen->z = self->z;
    seen->stance = self->stance;
    seen->stance_time = self->time;
    seen->action = self->attack == RBK_NOBODY ? RBK_NOBODY : rules->corners[seat].actions[self->attack];
    seen->health = self->health;

    seen->opponent_x = other->x;
    seen->opponent_y = other->y;
    seen->opponent_z = other->z;
    seen->opponent_stance = other->stance;
    seen->opponent_stance_time = other->time;
    seen->opponent_health = other->health;

    seen->distance = rbk_duellist_distance(self, other);
    seen->range = rbk_range_of(seen->distance);
    seen->wall = rbk_stage_room(&rules->stages[state->stage], self->x, self->z);
}

/* Its speed can't be seen, so it is taken to be rising toward the observer. */
static void imagine_attack(const rbk_corner *corner, int32_t action, const rbk_duel_observation *seen,
                           rbk_duellist *other) {
    const rbk_fighter *fighter = corner->fighter;
    for (int32_t i = 0; i < fighter->attack_count; i++) {
        if (corner->actions[i] != action)
            continue;
        other->stance = RBK_STANCE_ATTACK;
        other->attack = i;
        other->time = seen->opponent_stance == RBK_STANCE_ATTACK ? seen->opponent_stance_time : 0;
        if (fighter->attacks[i].category != RBK_DUEL_AIR)
            return;
        other->y = rbk_max(seen->opponent_y, 1);
        other->rise = (int32_t)rbk_root(
            (uint64_t)rbk_max(fighter->jump_speed * fighter->jump_speed - 2 * RBK_GRAVITY * other->y, 0));
        other->drift_x = fighter->leap_speed * rbk_cosine(other->facing) / RBK_UNIT;
        other->drift_z = fighter->leap_speed * rbk_sine(other->facing) / RBK_UNIT;
    }
}

/* Both fighters stand free where they were seen, but for the opponent's attack. */
static void imagine(const void *opened, const int32_t *observation, int32_t seat, int32_t action, int32_t *fields) {
    const rbk_duel_rules *rules = opened;
    const rbk_duel_observation *seen = (const rbk_duel_observation *)observation;
    rbk_duel_state *state = (rbk_duel_state *)fields;
    *state = (rbk_duel_state){.match = 1, .round = 1, .clock = seen->time_left, .stage = seen->stage};
    rbk_duellist *self = &state->duellists[seat], *other = &state->duellists[!seat];
    int32_t facing = rbk_angle(seen->opponent_x - seen->x, seen->opponent_z - seen->z);
    *self = rbk_duellist_fresh(rules->corners[seat].fighter, seen->x, seen->z, facing);
    *other = rbk_duellist_fresh(rules->corners[!seat].fighter, seen->opponent_x, seen->opponent_z,
                                (facing + RBK_TURN / 2) % RBK_TURN);
    self->health = seen->health;
    other->health = seen->opponent_health;
    imagine_attack(&rules->corners[!seat], action, seen, other);
}

static bool sound(const void *opened, const int32_t *fields) {
    const rbk_duel_rules *rules = opened;
    const rbk_duel_state *state = (const rbk_duel_state *)fields;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (!rbk_duellist_is_sound(&state->duellists[side], rules->corners[side].fighter) ||
            (uint32_t)state->rounds_won[side] > RBK_MAX_ROUNDS)
            return false;
    return state->stage >= 0 && state->stage < rules->stage_count && state->clock >= -1 &&
           (uint32_t)state->pause <= RBK_ROUND_PAUSE && (uint32_t)state->round <= RBK_MAX_ROUNDS;
}

static int32_t score(const void *opened, const int32_t *fields, int32_t side) {
    (void)opened;
    const rbk_duel_state *state = (const rbk_duel_state *)fields;
    return state->duellists[side].health - state->duellists[!side].health;
}

static bool busy(const void *opened, const int32_t *fields, int32_t seat) {
    (void)opened;
    const rbk_duel_state *state = (const rbk_duel_state *)fields;
    return state->pause == 0 && !rbk_stance_is_free(state->duellists[seat].stance);
}

static rbk_input perform(const void *opened, int32_t seat, int32_t action) {
    const rbk_duel_rules *rules = opened;
    return rules->facts.attacks[seat][action].buttons;
}

static void action_facts(const void *opened, int32_t seat, int32_t action, rbk_action_facts *facts) {
    const rbk_duel_rules *rules = opened;
    const rbk_duel_attack *attack = &rules->facts.attacks[seat][action];
    if (!attack->buttons)
        return;
    *facts = (rbk_action_facts){.reach = attack->reach,
                                .startup = attack->startup,
                                .length = attack->startup + attack->active + attack->recovery,
                                .damage = attack->damage,
                                .guard = RBK_DUEL_BLOCK | (attack->height == RBK_DUEL_LOW ? RBK_DUEL_DOWN : 0)};
}

static int32_t recovery(const void *opened, const int32_t *fields, int32_t seat) {
    const rbk_duel_rules *rules = opened;
    return rbk_duellist_recovery(&((const rbk_duel_state *)fields)->duellists[seat], rules->corners[seat].fighter);
}

static const rbk_option defaults[] = {
    {"p1.fighter", "ash"}, {"p2.fighter", "ash"}, {"stage", "any"}, {"round_seconds", "60"}, {"delay", "6"},
};

const rbk_game_api rbk_duel = {
    .size = sizeof rbk_duel,
    .version = RBK_GAME_VERSION,
    .name = "duel",
    .revision = 1,
    .defaults = {defaults, RBK_COUNT(defaults)},
    .open = rbk_duel_open,
    .close = rbk_duel_close,
    .start = start,
    .step = step,
    .observe = observe,
    .sound = sound,
    .score = score,
    .busy = busy,
    .perform = perform,
    .imagine = imagine,
    .action_facts = action_facts,
    .recovery = recovery,
};
