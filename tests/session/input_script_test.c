#include "support.h"

#include <runback/script.h>

TestSuite(script, IN_SCRATCH);

static rbk_script script;

static rbk_status load(const char *text) {
    static const char *const buttons[] = {"left", "fire"};
    rbk_data *data = NULL;
    write_text("a.inputs", text);
    must(rbk_data_open(NULL, &data, &error));
    rbk_script_free(&script);
    script = (rbk_script){0};
    rbk_status status = rbk_script_load(&script, data, "a.inputs", (rbk_names){buttons, 2}, &error);
    rbk_data_close(data);
    return status;
}

Test(script, holds_each_line_then_lets_go) {
    const rbk_input expected[] = {1, 1, 0, 3, 0, 0};
    must(load("2 left\n0 fire\n1\n1 FIRE left"));
    for (int32_t time = 0; time < RBK_COUNT(expected); time++)
        cr_assert_eq(rbk_script_input(&script, time), expected[time], "at %d", time);
}

Test(script, repeats) {
    must(load("2 left\n1 fire\nrepeat\n"));
    for (int32_t time = 0; time < 20; time++)
        cr_assert_eq(rbk_script_input(&script, time), time % 3 < 2 ? 1 : 2);
}

Test(script, errors_give_the_place_and_the_cause) {
    must_fail(load("1 left\n1 fier\n"), "a.inputs:2: ");
    must_hold(error.message, "fire");
    must_fail(load("0 left\nrepeat\n"), "nothing to repeat");
    must_fail(load("1\nrepeat\n1\n"), "a.inputs:3: nothing can follow");
    must_fail(load("# soon\n"), "empty");
}
