/* Tries each answer to a threat through the game's own step, on a state rebuilt from what it perceives, once for each
 * attack that the threat may be. */
#include "yomi/yomi.h"

enum {
    LONGEST_LOOK = 90, /* frames */
    LEAST_CHANCE = 20, /* thousandths: rarer attacks aren't worth the steps */
    EXPOSED = 3        /* damage that an attack which fails is taken to cost */
};

enum { DUEL_DISTANCE = offsetof(rbk_duel_observation, distance) / sizeof(int32_t) };

typedef struct lookahead {
    yomi *self;
    const yomi_seat *fighter;
    const rbk_game *game;
    int32_t seat; /* its own */
    int32_t *state;
    int32_t steps_left;
    int32_t results[RBK_SIDES]; /* of its own attack and of theirs; RBK_RESULT_NONE while there is none */
    bool attacking;
    rbk_input their_guard; /* held once their attack is over: a slow answer must not count on a free hit */
} lookahead;

rbk_input yomi_input(const yomi *self, const yomi_seat *seat, int32_t side, rbk_input wish) {
    if (!self->design->translation)
        return wish;
    bool opponent_on_right = yomi_predictor_seat(self, seat)->body.opponent_on_right == (side == self->side);
    return translation_input(self->design->translation, side, opponent_on_right, wish);
}

static bool is_on_ground(const yomi *self, int32_t action) {
    return !adaptive_is_air_attack(self->design->predictor, action);
}

int32_t yomi_punisher(const yomi *self, int32_t distance, int32_t frames) {
    const rbk_game_info *info = self->design->game->info;
    const rbk_duel_attack *attacks = self->design->facts->attacks[self->side];
    int32_t best = RBK_NOBODY;
    for (int32_t i = 0; i < info->actions.count; i++)
        if (attacks[i].buttons && is_on_ground(self, i) && attacks[i].reach >= distance &&
            attacks[i].startup < frames && (best == RBK_NOBODY || attacks[i].damage > attacks[best].damage))
            best = i;
    return best;
}

rbk_input yomi_likelier_guard(const yomi *self, const yomi_seat *seat) {
    int32_t lean = 0;
    for (int32_t i = 0; i < self->design->game->info->actions.count; i++)
        lean +=
            self->design->facts->attacks[!self->side][i].height == RBK_DUEL_LOW ? seat->chances[i] : -seat->chances[i];
    return RBK_DUEL_BLOCK | ((lean > 0) != seat->easing ? RBK_DUEL_DOWN : 0);
}

static void step(lookahead *ahead, rbk_input input) {
    yomi *self = ahead->self;
    rbk_event items[8];
    rbk_events events = {items, 0, RBK_COUNT(items)};
    rbk_input theirs_held = ahead->results[1] ? ahead->their_guard : 0;
    self->inputs[ahead->seat] = yomi_input(self, ahead->fighter, self->side, input);
    self->inputs[rbk_first_seat(ahead->game->info, !self->side)] =
        yomi_input(self, ahead->fighter, !self->side, theirs_held);
    ahead->game->api->step(ahead->game->rules, ahead->state, self->inputs, &events);
    ahead->steps_left--;
    for (int32_t i = 0; i < events.count; i++) {
        bool theirs = items[i].actor != ahead->seat;
        if (items[i].kind == RBK_EVENT_RESULT)
            ahead->results[theirs] = items[i].result;
        ahead->attacking |= items[i].kind == RBK_EVENT_ACTION && !theirs;
    }
}

static bool is_busy(const lookahead *ahead, int32_t side) {
    return ahead->game->api->busy(ahead->game->rules, ahead->state, rbk_first_seat(ahead->game->info, side));
}

/* What it could land between its own recovery and theirs. */
static int32_t punishment(lookahead *ahead) {
    yomi *self = ahead->self;
    for (int32_t frames = 0; frames < LONGEST_LOOK && is_busy(ahead, self->side); frames++)
        step(ahead, 0);
    ahead->game->api->observe(ahead->game->rules, ahead->state, ahead->state, ahead->seat, self->observation);
    const translation *translated = self->design->translation;
    int32_t distance = self->observation[translated ? translated->places.distance : DUEL_DISTANCE];
    int32_t open = 0;
    for (; open < LONGEST_LOOK && is_busy(ahead, !self->side); open++)
        step(ahead, 0);
    int32_t attack = yomi_punisher(self, distance, open - 1);
    return attack == RBK_NOBODY ? 0 : self->design->facts->attacks[self->side][attack].damage;
}

static bool failed(int32_t result) {
    return result == RBK_RESULT_BLOCKED || result == RBK_RESULT_MISSED;
}

static bool is_low(const yomi *self, rbk_input answer) {
    int32_t move = wished_move(answer);
    if (move == RBK_NOBODY)
        return answer & RBK_DUEL_DOWN;
    return self->design->facts->attacks[self->side][move].height == RBK_DUEL_LOW;
}

static int32_t try_answer(lookahead *ahead, rbk_input answer) {
    const rbk_game *game = ahead->game;
    int32_t side = ahead->self->side, before = game->api->score(game->rules, ahead->state, side);
    ahead->results[0] = ahead->results[1] = RBK_RESULT_NONE;
    ahead->attacking = false;
    ahead->their_guard = RBK_DUEL_BLOCK | (is_low(ahead->self, answer) ? RBK_DUEL_DOWN : 0);
    for (int32_t frames = 0; frames < LONGEST_LOOK && (!ahead->results[1] || (ahead->attacking && !ahead->results[0]));
         frames++)
        step(ahead, ahead->attacking || ahead->results[1] ? 0 : answer);
    int32_t gain = game->api->score(game->rules, ahead->state, side) - before;
    if (failed(ahead->results[0]))
        return gain - EXPOSED;
    return gain + (failed(ahead->results[1]) && !ahead->attacking ? punishment(ahead) : 0);
}

/* How much further the threat has come than the observation shows. */
static int32_t unseen_frames(const yomi *self, const yomi_seat *seat) {
    int32_t age = seat->frame - 1 - seat->threat_started;
    if (self->design->translation)
        return rbk_min(age, self->design->game->delay[self->side]);
    return seat->seen.opponent_stance == RBK_STANCE_ATTACK ? age - seat->seen.opponent_stance_time : age;
}

/* The present, if the threat is this attack; or false if it would have been over by now. */
static bool imagine_present(lookahead *ahead, const yomi_seat *seat, int32_t attack) {
    yomi *self = ahead->self;
    ahead->game->api->imagine(ahead->game->rules, self->observed, ahead->seat, attack, ahead->state);
    ahead->results[1] = RBK_RESULT_NONE;
    for (int32_t late = rbk_min(unseen_frames(self, seat), LONGEST_LOOK); late > 0; late--)
        step(ahead, 0);
    return ahead->results[1] == RBK_RESULT_NONE;
}

/* The guards come first, so that they win ties. */
static int32_t list_answers(const yomi *self, const yomi_seat *seat, rbk_input *answers) {
    static const rbk_input dodges[] = {RBK_DUEL_DOWN, RBK_DUEL_BACK, RBK_DUEL_LEFT, RBK_DUEL_JUMP};
    const rbk_game_info *info = self->design->game->info;
    int32_t count = 0;
    answers[count++] = yomi_likelier_guard(self, seat);
    answers[count++] = answers[0] ^ RBK_DUEL_DOWN;
    for (int32_t i = 0; i < RBK_COUNT(dodges); i++)
        answers[count++] = dodges[i];
    for (int32_t i = 0; seat->misjudged == 0 && i < info->actions.count; i++)
        if (self->design->facts->attacks[self->side][i].buttons && is_on_ground(self, i))
            answers[count++] = self->design->facts->attacks[self->side][i].buttons;
    return count;
}

/* Attacks are taken likeliest first, and no new one is begun once the budget is spent. */
rbk_input yomi_answer(yomi *self, const yomi_seat *seat) {
    const rbk_game *game = self->design->forward_model;
    size_t fields = (size_t)game->info->state.count;
    rbk_input answers[RBK_DUEL_MAX_ACTIONS + 6];
    int32_t values[RBK_COUNT(answers)] = {0}, chances[RBK_DUEL_MAX_ACTIONS], count = list_answers(self, seat, answers);
    memcpy(chances, seat->chances, sizeof chances);
    lookahead ahead = {.self = self,
                       .fighter = seat,
                       .game = game,
                       .seat = rbk_first_seat(game->info, self->side),
                       .steps_left = game->api->imagine ? self->design->budget : 0};
    while (ahead.steps_left > 0) {
        int32_t attack = 0;
        for (int32_t i = 1; i < game->info->actions.count; i++)
            attack = chances[i] > chances[attack] ? i : attack;
        int32_t chance = chances[attack];
        chances[attack] = 0;
        if (chance < LEAST_CHANCE)
            break;
        ahead.state = self->states;
        if (!imagine_present(&ahead, seat, attack))
            continue;
        ahead.state = self->states + fields;
        for (int32_t i = 0; i < count; i++) {
            memcpy(ahead.state, self->states, fields * sizeof *self->states);
            values[i] += chance * try_answer(&ahead, answers[i]);
        }
    }
    int32_t best = 0;
    for (int32_t i = 1; i < count; i++)
        if (seat->easing ? values[i] < values[best] : values[i] > values[best])
            best = i;
    return answers[best];
}
