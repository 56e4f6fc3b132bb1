/* A real-time game that is unlike the duel: fencing on a line, to five touches. A parry works only while it is fresh.
 * Revision 2 plays just as revision 1, but every list of names is in another order and has gained or lost one. */
#include <runback/game.h>

#if REVISION == 1
#define BUTTONS(X) X(advance) X(retreat) X(parry) X(thrust) X(lunge) X(cut)
#define ACTIONS(X) X(thrust) X(lunge) X(cut)
#define FENCER_FIELDS(X) \
    X(place, FLOAT) X(action, LABEL) X(age, NUMBER) X(parry, NUMBER) X(touches, NUMBER) X(club, LABEL)
#define OBSERVED(X) X(gap, FLOAT) X(busy, LABEL) X(parry_age, NUMBER) X(lead, NUMBER)
#else
#define BUTTONS(X) X(salute) X(cut) X(lunge) X(parry) X(retreat) X(thrust) X(advance)
#define ACTIONS(X) X(flick) X(cut) X(thrust) X(lunge)
#define FENCER_FIELDS(X) \
    X(cards, NUMBER) X(touches, NUMBER) X(parry, NUMBER) X(age, NUMBER) X(place, FLOAT) X(action, LABEL)
#define OBSERVED(X) X(lead, NUMBER) X(cards, NUMBER) X(parry_age, NUMBER) X(gap, FLOAT) X(busy, LABEL)
#endif

#define NAME(name) #name,
#define BUTTON_NUMBER(name) BUTTON_##name,
#define ACTION_NUMBER(name) ACTION_##name,
#define TYPE_FLOAT float
#define TYPE_LABEL int32_t
#define TYPE_NUMBER int32_t
#define MEMBER(name, kind) TYPE_##kind name;
#define FIRST_FIELD(name, kind) {"p1." #name, RBK_FIELD_##kind, 0},
#define SECOND_FIELD(name, kind) {"p2." #name, RBK_FIELD_##kind, 0},
#define OBSERVED_FIELD(name, kind) {#name, RBK_FIELD_##kind, 0},

enum { BUTTONS(BUTTON_NUMBER) BUTTON_COUNT };
enum { ACTIONS(ACTION_NUMBER) ACTION_COUNT };
enum { POINT, EDGE };
enum { TOUCHES = 5, MATCH_FRAMES = 1800, FRESH_PARRY = 8, PARRIED_FRAMES = 12 };

typedef struct fencer {
    FENCER_FIELDS(MEMBER) /* `action` is a place in `moves` plus one, and `place` is in metres from its own end */
} fencer;

typedef struct bout {
    fencer fencers[RBK_SIDES];
    int32_t clock, over;
} bout;

typedef struct observed {
    OBSERVED(MEMBER)
} observed;

static const struct move {
    int32_t action, button, lands, ends; /* the last two are ages in frames */
    float reach;
} moves[] = {{ACTION_thrust, BUTTON_thrust, 9, 18, 1.5F},
             {ACTION_lunge, BUTTON_lunge, 14, 34, 2.5F},
             {ACTION_cut, BUTTON_cut, 6, 20, 1.0F}};

static const int32_t action_categories[ACTION_COUNT] = {[ACTION_cut] = EDGE};
static const float piste = 10, on_guard = 3.5F, pace = 0.0625F, closest = 0.5F;

static rbk_status open_game(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                            rbk_error *error) {
    static const char *const buttons[] = {BUTTONS(NAME)}, *const actions[] = {ACTIONS(NAME)};
    static const char *const categories[] = {"point", "edge"}, *const contexts[] = {"any"};
    static const rbk_field state[] = {FENCER_FIELDS(FIRST_FIELD)
                                          FENCER_FIELDS(SECOND_FIELD){"clock", RBK_FIELD_NUMBER, 0},
                                      {"over", RBK_FIELD_LABEL, 0}};
    static const rbk_field observation[] = {OBSERVED(OBSERVED_FIELD)};
    (void)user, (void)settings, (void)data, (void)rules, (void)error;
    *info = (rbk_game_info){.frame_rate = 30,
                            .seats = {1, 1},
                            .state = {state, RBK_COUNT(state)},
                            .observation = {observation, RBK_COUNT(observation)},
                            .buttons = {buttons, BUTTON_COUNT},
                            .contexts = {contexts, 1},
                            .categories = {categories, 2},
                            .actions = {actions, ACTION_COUNT},
                            .action_categories = action_categories};
    return RBK_OK;
}

static void start(const void *rules, uint64_t seed, int32_t *state) {
    (void)rules, (void)seed;
    *(bout *)state = (bout){.fencers = {{.place = on_guard}, {.place = on_guard}}};
}

static float gap_between(const fencer *first, const fencer *second) {
    return piste - first->place - second->place;
}

static bool holds(rbk_input input, int32_t button) {
    return input >> button & 1;
}

static void tell(const bout *now, int32_t side, int32_t kind, int32_t result, rbk_events *events) {
    int32_t action = moves[now->fencers[side].action - 1].action;
    rbk_events_add(events, (rbk_event){.kind = kind,
                                       .actor = side,
                                       .target = !side,
                                       .category = action_categories[action],
                                       .action = action,
                                       .result = result,
                                       .amount = result == RBK_RESULT_HIT});
}

static void obey(bout *now, int32_t side, rbk_input input, float gap, rbk_events *events) {
    fencer *self = &now->fencers[side];
    for (int32_t i = 0; i < RBK_COUNT(moves); i++)
        if (holds(input, moves[i].button)) {
            self->action = i + 1;
            self->age = self->parry = 0;
            tell(now, side, RBK_EVENT_ACTION, RBK_RESULT_NONE, events);
            return;
        }

    self->parry = holds(input, BUTTON_parry) ? self->parry + 1 : 0;
    if (self->parry)
        return;
    if (holds(input, BUTTON_advance) && gap > closest)
        self->place += pace;
    else if (holds(input, BUTTON_retreat) && self->place > 0)
        self->place -= pace;
}

/* Returns whether the side's action touches on this frame. */
static bool carry_on(bout *now, int32_t side, rbk_events *events) {
    fencer *self = &now->fencers[side];
    const fencer *other = &now->fencers[!side];
    const struct move *move = &moves[self->action - 1];
    if (++self->age != move->lands) {
        if (self->age == move->ends + PARRIED_FRAMES)
            self->action = 0;
        return false;
    }

    int32_t result = RBK_RESULT_HIT;
    if (gap_between(self, other) > move->reach)
        result = RBK_RESULT_MISSED;
    else if (other->parry > 0 && other->parry <= FRESH_PARRY)
        result = RBK_RESULT_BLOCKED;
    tell(now, side, RBK_EVENT_RESULT, result, events);
    if (result != RBK_RESULT_BLOCKED)
        self->age += PARRIED_FRAMES; /* only a parried fencer sits these out */
    self->touches += result == RBK_RESULT_HIT;
    return result == RBK_RESULT_HIT;
}

static void halt(bout *now, rbk_events *events) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        fencer *self = &now->fencers[side];
        if (self->action && self->age < moves[self->action - 1].lands)
            tell(now, side, RBK_EVENT_RESULT, RBK_RESULT_INTERRUPTED, events);
        *self = (fencer){.place = on_guard, .touches = self->touches};
    }
}

static int32_t score(const void *rules, const int32_t *state, int32_t side) {
    (void)rules;
    const fencer *fencers = ((const bout *)state)->fencers;
    return fencers[side].touches - fencers[!side].touches;
}

static void step(const void *rules, int32_t *state, const rbk_input *inputs, rbk_events *events) {
    bout *now = (bout *)state;
    if (now->over)
        start(rules, 0, state);
    float gap = gap_between(&now->fencers[0], &now->fencers[1]);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (!now->fencers[side].action)
            obey(now, side, inputs[side], gap, events);

    bool touched = false;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (now->fencers[side].action)
            touched |= carry_on(now, side, events);

    now->clock++;
    now->over = now->fencers[0].touches == TOUCHES || now->fencers[1].touches == TOUCHES || now->clock == MATCH_FRAMES;
    if (touched || now->over)
        halt(now, events);
    int32_t lead = score(rules, state, 0);
    if (now->over)
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_MATCH_END, .actor = lead == 0 ? RBK_NOBODY : lead < 0});
}

static void observe(const void *rules, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation) {
    const fencer *self = &((const bout *)now)->fencers[seat], *other = &((const bout *)past)->fencers[!seat];
    *(observed *)observation = (observed){.gap = gap_between(self, other),
                                          .busy = self->action != 0,
                                          .parry_age = self->parry,
                                          .lead = score(rules, now, seat)};
}

static bool sound(const void *rules, const int32_t *state) {
    (void)rules;
    const fencer *fencers = ((const bout *)state)->fencers;
    return (uint32_t)fencers[0].action <= RBK_COUNT(moves) && (uint32_t)fencers[1].action <= RBK_COUNT(moves);
}

static bool busy(const void *rules, const int32_t *state, int32_t seat) {
    (void)rules;
    return ((const bout *)state)->fencers[seat].action != 0;
}

static rbk_input perform(const void *rules, int32_t seat, int32_t action) {
    (void)rules, (void)seat;
    for (int32_t i = 0; i < RBK_COUNT(moves); i++)
        if (moves[i].action == action)
            return 1 << moves[i].button;
    return 0;
}

const rbk_game_api *rbk_game_plugin(void) {
    static const rbk_option defaults[] = {{"delay", "2"}};
    static const rbk_game_api api = {.size = sizeof api,
                                     .version = RBK_GAME_VERSION,
                                     .name = "fencing",
                                     .revision = REVISION,
                                     .defaults = {defaults, RBK_COUNT(defaults)},
                                     .open = open_game,
                                     .start = start,
                                     .step = step,
                                     .observe = observe,
                                     .sound = sound,
                                     .score = score,
                                     .busy = busy,
                                     .perform = perform};
    return &api;
}
