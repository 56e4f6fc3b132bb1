/* A game that keeps its own loop: recording it, replaying it, and what the commands make of its recordings. */
#include "support.h"

#include <runback/log.h>

TestSuite(own_loop, IN_SCRATCH);

typedef struct toy {
    float x;
    int32_t count;
} toy;

enum { FRAMES = 300, PERIOD = 5 };

static const rbk_field fields[] = {{"x", RBK_FIELD_FLOAT, 0}, {"count", RBK_FIELD_NUMBER, 0}};
static const char *const names[] = {"high", "low"};
static const rbk_game_info info = {
    .frame_rate = 60, .seats = {1, 1}, .state = {fields, 2}, .buttons = {names, 2}, .actions = {names, 2}};

/* Named as a built-in game is, which must not make it one. */
static rbk_log *open_log(const char *path) {
    rbk_log *log = NULL;
    rbk_log_config config = {
        .path = path, .game = "duel", .revision = 1, .info = info, .sides = {{.player = "pat"}, {.agent = "mine"}}};
    must(rbk_log_open(&config, &(toy){0}, &log, &error));
    return log;
}

static void update(toy *state, const rbk_input *inputs) {
    state->x += 0.1F * (float)inputs[0];
    state->count++;
}

/* The player alternates its two actions, and the game's own AI always expects the first. */
static void record_toy(const char *path) {
    rbk_log *log = open_log(path);
    toy state = {0};
    for (int32_t frame = 1; frame <= FRAMES; frame++) {
        rbk_input inputs[] = {frame % 3, 0};
        update(&state, inputs);
        if (frame % PERIOD == 0) {
            rbk_log_action(log, 0, 1, 0, frame / PERIOD % 2);
            rbk_log_prediction(log, 0, (const uint32_t[]){3, 1});
            rbk_log_result(log, 0, RBK_RESULT_HIT, 2);
        }
        if (frame == FRAMES)
            rbk_log_match_end(log, 1);
        must(rbk_log_frame(log, inputs, &state, &error));
    }
    must(rbk_log_close(log, &error));
}

static rbk_status replay_toy(const char *path, int32_t desync_at) {
    rbk_playback *playback = NULL;
    toy state = {0};
    must(rbk_playback_open(path, &info, &playback, &error));
    state.count = desync_at == 0;
    rbk_status status = rbk_playback_check(playback, &state, &error);
    for (rbk_input inputs[2]; status == RBK_OK && rbk_playback_inputs(playback, inputs);) {
        update(&state, inputs);
        state.x *= state.count == desync_at ? 1.0000002F : 1;
        status = rbk_playback_check(playback, &state, &error);
    }
    rbk_status closed = rbk_playback_close(playback, &error);
    return status == RBK_OK ? closed : status;
}

Test(own_loop, a_replay_names_the_first_frame_and_field_that_differ) {
    record_toy("a.rbk");
    must(replay_toy("a.rbk", -1));
    must_fail(replay_toy("a.rbk", 170), "frame 170: x was recorded as 17.");
    cr_assert_eq(error.status, RBK_ERROR_MISMATCH);
    must_fail(replay_toy("a.rbk", 0), "frame 0: count was recorded as 0 and replays as 1");
}

Test(own_loop, a_replay_of_a_cut_file_or_of_other_fields_fails) {
    record_toy("a.rbk");
    rbk_bytes whole = read_bytes("a.rbk");
    write_bytes("cut.rbk", (rbk_bytes){whole.data, whole.size / 2});
    must_fail(replay_toy("cut.rbk", -1), "cut.rbk: byte");
    rbk_game_info other = info;
    other.state.items = (const rbk_field[]){fields[1], fields[0]};
    must_fail(rbk_playback_open("a.rbk", &other, &(rbk_playback *){NULL}, &error),
              "the field 'x' where this game has 'count'");
}

Test(own_loop, a_mistake_is_reported_and_the_recording_stays_sound) {
    rbk_log *log = open_log("a.rbk");
    const rbk_input inputs[] = {0, 0};
    rbk_log_result(log, 0, RBK_RESULT_HIT, 1);
    must_fail(rbk_log_frame(log, inputs, &(toy){0}, &error), "frame 1: rbk_log_result was called for seat 0");
    rbk_log_action(log, 0, 1, 0, 7);
    must_fail(rbk_log_frame(log, inputs, &(toy){0}, &error), "frame 2: rbk_log_action");
    must(rbk_log_close(log, &error));
    cr_assert_eq(get_number(shell_json(0, "runback info a.rbk --json"), "frames"), 2);
    rbk_log_config config = {.path = "b.rbk", .game = "toy", .revision = 1, .info = info};
    config.info.seats[1] = 0;
    must_fail(rbk_log_open(&config, &(toy){0}, &log, &error), "seats");
}

Test(own_loop, the_commands_that_need_no_rules_work) {
    record_toy("a.rbk");
    record_toy("b.rbk");
    must_hold(shell_exits(0, "runback export a.rbk --frames").out, "\n1,high,,0.100000001,1\n");
    must_hold(shell_exits(0, "runback export a.rbk --actions").out, "p1,5,0,any,low\n");
    shell_exits(0, "runback diff a.rbk b.rbk");
    json_t *predicted = shell_json(0, "runback predict a.rbk --ai adaptive --json");
    cr_assert_gt(get_estimate(result_row(predicted, "adaptive", NULL), "accuracy").value, 0.85);
    const json_t *live = result_row(shell_json(0, "runback compare --recorded a.rbk --json"), "mine", NULL);
    cr_assert_float_eq(get_estimate(live, "accuracy").value, 0.5, 1e-9);
    cr_assert_eq(get_estimate(live, "win_rate").value, 1);
}

Test(own_loop, the_gate_runs_shadow_and_the_rest_say_what_they_need) {
    record_toy("a.rbk");
    must_hold(shell_exits(0, "runback gate a.rbk --ai adaptive --baseline frequent").out, "keeps its own loop");
    must_hold(shell_exits(1, "runback gate a.rbk --ai frequent --baseline adaptive").out, "shadow");
    shell_exits(0, "runback gate a.rbk --ai adaptive --baseline b.json --accept && runback gate a.rbk --ai adaptive "
                   "--baseline b.json");
    shell_exits(1, "runback gate a.rbk --ai adaptive:order=1 --baseline b.json");
    json_t *replayed = shell_json(0, "runback replay a.rbk --ai adaptive --json");
    cr_assert_eq(get_number(json_object_get(replayed, "shadow"), "actions"), (double)FRAMES / PERIOD);
    cr_assert(json_is_null(json_object_get(replayed, "ghost")));
    must_hold(shell_exits(2, "runback verify a.rbk").err, "rbk_playback_check");
    must_hold(shell_exits(0, "runback watch a.rbk --png a.png").out, "a.rbk: No picture");
}
