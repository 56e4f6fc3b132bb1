/* A game of turns with `moves` moves, a to i, each on a button of its own.
 *
 * Without `roles`, each move beats the half of the others that come before it, round a circle. With `roles`, side 1 has
 * the first half of the moves and side 2 the rest: side 1 wins by picking the same place in its half, and else loses.
 * A win scores `prize` and a loss its negative, and every turn adds `wage`. */
#include <runback/game.h>

#include <stdlib.h>

enum { MOST_MOVES = 9, TURNS_IN_A_MATCH = 100 };

typedef struct rules {
    int32_t moves, roles, prize, wage;
} rules;

typedef struct state {
    int32_t lead, turns;
} state;

static rbk_status open_game(void *user, rbk_options settings, rbk_data *data, void **opened, rbk_game_info *info,
                            rbk_error *error) {
    static const rbk_field fields[] = {{"lead", RBK_FIELD_NUMBER, 0}, {"turns", RBK_FIELD_NUMBER, 0}};
    static const char *const names[MOST_MOVES] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"}, *const any[] = {"any"};
    static const int32_t categories[MOST_MOVES] = {0};
    (void)user, (void)data;
    rules *game = *opened = calloc(1, sizeof *game);
    if (!game)
        return rbk_fail_memory(error);
    RBK_TRY(rbk_option_number(settings, "moves", 1, MOST_MOVES, &game->moves, error));
    RBK_TRY(rbk_option_number(settings, "roles", 0, 1, &game->roles, error));
    RBK_TRY(rbk_option_number(settings, "prize", 0, 10000000, &game->prize, error));
    RBK_TRY(rbk_option_number(settings, "wage", 0, 1000000, &game->wage, error));
    *info = (rbk_game_info){.frame_rate = 1,
                            .seats = {1, 1},
                            .state = {fields, RBK_COUNT(fields)},
                            .observation = {fields, 1},
                            .buttons = {names, game->moves},
                            .contexts = {any, 1},
                            .categories = {any, 1},
                            .actions = {names, game->moves},
                            .action_categories = categories};
    return RBK_OK;
}

static void start(const void *game, uint64_t seed, int32_t *fields) {
    (void)game, (void)seed;
    *(state *)fields = (state){0};
}

static rbk_input perform(const void *opened, int32_t seat, int32_t move) {
    const rules *game = opened;
    return !game->roles || (move >= game->moves / 2) == seat ? 1 << move : 0;
}

/* Holding nothing makes the seat's first move. */
static int32_t move_of(const rules *game, int32_t seat, rbk_input input) {
    for (int32_t move = 0; move < game->moves; move++)
        if (input & perform(game, seat, move))
            return move;
    return game->roles * seat * (game->moves / 2);
}

/* For side 1. */
static int32_t result_of(const rules *game, const int32_t *moves) {
    if (game->roles)
        return moves[1] - moves[0] == game->moves / 2 ? 1 : -1;
    int32_t ahead = (moves[0] - moves[1] + game->moves) % game->moves;
    if (ahead == 0 || 2 * ahead == game->moves)
        return 0;
    return 2 * ahead < game->moves ? 1 : -1;
}

static void step(const void *game, int32_t *fields, const rbk_input *inputs, rbk_events *events) {
    state *now = (state *)fields;
    if (now->turns >= TURNS_IN_A_MATCH)
        *now = (state){0};
    const int32_t moves[] = {move_of(game, 0, inputs[0]), move_of(game, 1, inputs[1])};
    for (int32_t side = 0; side < RBK_SIDES; side++)
        rbk_events_add(events,
                       (rbk_event){.kind = RBK_EVENT_ACTION, .actor = side, .target = !side, .action = moves[side]});

    int32_t result = result_of(game, moves);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        bool wins = result == (side ? -1 : 1);
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_RESULT,
                                           .actor = side,
                                           .target = !side,
                                           .action = moves[side],
                                           .result = wins ? RBK_RESULT_HIT : RBK_RESULT_MISSED,
                                           .amount = wins});
    }
    now->lead += result;
    if (++now->turns == TURNS_IN_A_MATCH)
        rbk_events_add(events,
                       (rbk_event){.kind = RBK_EVENT_MATCH_END, .actor = now->lead == 0 ? RBK_NOBODY : now->lead < 0});
}

static void observe(const void *game, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation) {
    (void)game, (void)past, (void)seat;
    observation[0] = ((const state *)now)->lead;
}

static int32_t score(const void *opened, const int32_t *fields, int32_t side) {
    const rules *game = opened;
    const state *now = (const state *)fields;
    return (side ? -now->lead : now->lead) * game->prize + now->turns * game->wage;
}

const rbk_game_api *rbk_game_plugin(void) {
    static const rbk_option defaults[] = {{"moves", "3"}, {"roles", "0"}, {"prize", "1"}, {"wage", "0"}};
    static const rbk_game_api api = {.size = sizeof api,
                                     .version = RBK_GAME_VERSION,
                                     .name = "matrix",
                                     .revision = 1,
                                     .defaults = {defaults, RBK_COUNT(defaults)},
                                     .open = open_game,
                                     .close = free,
                                     .start = start,
                                     .step = step,
                                     .observe = observe,
                                     .score = score,
                                     .perform = perform};
    return &api;
}
