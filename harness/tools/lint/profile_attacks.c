#include "tools/lint/profile_attacks.h"

enum { MOST_WALKING_FRAMES = 300, MOST_WAITING_FRAMES = 20, MOST_ATTACK_FRAMES = 300, STUCK_FRAMES = 10 };

/* An attack in the air is tried this many frames into a jump. */
static const int32_t jump_delays[] = {2, 12, 24, 36};

typedef struct saved_fight {
    rbk_buffer bytes;
    int32_t frame;
    int64_t distance;
} saved_fight;

typedef struct attack_check {
    test_fight *fight;
    saved_fight places[MOST_WALKING_FRAMES + 1]; /* both stand still in each, nearer than in the one before */
    int32_t place_count;
    saved_fight walking;
    bool tried_guard, was_blocked;
    rbk_buffer *faults, *notes;
} attack_check;

typedef struct attack_plan {
    const rbk_move *move;
    int32_t place, jump_delay;
    rbk_input guard;
} attack_plan;

/* Frames count from the attack's start. */
typedef struct attack_outcome {
    int32_t action; /* the one that started, or RBK_NOBODY */
    int32_t result, damage, result_frame;
    int32_t length;
} attack_outcome;

static rbk_status save(const test_fight *fight, saved_fight *saved, rbk_error *error) {
    saved->frame = rbk_instance_frame(fight->instance);
    saved->distance = test_fight_distance(fight);
    rbk_buffer_cut(&saved->bytes, 0);
    return rbk_instance_save(fight->instance, &saved->bytes, error);
}

static rbk_status load(const test_fight *fight, const saved_fight *saved, rbk_error *error) {
    return rbk_instance_load(fight->instance, saved->frame, rbk_buffer_bytes(&saved->bytes), error);
}

/* Walks side 1 up to side 2, and after each frame of that sees where it would come to rest. */
static rbk_status find_places(attack_check *self, rbk_error *error) {
    test_fight *fight = self->fight;
    const int32_t *x = fight->state + fight->profile->x;
    bool started_left = x[0] < x[1], settled = false;
    RBK_TRY(save(fight, &self->places[self->place_count++], error));
    for (int32_t frame = 0, stuck = 0; frame < MOST_WALKING_FRAMES && stuck < STUCK_FRAMES; frame++, stuck++) {
        RBK_TRY(test_fight_step(fight, fight->profile->controls.right, 0, error));
        RBK_TRY(save(fight, &self->walking, error));
        RBK_TRY(test_fight_settle(fight, &settled, error));
        if (!settled || (x[0] < x[1]) != started_left)
            break;
        if (test_fight_distance(fight) < self->places[self->place_count - 1].distance) {
            RBK_TRY(save(fight, &self->places[self->place_count++], error));
            stuck = 0;
        }
        RBK_TRY(load(fight, &self->walking, error));
    }
    return RBK_OK;
}

static rbk_status start_attack(attack_check *self, attack_plan plan, int32_t *action, rbk_error *error) {
    enum { PRESS_FRAMES = 4 }; /* of a jump, and of a guard before the attack */
    test_fight *fight = self->fight;
    RBK_TRY(load(fight, &self->places[plan.place], error));
    for (int32_t frame = 0; frame < PRESS_FRAMES && (plan.move->in_air || plan.guard); frame++)
        RBK_TRY(test_fight_step(fight, plan.move->in_air ? fight->profile->controls.jump : 0, plan.guard, error));
    for (int32_t frame = 0; plan.move->in_air && frame < plan.jump_delay; frame++)
        RBK_TRY(test_fight_step(fight, 0, plan.guard, error));

    const rbk_event *started = NULL;
    for (int32_t frame = 0; frame < MOST_WAITING_FRAMES && !started; frame++) {
        RBK_TRY(test_fight_step(fight, frame == 0 ? plan.move->input : 0, plan.guard, error));
        started = test_fight_event(fight, RBK_EVENT_ACTION);
    }
    *action = started ? started->action : RBK_NOBODY;
    return RBK_OK;
}

static rbk_status try_attack(attack_check *self, attack_plan plan, attack_outcome *outcome, rbk_error *error) {
    test_fight *fight = self->fight;
    *outcome = (attack_outcome){0};
    RBK_TRY(start_attack(self, plan, &outcome->action, error));
    for (int32_t frame = 0; outcome->action != RBK_NOBODY && frame < MOST_ATTACK_FRAMES; frame++) {
        const rbk_event *result = test_fight_event(fight, RBK_EVENT_RESULT);
        if (result && outcome->result == RBK_RESULT_NONE)
            *outcome = (attack_outcome){outcome->action, result->result, result->amount, .result_frame = frame};
        outcome->length = frame;
        if (outcome->result != RBK_RESULT_NONE && !fight->state[fight->profile->busy])
            break;
        RBK_TRY(test_fight_step(fight, 0, plan.guard, error));
    }
    return RBK_OK;
}

/* Looks outward from the nearest place, in growing strides. `plan->place` ends below 0 if it never hits. */
static rbk_status find_hit(attack_check *self, attack_plan *plan, attack_outcome *outcome, rbk_error *error) {
    int32_t action = (int32_t)(plan->move - self->fight->profile->moves);
    for (int32_t i = 0; i < (plan->move->in_air ? RBK_COUNT(jump_delays) : 1); i++) {
        plan->jump_delay = jump_delays[i];
        plan->place = self->place_count - 1;
        for (int32_t stride = 2; plan->place >= 0; plan->place -= stride, stride *= 2) {
            RBK_TRY(try_attack(self, *plan, outcome, error));
            if (outcome->action == action && outcome->result == RBK_RESULT_HIT)
                return RBK_OK;
        }
    }
    return RBK_OK;
}

/* Bisects between a place from which it hits and the farthest. */
static rbk_status find_reach(attack_check *self, attack_plan plan, int64_t *reach, rbk_error *error) {
    int32_t hits = plan.place, misses = -1;
    while (hits - misses > 1) {
        attack_outcome outcome;
        plan.place = (hits + misses) / 2;
        RBK_TRY(try_attack(self, plan, &outcome, error));
        *(outcome.result == RBK_RESULT_HIT ? &hits : &misses) = plan.place;
    }
    *reach = self->places[hits].distance;
    return RBK_OK;
}

static rbk_status try_guard(attack_check *self, attack_plan plan, rbk_error *error) {
    const rbk_controls *controls = &self->fight->profile->controls;
    attack_outcome outcome;
    plan.guard = plan.move->low ? controls->guard_low : controls->guard;
    if (!plan.guard || self->was_blocked)
        return RBK_OK;
    RBK_TRY(try_attack(self, plan, &outcome, error));
    self->tried_guard = true;
    self->was_blocked = outcome.result == RBK_RESULT_BLOCKED;
    return RBK_OK;
}

/* `from_afar` gives its length, since a hit may cut it short or freeze it. */
static rbk_status measure(attack_check *self, attack_plan plan, attack_outcome from_afar, rbk_error *error) {
    const char *name = self->fight->profile->attack_names[from_afar.action];
    attack_outcome hit = {0};
    int64_t reach = 0;
    if (from_afar.length == MOST_ATTACK_FRAMES - 1) {
        rbk_buffer_print(self->notes, "%-16s still going after %d frames; check its condition and 'busy'\n", name,
                         MOST_ATTACK_FRAMES);
        return RBK_OK;
    }
    RBK_TRY(find_hit(self, &plan, &hit, error));
    if (plan.place < 0) {
        rbk_buffer_print(self->notes, "%-16s length %d; it never hit a fighter who stood still\n", name,
                         from_afar.length);
        return RBK_OK;
    }
    RBK_TRY(find_reach(self, plan, &reach, error));
    rbk_buffer_print(self->notes, "%-16s reach %lld startup %d length %d damage %d%s\n", name, (long long)reach,
                     hit.result_frame, from_afar.length, hit.damage,
                     reach == self->places[0].distance ? "; it may reach farther" : "");
    return try_guard(self, plan, error);
}

static rbk_status check_attack(attack_check *self, int32_t action, rbk_error *error) {
    const rbk_profile *profile = self->fight->profile;
    /* A step in, it faces its opponent even in a game where fighters don't turn by themselves. */
    attack_plan plan = {&profile->moves[action], self->place_count > 1, .jump_delay = jump_delays[0]};
    attack_outcome outcome;
    RBK_TRY(try_attack(self, plan, &outcome, error));
    if (outcome.action == action && outcome.length > 0)
        return measure(self, plan, outcome, error);

    rbk_buffer_print(self->faults, "%s:%d: ", profile->file_name, profile->attacks[action].line);
    const char *name = profile->attack_names[action];
    if (outcome.action == action)
        rbk_buffer_print(self->faults, "'busy' doesn't hold during %s\n", name);
    else if (outcome.action != RBK_NOBODY)
        rbk_buffer_print(self->faults, "the buttons of %s make %s instead\n", name,
                         profile->attack_names[outcome.action]);
    else if (plan.move->in_air && !profile->controls.jump)
        rbk_buffer_print(self->faults, "%s is made in the air, and no 'jump' line says how to get there\n", name);
    else
        rbk_buffer_print(self->faults, "the buttons of %s make no attack; check them and its condition\n", name);
    return RBK_OK;
}

static rbk_status check_all(attack_check *self, rbk_error *error) {
    const rbk_profile *profile = self->fight->profile;
    RBK_TRY(find_places(self, error));
    if (self->place_count == 1)
        rbk_buffer_print(self->faults,
                         "%s: walking toward the opponent brings 'x' no nearer; it must grow to the right\n",
                         profile->file_name);
    for (int32_t action = 0; action < profile->attack_count; action++)
        if (profile->moves[action].input)
            RBK_TRY(check_attack(self, action, error));
    if (self->tried_guard && !self->was_blocked)
        rbk_buffer_print(self->faults, "%s: no attack on a guarding fighter was blocked; check 'guard' and 'blocked'\n",
                         profile->file_name);
    return RBK_OK;
}

rbk_status lint_attacks(test_fight *fight, rbk_buffer *faults, rbk_buffer *notes, rbk_error *error) {
    attack_check self = {fight, .faults = faults, .notes = notes};
    rbk_status status = check_all(&self, error);
    for (int32_t i = 0; i < self.place_count; i++)
        rbk_buffer_free(&self.places[i].bytes);
    rbk_buffer_free(&self.walking.bytes);
    return status;
}
