/* `watch` on games that the window has no scene for. */
#include "support.h"

#include "counter_game.h"
#include "run/record_session.h"
#include "view/watch/viewer.h"

TestSuite(any_game, IN_SCRATCH);

enum { FRAMES = COUNTER_MATCH_FRAMES };

/* The first side presses on every third frame. */
static void record(bool lean) {
    static rbk_input given[FRAMES][RBK_SIDES];
    for (int32_t frame = 3; frame <= FRAMES; frame += 3)
        given[frame - 1][0] = COUNTER_SWING;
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
    counter_steps = 0;
    playback_seek(&shown.playback, frame);
    while (pane_is_catching_up(&shown))
        pane_update(&shown, 0);
    return counter_steps;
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
    counter_calls.save = NULL;
    counter_calls.load = NULL;
    record(false);
    open_shown();
    cr_assert_eq(see(3700), 3700);
    cr_assert_eq(see(3701), 1);
    cr_assert_eq(see(500), 500);
    pane_close(&shown);
}

Test(any_game, no_picture_is_shown_once_the_game_parts_from_the_recording) {
    record(false);
    counter_drifts_from = 200;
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
    counter_drifts_from = 1000;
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
