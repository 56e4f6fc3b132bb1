/* The second half of a step: what the attacks touch, and what follows. Both fighters are judged before either is
 * changed, so two attacks can trade and neither seat goes first. */
#include "games/duel/bout.h"

enum { CLASH_STUN = 14, CLASH_PUSH = 25, FALL_RISE = 30, FALL_PUSH = 22 };

static int32_t judge(const rbk_bout *bout, int32_t side) {
    const rbk_duellist *self = bout->duellists[side], *other = bout->duellists[!side];
    const rbk_fighter *fighter = bout->corners[side].fighter, *defender = bout->corners[!side].fighter;
    if (self->stance != RBK_STANCE_ATTACK || self->spent)
        return RBK_RESULT_NONE;
    rbk_part_set striking = rbk_duellist_striking(self, fighter);
    if (striking && !rbk_stance_is_down(other->stance)) {
        rbk_figure from = rbk_duellist_figure(self, fighter), to = rbk_duellist_figure(other, defender);
        rbk_part_set clashing = rbk_duellist_striking(other, defender);
        rbk_part_set blocking = rbk_duellist_blocking(other, defender);
        rbk_part_set touched = rbk_parts_touched(&from, striking, &to, clashing | blocking);
        if (touched & clashing)
            return RBK_RESULT_CLASHED;
        if (touched)
            return touched & blocking ? RBK_RESULT_BLOCKED : RBK_RESULT_HIT;
    }
    const rbk_attack *attack = &fighter->attacks[self->attack];
    bool landed = attack->category == RBK_DUEL_AIR && self->y == 0;
    return landed || self->time >= attack->startup + attack->active - 1 ? RBK_RESULT_MISSED : RBK_RESULT_NONE;
}

static void report(const rbk_bout *bout, int32_t side, int32_t result, rbk_events *events) {
    rbk_duellist *self = bout->duellists[side];
    const rbk_corner *corner = &bout->corners[side];
    const rbk_attack *attack = &corner->fighter->attacks[self->attack];
    self->spent = 1;
    rbk_events_add(
        events,
        (rbk_event){.kind = RBK_EVENT_RESULT,
                    .actor = bout->seats[side],
                    .target = bout->seats[!side],
                    .category = attack->category,
                    .action = corner->actions[self->attack],
                    .result = result,
                    .amount = result == RBK_RESULT_HIT ? rbk_min(attack->damage, bout->duellists[!side]->health) : 0});
}

static void push(rbk_duellist *self, int32_t heading, int32_t speed) {
    self->drift_x = speed * rbk_cosine(heading) / RBK_UNIT;
    self->drift_z = speed * rbk_sine(heading) / RBK_UNIT;
}

static void stagger(rbk_duellist *self, int32_t heading, int32_t speed, int32_t stun) {
    if (self->y > 0 || self->health == 0) {
        rbk_duellist_enter(self, RBK_STANCE_FALL);
        self->rise = FALL_RISE;
        push(self, heading, FALL_PUSH);
    } else {
        rbk_duellist_enter(self, RBK_STANCE_STUN);
        self->hold = stun;
        push(self, heading, speed);
    }
}

static void take_hit(rbk_duellist *self, int32_t result, const rbk_attack *attack, int32_t heading) {
    if (result == RBK_RESULT_HIT) {
        self->health = rbk_max(self->health - attack->damage, 0);
        stagger(self, heading, attack->push, attack->hit_stun);
    } else if (result == RBK_RESULT_BLOCKED) {
        bool low = self->stance == RBK_STANCE_BLOCK_LOW || self->stance == RBK_STANCE_BRACE_LOW;
        rbk_duellist_enter(self, low ? RBK_STANCE_BRACE_LOW : RBK_STANCE_BRACE_HIGH);
        self->hold = attack->block_stun;
    } else if (result == RBK_RESULT_CLASHED) {
        stagger(self, heading, CLASH_PUSH, CLASH_STUN);
    }
}

static bool is_unresolved(const rbk_duellist *self) {
    return self->stance == RBK_STANCE_ATTACK && !self->spent;
}

void rbk_bout_resolve_hits(const rbk_bout *bout, rbk_events *events) {
    int32_t results[2] = {judge(bout, 0), judge(bout, 1)};
    if (results[0] == RBK_RESULT_NONE && results[1] == RBK_RESULT_NONE)
        return;
    if (results[0] == RBK_RESULT_CLASHED || results[1] == RBK_RESULT_CLASHED)
        results[0] = results[1] = RBK_RESULT_CLASHED;
    const rbk_attack *attacks[2] = {NULL, NULL};
    for (int32_t side = 0; side < 2; side++) {
        const rbk_duellist *self = bout->duellists[side];
        if (results[side] != RBK_RESULT_NONE) {
            attacks[side] = &bout->corners[side].fighter->attacks[self->attack];
            report(bout, side, results[side], events);
        } else if (results[!side] == RBK_RESULT_HIT && is_unresolved(self)) {
            report(bout, side, RBK_RESULT_INTERRUPTED, events);
        }
    }
    for (int32_t side = 0; side < 2; side++)
        if (attacks[side])
            take_hit(bout->duellists[!side], results[side], attacks[side], bout->duellists[side]->facing);
}

void rbk_bout_halt(const rbk_bout *bout, rbk_events *events) {
    for (int32_t side = 0; side < 2; side++)
        if (is_unresolved(bout->duellists[side]))
            report(bout, side, RBK_RESULT_INTERRUPTED, events);
}
