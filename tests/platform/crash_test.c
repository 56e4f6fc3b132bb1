#include "support.h"

#include <string.h>

#define CRASHER "plugin:" TEST_PLUGINS "/crasher.so"

TestSuite(crash, IN_SCRATCH);

Test(crash, each_fault_names_the_agent_seed_and_frame) {
    static const char *const cases[][2] = {{"address", "SIGSEGV"}, {"stack", "SIGSEGV"}, {"bus", "SIGBUS"},
                                           {"sum", "SIGFPE"},      {"code", "SIGILL"},   {"abort", "SIGABRT"}};
    for (int32_t i = 0; i < RBK_COUNT(cases); i++) {
        const char *agent = text_of(CRASHER ",in=act,how=%s", cases[i][0]);
        must_hold(shell_exits(2, "runback record --p1 random --p2 '%s' --seed 41 -o %d.rbk", agent, i).err,
                  text_of("runback: agent '%s' on side 2, seed 41, frame 7: it crashed with %s", agent, cases[i][1]));
    }
}

Test(crash, a_worker_thread_that_overflows_its_stack_is_reported_once) {
    const char *said =
        shell_exits(2, "runback compare random '" CRASHER ",in=worker,how=stack' --vs random --seeds 500 --jobs 4").err;
    must_hold(said, "frame 7: it crashed with SIGSEGV");
    cr_assert_null(strstr(strstr(said, "crashed") + 1, "crashed"));
}

Test(crash, other_calls_are_covered) {
    must_hold(shell_exits(2, "runback record --p1 '" CRASHER ",in=open,how=abort' --p2 idle -o a.rbk").err,
              "how=abort': while opening");
    must_hold(
        shell_exits(2, "runback record --p1 '" CRASHER ",in=predict,how=abort' --p2 persona:rushdown -o b.rbk").err,
        "how=abort' on side 1");
}

Test(crash, it_stops_a_bisection) {
    must_hold(
        shell_exits(128, "runback gate --ai '" CRASHER ",in=act,how=address' --baseline random --vs random --bisect")
            .err,
        "it crashed");
}

Test(crash, one_outside_an_agent_is_not_blamed_on_it) {
    outcome ended =
        shell("ulimit -c 0; runback record --p1 '" CRASHER ",in=exit,how=abort' --p2 random -o a.rbk; echo code $?");
    must_hold(ended.out, "code 134");
    cr_assert_null(strstr(ended.err, "agent"));
}
