#include "support.h"

#include "adapters/exec_game.h"

#include <runback/controls.h>
#include <runback/instance.h>

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>

static void enter(void) {
    scratch_enter();
    setenv("PYTHONPATH", text_of("%s:%s", source_path("harness/python"), source_path("docs/examples/python_game")), 1);
    setenv("PYTHONDONTWRITEBYTECODE", "1", 1);
}

TestSuite(exec_game, .init = enter, .fini = scratch_leave);

#define MOCK "exec:/usr/bin/python3 mock.py"
#define WITH_MOCK " --game '" MOCK "'"
#define WITH_PENNIES " --game 'exec:" TEST_PLUGINS "/pennies'"

/* The example game with these lines added to its class. It holds a shared lock on the file `alive`, as does whatever it
 * forks. The module moves the real standard output to descriptor 4, after that file. */
static void write_mock(const char *lines) {
    write_text("mock.py", text_of("import fcntl, os, time, runback, boxing\n"
                                  "from runback import *\n"
                                  "os.closerange(3, 99)\n"
                                  "alive = open('alive', 'a')\n"
                                  "fcntl.flock(alive, fcntl.LOCK_SH)\n"
                                  "print('started', file=alive, flush=True)\n"
                                  "class Mock(boxing.Boxing):\n"
                                  "    %s\n"
                                  "runback.run(Mock)\n",
                                  lines));
}

static void none_must_be_left(void) {
    cr_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    shell_exits(0, "flock -w 60 alive true");
}

static const rbk_game_api *mock_table;
static rbk_game *mock_game;

static const rbk_game *open_mock(const char *lines) {
    rbk_data *data = NULL;
    write_mock(lines);
    must(rbk_exec_game_load(MOCK, &mock_table, &error));
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(mock_table, (rbk_options){0}, data, &mock_game, &error));
    return mock_game;
}

static void close_mock(void) {
    rbk_game_close(mock_game);
    rbk_exec_game_unload(mock_table);
    none_must_be_left();
}

Test(exec_game, the_example_goes_through_every_tool) {
    write_mock("pass");
    shell_exits(0, "runback record --p1 random --p2 adaptive --set health=40 --matches 3 -o a.rbk" WITH_MOCK);
    cr_assert_str_eq(read_text("alive"), "started\n", "one process should serve the whole command");
    shell_exits(0, "runback verify a.rbk --sync" WITH_MOCK);
    shell_exits(0, "runback ghost a.rbk -o a.ghost" WITH_MOCK);
    shell_exits(0, "runback record --p1 ghost:a.ghost --p2 idle --set health=40 -o b.rbk" WITH_MOCK);
    must_hold(shell_exits(0, "runback export b.rbk --actions").out, "p1,");

    const char *gate = "runback gate --baseline adaptive --vs random --set health=20 --max-seeds 16 --jobs 1" WITH_MOCK;
    shell_exits(0, "%s --ai adaptive", gate);
    shell_exits(1, "%s --ai idle", gate);
    none_must_be_left();
}

Test(exec_game, the_example_is_watched) {
    write_mock("pass");
    shell_exits(0, "runback record --p1 random --p2 adaptive --max-frames 200 -o a.rbk" WITH_MOCK);
    if (strstr(shell("runback watch absent.rbk").err, "without its window"))
        cr_skip_test("this build has no window");
    shell_exits(0, "runback watch a.rbk --frame 150 --png a.png" WITH_MOCK);
    write_mock("def draw(self): return Drawing(800, 400)");
    shell_exits(0, "runback watch a.rbk --frame 150 --png blank.png" WITH_MOCK);
    shell_exits(1, "cmp a.png blank.png");
    none_must_be_left();
}

Test(exec_game, results_do_not_depend_on_jobs) {
    const char *compare = "runback compare adaptive random --seeds 3 --set health=30 --json" WITH_MOCK;
    write_mock("pass");
    const json_t *one = shell_json(0, "%s --jobs 1", compare), *three = shell_json(0, "%s --jobs 3", compare);
    cr_assert(json_equal(result_row(one, "adaptive", NULL), result_row(three, "adaptive", NULL)));
    none_must_be_left();
}

Test(exec_game, a_recording_neither_holds_nor_runs_the_command) {
    write_mock("pass");
    shell_exits(0, "runback record --p1 random --p2 idle --max-frames 50 -o a.rbk" WITH_MOCK);
    shell_exits(0, "gzip -dc <a.rbk | grep -aq boxing");
    shell_exits(1, "gzip -dc <a.rbk | grep -aq 'mock.py\\|python'");
    must_hold(shell_exits(2, "runback verify a.rbk").err, "--game");
    cr_assert_str_eq(read_text("alive"), "started\n");
}

Test(exec_game, a_predictor_plays_a_game_of_turns_in_c) {
    write_text("habit.inputs", "2 heads\n1 tails\nrepeat\n");
    const json_t *results =
        shell_json(0, "runback compare adaptive --vs script:habit.inputs --seeds 2 --json" WITH_PENNIES);
    const json_t *win_rate = json_object_get(result_row(results, "adaptive", NULL), "win_rate");
    cr_assert_eq(json_number_value(json_object_get(win_rate, "value")), 1);
    shell_exits(0, "runback record --p1 random --p2 adaptive --matches 2 -o a.rbk" WITH_PENNIES);
    shell_exits(0, "runback verify a.rbk" WITH_PENNIES);
}

Test(exec_game, without_controls_a_seat_sees_its_own_fields_and_those_with_a_scale) {
    const rbk_game *game = open_mock("controls = None; fields = [Field('secret'), Field('clock', scale=1), "
                                     "*for_each_player(Field('x', 'float', 5), Field('plan', 'label'))]");
    const char *const names[] = {"clock", "x", "opponent.x", "plan"};
    const int32_t now[] = {1, 2, rbk_float_field(3), 4, rbk_float_field(5.5F), 6};
    const int32_t past[] = {0, 0, rbk_float_field(-7), 0, 0, 0};
    int32_t seen[RBK_COUNT(names)];
    cr_assert_eq(game->info->observation.count, RBK_COUNT(names));
    for (int32_t i = 0; i < RBK_COUNT(names); i++)
        cr_assert_str_eq(game->info->observation.items[i].name, names[i]);
    game->api->observe(game->rules, now, past, 1, seen);
    cr_assert_arr_eq(seen, ((int32_t[]){2, 5500, -7000, 6}), sizeof seen);
    close_mock();
}

Test(exec_game, controls_and_drawings_arrive) {
    const rbk_game *game =
        open_mock("def draw(self): return Drawing(2, 1, [Shape('text', 1, 2.5, 3, 4, 5, 'é' * 30)], b'abcdef')");
    const rbk_move *body_blow = &game->info->controls->moves[2];
    cr_assert(body_blow->reach == 1200 && body_blow->low && body_blow->input == (1 << 2 | 1 << 4));
    cr_assert_eq(game->info->controls->range_ends[2], 2500);

    rbk_instance *instance = NULL;
    rbk_shape shape;
    rbk_drawing drawing = {.shapes = &shape, .shape_capacity = 1};
    must(rbk_instance_open(game, &(rbk_instance_start){0}, &instance, &error));
    must(rbk_instance_draw(instance, &drawing, &error));
    cr_assert(shape.kind == RBK_SHAPE_TEXT && shape.y == 2.5F && shape.colour == 5);
    cr_assert_eq(strlen(shape.text), 38, "a text is cut between characters");
    cr_assert_eq(drawing.pixels[1], 0x646566);
    rbk_instance_close(instance);
    close_mock();
}

Test(exec_game, its_own_ai_is_recorded) {
    write_mock("cpu_levels = 2\n"
               "    def control(self, seat, held):\n"
               "        if self.cpu[seat] == 2: held |= {'left', 'heavy'} if self.random.percent(5) else {'left'}\n"
               "        super().control(seat, held)");
    shell_exits(0, "runback record --p1 idle --p2 cpu:level=2 --max-frames 200 -o a.rbk" WITH_MOCK);
    shell_exits(0, "runback verify a.rbk --sync" WITH_MOCK);
    must_hold(shell_exits(0, "runback export a.rbk --frames").out, "left heavy");
}

static void must_be_reported(const char *statement, const char *cause) {
    write_mock(text_of("def step(self, held):\n"
                       "        super().step(held)\n"
                       "        if self.clock == boxing.ROUND - 5: print('last words', flush=True); %s",
                       statement));
    const char *message = shell_exits(2, "runback record --p1 idle --p2 idle --seed 7 --force -o a.rbk" WITH_MOCK).err;
    must_hold(message, "game 'boxing', seed 7, frame 5");
    must_hold(message, cause);
    must_hold(message, "last words");
    none_must_be_left();
}

Test(exec_game, misbehaviour_is_reported_with_its_seed_and_frame) {
    must_be_reported("os._exit(3) if os.fork() else time.sleep(600)", "exited with code 3");
    must_be_reported("os.kill(os.getpid(), 11)", "signal 11");
    must_be_reported("1 // 0", "ZeroDivisionError");
    must_be_reported("os.write(4, b'score: 3\\n')", "'score: 3'");
    must_be_reported("self.boxers[0].health = 0.5", "'p1.health' holds a value of the wrong type");
    must_be_reported("self.boxers[1].x = float('nan')", "'p2.x' holds NaN");
    must_be_reported("self.report_result(2, 'jab', 'hit')", "an event's seat");
    must_be_reported("self.report_result(0, 'jab', 'landed')", "is none of hit");
    must_be_reported("self.fields = self.fields[1:]", "'fields' has too many or too few items");
}

Test(exec_game, a_hang_is_reported) {
    setenv("RUNBACK_EXEC_TIMEOUT", "3", 1);
    must_be_reported("time.sleep(600)", "no answer within 3000 ms");
}

Test(exec_game, its_last_error_output_starts_with_a_whole_line) {
    write_mock("def step(self, held): os.write(2, b'a line of the log\\n' * 100); os._exit(3)");
    must_hold(shell_exits(2, "runback record --p1 idle --p2 idle -o a.rbk" WITH_MOCK).err,
              "last error output:\n  a line of the log\n");
}

Test(exec_game, a_match_that_never_ends_is_reported) {
    write_mock("controls = None; fields = [Field('clock')]; buttons = ['a']; actions = [Action('wait')]\n"
               "    def step(self, held): pass\n"
               "    def read(self): return {'clock': 0}");
    must_hold(shell_exits(2, "runback record --p1 idle --p2 idle --seed 7 -o a.rbk" WITH_MOCK).err,
              "game 'boxing', seed 7, frame 100000: the match has not ended");
    none_must_be_left();
}

Test(exec_game, chance_of_its_own_is_reported) {
    write_mock(
        "def keep_apart(self):\n"
        "        super().keep_apart()\n"
        "        if self.clock == boxing.ROUND - 9: self.boxers[0].x -= int.from_bytes(os.urandom(3), 'big') / 2**24");
    must_hold(shell_exits(2, "runback compare adaptive random --seed 7 --seeds 1 --set health=10" WITH_MOCK).err,
              "game 'boxing', seed 7, frame 9: it is not deterministic");
    none_must_be_left();
}

static void must_be_refused(const char *lines, const char *cause) {
    write_mock(lines);
    must_hold(shell_exits(2, "runback record --p1 idle --p2 idle --force -o a.rbk" WITH_MOCK).err, cause);
    none_must_be_left();
}

Test(exec_game, a_wrong_description_is_refused) {
    must_be_refused("fields = [Field('a', 'double')]", "the field 'a': 'kind' is none of");
    must_be_refused("fields = [Field('a'), Field('a')]", "'fields' has 'a' twice");
    must_be_refused("load = Simulation.load", "both `save` and `load`");
    must_be_refused("controls = None; turns = True", "'p1.score'");
    must_be_refused("controls = None; fields = [Field('p2.x')]", "needs a 'p1.x'");
    must_be_refused("revision = property(lambda self, count=iter(range(1, 9)): next(count))",
                    "must not change its name, revision");
}

Test(exec_game, an_ai_and_a_game_are_told_apart) {
    write_mock("pass");
    must_hold(shell_exits(2, "runback compare '" MOCK "' random").err, "this is a game and not an AI");
    write_text("mock.py", read_text(source_path("docs/examples/python_ai/counter.py")));
    must_hold(shell_exits(2, "runback compare idle random" WITH_MOCK).err, "this is an AI and not a game");
}
