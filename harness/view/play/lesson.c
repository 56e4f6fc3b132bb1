#include "view/play/lesson.h"

enum { PLAYER, TRAINER };

/* In frames. */
enum { READING_TIME = 150, ATTACK_GAP = 60, WARNING_TIME = 36, PRAISE_TIME = 60 };

/* The trainer keeps this far away: near enough for the player's answer, and far enough for its kicks to be seen. */
enum { NEAREST = 1050, FARTHEST = 1150 };

int32_t lesson_successes_wanted(const lesson *self) {
    static const int32_t wanted[LESSON_STEPS] = {3, 3, 3, 4, 2};
    return wanted[self->step];
}

bool lesson_step_is_learned(const lesson *self) {
    return self->successes >= lesson_successes_wanted(self);
}

static int32_t next_height(const lesson *self) {
    static const int32_t mixed[] = {RBK_DUEL_HIGH, RBK_DUEL_LOW, RBK_DUEL_LOW, RBK_DUEL_HIGH, RBK_DUEL_LOW};
    if (self->step == LESSON_MIX)
        return mixed[self->attacks % RBK_COUNT(mixed)];
    return self->step == LESSON_LOW ? RBK_DUEL_LOW : RBK_DUEL_HIGH;
}

static void begin_step(lesson *self, lesson_step step) {
    self->step = step;
    self->frames_left = LESSON_STEP_FRAMES;
    self->successes = self->attacks = 0;
    self->wait = READING_TIME;
}

void lesson_begin(lesson *self, const rbk_duel_rules *rules, const rbk_duel_state *start) {
    *self = (lesson){.rules = rules, .state = *start};
    self->frame = (rbk_frame){.inputs = self->inputs, .state = (const int32_t *)&self->state, .events = self->events};
    begin_step(self, LESSON_ATTACK);
}

/* The buttons of its slowest attack at that height, which is the easiest to see and to punish; 0 if it has none. */
static rbk_input slowest_attack(const rbk_fighter *fighter, int32_t height) {
    const rbk_attack *slowest = NULL;
    for (const rbk_attack *attack = fighter->attacks; attack < fighter->attacks + fighter->attack_count; attack++)
        if (attack->category != RBK_DUEL_AIR && attack->height == height &&
            (!slowest || attack->recovery > slowest->recovery))
            slowest = attack;
    return slowest ? slowest->buttons : 0;
}

static bool is_trainer_resting(const lesson *self) {
    return self->step == LESSON_ATTACK || lesson_step_is_learned(self);
}

static rbk_input trainer_input(lesson *self) {
    const rbk_duellist *fighters = self->state.duellists;
    if (is_trainer_resting(self) || !rbk_stance_is_free(fighters[TRAINER].stance))
        return 0;

    self->height = next_height(self);
    self->wait -= self->wait > 0;
    int32_t distance = rbk_duellist_distance(&fighters[PLAYER], &fighters[TRAINER]);
    if (distance > FARTHEST)
        return RBK_DUEL_FORWARD;
    if (self->wait > 0)
        return distance < NEAREST ? RBK_DUEL_BACK : 0;
    self->attacks++;
    self->wait = ATTACK_GAP;
    return slowest_attack(self->rules->corners[TRAINER].fighter, self->height);
}

void lesson_play(lesson *self, rbk_input input) {
    const rbk_duel_rules *rules = self->rules;
    rbk_duellist *fighters = self->state.duellists;
    const rbk_bout bout = {&rules->stages[self->state.stage], rules->corners, {&fighters[0], &fighters[1]}, {0, 1}};
    rbk_events events = {self->events, 0, RBK_COUNT(self->events)};
    self->inputs[PLAYER] = input;
    self->inputs[TRAINER] = trainer_input(self);
    rbk_bout_step(&bout, self->inputs, &events);

    self->frame.number++;
    self->frame.event_count = events.count;
    for (int32_t i = 0; i < events.count; i++)
        self->events[i].frame = self->frame.number;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        fighters[side].health = rules->corners[side].fighter->health;
}

static bool is_success(const lesson *self, const feedback *contacts) {
    contact_kind dealt = feedback_taken_on(contacts, TRAINER, self->frame.number);
    if (self->step == LESSON_ATTACK)
        return dealt == CONTACT_HIT;
    if (self->step == LESSON_PUNISH)
        return dealt == CONTACT_PUNISH;
    return feedback_taken_on(contacts, PLAYER, self->frame.number) == CONTACT_BLOCK;
}

void lesson_judge(lesson *self, const feedback *contacts) {
    if (!lesson_step_is_learned(self) && is_success(self, contacts)) {
        self->successes++;
        if (lesson_step_is_learned(self))
            self->frames_left = rbk_min(self->frames_left, PRAISE_TIME);
    }
    if (--self->frames_left == 0)
        begin_step(self, self->step + 1);
}

bool lesson_is_warning(const lesson *self) {
    const rbk_duellist *trainer = &self->state.duellists[TRAINER];
    if (trainer->stance == RBK_STANCE_ATTACK)
        return !trainer->spent;
    return !is_trainer_resting(self) && self->wait <= WARNING_TIME;
}

bool lesson_is_open(const lesson *self) {
    const rbk_duellist *trainer = &self->state.duellists[TRAINER];
    return trainer->stance == RBK_STANCE_ATTACK && trainer->spent;
}
