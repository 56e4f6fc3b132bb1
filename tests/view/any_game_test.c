/* `watch` on games that the window has no scene for. */
#include "support.h"

#include "run/record_session.h"
#include "view/watch/viewer.h"

TestSuite(any_game, IN_SCRATCH);

enum { FRAMES = 4000, SWING_PERIOD = 100, SWING_LENGTH = 10 };

/* Like an emulator, it knows more than its fields, and has no picture after a load. */
typedef struct counter {
    int32_t frame, presses;
    uint32_t pixel;
} counter;

static int32_t steps, drifts_from = INT32_MAX;

static rbk_status create(const void *rules, void **instance, rbk_error *failure) {
    (void)rules;
    *instance = calloc(1, sizeof(counter));
    return *instance ? RBK_OK : rbk_fail_memory(failure);
}

static rbk_status reset(void *instance, const rbk_instance_start *start, rbk_error *failure) {
    (void)start, (void)failure;
    *(counter *)instance = (counter){0};
    return RBK_OK;
}

static rbk_status step(void *instance, rbk_input *inputs, rbk_events *events, rbk_error *failure) {
    (void)failure;
    counter *self = instance;
    steps++;
    self->frame++;
    self->presses += inputs[0] + (self->frame == drifts_from);
    self->pixel = (uint32_t)(self->frame + self->presses);
    if (self->frame % SWING_PERIOD == 1)
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_ACTION, .target = 1});
    if (self->frame % SWING_PERIOD == 1 + SWING_LENGTH)
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_RESULT, .target = 1, .result = RBK_RESULT_HIT});
    return RBK_OK;
}

static rbk_status read_fields(void *instance, int32_t *state, rbk_error *failure) {
    (void)failure;
    state[0] = rbk_float_field((float)((counter *)instance)->presses / 2);
    return RBK_OK;
}

static rbk_status save(void *instance, rbk_buffer *saved, rbk_error *failure) {
    rbk_buffer_add(saved, instance, sizeof(counter));
    return rbk_buffer_check(saved, failure);
}

static rbk_status load(void *instance, rbk_bytes saved, rbk_error *failure) {
    (void)failure;
    *(counter *)instance = *(const counter *)saved.data;
    ((counter *)instance)->pixel = 0;
    return RBK_OK;
}

static rbk_status draw(const void *rules, void *instance, const int32_t *state, rbk_drawing *out, rbk_error *failure) {
    (void)rules, (void)state, (void)failure;
    out->width = out->height = 1;
    out->pixels = &((counter *)instance)->pixel;
    return RBK_OK;
}

static void observe(const void *rules, const int32_t *now, const int32_t *past, int32_t seat, int32_t *seen) {
    (void)rules, (void)past, (void)seat;
    seen[0] = now[0];
}

static rbk_status open_counter(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                               rbk_error *failure) {
    (void)user, (void)settings, (void)data, (void)rules, (void)failure;
    static const rbk_field half = {"half", RBK_FIELD_FLOAT, 0};
    static const char *const swing = "swing";
    static const int32_t category = 0;
    rbk_names one = {&swing, 1};
    *info = (rbk_game_info){50, {1, 1}, {&half, 1}, {&half, 1}, one, one, one, one, .action_categories = &category};
    return RBK_OK;
}

static rbk_instance_api calls = {sizeof calls, create, free, reset, step, read_fields, save, load};
static rbk_game_api counter_game = {sizeof counter_game,  RBK_GAME_VERSION,   .name = "counter",   .revision = 1,
                                    .open = open_counter, .observe = observe, .instances = &calls, .draw = draw};

/* The first side presses on every third frame. */
static void record(bool lean) {
    static rbk_input given[FRAMES][RBK_SIDES];
    for (int32_t frame = 3; frame <= FRAMES; frame += 3)
        given[frame - 1][0] = 1;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(&counter_game, (rbk_options){0}, data, &game, &error));
    record_config config = {game,        .given = given[0], .matches = 1, .frames = FRAMES, .file.path = "a.rbk",
                            .lean = lean};
    must(record_session(&config, NULL, NULL, &error));
    rbk_game_close(game);
}

static pane shown;

static void open_shown(void) {
    must(pane_open(&shown, "a.rbk", &counter_game, RBK_NOBODY, &error));
}

/* Returns how many frames the game played for it. With no time to spare, it gets there a frame at a time. */
static int32_t go_to(int32_t frame) {
    steps = 0;
    playback_seek(&shown.playback, frame);
    while (pane_is_catching_up(&shown))
        pane_update(&shown, 0);
    return steps;
}

static int32_t see(int32_t frame) {
    int32_t played = go_to(frame);
    cr_assert_null(pane_missing_picture(&shown), "%s", pane_missing_picture(&shown));
    cr_assert_eq(shown.picture.drawing.pixels[0], (uint32_t)(frame + frame / 3), "frame %d", frame);
    return played;
}

Test(any_game, saved_states_keep_seeking_and_stepping_back_short) {
    record(false);
    open_shown();
    cr_assert_eq(see(3700), 100, "from the state in the recording");
    cr_assert_eq(see(1000), 1000);
    cr_assert_eq(see(1001), 1);
    for (int32_t frame = 1000; frame > 930; frame--)
        cr_assert_leq(see(frame), 30);
    see(3600);
    see(0);
    pane_close(&shown);
}

Test(any_game, a_game_that_cannot_save_is_played_from_the_start) {
    calls.save = NULL;
    calls.load = NULL;
    record(false);
    open_shown();
    cr_assert_eq(see(3700), 3700);
    cr_assert_eq(see(3701), 1);
    cr_assert_eq(see(500), 500);
    pane_close(&shown);
}

Test(any_game, no_picture_is_shown_once_the_game_parts_from_the_recording) {
    record(false);
    drifts_from = 200;
    open_shown();
    go_to(300);
    must_hold(pane_missing_picture(&shown), "on frame 200, where half was recorded as 33");
    cr_assert(pane_shows_fields(&shown));
    cr_assert_eq(go_to(301), 0, "it remembers");
    see(199);
    see(3601);
    pane_close(&shown);
}

Test(any_game, a_lean_recording_is_checked_by_its_hashes) {
    record(true);
    open_shown();
    see(3900);
    see(700);
    see(640);
    see(900);
    drifts_from = 1000;
    go_to(2000);
    must_hold(pane_missing_picture(&shown), "parts from the recording");
    pane_close(&shown);
}

Test(any_game, the_action_and_its_result_come_from_the_events) {
    record(false);
    must(pane_open(&shown, "a.rbk", NULL, RBK_NOBODY, &error));
    const rbk_event *action = NULL, *result = NULL;
    go_to(110);
    history_latest_action(&shown.history, 0, &action, &result);
    cr_assert(action && action->frame == 101 && !result);
    go_to(111);
    history_latest_action(&shown.history, 0, &action, &result);
    cr_assert(action && action->frame == 101 && result && result->frame == 111);
    history_latest_action(&shown.history, 1, &action, &result);
    cr_assert(!action && !result);
    pane_close(&shown);
}

Test(any_game, without_the_game_it_shows_the_fields_and_says_what_to_give) {
    record(false);
    must_hold(shell_exits(0, "runback watch a.rbk --frame 30 --png a.png").out, "give it with --game");
    shell_exits(0, "runback watch a.rbk --frame 31 --png b.png && ! cmp -s a.png b.png");
    must_hold(shell_exits(0, "runback watch a.rbk a.rbk --png c.png").out, "The same fight throughout");
}

Test(any_game, a_plugin_is_drawn_if_it_can_be) {
    const char *engine = "--game '" TEST_PLUGINS "/engine.so'", *rps = "--game '" TEST_PLUGINS "/rps.so'";
    shell_exits(0, "runback record %s --p1 cpu:level=3 --p2 cpu:level=1 --max-frames 400 -o a.rbk", engine);
    cr_assert_str_empty(shell_exits(0, "runback watch a.rbk %s --frame 400 --png a.png", engine).out);
    shell_exits(0, "runback watch a.rbk %s --frame 400 --view fields --png b.png && ! cmp -s a.png b.png", engine);

    shell_exits(0, "runback record %s --p1 idle --p2 idle --max-frames 9 -o b.rbk", rps);
    must_hold(shell_exits(0, "runback watch b.rbk %s --png c.png", rps).out, "has no `draw`");
    must_hold(shell_exits(2, "runback play %s --vs idle", rps).err, "has no `draw`");
    must_hold(shell_exits(2, "runback play --game brawl").err, "one a side");
}
