/* Help, and wrong usage. */
#include "support.h"

TestSuite(usage, IN_SCRATCH);

Test(usage, every_command_has_help_with_an_example) {
    const char *commands[] = {"demo", "record", "verify", "diff", "predict", "compare", "info", "export", "lint"};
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
        {"compare adaptive random --sedes 3", "--sedes"},
        {"compare adaptive random --set stage=moon", "moon"},
        {"export a.rbk", "--frames"},
    };
    for (int32_t i = 0; i < RBK_COUNT(mistakes); i++) {
        outcome run = shell_exits(2, "runback %s", mistakes[i][0]);
        must_hold(run.err, mistakes[i][1]);
        cr_assert_str_empty(run.out);
    }
}
