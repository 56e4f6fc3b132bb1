/* An array game with controls, measured in metres, that asks for every reflex: buttons need a fresh press, fighters
 * don't turn round by themselves, and the stage has edges. The setting `lacks` takes something away. */
#include <runback/controls.h>
#include <runback/words.h>

#include <stdlib.h>

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, HIT = 16, GUARD = 32 };
enum { JAB, SMASH, SWEEP, DIVE, MOVE_COUNT, TOO_MANY_MOVES = 40 };
enum { FULL_HEALTH = 60, MATCH_FRAMES = 3000, STUN = 10 };

typedef struct fighter {
    float x, y, rise;
    int32_t health, facing, airborne, busy;
    int32_t move, age, stun, held, can_boost, falls;
} fighter;

typedef struct fight {
    fighter fighters[RBK_SIDES];
    int32_t clock;
} fight;

#define FIGHTER(seat)                                                                                     \
    {seat ".x", RBK_FIELD_FLOAT, 0}, {seat ".y", RBK_FIELD_FLOAT, 0}, {seat ".rise", RBK_FIELD_FLOAT, 0}, \
        {seat ".health", RBK_FIELD_NUMBER, 0}, {seat ".facing", RBK_FIELD_LABEL, 0},                      \
        {seat ".airborne", RBK_FIELD_LABEL, 0}, {seat ".busy", RBK_FIELD_LABEL, 0},                       \
        {seat ".move", RBK_FIELD_LABEL, 0}, {seat ".age", RBK_FIELD_NUMBER, 20000},                       \
        {seat ".stun", RBK_FIELD_NUMBER, 0}, {seat ".held", RBK_FIELD_LABEL, 0},                          \
        {seat ".can_boost", RBK_FIELD_LABEL, 0}, {                                                        \
        seat ".falls", RBK_FIELD_NUMBER, 0                                                                \
    }

/* What a seat observes: itself, then the opponent's public fields and the one with a scale. */
typedef struct observed {
    int32_t x, y, rise, health, facing, airborne, busy, move, age, stun, held, can_boost, falls;
    int32_t their_x, their_y, their_health, their_facing, their_airborne, their_busy, their_age;
} observed;

static const rbk_field fields[] = {FIGHTER("p1"), FIGHTER("p2"), {"clock", RBK_FIELD_NUMBER, 0}};
static const rbk_move moves[TOO_MANY_MOVES] = {
    [JAB] = {HIT, .reach = 700, .startup = 4, .length = 10, .damage = 2},
    [SMASH] = {RIGHT | HIT, .reach = 1200, .startup = 12, .length = 30, .damage = 8},
    [SWEEP] = {DOWN | HIT, .low = true, .reach = 900, .startup = 9, .length = 24, .damage = 6},
    [DIVE] = {HIT, .in_air = true, .reach = 900, .startup = 3, .length = 12, .damage = 4}};
static const int32_t categories[TOO_MANY_MOVES] = {[DIVE] = 1};
static const float edge = 3, pace = 0.0625F, leap = 0.1875F, gravity = 0.015625F, knock = 0.5F, pit = -4;
static const rbk_controls all_controls = {moves,
                                          LEFT,
                                          RIGHT,
                                          .jump = UP,
                                          .crouch = DOWN,
                                          .guard = GUARD,
                                          .guard_low = GUARD | DOWN,
                                          .stage_left = -3000,
                                          .stage_right = 3000,
                                          .recover = RIGHT | UP | GUARD};

typedef struct ledge_rules {
    rbk_field fields[RBK_COUNT(fields)];
    rbk_controls controls;
    const char *actions[TOO_MANY_MOVES];
} ledge_rules;

static void take_away(ledge_rules *rules, const char *what, rbk_game_info *info) {
    for (int32_t i = 0; i < RBK_COUNT(fields); i++)
        if (strcmp(fields[i].name, what) == 0)
            rules->fields[i].name = "other";
    if (strcmp(what, "left") == 0)
        rules->controls.left = 0;
    if (strcmp(what, "edges") == 0)
        rules->controls.stage_left = rules->controls.stage_right = 0;
    if (strcmp(what, "extras") == 0)
        rules->controls = (rbk_controls){moves, LEFT, RIGHT, .stage_left = -3000, .stage_right = 3000};
    if (strcmp(what, "moves") == 0)
        rules->controls.moves = NULL;
    if (strcmp(what, "buttons") == 0)
        info->buttons.count--;
    if (strcmp(what, "restraint") == 0)
        info->actions.count = TOO_MANY_MOVES;
}

static rbk_status open_game(void *user, rbk_options settings, rbk_data *data, void **made, rbk_game_info *info,
                            rbk_error *error) {
    static const char *const buttons[] = {"left", "right", "up", "down", "hit", "guard"};
    static const char *const names[] = {"jab", "smash", "sweep", "dive"};
    static const char *const category_names[] = {"ground", "air"}, *const contexts[] = {"any"};
    (void)user, (void)data;
    ledge_rules *rules = *made = malloc(sizeof *rules);
    if (!rules)
        return rbk_fail_memory(error);
    memcpy(rules->fields, fields, sizeof fields);
    rules->controls = all_controls;
    for (int32_t i = 0; i < TOO_MANY_MOVES; i++)
        rules->actions[i] = i < MOVE_COUNT ? names[i] : "unused";
    *info = (rbk_game_info){.frame_rate = 30,
                            .seats = {1, 1},
                            .state = {rules->fields, RBK_COUNT(fields)},
                            .buttons = {buttons, RBK_COUNT(buttons)},
                            .contexts = {contexts, 1},
                            .categories = {category_names, 2},
                            .actions = {rules->actions, MOVE_COUNT},
                            .action_categories = categories,
                            .controls = &rules->controls};
    take_away(rules, rbk_option_text(settings, "lacks"), info);
    return RBK_OK;
}

/* Back to back. */
static void start(const void *rules, uint64_t seed, int32_t *state) {
    (void)rules, (void)seed;
    fight *now = (fight *)state;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        now->fighters[side] = (fighter){.x = side ? 0.25F : -0.25F,
                                        .health = FULL_HEALTH,
                                        .facing = side,
                                        .move = RBK_NOBODY,
                                        .falls = now->fighters[side].falls};
    now->clock = 0;
}

static void tell(const fighter *self, int32_t side, int32_t result, rbk_events *events) {
    rbk_events_add(events, (rbk_event){.kind = result ? RBK_EVENT_RESULT : RBK_EVENT_ACTION,
                                       .actor = side,
                                       .target = !side,
                                       .category = categories[self->move],
                                       .action = self->move,
                                       .result = result,
                                       .amount = result == RBK_RESULT_HIT ? moves[self->move].damage : 0});
}

static int32_t chosen_move(const fighter *self, rbk_input input) {
    if (self->airborne)
        return DIVE;
    if (input & DOWN)
        return SWEEP;
    return input & (LEFT | RIGHT) ? SMASH : JAB;
}

static void obey(fighter *self, int32_t side, rbk_input input, rbk_events *events) {
    rbk_input pressed = input & ~self->held;
    self->held = input;
    if (self->busy)
        return;
    if (pressed & HIT) {
        self->move = chosen_move(self, input);
        self->age = 0;
        tell(self, side, RBK_RESULT_NONE, events);
    } else if (pressed & UP && (!self->airborne || (input & GUARD && self->can_boost))) {
        self->rise = self->airborne ? 2 * leap : leap;
        self->can_boost = !self->airborne;
    } else if (input & (LEFT | RIGHT)) {
        self->facing = (input & RIGHT) != 0;
        self->x += self->facing ? pace : -pace;
    }
}

static void fall(fighter *self) {
    bool lands = self->y >= 0 && self->y + self->rise <= 0 && self->x >= -edge && self->x <= edge;
    self->y = lands ? 0 : self->y + self->rise;
    self->rise = lands ? 0 : self->rise - gravity;
    self->airborne = !lands;
    self->can_boost |= lands;
}

static void strike(fight *now, int32_t side, rbk_events *events) {
    fighter *self = &now->fighters[side], *other = &now->fighters[!side];
    const rbk_move *move = &moves[self->move];
    float ahead = self->facing ? other->x - self->x : self->x - other->x;
    bool guards = !other->busy && other->held & GUARD && ((other->held & DOWN) != 0) == move->low;
    if (ahead < 0 || ahead * 1000 > (float)move->reach || other->y > self->y + 1) {
        tell(self, side, RBK_RESULT_MISSED, events);
        return;
    }
    tell(self, side, guards ? RBK_RESULT_BLOCKED : RBK_RESULT_HIT, events);
    if (guards)
        return;
    other->health -= move->damage;
    other->x += self->facing ? knock : -knock;
    other->stun = STUN;
}

static void carry_on(fighter *self, int32_t side, rbk_events *events) {
    if (self->move != RBK_NOBODY && self->stun > 0 && self->age < moves[self->move].startup)
        tell(self, side, RBK_RESULT_INTERRUPTED, events);
    if (self->move != RBK_NOBODY && (self->stun > 0 || self->age >= moves[self->move].length))
        self->move = RBK_NOBODY;
    self->stun -= self->stun > 0;
    self->busy = self->stun > 0 || self->move != RBK_NOBODY;
    if (self->y < pit && self->health > 0) {
        self->health = 0;
        self->falls++;
    }
}

static bool is_over(const fight *now) {
    return now->clock == MATCH_FRAMES || now->fighters[0].health <= 0 || now->fighters[1].health <= 0;
}

static void step(const void *rules, int32_t *state, const rbk_input *inputs, rbk_events *events) {
    fight *now = (fight *)state;
    if (is_over(now))
        start(rules, 0, state);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        obey(&now->fighters[side], side, inputs[side], events);
        fall(&now->fighters[side]);
    }
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        fighter *self = &now->fighters[side];
        if (self->move != RBK_NOBODY && ++self->age == moves[self->move].startup)
            strike(now, side, events);
    }
    for (int32_t side = 0; side < RBK_SIDES; side++)
        carry_on(&now->fighters[side], side, events);

    now->clock++;
    int32_t lead = now->fighters[0].health - now->fighters[1].health;
    if (is_over(now))
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_MATCH_END, .actor = lead == 0 ? RBK_NOBODY : lead < 0});
}

static void imagine(const void *rules, const int32_t *observation, int32_t seat, int32_t action, int32_t *state) {
    (void)rules;
    const observed *seen = (const observed *)observation;
    fight *now = (fight *)state;
    now->fighters[seat] = (fighter){.x = (float)seen->x / 1000,
                                    .health = seen->health,
                                    .facing = seen->facing,
                                    .move = RBK_NOBODY,
                                    .held = seen->held};
    now->fighters[!seat] = (fighter){.x = (float)seen->their_x / 1000,
                                     .y = (float)seen->their_y / 1000,
                                     .health = seen->their_health,
                                     .facing = seen->their_facing,
                                     .busy = action != RBK_NOBODY,
                                     .move = action,
                                     .age = seen->their_age};
    now->clock = 0;
}

const rbk_game_api *rbk_game_plugin(void) {
    static const rbk_option defaults[] = {{"delay", "2"}, {"lacks", "nothing"}};
    static const rbk_game_api api = {.size = sizeof api,
                                     .version = RBK_GAME_VERSION,
                                     .name = "ledge",
                                     .revision = 1,
                                     .defaults = {defaults, RBK_COUNT(defaults)},
                                     .open = open_game,
                                     .close = free,
                                     .start = start,
                                     .step = step,
                                     .imagine = imagine};
    return &api;
}
