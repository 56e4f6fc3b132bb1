#include "session/input_script.h"
#include "support.h"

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

static void assert_hold(int32_t time, rbk_script_hold expected) {
    rbk_script_hold found = rbk_script_hold_at(&script, time);
    cr_assert(found.input == expected.input && found.start == expected.start && found.end == expected.end,
              "at %d it holds %d from %d to %d", time, found.input, found.start, found.end);
}

Test(script, a_hold_says_how_long_it_lasts) {
    must(load("2 left\n0 fire\n3 left fire\n"));
    assert_hold(1, (rbk_script_hold){1, 0, 2});
    assert_hold(2, (rbk_script_hold){3, 2, 5});
    assert_hold(5, (rbk_script_hold){0, 5, INT32_MAX});
    must(load("2 left\n3 fire\nrepeat\n"));
    assert_hold(11, (rbk_script_hold){1, 10, 12});
    assert_hold(14, (rbk_script_hold){2, 12, 15});
    must(load("1000 left\nrepeat\n"));
    assert_hold(INT32_MAX - 2, (rbk_script_hold){1, 2147483000, INT32_MAX});
}

Test(script, errors_give_the_place_and_the_cause) {
    must_fail(load("1 left\n1 fier\n"), "a.inputs:2: ");
    must_hold(error.message, "fire");
    must_fail(load("0 left\nrepeat\n"), "nothing to repeat");
    must_fail(load("1\nrepeat\n1\n"), "a.inputs:3: nothing can follow");
    must_fail(load("# soon\n"), "empty");
}
