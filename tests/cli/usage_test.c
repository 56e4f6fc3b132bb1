/* Help, and wrong usage. */
#include "support.h"

TestSuite(usage, IN_SCRATCH);

Test(usage, every_command_has_help_with_an_example) {
    const char *commands[] = {"demo",   "play",    "watch",   "record", "verify",  "diff",
                              "replay", "predict", "compare", "gate",   "exploit", "report",
                              "info",   "export",  "recover", "lint",   "bench"};
    const char *overview = shell_exits(0, "runback --help").out;
    for (int32_t i = 0; i < RBK_COUNT(commands); i++) {
        must_hold(overview, text_of("\n  %s ", commands[i]));
        must_hold(shell_exits(0, "runback %s --help", commands[i]).out,
                  text_of("Example:\n  runback %s ", commands[i]));
    }
}

Test(usage, a_mistake_is_named_on_standard_error) {
    const char *mistakes[][2] = {
        {"", "usage:"},
        {"verfy", "did you mean 'verify'"},
        {"verify", "an argument is missing"},
        {"verify absent.rbk", "absent.rbk"},
        {"record --p1 idle --p2 idle", "--output is missing"},
        {"compare adaptive", "--vs"},
        {"compare adaptve random", "did you mean 'adaptive'"},
        {"compare adaptive random --seeds 0", "--seeds"},
        {"compare adaptive random --seeds", "needs a value"},
        {"compare adaptive random --sedes 3", "did you mean '--seeds'"},
        {"compare adaptive:oder=1 random", "did you mean 'order'"},
        {"compare adaptive random -j0", "--jobs"},
        {"compare adaptive random --set stage=moon", "moon"},
        {"export a.rbk", "--frames"},
    };
    for (int32_t i = 0; i < RBK_COUNT(mistakes); i++) {
        outcome run = shell_exits(2, "runback %s", mistakes[i][0]);
        must_hold(run.err, mistakes[i][1]);
        cr_assert_str_empty(run.out);
    }
}

static const char *offered(const char *words) {
    return shell_exits(0,
                       "bash -c 'source \"$1\"; shift; COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1)); _runback; echo "
                       "\"${COMPREPLY[*]}\"' bash '%s' '%s' %s",
                       source_path("harness/cli/completion.bash"), RUNBACK_PROGRAM, words)
        .out;
}

Test(usage, the_shells_complete_commands_flags_and_agents) {
    cr_assert_str_eq(offered("rec"), "record recover\n");
    cr_assert_str_eq(offered("record --ou"), "--output\n");
    cr_assert_str_eq(offered("gate --exact --ma"), "--margin --max-seeds --matches\n");
    cr_assert_str_eq(offered("record --p1 y"), "yomi\n");
    cr_assert_str_eq(offered("compare ad"), "adaptive\n");
    cr_assert_str_eq(offered("compare --out ad"), "\n");
    const char *zsh = "zsh -fc 'compadd() { echo $@; }; words=($2 gate) CURRENT=%d PREFIX=-; source $1' zsh '%s' '%s'";
    must_hold(shell_exits(0, zsh, 2, source_path("harness/cli/completion.zsh"), RUNBACK_PROGRAM).out, " recover lint ");
    must_hold(shell_exits(0, zsh, 3, source_path("harness/cli/completion.zsh"), RUNBACK_PROGRAM).out,
              " --jobs --shard ");
}

Test(usage, the_manual_page_holds_every_flag_and_sets_cleanly) {
    outcome set = shell_exits(0, "groff -man -ww -Tascii -P-cbou '%s.1' | tee page", RUNBACK_PROGRAM);
    cr_assert_str_empty(set.err);
    must_hold(set.out, "runback bench [PATH...]");
    shell_exits(0,
                "for flag in $(grep -o '^    {\"--[a-z0-9-]*' '%s' | cut -c7-); do grep -q -e \"^ *\\(-., "
                "\\)\\?$flag\" page || exit; done; test -n \"$flag\"",
                source_path("harness/cli/flags.c"));
}
