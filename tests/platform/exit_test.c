/* A plugin can't end the program with a code of its own choice. */
#include "support.h"

#define QUITTER "plugin:" TEST_PLUGINS "/quitter.so"
#define RECORD "runback record --p1 idle --p2 '" QUITTER "' --seed 41 --max-frames 20 -o a.rbk --force"

TestSuite(plugin_exit, IN_SCRATCH);

static const char *quit(int code, const char *function, const char *place, const char *command) {
    return shell_exits(code, "export QUIT_WITH=%s QUIT_IN=%s; %s", function, place, command).err;
}

Test(plugin_exit, each_way_out_names_the_agent_seed_and_frame) {
    static const char *const functions[] = {"exit", "_exit", "_Exit", "quick_exit", "pthread_exit"};
    for (int32_t i = 0; i < RBK_COUNT(functions); i++)
        must_hold(quit(2, functions[i], "observe", RECORD),
                  text_of("agent '" QUITTER "' on side 2, seed 41, frame 7: it called %s\n", functions[i]));
    must_hold(quit(2, "errx", "observe", RECORD), "frame 7: it called exit");
}

Test(plugin_exit, every_place_is_covered) {
    must_hold(quit(2, "exit", "constructor", RECORD), "quitter.so': while opening or closing, it called exit");
    must_hold(quit(2, "exit", "close", RECORD), "quitter.so': while opening or closing, it called exit");
    must_hold(quit(2, "_exit", "destructor", RECORD), "quitter.so': it called _exit");
    must_hold(quit(2, "exit", "thread", RECORD), "quitter.so' on side 2, seed 41, frame 7: it called exit");
    must_hold(quit(2, "errx", "thread", RECORD), "a plugin or a library called exit");
}

Test(plugin_exit, it_may_end_its_own_threads_and_children) {
    quit(0, "pthread_exit", "thread", RECORD);
    quit(0, "_exit", "child", RECORD);
}

Test(plugin_exit, it_stops_a_bisection) {
    must_hold(
        quit(128, "exit", "observe", "runback gate --ai '" QUITTER "' --baseline random --vs random --bisect -j2"),
        "it called exit");
}

Test(plugin_exit, a_game_is_named) {
    const char *game = read_text(source_path("docs/examples/rps/rps.c"));
    write_text("game.c", replaced(game, "(void)game, (void)seed;", "exit(0);"));
    shell_exits(0, "cc -shared -fPIC -include stdlib.h -I'%s' game.c -o game.so", source_path("harness/include"));
    must_hold(shell_exits(2, "runback record --game game.so --p1 random --p2 random -o a.rbk").err,
              "game 'game.so': it called exit");
}
