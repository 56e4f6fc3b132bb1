/* The attack model and the tactics' points: choosing by them, and changing them. */
#include "adaptive/adaptive.h"

enum {
    RECORD_FADE = 8,       /* each try fades an attack's record by one part in this many */
    USUAL_DAMAGE = 10,     /* with weigh=damage, this much counts as one hit */
    REWARD_PER_DAMAGE = 4, /* percent of the latest tactic's points; each earlier one gets half as much */
    MAX_REWARD = 100
};

/* Release 1's rewards, in the same percent. */
enum { REWARD_HIT = 40, REWARD_HURT = -30, REWARD_MISS = -12, REWARD_ESCAPE = 15 };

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

/* Only damage counts. Paying for the opponent's misses and charging for its own would teach it to stop attacking. */
static int32_t reward(bool own, const rbk_event *event) {
    if (event->result != RBK_RESULT_HIT)
        return 0;
    int32_t percent = REWARD_PER_DAMAGE * rbk_min(event->amount, MAX_REWARD / REWARD_PER_DAMAGE);
    return own ? percent : -percent;
}

static int32_t release_1_reward(bool own, const rbk_event *event) {
    if (event->result == RBK_RESULT_HIT)
        return own ? REWARD_HIT : REWARD_HURT;
    if (event->result == RBK_RESULT_BLOCKED || event->result == RBK_RESULT_MISSED)
        return own ? REWARD_MISS : REWARD_ESCAPE;
    return 0;
}

/* A loss divides by what an equal gain multiplies by. Otherwise tactics that trade evenly would lose to idle ones. */
static int32_t rewarded_points(const adaptive_design *design, int32_t points, int32_t percent) {
    if (percent >= 0 || design->release_1)
        return points + points * percent / 100;
    return points * 100 / (100 - percent);
}

static void reinforce(adaptive *self, const adaptive_seat *seat, int32_t percent) {
    for (const adaptive_choice *used = seat->log; used < seat->log + ADAPTIVE_LOG_LENGTH && used->tactic != RBK_NOBODY;
         used++, percent /= 2) {
        adaptive_part part = used->row == ADAPTIVE_REGULAR ? ADAPTIVE_REGULAR_TACTICS : ADAPTIVE_COUNTER_TACTICS;
        int32_t *points = &self->learned.points[used->row][used->tactic];
        if (adaptive_learns(self->design, part))
            *points = rbk_clamp(rewarded_points(self->design, *points, percent), MIN_POINTS, MAX_POINTS);
    }
}

/* In the duel's measure, whether the game counts damage in ones or in hundreds. */
static int32_t comparable_damage(const adaptive_design *design, int32_t amount) {
    if (!design->translation || design->translation->usual_damage == 0)
        return amount;
    return rbk_scale(amount, USUAL_DAMAGE, design->translation->usual_damage);
}

void adaptive_learn_result(adaptive *self, adaptive_seat *seat, bool own, const rbk_event *event) {
    rbk_event result = *event;
    result.amount = comparable_damage(self->design, event->amount);
    if (own && adaptive_learns(self->design, ADAPTIVE_ATTACKS))
        record_attack(self, seat->attack_range, &result);
    if (seat->driving)
        reinforce(self, seat, self->design->release_1 ? release_1_reward(own, &result) : reward(own, &result));
}
