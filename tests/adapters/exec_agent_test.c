#include "support.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>

static void enter(void) {
    scratch_enter();
    setenv("PYTHONPATH", source_path("harness/python"), 1);
    setenv("PYTHONDONTWRITEBYTECODE", "1", 1);
    write_text("counter.py", read_text(source_path("docs/examples/python_ai/counter.py")));
}

TestSuite(exec, .init = enter, .fini = scratch_leave);

#define COUNTER "exec:/usr/bin/python3 counter.py"
#define MOCK "exec:/usr/bin/python3 mock.py"

/* Each mock, and whatever it forks, holds a shared lock on the file `alive` for as long as it runs. */
static void write_mock(const char *call, const char *body) {
    write_text("mock.py", text_of("import fcntl, os, time, runback\n"
                                  "os.closerange(3, 99)\n"
                                  "alive = open('alive', 'a')\n"
                                  "fcntl.flock(alive, fcntl.LOCK_SH)\n"
                                  "print('started', file=alive, flush=True)\n"
                                  "class Mock(runback.Agent):\n"
                                  "    def %s(self, given):\n"
                                  "        %s\n"
                                  "runback.run(Mock)\n",
                                  call, body));
}

static void none_must_be_left(void) {
    cr_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    shell_exits(0, "flock -w 60 alive true");
}

static uint64_t hash_of(const rbk_game *game, const rbk_session *session) {
    return rbk_state_hash(rbk_session_frame(session)->state, game->info->state.count, 0);
}

Test(exec, results_do_not_depend_on_jobs) {
    const json_t *one = shell_json(0, "runback compare '" COUNTER "' random --seeds 2 --jobs 1 --json");
    const json_t *three = shell_json(0, "runback compare '" COUNTER "' random --seeds 2 --jobs 3 --json");
    cr_assert(json_equal(result_row(one, COUNTER, NULL), result_row(three, COUNTER, NULL)));
}

Test(exec, a_worker_keeps_one_child) {
    write_mock("act", "return 0");
    shell_exits(0, "runback compare '" MOCK "' random --seeds 3 --jobs 1");
    cr_assert_str_eq(read_text("alive"), "started\n");
    none_must_be_left();
}

Test(exec, sessions_share_a_child_and_rewind) {
    const rbk_game *game = open_duel("");
    rbk_agent *agent = NULL;
    rbk_session *first = NULL, *second = NULL;
    rbk_buffer checkpoint = {0};
    must(rbk_agent_open(&built_in_catalog, COUNTER, game, &agent, &error));
    cr_assert_str_eq(agent->api.name, "counter");
    rbk_session_config config = {.game = game, .seed = 3, .agents = {agent, agent}};
    must(rbk_session_create(&config, &first, &error));
    must(rbk_session_create(&config, &second, &error));
    play_frames(first, 400);
    must(rbk_session_checkpoint(first, &checkpoint, &error));
    play_frames(second, 800);
    play_frames(first, 300);
    must(rbk_session_rewind(first, rbk_buffer_bytes(&checkpoint), &error));
    play_frames(first, 400);
    cr_assert_eq(hash_of(game, first), hash_of(game, second));
    rbk_buffer_free(&checkpoint);
    rbk_session_destroy(first);
    rbk_session_destroy(second);
    rbk_agent_close(agent);
}

Test(exec, a_predictor_has_no_other_calls) {
    write_mock("predict", "print('stray'); return [1] * len(self.game.actions)");
    shell_exits(0, "RUNBACK_EXEC_LOG=log runback replay '%s' --mode shadow --ai '" MOCK "'",
                source_path("replays/poker.rbk"));
    must_hold(read_text("log"), "stray");
    must_hold(shell("runback compare '" MOCK "' random").err, "only predicts");
    must_hold(shell("runback compare 'exec:ls absent' random").err, "last error output:\n  ls: ");
}

Test(exec, thoughts_arrive) {
    write_mock("explain", "return [runback.Thought('plan', 'wait', 40)], {'mood': 7}\n    def act(self, _): return 0");
    rbk_thoughts thoughts;
    must(rbk_session_explain(open_session(open_duel(""), MOCK, "idle", 1), 0, &thoughts, &error));
    cr_assert_str_eq(thoughts.lines[0].text, "wait");
    cr_assert_str_eq(thoughts.gauges[0].name, "mood");
    cr_assert(thoughts.lines[0].percent == 40 && thoughts.gauges[0].value == 7);
}

Test(exec, gauge_names_are_limited) {
    write_mock("explain", "return [], {os.urandom(8).hex(): 1}\n    def act(self, _): return 0");
    rbk_session *session = open_session(open_duel(""), MOCK, "idle", 1);
    rbk_thoughts thoughts;
    for (int32_t i = 0; i < 1024; i++)
        must(rbk_session_explain(session, 0, &thoughts, &error));
    must_fail(rbk_session_explain(session, 0, &thoughts, &error), "limit of 1,024 names");
}

/* The module moves the real standard output to descriptor 4, after the mock's own file. */
static void must_be_reported(const char *body, const char *cause) {
    write_mock("act", text_of("print('last words', flush=True); %s", body));
    rbk_session *session = open_session(open_duel(""), MOCK, "idle", 1);
    for (int32_t i = 0; i < 2; i++) {
        must_fail(rbk_session_step(session, NULL, &error), cause);
        cr_assert_eq(error.status, RBK_ERROR_AGENT);
        must_hold(error.message, "last words");
    }
    none_must_be_left();
}

Test(exec, misbehaviour_is_reported) {
    must_be_reported("os._exit(7)", "exited with code 7");
    must_be_reported("os.kill(os.getpid(), 9)", "signal 9");
    must_be_reported("os._exit(3) if os.fork() else time.sleep(600)", "exited with code 3");
    must_be_reported("return 1 // 0", "ZeroDivisionError");
    must_be_reported("return 'punch'", "wrong type");
    must_be_reported("os.write(4, b'rubbish'); time.sleep(600)", "'rubbish'");
    must_be_reported(
        "os.write(4, b'\\x92\\xa3act\\xc6\\x7f\\0\\0\\0'); [os.write(4, bytes(1 << 20)) for _ in range(99)]",
        "flooded its standard output");
    must_be_reported("[os.write(2, b'last words' * 99999) for _ in range(99)]", "flooded its standard error");
}

Test(exec, a_hang_is_reported) {
    rbk_agent *agent = NULL;
    setenv("RUNBACK_EXEC_TIMEOUT", "0.2", 1);
    must_fail(rbk_agent_open(&built_in_catalog, "exec:flock alive sleep 600", open_duel(""), &agent, &error),
              "no answer");
    none_must_be_left();
}

Test(exec, commands_are_split_without_a_shell) {
    const rbk_game *game = open_duel("");
    rbk_agent *agent = NULL;
    must_fail(rbk_agent_open(&built_in_catalog, "exec:printf '%s|' \"a b\" c,salt=1 $X\\ y ''", game, &agent, &error),
              "'a b|c,salt=1|$X y||'");
    must_fail(rbk_agent_open(&built_in_catalog, "exec: ", game, &agent, &error), "needs a command");
    must_fail(rbk_agent_open(&built_in_catalog, "exec:a 'b", game, &agent, &error), "never closed");
    must_fail(rbk_agent_open(&built_in_catalog, "exec:./absent", game, &agent, &error), "cannot start it");
    cr_assert_eq(error.status, RBK_ERROR_AGENT);
}

Test(exec, a_stuck_child_dies_with_runback) {
    write_mock("act", "os.kill(os.getppid(), 9); time.sleep(600)");
    cr_assert_neq(shell("runback compare '" MOCK "' random --jobs 1").code, 0);
    none_must_be_left();
}

Test(exec, an_interrupted_compare_still_reports) {
    write_mock("act", "if not hasattr(Mock, 'sent'): Mock.sent = os.kill(os.getppid(), 2)\n        return 0");
    must_hold(shell("runback compare '" MOCK "' random --jobs 1 --seeds 1000 --json").out, "results");
    none_must_be_left();
}
