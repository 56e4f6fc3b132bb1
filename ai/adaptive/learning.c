/* The attack model and the tactics' points: choosing by them, and changing them. */
#include "adaptive/adaptive.h"

enum {
    RECORD_FADE = 8,   /* each try fades an attack's record by one part in this many */
    USUAL_DAMAGE = 10, /* with weigh=damage, this much counts as one hit */
    REWARD_HIT = 40,   /* percent of the latest tactic's points; each earlier one gets half as much */
    REWARD_HURT = -30,
    REWARD_MISS = -12,
    REWARD_ESCAPE = 15
};

void adaptive_forget(adaptive *self) {
    const tactic_book *book = &self->design->book;
    rbk_buffer_cut(&self->ngrams.nodes, 0);
    mix_forget(&self->mix, &self->design->mix);
    for (int32_t i = 0; i < self->seat_count; i++)
        self->seats[i].recent.step = 0;
    memset(&self->learned, 0, sizeof self->learned);
    for (int32_t row = 0; row <= ADAPTIVE_REGULAR; row++)
        for (int32_t i = 0; i < book->count; i++)
            if (book->tactics[i].counter == (row != ADAPTIVE_REGULAR))
                self->learned.points[row][i] = book->tactics[i].points;
}

/* A row's total is summed here, at each draw, so it can't drift from its parts. */
int32_t adaptive_choose_tactic(adaptive *self, int32_t row) {
    int32_t weights[MAX_TACTICS], count = self->design->book.count;
    for (int32_t i = 0; i < count; i++)
        weights[i] = self->design->even ? self->learned.points[row][i] > 0 : self->learned.points[row][i];
    return rbk_random_pick(&self->random, weights, count);
}

/* The gain to expect from a try, in ADAPTIVE_TRYs. An untried attack is given even odds, and what it did at other
 * ranges counts for half. */
static int32_t expected_gain(const adaptive *self, int32_t range, int32_t action) {
    int64_t tries = 2 * (int64_t)ADAPTIVE_TRY, gain = ADAPTIVE_TRY;
    for (int32_t i = 0; i < RBK_DUEL_RANGES; i++) {
        const attack_record *record = &self->learned.attacks[i][action];
        tries += i == range ? 2 * record->tries : record->tries;
        gain += i == range ? 2 * record->gain : record->gain;
    }
    return rbk_min((int32_t)(gain * ADAPTIVE_TRY / tries), 2 * ADAPTIVE_TRY);
}

int32_t adaptive_choose_attack(adaptive *self, int32_t range, uint32_t allowed) {
    int32_t weights[RBK_DUEL_MAX_ACTIONS], count = self->design->info->actions.count;
    for (int32_t action = 0; action < count; action++) {
        /* Cubed, so that it leans on what works while still trying the rest. */
        int32_t expected = self->design->even ? 0 : expected_gain(self, range, action);
        weights[action] = allowed >> action & 1 ? expected * expected * expected / ADAPTIVE_TRY + 1 : 0;
    }
    return rbk_random_pick(&self->random, weights, count);
}

static void record_attack(adaptive *self, int32_t range, const rbk_event *event) {
    attack_record *record = &self->learned.attacks[range][event->action];
    int32_t worth = self->design->weighs_damage ? rbk_min(event->amount, 4 * USUAL_DAMAGE) * ADAPTIVE_TRY / USUAL_DAMAGE
                                                : ADAPTIVE_TRY;
    record->tries += ADAPTIVE_TRY - record->tries / RECORD_FADE;
    record->gain += (event->result == RBK_RESULT_HIT ? worth : 0) - record->gain / RECORD_FADE;
}

static void reinforce(adaptive *self, const adaptive_seat *seat, int32_t percent) {
    for (const adaptive_choice *used = seat->log; used < seat->log + ADAPTIVE_LOG_LENGTH && used->tactic != RBK_NOBODY;
         used++, percent /= 2) {
        int32_t *points = &self->learned.points[used->row][used->tactic];
        *points = rbk_clamp(*points + *points * percent / 100, MIN_POINTS, MAX_POINTS);
    }
}

void adaptive_learn_result(adaptive *self, adaptive_seat *seat, bool own, const rbk_event *event) {
    if (!self->design->learns)
        return;
    if (own)
        record_attack(self, seat->attack_range, event);
    if (!seat->driving)
        return;
    if (event->result == RBK_RESULT_HIT)
        reinforce(self, seat, own ? REWARD_HIT : REWARD_HURT);
    else if (event->result == RBK_RESULT_BLOCKED || event->result == RBK_RESULT_MISSED)
        reinforce(self, seat, own ? REWARD_MISS : REWARD_ESCAPE);
}
