#include "support.h"

TestSuite(tag, IN_SCRATCH);

#define QUICK "--set round_seconds=3"

static const char *tag_of(const json_t *results, const char *key) {
    return get_text(json_object_get(results, "tags"), key);
}

Test(tag, is_saved_by_every_command_that_writes_results) {
    shell_exits(0, "runback record --p1 persona:poker --p2 adaptive --max-frames 600 -o a.rbk");
    const char *commands[] = {"compare idle random --seeds 1 " QUICK, "predict a.rbk --ai adaptive",
                              "replay a.rbk --ai adaptive --mode shadow",
                              "gate --ai random --baseline random --vs idle " QUICK};
    for (int32_t i = 0; i < RBK_COUNT(commands); i++) {
        const json_t *results = shell_json(0, "runback %s --tag abc123 --tag branch=a=b --json", commands[i]);
        cr_assert_str_eq(tag_of(results, "tag"), "abc123");
        cr_assert_str_eq(tag_of(results, "branch"), "a=b");
    }
}

Test(tag, survives_shards_and_redrawing) {
    for (int32_t i = 1; i <= 2; i++)
        shell_exits(
            0, "runback compare idle random --seeds 2 " QUICK " --shard %d/2 --tag abc --tag host=h%d --json >%d.json",
            i, i, i);
    shell_exits(0, "runback report 1.json 2.json --tag build=7 --json >merged.json");
    const json_t *again = shell_json(0, "runback report merged.json --tag 'build=<b>8' --out page --json");
    cr_assert_str_eq(tag_of(again, "tag"), "abc");
    cr_assert_str_eq(tag_of(again, "host"), "h1, h2");
    must_hold(read_text("page/index.html"), "abc · host=h1, h2 · build=&lt;b&gt;8");
}

Test(tag, that_is_empty_is_refused) {
    must_hold(shell_exits(2, "runback compare idle random --tag ''").err, "has no value");
    must_hold(shell_exits(2, "runback compare idle random --tag commit=").err, "has no value");
}
