/* Runs behaviours. On each frame the first rule that holds runs, so a step that failed is tried again and one that is
 * already done is skipped. */
#include "persona/persona.h"

enum {
    DONE = -1,                              /* in place of an input: the behaviour is over */
    LONGEST_BEHAVIOUR = 10 * RBK_DUEL_RATE, /* for one whose goal never comes */
    MASH_PERIOD = 7                         /* frames */
};

static int32_t read_sensor(const persona_seat *now, sensor which) {
    const rbk_duel_observation *seen = &now->seen;
    switch (which) {
    case SENSOR_THREAT: return now->threat != RBK_NOBODY;
    case SENSOR_PUNCH: return now->threat == RBK_DUEL_PUNCHES;
    case SENSOR_KICK: return now->threat == RBK_DUEL_KICKS;
    case SENSOR_AIR: return now->threat == RBK_DUEL_AIR;
    case SENSOR_OPENING: return rbk_max(now->opening_ends - now->frame, 0);
    case SENSOR_AIRBORNE: return seen->stance == RBK_STANCE_JUMP ? seen->stance_time + 1 : 0;
    case SENSOR_GUARDING:
        return seen->opponent_stance == RBK_STANCE_BLOCK_HIGH || seen->opponent_stance == RBK_STANCE_BLOCK_LOW;
    case SENSOR_DOWN: return rbk_stance_is_down(seen->opponent_stance);
    case SENSOR_DISTANCE: return seen->distance;
    case SENSOR_WALL: return seen->wall;
    case SENSOR_CENTRE: return rbk_length(seen->x, seen->z);
    case SENSOR_HEALTH: return seen->health;
    case SENSOR_LEAD: return seen->health - seen->opponent_health;
    case SENSOR_TIME: return now->frame - now->chosen_at;
    case SENSOR_ATTACKS: return now->attacks;
    case SENSOR_BLOCKED: return now->blocked;
    case SENSOR_FOILED: return now->foiled;
    case SENSOR_SINCE_HIT: return now->hurt_at > 0 ? now->frame - now->hurt_at : INT32_MAX;
    case SENSOR_HEAT: return now->heat;
    case SENSOR_LUCK: return now->luck;
    default: return now->nerve;
    }
}

bool persona_holds(const persona_seat *now, const condition *when) {
    for (const test *part = when->tests; part < when->tests + when->count; part++) {
        int32_t value = read_sensor(now, part->sensor);
        if ((value >= part->low && value <= part->high) == part->negated)
            return false;
    }
    return true;
}

void persona_switch(const persona *self, persona_seat *now) {
    now->pattern = (now->pattern + 1) % self->design->pattern_count;
    now->place = now->thrown = now->blocked = now->foiled = now->intent = 0;
    now->switches++;
}

/* The buttons are relative to the opponent, so take whichever leads most nearly along (x, z). */
static rbk_input walk_along(const rbk_duel_observation *seen, int64_t x, int64_t z) {
    int64_t ahead_x = seen->opponent_x - seen->x, ahead_z = seen->opponent_z - seen->z;
    int64_t ahead = x * ahead_x + z * ahead_z, right = z * ahead_x - x * ahead_z;
    if ((ahead < 0 ? -ahead : ahead) >= (right < 0 ? -right : right))
        return ahead >= 0 ? RBK_DUEL_FORWARD : RBK_DUEL_BACK;
    return right > 0 ? RBK_DUEL_RIGHT : RBK_DUEL_LEFT;
}

static rbk_input approach(const rbk_duel_observation *seen, int32_t which) {
    if (which == THING_OPPONENT)
        return RBK_DUEL_FORWARD;
    return which == THING_CENTRE ? walk_along(seen, -seen->x, -seen->z) : walk_along(seen, seen->x, seen->z);
}

/* The ground attack with exactly these buttons; or NULL. */
static const rbk_duel_attack *attack_with(const persona *self, rbk_input buttons) {
    const rbk_game_info *info = self->design->info;
    for (int32_t action = 0; action < info->actions.count; action++)
        if (self->own_attacks[action].buttons == buttons && info->action_categories[action] != RBK_DUEL_AIR)
            return &self->own_attacks[action];
    return NULL;
}

/* Walks in until the attack reaches. A fumble presses one button too many or too few. */
static rbk_input throw_attack(persona *self, const persona_seat *now, rbk_input buttons) {
    const rbk_duel_attack *attack = attack_with(self, buttons);
    if (rbk_stance_is_down(now->seen.opponent_stance))
        return 0;
    if (attack && now->seen.distance > attack->reach)
        return RBK_DUEL_FORWARD;
    if (!rbk_random_percent(&self->random, self->design->fumble))
        return buttons;
    return buttons ^ (rbk_random_percent(&self->random, 50) ? RBK_DUEL_DOWN : RBK_DUEL_HEAVY);
}

static rbk_input one_of(persona *self, const chords *list) {
    return list->items[rbk_random_below(&self->random, list->count)];
}

/* The first of the attacks that will land before the opponent recovers. */
static rbk_input punish(const persona *self, const persona_seat *now, const chords *list) {
    for (int32_t i = 0; i < list->count; i++) {
        const rbk_duel_attack *attack = attack_with(self, list->items[i]);
        if (attack && attack->reach >= now->seen.distance && attack->startup < now->opening_ends - now->frame)
            return list->items[i];
    }
    return DONE;
}

static rbk_input guard(const persona_seat *now, int32_t kind) {
    int32_t habit = now->last_heights[now->threat == RBK_NOBODY ? RBK_DUEL_PUNCHES : now->threat];
    bool low = kind == GUARD_LOW;
    if (kind == GUARD_GUESS)
        low = now->guess;
    else if (kind == GUARD_HABIT)
        low = habit == RBK_DUEL_LOW;
    return RBK_DUEL_BLOCK | (low != now->slips ? RBK_DUEL_DOWN : 0);
}

static rbk_input mash(persona *self, persona_seat *now) {
    static const int32_t percents[] = {55, 15, 8, 8, 35, 5, 10, 35, 35, 35}; /* for each button, in order */
    if (now->frame >= now->mashed_until) {
        now->mashed_until = now->frame + MASH_PERIOD;
        now->mashed = 0;
        for (int32_t button = 0; button < RBK_COUNT(percents); button++)
            now->mashed |= rbk_random_percent(&self->random, percents[button]) << button;
    }
    return now->mashed;
}

static rbk_input run(persona *self, persona_seat *now, int32_t which);

static rbk_input perform(persona *self, persona_seat *now, const rule *step) {
    switch (step->action) {
    case ACTION_HOLD: return step->chords.count > 0 ? step->chords.items[now->luck % step->chords.count] : 0;
    case ACTION_APPROACH: return approach(&now->seen, step->argument);
    case ACTION_STRIKE:
        now->striking = true;
        return throw_attack(self, now, self->design->patterns[now->pattern].items[now->place]);
    case ACTION_ATTACK:
        now->intent = now->intent ? now->intent : one_of(self, &step->chords);
        return throw_attack(self, now, now->intent);
    case ACTION_PUNISH: return punish(self, now, &step->chords);
    case ACTION_GUARD: return guard(now, step->argument);
    case ACTION_MASH: return mash(self, now);
    case ACTION_SWITCH: persona_switch(self, now); return 0;
    case ACTION_USE: return run(self, now, step->argument);
    case ACTION_SCRIPT:
        now->script = step->argument;
        now->script_started = now->frame;
        return rbk_script_input(&self->design->scripts[now->script], 0);
    default: return DONE;
    }
}

/* A rule with nothing to do, such as a punish that can't land or a behaviour that is done, gives way to the next. */
static rbk_input run(persona *self, persona_seat *now, int32_t which) {
    const behaviour *list = &self->design->behaviours[which];
    for (int32_t i = 0; i < list->count; i++) {
        const rule *step = &list->rules[i];
        if (!persona_holds(now, &step->when))
            continue;
        if (step->action == ACTION_DONE)
            break;
        now->behaviour = which;
        now->rule = i;
        rbk_input input = perform(self, now, step);
        if (input != DONE)
            return input;
    }
    return DONE;
}

/* A script has the fighter to itself for one pass. */
static rbk_input follow_script(const persona *self, persona_seat *now) {
    const rbk_script *script = &self->design->scripts[now->script];
    int32_t time = now->frame - now->script_started;
    if (time >= 0 && time < rbk_script_length(script))
        return rbk_script_input(script, time);
    now->script = now->chosen = RBK_NOBODY;
    return DONE;
}

static bool has_a_choice(const persona_seat *now) {
    return now->seen.fighting && (rbk_stance_is_free(now->seen.stance) || now->seen.stance == RBK_STANCE_JUMP);
}

/* Inlined, this would slow the many frames on which the fighter is busy. */
__attribute__((noinline)) static rbk_input behave(persona *self, persona_seat *now) {
    const persona_design *design = self->design;
    rbk_input input = now->script == RBK_NOBODY ? DONE : follow_script(self, now);
    if (input != DONE)
        return input;
    if (!has_a_choice(now))
        return 0;
    if (design->reflex != RBK_NOBODY)
        input = run(self, now, design->reflex);
    if (input == DONE && now->chosen != RBK_NOBODY && now->frame - now->chosen_at < LONGEST_BEHAVIOUR)
        input = run(self, now, design->opportunities[now->chosen].behaviour);
    if (input != DONE)
        return input;
    persona_choose(self, now);
    input = now->chosen == RBK_NOBODY ? DONE : run(self, now, design->opportunities[now->chosen].behaviour);
    return input == DONE ? 0 : input;
}

rbk_input persona_act(persona *self, persona_seat *now) {
    now->striking = false;
    return now->script != RBK_NOBODY || has_a_choice(now) ? behave(self, now) : 0;
}
