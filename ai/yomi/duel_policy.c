/* How `yomi` fights a duel. It answers a threat, else punishes an opening, else takes the approach that has paid best
 * at this advantage. */
#include "yomi/yomi.h"

enum {
    ADVANTAGE_TIME = 45, /* frames for which the last result still says who is first */
    WAIT_TIME = 24,      /* frames */
    LONGEST_WALK = 120,  /* frames */
    MOST_WAITS = 3,      /* in a row that come to nothing */
    REACH_MARGIN = 60,   /* millimetres inside its reach, since it sees the opponent late */
    WHIFF_MARGIN = 300,  /* millimetres beyond its reach, for a weak attack */
    CROWDING_STEP = 120, /* millimetres closer that it walks after each miss; a quarter as many less after contact */
    CLOSEST = 760,       /* millimetres: bodies can't come much nearer */
    OVERRULED = 650,     /* thousandths that go to the height which the guesser prefers to the predictor's */
    MISJUDGED = 3,       /* threats */
    RECORD_FADE = 16
};

/* An attack wants the height that isn't guarded, and a guard the height that is attacked. */
static const payoff_matrix heights = {2, {{-1, 1}, {1, -1}}}, guards = {2, {{1, -1}, {-1, 1}}};

static int32_t percent_of(int32_t health, int32_t full) {
    return (int32_t)(100 * (int64_t)health / rbk_max(full, 1));
}

/* In percent, since fighters differ in health. Release 1 counts points. */
static int32_t health_lead(const yomi *self, const yomi_seat *seat) {
    const rbk_duel_observation *seen = &seat->seen;
    if (self->design->release == 1)
        return seen->health - seen->opponent_health;
    return percent_of(seen->health, seat->full_health) - percent_of(seen->opponent_health, seat->opponent_full_health);
}

/* The predictor sees attacks alone. An opponent who changes height because of how it was answered shows up here. */
static void second_guess_threat(yomi *self, yomi_seat *seat, int32_t category) {
    seat->easing = false;
    int32_t expected = yomi_likelier_guard(self, seat) & RBK_DUEL_DOWN ? RBK_DUEL_LOW : RBK_DUEL_HIGH;
    int32_t height =
        guesser_choose(&self->guard_guesser, &guards, &seat->guard_turns, category, expected, &self->random);
    if (!self->design->second_guesses || !seat->guard_turns.followed || height == expected)
        return;
    const rbk_duel_attack *attacks = self->design->facts->attacks[!self->side];
    int32_t totals[2] = {0, 0}, count = self->design->game->info->actions.count;
    for (int32_t i = 0; i < count; i++)
        totals[attacks[i].height] += seat->chances[i];
    for (int32_t i = 0; totals[0] > 0 && totals[1] > 0 && i < count; i++)
        seat->chances[i] =
            seat->chances[i] * (attacks[i].height == height ? OVERRULED : 1000 - OVERRULED) / totals[attacks[i].height];
}

static rbk_status meet_threat(yomi *self, yomi_seat *seat, const rbk_event *event, rbk_error *error) {
    const rbk_game_info *info = self->design->game->info;
    RBK_TRY(yomi_predict(self, &(rbk_query){event->frame, event->target, event->actor, event->context}, error));
    int64_t total = 1;
    for (int32_t i = 0; i < info->actions.count; i++) {
        bool possible =
            info->action_categories[i] == event->category && self->design->facts->attacks[!self->side][i].buttons;
        self->weights[i] = possible ? self->weights[i] : 0;
        total += self->weights[i];
    }
    /* A little noise settles ties, so that a blank mind has no habit to exploit. */
    for (int32_t i = 0; i < info->actions.count; i++)
        seat->chances[i] =
            self->weights[i] ? (int32_t)(1000 * (int64_t)self->weights[i] / total) + rbk_random_below(&self->random, 8)
                             : 0;
    second_guess_threat(self, seat, event->category);
    seat->threatened = true;
    seat->answered = false;
    seat->threat_started = event->frame;
    seat->easing = yomi_eases(self, health_lead(self, seat));
    return RBK_OK;
}

static void set_advantage(yomi_seat *seat, advantage now) {
    seat->advantage = (int32_t)now;
    seat->advantage_at = seat->frame;
    seat->under_way = false;
}

static void see_their_result(yomi *self, yomi_seat *seat, const rbk_event *event) {
    const rbk_duel_attack *attack = &self->design->facts->attacks[!self->side][event->action];
    if (self->design->learns)
        guesser_learn(&self->guard_guesser, &guards, &seat->guard_turns,
                      event->result == RBK_RESULT_HIT ? !attack->height : attack->height, attack->height);
    seat->threatened = false;
    seat->misjudged -= seat->misjudged > 0;
    seat->gained -= event->amount;
    if (event->result == RBK_RESULT_HIT)
        set_advantage(seat, WAS_HIT);
    if (event->result != RBK_RESULT_BLOCKED && event->result != RBK_RESULT_MISSED)
        return;
    set_advantage(seat, STOPPED_THEM);
    seat->flight.recovery = event->category == RBK_DUEL_AIR ? attack->recovery : 0;
    seat->opening_ends = seat->threat_started + attack->startup + attack->active + attack->recovery;
}

/* A punish isn't a guess, so the guesser never hears of it. */
static void see_own_result(yomi *self, yomi_seat *seat, const rbk_event *event) {
    seat->gained += event->amount;
    seat->opening_ends = 0;
    /* It can't see speed, so it may have countered a leap that was a jump on the spot. */
    if (seat->countering && event->result == RBK_RESULT_MISSED)
        seat->misjudged = MISJUDGED;
    /* Somebody who keeps backing away is out of reach by the time an attack arrives. */
    if (!seat->easing && event->result != RBK_RESULT_INTERRUPTED)
        seat->crowding = rbk_clamp(
            seat->crowding + (event->result == RBK_RESULT_MISSED ? CROWDING_STEP : -CROWDING_STEP / 4), 0, CLOSEST);
    if (event->result != RBK_RESULT_INTERRUPTED)
        set_advantage(seat, event->result == RBK_RESULT_HIT ? HIT_THEM : WAS_STOPPED);
    int32_t height = self->design->facts->attacks[self->side][event->action].height;
    int32_t their_guard = RBK_NOBODY;
    if (event->result == RBK_RESULT_HIT)
        their_guard = !height;
    else if (event->result == RBK_RESULT_BLOCKED)
        their_guard = height;
    if (seat->guessed != RBK_NOBODY && self->design->learns)
        guesser_learn(&self->guesser, &heights, &seat->turns, height, their_guard);
    seat->guessed = RBK_NOBODY;
}

rbk_status yomi_notice_duel(yomi *self, yomi_seat *seat, const rbk_notice *told, rbk_error *error) {
    const rbk_event *event = &told->event;
    switch (told->kind) {
    case RBK_NOTICE_THREAT: return meet_threat(self, seat, event, error);
    case RBK_NOTICE_REVEAL: /* with reaction=surprise, in time to answer again */
        for (int32_t i = 0; i < RBK_DUEL_MAX_ACTIONS; i++)
            seat->chances[i] = i == event->action ? 1000 : 0;
        seat->answered = false;
        break;
    case RBK_NOTICE_RESULT: see_their_result(self, seat, event); break;
    case RBK_NOTICE_OWN_ACTION:
        seat->guessed = event->action == seat->intent ? seat->guessed : RBK_NOBODY;
        seat->countering = seat->threatened;
        seat->answer = 0;
        seat->intent = RBK_NOBODY;
        break;
    case RBK_NOTICE_OWN_RESULT: see_own_result(self, seat, event); break;
    default: seat->threatened = seat->opening_ends = 0; set_advantage(seat, LEVEL);
    }
    return RBK_OK;
}

/* An approach is credited with all that happens until the next is chosen, answers and punishes included. */
static void settle_approach(yomi *self, yomi_seat *seat) {
    if (seat->approach != RBK_NOBODY && self->design->learns && !seat->easing) {
        approach_record *record = &self->approaches[seat->approach_advantage][seat->approach_spacing][seat->approach];
        record->tries += DAMAGE_UNIT - record->tries / RECORD_FADE;
        record->gain += rbk_clamp(seat->gained, -100, 100) * DAMAGE_UNIT - record->gain / RECORD_FADE;
    }
    /* Answering attacks that do no harm is no way to win, unless it is ahead. */
    bool paid = seat->gained > 0 ||
                (seat->threat_started >= seat->approach_at && seat->seen.health > seat->seen.opponent_health);
    seat->waits = seat->approach == WAIT && !paid ? seat->waits + 1 : 0;
    seat->gained = 0;
}

/* The damage to expect, in DAMAGE_UNITs: this advantage's record, backed by the others' and by a first opinion. The
 * less it has been tried, the more chance adds. */
static int32_t expected_damage(yomi *self, const yomi_seat *seat, int32_t way) {
    static const int32_t first_opinions[APPROACH_COUNT] = {DAMAGE_UNIT, DAMAGE_UNIT, DAMAGE_UNIT / 2, -DAMAGE_UNIT,
                                                           -DAMAGE_UNIT};
    int64_t tries = 2 * DAMAGE_UNIT, gain = 2 * (int64_t)first_opinions[way];
    if (way != WAIT && (seat->approach_advantage == WAS_HIT || seat->approach_advantage == WAS_STOPPED))
        gain -= 8 * DAMAGE_UNIT; /* the opponent recovers first */
    for (int32_t other = 0; other < ADVANTAGE_COUNT; other++)
        for (int32_t spacing = 0; spacing < SPACINGS; spacing++) {
            int32_t spacing_divisor = spacing == seat->approach_spacing ? 1 : 2;
            int32_t divisor = other == seat->approach_advantage ? spacing_divisor : 6;
            tries += self->approaches[other][spacing][way].tries / divisor;
            gain += self->approaches[other][spacing][way].gain / divisor;
        }
    int32_t doubt = 32 * DAMAGE_UNIT / (int32_t)rbk_root((uint64_t)tries);
    return (int32_t)(gain * DAMAGE_UNIT / tries) + rbk_random_below(&self->random, doubt + 1);
}

/* Its ground attack of this kind, at this height if it has one; or RBK_NOBODY. */
static int32_t attack_for(const yomi *self, int32_t way, int32_t height) {
    const rbk_game_info *info = self->design->game->info;
    const rbk_duel_attack *attacks = self->design->facts->attacks[self->side];
    int32_t category = way == LIGHT_PUNCH || way == HEAVY_PUNCH ? RBK_DUEL_PUNCHES : RBK_DUEL_KICKS, found = RBK_NOBODY;
    for (int32_t i = 0; i < info->actions.count; i++)
        if (attacks[i].reach > 0 && info->action_categories[i] == category &&
            !(attacks[i].buttons & RBK_DUEL_HEAVY) == (way < HEAVY_PUNCH) &&
            (found == RBK_NOBODY || attacks[i].height == height))
            found = i;
    return found;
}

static void choose_approach(yomi *self, yomi_seat *seat) {
    settle_approach(self, seat);
    seat->approach_advantage = seat->frame - seat->advantage_at < ADVANTAGE_TIME ? seat->advantage : LEVEL;
    seat->approach_spacing = seat->seen.range > 0;
    seat->approach_at = seat->frame;
    seat->under_way = true;
    seat->easing = yomi_eases(self, health_lead(self, seat));
    seat->approach = WAIT;
    int32_t best = INT32_MIN;
    for (int32_t way = seat->waits >= MOST_WAITS || seat->easing; way < APPROACH_COUNT; way++) {
        int32_t value = seat->easing ? -way : expected_damage(self, seat, way);
        if (value > best && (way == WAIT || attack_for(self, way, RBK_DUEL_HIGH) != RBK_NOBODY)) {
            best = value;
            seat->approach = way;
        }
    }
    seat->intent = seat->guessed = RBK_NOBODY;
    if (seat->approach == WAIT)
        return;
    int32_t setting = seat->approach == LIGHT_KICK || seat->approach == HEAVY_KICK;
    int32_t height = guesser_choose(&self->guesser, &heights, &seat->turns, setting, RBK_NOBODY, &self->random);
    seat->guessed = self->design->second_guesses ? height : rbk_random_below(&self->random, 2);
    seat->intent = attack_for(self, seat->approach, seat->guessed);
}

/* From release 1's distance an opponent often can't reach it either, and rounds run out of time. */
static int32_t whiff_margin(const yomi *self) {
    return self->design->release == 1 ? 2 * WHIFF_MARGIN : WHIFF_MARGIN;
}

static rbk_input follow_approach(const yomi *self, const yomi_seat *seat) {
    if (seat->intent == RBK_NOBODY)
        return seat->seen.range > 1 ? RBK_DUEL_FORWARD : 0;
    const rbk_duel_attack *attack = &self->design->facts->attacks[self->side][seat->intent];
    /* Its weakest option is to give ground, and to jab from too far away. */
    if (seat->easing)
        return seat->seen.distance < attack->reach + whiff_margin(self) ? RBK_DUEL_BACK : attack->buttons;
    if (seat->seen.distance > rbk_max(attack->reach - REACH_MARGIN - seat->crowding, CLOSEST))
        return RBK_DUEL_FORWARD;
    return rbk_stance_is_down(seat->seen.opponent_stance) ? 0 : attack->buttons;
}

bool yomi_react(yomi *self, yomi_seat *seat, rbk_input *input) {
    if (!seat->seen.fighting)
        return false;
    if (!rbk_stance_is_free(seat->seen.stance)) {
        *input = seat->threatened ? yomi_likelier_guard(self, seat) : 0;
        return seat->threatened;
    }
    if (seat->threatened) {
        if (!seat->answered)
            seat->answer = yomi_answer(self, seat);
        seat->answered = true;
        seat->intent = RBK_NOBODY;
        seat->under_way = false;
        *input = seat->answer;
        return true;
    }
    if (yomi_meet_landing(self, seat, input))
        return true;
    int32_t punisher =
        seat->easing ? RBK_NOBODY : yomi_punisher(self, seat->seen.distance, seat->opening_ends - seat->frame);
    if (punisher == RBK_NOBODY)
        return false;
    seat->intent = RBK_NOBODY;
    *input = self->design->facts->attacks[self->side][punisher].buttons;
    return true;
}

rbk_input yomi_approach(yomi *self, yomi_seat *seat) {
    if (!seat->seen.fighting || !rbk_stance_is_free(seat->seen.stance))
        return 0;
    if (!seat->under_way || seat->frame - seat->approach_at >= (seat->approach == WAIT ? WAIT_TIME : LONGEST_WALK))
        choose_approach(self, seat);
    return follow_approach(self, seat);
}
