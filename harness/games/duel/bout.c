/* The first half of a step: what each fighter does, and where that takes it. */
#include "games/duel/bout.h"

enum {
    TURN_RATE = RBK_TURN / 32, /* a frame */
    LANDING_TIME = 5,
    SLIDE_TIME = 8, /* how long a hit pushes its victim */
    LONGEST_TIME = 1 << 20,
    ATTACK_BUTTONS = RBK_DUEL_PUNCH | RBK_DUEL_KICK /* no attack starts without one */
};

rbk_duellist rbk_duellist_fresh(const rbk_fighter *fighter, int32_t x, int32_t z, int32_t facing) {
    return (rbk_duellist){.x = x, .z = z, .facing = facing, .attack = RBK_NOBODY, .health = fighter->health};
}

static bool within(int32_t value, int32_t low, int32_t high) {
    return value >= low && value <= high;
}

bool rbk_duellist_is_sound(const rbk_duellist *self, const rbk_fighter *fighter) {
    enum { FAR = 2 * RBK_MAX_STAGE_SIZE, FAST = 1000 };
    bool attacking = self->stance == RBK_STANCE_ATTACK;
    return within(self->x, -FAR, FAR) && within(self->y, 0, FAR) && within(self->z, -FAR, FAR) &&
           within(self->facing, 0, RBK_TURN - 1) && within(self->stance, 0, RBK_STANCE_COUNT - 1) &&
           within(self->time, 0, LONGEST_TIME) && within(self->hold, 0, RBK_MAX_MOVE_FRAMES) &&
           (attacking ? within(self->attack, 0, fighter->attack_count - 1) : self->attack == RBK_NOBODY) &&
           within(self->rise, -FAST, FAST) && within(self->drift_x, -FAST, FAST) &&
           within(self->drift_z, -FAST, FAST) && within(self->health, 0, fighter->health);
}

/* Opposite directions cancel. */
static rbk_input settled(rbk_input input) {
    const rbk_input lengthways = RBK_DUEL_FORWARD | RBK_DUEL_BACK, sideways = RBK_DUEL_LEFT | RBK_DUEL_RIGHT;
    if ((input & lengthways) == lengthways)
        input &= ~lengthways;
    return (input & sideways) == sideways ? input & ~sideways : input;
}

static int32_t count_buttons(rbk_input input) {
    int32_t count = 0;
    for (; input; input &= input - 1)
        count++;
    return count;
}

/* Of the attacks whose buttons are all held, the one with the most; the first in a tie. */
static int32_t attack_for(const rbk_fighter *fighter, rbk_input input, bool airborne) {
    if (airborne)
        input |= ATTACK_BUTTONS;
    int32_t best = RBK_NOBODY, most = 0;
    for (int32_t i = 0; i < fighter->attack_count; i++) {
        const rbk_attack *attack = &fighter->attacks[i];
        if ((attack->category == RBK_DUEL_AIR) == airborne && !(attack->buttons & ~input) &&
            count_buttons(attack->buttons) > most) {
            best = i;
            most = count_buttons(attack->buttons);
        }
    }
    return best;
}

static bool start_best_attack(const rbk_bout *bout, int32_t side, rbk_input input, rbk_events *events) {
    rbk_duellist *self = bout->duellists[side];
    const rbk_corner *corner = &bout->corners[side];
    int32_t attack = attack_for(corner->fighter, input, self->stance == RBK_STANCE_JUMP);
    if (attack == RBK_NOBODY)
        return false;
    rbk_duellist_enter(self, RBK_STANCE_ATTACK);
    self->attack = attack;
    rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_ACTION,
                                       .actor = bout->seats[side],
                                       .target = bout->seats[!side],
                                       .context = rbk_range_of(rbk_duellist_distance(self, bout->duellists[!side])),
                                       .category = corner->fighter->attacks[attack].category,
                                       .action = corner->actions[attack]});
    return true;
}

static inline bool start_attack(const rbk_bout *bout, int32_t side, rbk_input input, rbk_events *events) {
    return input & ATTACK_BUTTONS && start_best_attack(bout, side, settled(input), events);
}

static inline int32_t footwork_for(rbk_input held) {
    rbk_input input = settled(held);
    if (input & RBK_DUEL_FORWARD)
        return RBK_STANCE_FORWARD;
    if (input & RBK_DUEL_BACK)
        return RBK_STANCE_BACK;
    if (input & RBK_DUEL_LEFT)
        return RBK_STANCE_LEFT;
    return input & RBK_DUEL_RIGHT ? RBK_STANCE_RIGHT : RBK_STANCE_STAND;
}

/* The angle from its facing at which a fighter walks in each stance. */
static const int32_t headings[] = {[RBK_STANCE_FORWARD] = 0,
                                   [RBK_STANCE_BACK] = RBK_TURN / 2,
                                   [RBK_STANCE_LEFT] = -RBK_TURN / 4,
                                   [RBK_STANCE_RIGHT] = RBK_TURN / 4};

static void start_jump(rbk_duellist *self, const rbk_fighter *fighter, rbk_input input) {
    int32_t footwork = footwork_for(input), heading = self->facing + headings[footwork];
    int32_t speed = footwork == RBK_STANCE_STAND ? 0 : fighter->leap_speed;
    rbk_duellist_enter(self, RBK_STANCE_JUMP);
    self->rise = fighter->jump_speed;
    self->drift_x = speed * rbk_cosine(heading) / RBK_UNIT;
    self->drift_z = speed * rbk_sine(heading) / RBK_UNIT;
}

static void keep_stance(rbk_duellist *self, int32_t stance) {
    if (self->stance != stance)
        rbk_duellist_enter(self, stance);
}

/* Lets a busy stance run out. Returns whether the fighter is free to act. */
static inline bool recover(rbk_duellist *self, const rbk_fighter *fighter) {
    if (rbk_stance_is_free(self->stance))
        return true;
    if (self->y > 0)
        return false;
    bool timed_by_move = self->stance == RBK_STANCE_ATTACK || rbk_stance_is_down(self->stance);
    if (self->time >= SLIDE_TIME)
        self->drift_x = self->drift_z = 0;
    if (self->time < (timed_by_move ? rbk_duellist_move(self, fighter)->length : self->hold) || self->health == 0)
        return false;
    self->drift_x = self->drift_z = 0;
    rbk_duellist_enter(self, self->stance == RBK_STANCE_FALL ? RBK_STANCE_GET_UP : RBK_STANCE_STAND);
    return self->stance == RBK_STANCE_STAND;
}

/* Blocking outranks attacking, then jumping, crouching and walking. */
static inline void decide(const rbk_bout *bout, int32_t side, rbk_input input, rbk_events *events) {
    rbk_duellist *self = bout->duellists[side];
    const rbk_fighter *fighter = bout->corners[side].fighter;
    self->time += self->time < LONGEST_TIME;
    if (self->stance == RBK_STANCE_JUMP && self->rise > 0)
        start_attack(bout, side, input, events);
    else if (!recover(self, fighter))
        return;
    else if (input & RBK_DUEL_BLOCK)
        keep_stance(self, input & RBK_DUEL_DOWN ? RBK_STANCE_BLOCK_LOW : RBK_STANCE_BLOCK_HIGH);
    else if (!start_attack(bout, side, input, events)) {
        if (input & RBK_DUEL_JUMP)
            start_jump(self, fighter, input);
        else
            keep_stance(self, input & RBK_DUEL_DOWN ? RBK_STANCE_CROUCH : footwork_for(input));
    }
}

static inline void walk(rbk_duellist *self, const rbk_fighter *fighter) {
    int32_t heading = self->facing + headings[self->stance];
    int32_t speed = fighter->side_speed;
    if (self->stance == RBK_STANCE_FORWARD)
        speed = fighter->walk_speed;
    else if (self->stance == RBK_STANCE_BACK)
        speed = fighter->back_speed;
    self->x += speed * rbk_cosine(heading) / RBK_UNIT;
    self->z += speed * rbk_sine(heading) / RBK_UNIT;
}

static inline void travel(rbk_duellist *self, const rbk_fighter *fighter) {
    if (self->stance >= RBK_STANCE_FORWARD && self->stance <= RBK_STANCE_RIGHT)
        walk(self, fighter);
    self->x += self->drift_x;
    self->z += self->drift_z;
    if (self->y == 0 && self->rise == 0)
        return;
    self->y += self->rise;
    self->rise -= RBK_GRAVITY;
    if (self->y <= 0)
        self->y = self->rise = self->drift_x = self->drift_z = 0;
}

/* A jump or an air attack is over when it reaches the floor. */
static void land(rbk_duellist *self, const rbk_fighter *fighter) {
    bool attacking = self->stance == RBK_STANCE_ATTACK && fighter->attacks[self->attack].category == RBK_DUEL_AIR;
    if (self->y > 0 || !(attacking || self->stance == RBK_STANCE_JUMP))
        return;
    int32_t hold = attacking ? fighter->attacks[self->attack].recovery : LANDING_TIME;
    rbk_duellist_enter(self, RBK_STANCE_LAND);
    self->hold = hold;
}

int32_t rbk_duellist_recovery(const rbk_duellist *self, const rbk_fighter *fighter) {
    if (self->stance == RBK_STANCE_LAND)
        return rbk_max(self->hold - self->time, 0);
    if (self->stance != RBK_STANCE_ATTACK)
        return 0;
    const rbk_attack *attack = &fighter->attacks[self->attack];
    if (attack->category != RBK_DUEL_AIR)
        return rbk_max(attack->move.length - self->time, 0);

    int32_t airborne = 0;
    for (int32_t y = self->y, rise = self->rise; y > 0; y += rise, rise -= RBK_GRAVITY)
        airborne++;
    return airborne + attack->recovery;
}

static bool too_close(const rbk_duellist *a, const rbk_duellist *b) {
    int64_t x = b->x - a->x, z = b->z - a->z;
    return x * x + z * z < (int64_t)RBK_MIN_DISTANCE * RBK_MIN_DISTANCE;
}

static bool is_planted(const rbk_duellist *self) {
    return self->stance == RBK_STANCE_BLOCK_HIGH || self->stance == RBK_STANCE_BLOCK_LOW ||
           self->stance == RBK_STANCE_BRACE_HIGH || self->stance == RBK_STANCE_BRACE_LOW;
}

/* Pushes the two apart by `halves` halves of their overlap each. A fighter who blocks doesn't budge. */
static void shove(const rbk_bout *bout, int32_t halves) {
    rbk_duellist *a = bout->duellists[0], *b = bout->duellists[1];
    int32_t distance = rbk_max(rbk_duellist_distance(a, b), 1);
    int32_t push = (RBK_MIN_DISTANCE - distance) * halves / 2 + 2; /* 2 makes up for rounding */
    int32_t x = rbk_scale(b->x - a->x, push, distance), z = rbk_scale(b->z - a->z, push, distance);
    for (int32_t side = 0, sign = -1; side < 2; side++, sign = 1) {
        rbk_duellist *self = bout->duellists[side];
        if (is_planted(self))
            continue;
        self->x += sign * x;
        self->z += sign * z;
        rbk_stage_confine(bout->stage, &self->x, &self->z);
    }
}

static inline void move(rbk_duellist *self, const rbk_fighter *fighter, const rbk_stage *stage) {
    travel(self, fighter);
    if (!rbk_stage_holds(stage, self->x, self->z))
        rbk_stage_confine(stage, &self->x, &self->z);
}

static void move_both(const rbk_bout *bout) {
    rbk_duellist *a = bout->duellists[0], *b = bout->duellists[1];
    const int32_t before[2][2] = {{a->x, a->z}, {b->x, b->z}};
    move(a, bout->corners[0].fighter, bout->stage);
    move(b, bout->corners[1].fighter, bout->stage);
    if (!too_close(a, b))
        return;
    for (int32_t halves = 1; halves <= 2 && too_close(a, b); halves++)
        shove(bout, halves);
    if (too_close(a, b)) /* wedged against a wall */
        for (int32_t side = 0; side < 2; side++) {
            bout->duellists[side]->x = before[side][0];
            bout->duellists[side]->z = before[side][1];
        }
}

static bool can_turn(const rbk_duellist *self, const rbk_fighter *fighter) {
    if (self->stance == RBK_STANCE_ATTACK)
        return self->time < fighter->attacks[self->attack].track;
    return self->stance != RBK_STANCE_FALL;
}

static void turn_both(const rbk_bout *bout) {
    rbk_duellist *a = bout->duellists[0], *b = bout->duellists[1];
    bool a_turns = can_turn(a, bout->corners[0].fighter), b_turns = can_turn(b, bout->corners[1].fighter);
    if (!a_turns && !b_turns)
        return;
    int32_t toward_b = rbk_plane_angle(b->x - a->x, b->z - a->z), toward_a = rbk_wrapped(toward_b + RBK_TURN / 2);
    if (a_turns)
        a->facing = rbk_turned(a->facing, toward_b, TURN_RATE);
    if (b_turns)
        b->facing = rbk_turned(b->facing, toward_a, TURN_RATE);
}

/* An attack has its result once it strikes; or, if it is in the air, when it lands first. */
static bool may_have_result(const rbk_duellist *self, const rbk_fighter *fighter) {
    if (self->stance != RBK_STANCE_ATTACK || self->spent)
        return false;
    const rbk_attack *attack = &fighter->attacks[self->attack];
    return self->time >= attack->startup || attack->category == RBK_DUEL_AIR;
}

void rbk_bout_step(const rbk_bout *bout, const rbk_input inputs[2], rbk_events *events) {
    rbk_duellist *a = bout->duellists[0], *b = bout->duellists[1];
    decide(bout, 0, inputs[0], events);
    decide(bout, 1, inputs[1], events);
    move_both(bout);
    turn_both(bout);
    if (may_have_result(a, bout->corners[0].fighter) || may_have_result(b, bout->corners[1].fighter))
        rbk_bout_resolve_hits(bout, events);
    land(a, bout->corners[0].fighter);
    land(b, bout->corners[1].fighter);
}
