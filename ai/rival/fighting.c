/* Turns a rival's state of mind into buttons. It answers a threat first, then punishes an opening, then follows its
 * plan. */
#include "rival/rival.h"

enum {
    DONE = -1,          /* in place of an input: there is nothing to do */
    WALK_SPEED = 28,    /* millimetres a frame: its rough idea of anybody's */
    STEP = 60,          /* millimetres: it doesn't correct its spacing by less */
    CORNERED = 300,     /* millimetres from the edge */
    JUMP_FROM = 2100,   /* millimetres */
    JUMP_ATTACK_AT = 17 /* frames into the jump: just before its top */
};

/* The shortest time that it keeps to each plan, in frames. The longest is twice that. */
static const int32_t plan_frames[PLAN_COUNT] = {
    [PLAN_ATTACK] = 45,  [PLAN_POKE] = 25,   [PLAN_BAIT] = 20, [PLAN_GUARD] = 14,
    [PLAN_RETREAT] = 12, [PLAN_CIRCLE] = 12, [PLAN_JUMP] = 45};

static bool fumbles(rival *self) {
    return rbk_random_percent(&self->random, self->design->fumble);
}

/* It sees late, so it allows for an opponent who was walking to have walked on. */
static int32_t judge_distance(const rival *self, const rival_seat *now) {
    int32_t walked = WALK_SPEED * rival_least_delay(self->design);
    if (now->seen.opponent_stance == RBK_STANCE_FORWARD)
        return now->seen.distance - walked;
    if (now->seen.opponent_stance == RBK_STANCE_BACK)
        return now->seen.distance + walked / 2;
    return now->seen.distance;
}

/* A fumble presses one button too many or too few. */
static rbk_input throw_move(rival *self, int32_t action) {
    rbk_input buttons = self->own_attacks[action].buttons;
    if (!fumbles(self))
        return buttons;
    return buttons ^ (rbk_random_percent(&self->random, 50) ? RBK_DUEL_DOWN : RBK_DUEL_HEAVY);
}

static void choose_guard(rival *self, rival_seat *now, int32_t category) {
    bool low = category != RBK_DUEL_AIR && rbk_random_percent(&self->random, rival_low_percent(self, category));
    now->guards_low = low != fumbles(self);
}

static rbk_input guard(const rival_seat *now) {
    return RBK_DUEL_BLOCK | (now->guards_low ? RBK_DUEL_DOWN : 0);
}

static rbk_input retreat(const rival_seat *now) {
    return now->seen.wall < CORNERED ? RBK_DUEL_BACK | now->sidestep : RBK_DUEL_BACK;
}

/* Of the moves that reach and land within these frames, the one with the highest merit; or RBK_NOBODY. Its liking for
 * a move at this range breaks ties. */
static int32_t best_move(const rival *self, const rival_seat *now, int32_t frames, bool quickest) {
    const int32_t *liking = self->move_weights[rbk_min(now->seen.range, SITUATION_FAR)];
    int32_t best = RBK_NOBODY;
    int64_t best_merit = INT64_MIN;
    for (int32_t action = 0; action < self->design->info->actions.count; action++) {
        const rbk_duel_attack *attack = &self->own_attacks[action];
        bool lands = attack->reach >= now->seen.distance && attack->startup <= frames;
        if (!lands || !rival_is_ground_attack(self, self->own_attacks, action))
            continue;
        int64_t merit = (int64_t)(quickest ? -attack->startup : attack->damage) * 1000 + liking[action];
        if (merit > best_merit) {
            best = action;
            best_merit = merit;
        }
    }
    return best;
}

static rbk_input answer_threat(rival *self, rival_seat *now) {
    if (now->threat == RBK_NOBODY || now->frame < now->reacts_at || now->frame > now->threat_ends)
        return DONE;
    if (now->answer == RBK_NOBODY) {
        now->answer = rival_choose_answer(self);
        now->answered_at = now->frame;
        choose_guard(self, now, now->threat);
    }

    switch (now->answer) {
    case ANSWER_RETREAT: return retreat(now);
    case ANSWER_SIDESTEP: return now->sidestep;
    case ANSWER_STRIKE: {
        int32_t move = best_move(self, now, INT32_MAX, true);
        return move == RBK_NOBODY ? guard(now) : throw_move(self, move);
    }
    default: return guard(now);
    }
}

/* An air attack is too quick to react to, so it guards high as soon as it sees the jump. */
static rbk_input answer_jump(const rival_seat *now) {
    bool jumping_in = now->seen.opponent_stance == RBK_STANCE_JUMP && now->seen.distance <= JUMP_FROM;
    return jumping_in ? RBK_DUEL_BLOCK : DONE;
}

/* Throws the hardest move that will land before the opponent recovers, and walks in if there is time to. */
static rbk_input punish(rival *self, rival_seat *now) {
    int32_t frames = now->opening_ends - now->frame - 1;
    if (frames <= 0 || now->frame < now->reacts_at)
        return DONE;
    int32_t move = best_move(self, now, frames, false);
    if (move != RBK_NOBODY)
        return throw_move(self, move);

    for (int32_t action = 0; action < self->design->info->actions.count; action++) {
        const rbk_duel_attack *attack = &self->own_attacks[action];
        int32_t spare = frames - attack->startup;
        bool in_time = spare > 0 && attack->reach + spare * WALK_SPEED >= now->seen.distance;
        if (in_time && rival_is_ground_attack(self, self->own_attacks, action))
            return RBK_DUEL_FORWARD;
    }
    return DONE;
}

static int32_t move_with(const rival *self, rbk_input buttons) {
    for (int32_t action = 0; action < self->design->info->actions.count; action++)
        if (self->own_attacks[action].buttons == buttons && rival_is_ground_attack(self, self->own_attacks, action))
            return action;
    return RBK_NOBODY;
}

/* The next move of the string that it is in, or else a fresh choice, which may open a string. */
static int32_t next_move(rival *self, rival_seat *now) {
    const rival_design *design = self->design;
    if (now->string != RBK_NOBODY && now->string_place < design->strings[now->string].count) {
        int32_t move = move_with(self, design->strings[now->string].buttons[now->string_place++]);
        if (move != RBK_NOBODY)
            return move;
    }

    int32_t move = rival_choose_move(self, now);
    int32_t opens[MAX_STRINGS] = {0};
    for (int32_t i = 0; move != RBK_NOBODY && i < design->string_count; i++)
        opens[i] = design->strings[i].buttons[0] == self->own_attacks[move].buttons;
    now->string = rbk_random_pick(&self->random, opens, design->string_count);
    now->string_place = 1;
    return move;
}

static void begin_plan(rival *self, rival_seat *now) {
    bool after_exchange = now->next_situation != RBK_NOBODY;
    now->situation = after_exchange ? now->next_situation : rbk_min(now->seen.range, SITUATION_FAR);
    now->next_situation = RBK_NOBODY;
    now->plan = rival_choose_plan(self, now->situation);
    now->plan_ends = now->frame + plan_frames[now->plan] + rbk_random_below(&self->random, plan_frames[now->plan]);
    now->sidestep = rbk_random_percent(&self->random, 50) ? RBK_DUEL_LEFT : RBK_DUEL_RIGHT;

    bool attacks = now->plan == PLAN_ATTACK || now->plan == PLAN_POKE;
    if (!attacks || !after_exchange)
        now->string = RBK_NOBODY;
    now->intent = attacks ? next_move(self, now) : RBK_NOBODY;
    if (now->intent != RBK_NOBODY && !rival_is_ground_attack(self, self->own_attacks, now->intent))
        now->plan = PLAN_JUMP;
    if (now->plan == PLAN_GUARD)
        choose_guard(self, now, ANY_CATEGORY);
}

static rbk_input keep_distance(const rival *self, const rival_seat *now, int32_t wanted) {
    int32_t distance = judge_distance(self, now);
    if (distance < wanted)
        return retreat(now);
    return distance > wanted + 2 * STEP ? RBK_DUEL_FORWARD : 0;
}

/* An attack walks in until its move reaches. A poke waits for the opponent to do the walking. */
static rbk_input attack(rival *self, const rival_seat *now) {
    if (now->intent == RBK_NOBODY || rbk_stance_is_down(now->seen.opponent_stance))
        return keep_distance(self, now, self->their_reach);
    if (judge_distance(self, now) <= self->own_attacks[now->intent].reach)
        return throw_move(self, now->intent);
    return now->plan == PLAN_ATTACK ? RBK_DUEL_FORWARD : keep_distance(self, now, self->their_reach);
}

static rbk_input follow_plan(rival *self, rival_seat *now) {
    if (now->frame >= now->plan_ends || now->next_situation != RBK_NOBODY)
        begin_plan(self, now);
    switch (now->plan) {
    case PLAN_BAIT: return keep_distance(self, now, self->their_reach + STEP);
    case PLAN_GUARD: return guard(now);
    case PLAN_RETREAT: return retreat(now);
    case PLAN_CIRCLE: return now->sidestep;
    case PLAN_JUMP: return RBK_DUEL_FORWARD | (judge_distance(self, now) <= JUMP_FROM ? RBK_DUEL_JUMP : 0);
    default: return attack(self, now);
    }
}

/* The air attack that it has used least, so that each gets its turn. */
static rbk_input air_attack(const rival *self) {
    int32_t move = rival_least_used_move(self, true);
    return move == RBK_NOBODY ? 0 : self->own_attacks[move].buttons;
}

rbk_input rival_act(rival *self, rival_seat *now) {
    if (!now->seen.fighting)
        return 0;
    if (now->seen.stance == RBK_STANCE_JUMP)
        return now->seen.stance_time >= JUMP_ATTACK_AT ? air_attack(self) : 0;
    if (!rbk_stance_is_free(now->seen.stance))
        return 0;

    rbk_input input = answer_threat(self, now);
    if (input == DONE)
        input = punish(self, now);
    if (input == DONE)
        input = answer_jump(now);
    return input == DONE ? follow_plan(self, now) : input;
}
