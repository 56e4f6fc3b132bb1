/* Carries out a tactic's steps. These are the reflexes that `adaptive` and `random` share. */
#include "adaptive/adaptive.h"

enum {
    DONE = -1,          /* in place of an input: the step is over */
    LONGEST_WALK = 75,  /* frames, in case the range can't be reached */
    JUMP_ATTACK_AT = 17 /* frames into the jump: just before its top */
};

static void begin_step(adaptive_seat *seat, int32_t step) {
    seat->step = step;
    seat->step_time = seat->step_begun = 0;
}

void adaptive_start_tactic(adaptive *self, adaptive_seat *seat, int32_t row) {
    int32_t chosen = adaptive_choose_tactic(self, row);
    if (chosen == RBK_NOBODY)
        return;
    seat->plan = (adaptive_choice){row, chosen};
    seat->plan_logged = false;
    begin_step(seat, 0);
}

/* A tactic shares in rewards only once the fighter has been free to follow it. */
static void log_plan(adaptive_seat *seat) {
    memmove(seat->log + 1, seat->log, sizeof seat->log - sizeof *seat->log);
    seat->log[0] = seat->plan;
    seat->plan_logged = true;
}

/* A bit for each of its ground attacks that reaches this far and lands within these frames. */
static uint32_t attacks_within(const adaptive *self, int32_t distance, int32_t frames) {
    const rbk_game_info *info = self->design->info;
    uint32_t found = 0;
    for (int32_t action = 0; action < info->actions.count; action++) {
        const rbk_duel_attack *attack = &self->own_attacks[action];
        if (attack->buttons && !adaptive_is_air_attack(self->design, action) && attack->reach >= distance &&
            attack->startup <= frames)
            found |= 1U << action;
    }
    return found;
}

static rbk_input throw_one_of(adaptive *self, adaptive_seat *seat, uint32_t attacks) {
    seat->step_begun = true;
    return self->own_attacks[adaptive_choose_attack(self, seat->seen.range, attacks)].buttons;
}

static rbk_input attack(adaptive *self, adaptive_seat *seat) {
    uint32_t in_reach = attacks_within(self, seat->seen.distance, INT32_MAX);
    if (rbk_stance_is_down(seat->seen.opponent_stance))
        return DONE;
    if (!in_reach)
        return seat->step_time < LONGEST_WALK ? RBK_DUEL_FORWARD : DONE;
    /* Knowing which attacks reach is part of the attack model, which `random` lacks. */
    return throw_one_of(self, seat, self->design->even ? attacks_within(self, 0, INT32_MAX) : in_reach);
}

static rbk_input punish(adaptive *self, adaptive_seat *seat) {
    int32_t frames = seat->opening_ends - seat->frame - 1;
    uint32_t in_time = attacks_within(self, seat->seen.distance, frames);
    if (in_time)
        return throw_one_of(self, seat, in_time);
    return attacks_within(self, 0, frames - 1) ? RBK_DUEL_FORWARD : DONE;
}

/* A counter tactic's waiting ends with the threat. */
static bool time_is_up(const adaptive_seat *seat, const tactic_step *step) {
    return seat->step_time >= step->frames || (seat->plan.row != ADAPTIVE_REGULAR && !seat->threat.active);
}

static bool expects_low(adaptive *self, adaptive_seat *seat) {
    if (seat->threat.active)
        return seat->threat.height == RBK_DUEL_LOW;
    if (seat->step_time == 0)
        seat->guard = adaptive_guess(self, seat, seat->frame, seat->context, RBK_NOBODY).height;
    return seat->guard == RBK_DUEL_LOW;
}

static rbk_input jump(adaptive_seat *seat, const tactic_step *step) {
    seat->step_begun = true;
    return RBK_DUEL_JUMP | step->direction;
}

/* The fighter is free to act. */
static rbk_input follow(adaptive *self, adaptive_seat *seat, const tactic_step *step) {
    int32_t range = seat->seen.range;
    if (seat->step_begun)
        return DONE;
    switch (step->kind) {
    case STEP_MOVE_TO_RANGE:
        if (range == step->range || seat->step_time >= LONGEST_WALK)
            return DONE;
        return range > step->range ? RBK_DUEL_FORWARD : RBK_DUEL_BACK;
    case STEP_ATTACK: return attack(self, seat);
    case STEP_PUNISH: return punish(self, seat);
    case STEP_BLOCK:
        if (time_is_up(seat, step))
            return DONE;
        return RBK_DUEL_BLOCK | (expects_low(self, seat) ? RBK_DUEL_DOWN : 0);
    case STEP_DODGE:
        if (time_is_up(seat, step))
            return DONE;
        return expects_low(self, seat) ? RBK_DUEL_JUMP : RBK_DUEL_DOWN;
    case STEP_WAIT: return time_is_up(seat, step) ? DONE : 0;
    case STEP_WALK: return time_is_up(seat, step) ? DONE : step->direction;
    default: return jump(seat, step);
    }
}

/* Another game's jumps are of unknown length, so there it goes by reach. */
static rbk_input air_attack(adaptive *self, const adaptive_seat *seat) {
    if (!self->design->translation)
        return seat->seen.stance_time >= JUMP_ATTACK_AT ? RBK_DUEL_KICK : 0;
    uint32_t in_reach = 0;
    for (int32_t action = 0; action < self->design->info->actions.count; action++)
        if (self->own_attacks[action].buttons && self->own_attacks[action].reach >= seat->seen.distance)
            in_reach |= 1U << action;
    in_reach &= self->design->air_attacks;
    return in_reach ? self->own_attacks[adaptive_choose_attack(self, seat->seen.range, in_reach)].buttons : 0;
}

/* While the fighter is busy only a guard and an air attack matter: one takes hold on the very frame that it recovers.
 */
static rbk_input prepare(adaptive *self, adaptive_seat *seat, const tactic_step *step) {
    if (step->kind == STEP_JUMP_ATTACK && seat->seen.stance == RBK_STANCE_JUMP)
        return air_attack(self, seat);
    if (step->kind == STEP_BLOCK && seat->threat.active)
        return RBK_DUEL_BLOCK | (expects_low(self, seat) ? RBK_DUEL_DOWN : 0);
    return 0;
}

/* Inlined, this would slow the many frames on which the fighter is busy. */
__attribute__((noinline)) static rbk_input follow_plan(adaptive *self, adaptive_seat *seat) {
    const tactic *tactics = self->design->book.tactics;
    /* Steps that are already done take no time, but only so many of them in one frame. */
    for (int32_t tries = 0; tries < MAX_STEPS; tries++) {
        if (seat->plan.tactic == RBK_NOBODY)
            adaptive_start_tactic(self, seat, ADAPTIVE_REGULAR);
        if (seat->plan.tactic == RBK_NOBODY)
            break;
        const tactic *plan = &tactics[seat->plan.tactic];
        rbk_input input = follow(self, seat, &plan->steps[seat->step]);
        if (input != DONE) {
            if (!seat->plan_logged)
                log_plan(seat);
            seat->step_time++;
            return input;
        }
        begin_step(seat, seat->step + 1);
        if (seat->step == plan->step_count)
            seat->plan.tactic = RBK_NOBODY;
    }
    return 0;
}

rbk_input adaptive_act(adaptive *self, adaptive_seat *seat) {
    if (!seat->seen.fighting)
        return 0;
    if (rbk_stance_is_free(seat->seen.stance))
        return follow_plan(self, seat);
    if (seat->plan.tactic == RBK_NOBODY)
        return 0;
    return prepare(self, seat, &self->design->book.tactics[seat->plan.tactic].steps[seat->step]);
}
