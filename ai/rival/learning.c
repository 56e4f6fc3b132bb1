/* A rival's choices: the habits in its file, bent by what has lately paid and what has hurt. With `learn 0` every score
 * stays at zero, and the habits are all there is. */
#include "rival/rival.h"

enum {
    SCORE_PER_DOUBLING = 150, /* a choice that gains 1.5 points of health a use is made twice as often */
    MOST_DOUBLINGS = 3,       /* either way, so that no habit dies */
    MOST_DAMAGE = 1000,       /* counted for one hit, so that scores can't overflow */
    CREDIT_FRAMES = 45        /* how long an answer is held to account */
};

/* weight * 2^(score / SCORE_PER_DOUBLING), scaled up, and straight between the doublings. */
static int32_t bend_weight(int32_t weight, int32_t score) {
    int32_t limit = MOST_DOUBLINGS * SCORE_PER_DOUBLING;
    int32_t raised = rbk_clamp(score, -limit, limit) + limit;
    return weight * (SCORE_PER_DOUBLING + raised % SCORE_PER_DOUBLING) << (raised / SCORE_PER_DOUBLING);
}

static int32_t choose(rival *self, const int32_t *habits, const int32_t *scores, int32_t count) {
    int32_t weights[RBK_DUEL_MAX_ACTIONS];
    for (int32_t i = 0; i < count; i++)
        weights[i] = bend_weight(habits[i], scores[i]);
    return rbk_random_pick(&self->random, weights, count);
}

static void fade(int32_t *scores, int32_t count, int32_t percent) {
    for (int32_t i = 0; i < count; i++)
        scores[i] = rbk_scale(scores[i], 100 - percent, 100);
}

/* Each use fades a score and each outcome adds to it, which makes it a running mean. */
static int32_t choose_and_use(rival *self, const int32_t *habits, int32_t *scores, int32_t count) {
    int32_t chosen = choose(self, habits, scores, count);
    fade(&scores[chosen], 1, self->design->learn);
    return chosen;
}

int32_t rival_choose_plan(rival *self, int32_t situation) {
    return choose_and_use(self, self->design->plans[situation], self->memory.plan_scores[situation], PLAN_COUNT);
}

int32_t rival_choose_answer(rival *self) {
    return choose_and_use(self, self->design->answers, self->memory.answer_scores, ANSWER_COUNT);
}

int32_t rival_least_used_move(const rival *self, bool air_only) {
    const rbk_game_info *info = self->design->info;
    const int32_t *uses = self->memory.move_uses;
    int32_t least = RBK_NOBODY;
    for (int32_t action = 0; action < info->actions.count; action++) {
        bool wanted = !air_only || info->action_categories[action] == RBK_DUEL_AIR;
        if (wanted && self->own_attacks[action].buttons && (least == RBK_NOBODY || uses[action] < uses[least]))
            least = action;
    }
    return least;
}

int32_t rival_choose_move(rival *self, const rival_seat *now) {
    const rival_design *design = self->design;
    bool can_repeat = now->move_hit && rival_is_ground_attack(self, self->own_attacks, now->move);
    if (can_repeat && rbk_random_percent(&self->random, design->repeat))
        return now->move;
    if (rbk_random_percent(&self->random, design->curiosity))
        return rival_least_used_move(self, false);
    const int32_t *habits = self->move_weights[rbk_min(now->seen.range, SITUATION_FAR)];
    return choose(self, habits, self->memory.move_scores, design->info->actions.count);
}

int32_t rival_low_percent(const rival *self, int32_t category) {
    return rbk_clamp(self->design->guard_low + self->memory.low_leans[category], 0, 100);
}

void rival_count_move(rival *self, int32_t action) {
    self->memory.move_uses[action]++;
    fade(&self->memory.move_scores[action], 1, self->design->learn);
}

static void add_to_score(int32_t *score, int32_t gain) {
    *score = rbk_clamp(*score + gain, -100 * MOST_DAMAGE, 100 * MOST_DAMAGE);
}

void rival_learn_damage(rival *self, const rival_seat *now, int32_t damage) {
    rival_memory *memory = &self->memory;
    int32_t gain = rbk_clamp(damage, -MOST_DAMAGE, MOST_DAMAGE) * self->design->learn;
    if (now->plan != RBK_NOBODY)
        add_to_score(&memory->plan_scores[now->situation][now->plan], gain);
    if (now->answer != RBK_NOBODY && now->frame - now->answered_at <= CREDIT_FRAMES)
        add_to_score(&memory->answer_scores[now->answer], gain);
    if (now->move != RBK_NOBODY && now->frame <= now->move_ends)
        add_to_score(&memory->move_scores[now->move], gain);
}

/* An attack that hurt makes twice the impression of one that didn't. */
void rival_learn_height(rival *self, const rbk_event *result) {
    int32_t lean = self->their_attacks[result->action].height == RBK_DUEL_LOW ? 100 : -100;
    int32_t percent = rbk_min(self->design->learn * (result->result == RBK_RESULT_HIT ? 2 : 1), 100);
    int32_t *leans = self->memory.low_leans;
    leans[result->category] += rbk_scale(lean - leans[result->category], percent, 100);
    if (result->category != RBK_DUEL_AIR)
        leans[ANY_CATEGORY] += rbk_scale(lean - leans[ANY_CATEGORY], percent, 100);
}

void rival_forget(rival *self) {
    rival_memory *memory = &self->memory;
    int32_t percent = self->design->forget;
    for (int32_t situation = 0; situation < SITUATION_COUNT; situation++)
        fade(memory->plan_scores[situation], PLAN_COUNT, percent);
    fade(memory->answer_scores, ANSWER_COUNT, percent);
    fade(memory->move_scores, RBK_DUEL_MAX_ACTIONS, percent);
    fade(memory->low_leans, RBK_COUNT(memory->low_leans), percent);
}
