/* A game that runs as instances and keeps everything in globals. Two players guess at each other's moves. The variable
 * GLOBALS_FAULT makes it go wrong in one way, and GLOBALS_NO_SAVE takes away its save and load. */
#include <runback/game.h>
#include <runback/random.h>
#include <runback/words.h>

#include <stdlib.h>

enum { MOVES = 3, MATCH_FRAMES = 50, FAULT_SEED = 2, FAULT_FRAME = 7 };

static struct {
    int32_t frame, lead, last[RBK_SIDES];
    float wind;
    rbk_random random, cpu_random;
    int32_t cpu_levels[RBK_SIDES];
    uint64_t seed;
} world;
static int32_t bonus, resets, steps;
static const char *fault = "";
static bool has_key;

static bool has_fault(const char *name) {
    return strcmp(fault, name) == 0;
}

static rbk_status create(const void *rules, void **instance, rbk_error *error) {
    (void)rules, (void)instance;
    return has_fault("needs_key") && !has_key ? rbk_fail(error, RBK_ERROR_USAGE, "give --set key=FILE") : RBK_OK;
}

static rbk_status reset(void *instance, const rbk_instance_start *start, rbk_error *error) {
    (void)instance, (void)error;
    memset(&world, 0, sizeof world);
    world.seed = start->seed;
    world.random = rbk_random_stream(start->seed, 0);
    world.cpu_random = rbk_random_stream(start->seed, 9);
    memcpy(world.cpu_levels, start->cpu_levels, sizeof world.cpu_levels);
    world.lead = has_fault("leak") && resets > 0;
    resets++;
    return RBK_OK;
}

static int32_t move_of(rbk_input input) {
    return input & 4 ? 2 : (input >> 1) & 1;
}

/* Level 1 plays at random, and level 2 beats the move before. */
static rbk_input cpu_input(int32_t side) {
    rbk_random *random = has_fault("shared_random") ? &world.random : &world.cpu_random;
    int32_t any = rbk_random_below(random, MOVES);
    return 1 << (world.cpu_levels[side] == 1 ? any : (world.last[!side] + 1) % MOVES);
}

static void play_turn(const rbk_input *inputs, rbk_events *events) {
    int32_t damage = 1 + bonus + rbk_random_below(&world.random, 3);
    for (int32_t seat = 0; seat < RBK_SIDES; seat++) {
        int32_t move = world.last[seat] = move_of(inputs[seat]);
        bool wins = move == (move_of(inputs[!seat]) + 1) % MOVES;
        rbk_event event = {.kind = RBK_EVENT_ACTION, .actor = seat, .target = !seat, .action = move};
        rbk_events_add(events, event);

        event.kind = RBK_EVENT_RESULT;
        event.result = wins ? RBK_RESULT_HIT : RBK_RESULT_MISSED;
        event.amount = wins ? damage : 0;
        rbk_events_add(events, event);
        world.lead += seat == 0 ? event.amount : -event.amount;
    }
}

static void end_match(rbk_events *events) {
    int32_t winner = world.lead == 0 ? RBK_NOBODY : world.lead < 0;
    rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_ROUND_END, .actor = winner, .result = RBK_RESULT_TIME});
    rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_MATCH_END, .actor = winner, .result = RBK_RESULT_TIME});
    world.lead = 0;
}

static rbk_status step(void *instance, rbk_input *inputs, rbk_events *events, rbk_error *error) {
    (void)instance;
    world.frame++;
    steps++;
    bool is_due = world.seed == FAULT_SEED && world.frame == FAULT_FRAME;
    if (is_due && has_fault("crash"))
        abort();
    if (is_due && has_fault("fail"))
        return rbk_fail(error, RBK_ERROR_SYSTEM, "the disc is scratched");
    if (has_fault("endless"))
        return RBK_OK;

    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (world.cpu_levels[side] > 0)
            inputs[side] = cpu_input(side);
    world.wind += has_fault("clock") && world.frame == FAULT_FRAME ? (float)steps : 0.25F;
    play_turn(inputs, events);
    if (world.frame % MATCH_FRAMES == 0)
        end_match(events);
    return RBK_OK;
}

static rbk_status read_fields(void *instance, int32_t *state, rbk_error *error) {
    (void)instance, (void)error;
    const int32_t values[] = {world.frame, world.lead, rbk_float_field(world.wind), world.last[0], world.last[1]};
    memcpy(state, values, sizeof values);
    return RBK_OK;
}

static rbk_status save(void *instance, rbk_buffer *saved, rbk_error *error) {
    (void)instance;
    rbk_buffer_add(saved, &world, sizeof world);
    return rbk_buffer_check(saved, error);
}

static rbk_status load(void *instance, rbk_bytes saved, rbk_error *error) {
    (void)instance;
    if (saved.size != sizeof world)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the save is damaged");
    rbk_random before = world.random;
    memcpy(&world, saved.data, sizeof world);
    if (has_fault("partial_load"))
        world.random = before;
    return RBK_OK;
}

static void observe(const void *rules, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation) {
    (void)rules, (void)now;
    observation[0] = past[3 + !seat];
}

static int32_t score(const void *rules, const int32_t *state, int32_t side) {
    (void)rules;
    return side == 0 ? state[1] : -state[1];
}

static rbk_input perform(const void *rules, int32_t seat, int32_t action) {
    (void)rules, (void)seat;
    return 1 << action;
}

static rbk_status open_game(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                            rbk_error *error) {
    static const rbk_field fields[] = {{"frame", RBK_FIELD_NUMBER, 0},
                                       {"lead", RBK_FIELD_NUMBER, 0},
                                       {"wind", RBK_FIELD_FLOAT, 0},
                                       {"p1.last", RBK_FIELD_LABEL, 0},
                                       {"p2.last", RBK_FIELD_LABEL, 0}};
    static const rbk_field observed[] = {{"their_last", RBK_FIELD_LABEL, 1000}};
    static const char *const moves[] = {"rock", "paper", "scissors"}, *const any[] = {"any"};
    static const int32_t categories[MOVES] = {0};
    static const rbk_cpu cpu = {.levels = 2};
    (void)user, (void)data, (void)rules;
    *info = (rbk_game_info){.frame_rate = 10,
                            .seats = {1, 1},
                            .state = {fields, RBK_COUNT(fields)},
                            .observation = {observed, 1},
                            .buttons = {moves, MOVES},
                            .contexts = {any, 1},
                            .categories = {any, 1},
                            .actions = {moves, MOVES},
                            .action_categories = categories,
                            .cpu = &cpu};
    fault = getenv("GLOBALS_FAULT") ? getenv("GLOBALS_FAULT") : "";
    has_key = *rbk_option_text(settings, "key") != '\0';
    return rbk_option_number(settings, "bonus", 0, 100, &bonus, error);
}

const rbk_game_api *rbk_game_plugin(void) {
    static const rbk_option defaults[] = {{"bonus", "0"}, {"key", ""}};
    static rbk_instance_api instances = {sizeof instances, .create = create, .reset = reset, .step = step,
                                         .read = read_fields};
    static const rbk_game_api api = {sizeof api,
                                     RBK_GAME_VERSION,
                                     .name = "globals",
                                     .revision = 1,
                                     .defaults = {defaults, RBK_COUNT(defaults)},
                                     .open = open_game,
                                     .observe = observe,
                                     .score = score,
                                     .perform = perform,
                                     .instances = &instances,
                                     .local_settings = "key"};
    instances.save = getenv("GLOBALS_NO_SAVE") ? NULL : save;
    instances.load = getenv("GLOBALS_NO_SAVE") ? NULL : load;
    return &api;
}
