/* Rock-paper-scissors as a Runback game. Every frame is one throw by each side, and a match is `throws` of them. */
#include <runback/game.h>

#include <stdlib.h>

enum { ROCK, PAPER, SCISSORS, NOTHING };

typedef struct rules {
    int32_t throws;
} rules;

/* The whole state: 32-bit fields, named below in the same order. */
typedef struct state {
    int32_t last[RBK_SIDES], wins[RBK_SIDES], thrown;
} state;

static const rbk_field state_fields[] = {{"p1.last", RBK_FIELD_LABEL, 0},
                                         {"p2.last", RBK_FIELD_LABEL, 0},
                                         {"p1.wins", RBK_FIELD_NUMBER, 0},
                                         {"p2.wins", RBK_FIELD_NUMBER, 0},
                                         {"thrown", RBK_FIELD_NUMBER, 0}};

/* A predictor that plays is asked about the field named "context": here, the throw that the opponent last faced. */
static const rbk_field observed_fields[] = {{"context", RBK_FIELD_LABEL, 500}, {"opponent.last", RBK_FIELD_LABEL, 500}};

static const char *const names[] = {"rock", "paper", "scissors", "nothing"};

static rbk_status open_game(void *user, rbk_options settings, rbk_data *data, void **opened, rbk_game_info *info,
                            rbk_error *error) {
    static const char *const categories[] = {"throw"};
    static const int32_t action_categories[] = {0, 0, 0};
    (void)user, (void)data;
    rules *game = *opened = calloc(1, sizeof *game);
    if (!game)
        return rbk_fail_memory(error);
    *info = (rbk_game_info){
        .frame_rate = 1,
        .seats = {1, 1},
        .state = {state_fields, RBK_COUNT(state_fields)},
        .observation = {observed_fields, RBK_COUNT(observed_fields)},
        .buttons = {names, 3},
        .contexts = {names, 4},
        .categories = {categories, 1},
        .actions = {names, 3},
        .action_categories = action_categories,
    };
    return rbk_option_number(settings, "throws", 1, 1000000, &game->throws, error);
}

static void start(const void *game, uint64_t seed, int32_t *fields) {
    (void)game, (void)seed;
    *(state *)fields = (state){.last = {NOTHING, NOTHING}};
}

/* An open hand is paper, so holding nothing is a throw too. */
static int32_t throw_of(rbk_input input) {
    return input & 1 << ROCK ? ROCK : input & 1 << SCISSORS ? SCISSORS : PAPER;
}

static int32_t score(const void *game, const int32_t *fields, int32_t side) {
    (void)game;
    const state *now = (const state *)fields;
    return now->wins[side] - now->wins[!side];
}

static void step(const void *game, int32_t *fields, const rbk_input *inputs, rbk_events *events) {
    state *now = (state *)fields;
    int32_t throws = ((const rules *)game)->throws;
    if (now->thrown >= throws) /* the last frame ended a match */
        now->thrown = now->wins[0] = now->wins[1] = 0;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_ACTION,
                                           .actor = side,
                                           .target = !side,
                                           .context = now->last[!side],
                                           .action = throw_of(inputs[side])});
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        now->last[side] = throw_of(inputs[side]);
        bool wins = now->last[side] == (throw_of(inputs[!side]) + 1) % 3;
        now->wins[side] += wins;
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_RESULT,
                                           .actor = side,
                                           .target = !side,
                                           .action = now->last[side],
                                           .result = wins ? RBK_RESULT_HIT : RBK_RESULT_MISSED,
                                           .amount = wins});
    }
    int32_t lead = score(game, fields, 0);
    if (++now->thrown == throws)
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_MATCH_END, .actor = lead == 0 ? RBK_NOBODY : lead < 0});
}

static void observe(const void *game, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation) {
    (void)game;
    observation[0] = ((const state *)now)->last[seat];
    observation[1] = ((const state *)past)->last[!seat];
}

static rbk_input perform(const void *game, int32_t seat, int32_t action) {
    (void)game, (void)seat;
    return 1 << action;
}

const rbk_game_api *rbk_game_plugin(void) {
    static const rbk_option defaults[] = {{"throws", "100"}};
    static const rbk_game_api api = {
        .size = sizeof api,
        .version = RBK_GAME_VERSION,
        .name = "rps",
        .revision = 1,
        .defaults = {defaults, RBK_COUNT(defaults)},
        .open = open_game,
        .close = free,
        .start = start,
        .step = step,
        .observe = observe,
        .score = score,
        .perform = perform,
    };
    return &api;
}
