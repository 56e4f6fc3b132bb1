/* The first difference that changes the fight, in `replay --mode decisions`. */
#include "support.h"

TestSuite(first_change, IN_SCRATCH);

static void record(const char *script, const char *flags) {
    write_text("old.inputs", script);
    shell_exits(0, "runback record --p1 idle --p2 script:old.inputs --max-frames 200 -o a.rbk %s", flags);
}

static const json_t *replay(const char *script, const char *flags) {
    write_text("new.inputs", script);
    return json_object_get(
        shell_json(1, "runback replay a.rbk --ai script:new.inputs --mode decisions --json %s", flags), "decisions");
}

static const char *report(void) {
    return shell_exits(1, "runback replay a.rbk --ai script:new.inputs --mode decisions").out;
}

Test(first_change, an_input_during_a_move_is_not_it) {
    record("10\n1 kick\n89\n20 forward\n900\n", "--lean");
    const json_t *found = replay("10\n1 kick\n3 punch\n86\n20 back\n900\n", "");
    const json_t *change = json_object_get(found, "first_change");
    cr_assert_eq(get_number(json_object_get(found, "first_difference"), "frame"), 12);
    cr_assert(get_number(change, "frame") == 101 && get_number(change, "input_frame") == 101);
    cr_assert_str_eq(get_text(change, "replayed"), "back");
    cr_assert_str_eq(get_text(change, "recorded"), "forward");
    must_hold(report(), "The fight first changes on frame 101: it holds back");
    must_hold(report(), "runback watch a.rbk --frame 101");
}

Test(first_change, there_may_be_none) {
    record("10\n1 kick\n900\n", "");
    const json_t *found = replay("10\n1 kick\n3 punch\n900\n", "");
    cr_assert(json_is_false(json_object_get(found, "same")) && json_is_null(json_object_get(found, "first_change")));
    must_hold(report(), "No difference changes the fight, in the 200 frames compared.");
}

/* Rock-paper-scissors with the step's first line extended. In it, `rock` and `rock paper` are the same throw. */
static void build_game(const char *extra) {
    const char *source = read_text(source_path("docs/examples/rps/rps.c"));
    source = replaced(source, "wins[RBK_SIDES], thrown;", "wins[RBK_SIDES], thrown, held, presses;");
    source = replaced(source, "{\"thrown\", RBK_FIELD_NUMBER, 0}", "{\"thrown\"}, {\"held\"}, {\"presses\"}");
    source = replaced(source, "->last[!seat];", "->last[!seat] + 4 * ((const state *)now)->held;");
    write_text("game.c", replaced(source, "    int32_t throws = (", text_of("%s int32_t throws = (", extra)));
    shell_exits(0, "cc -shared -fPIC -I'%s' game.c -o game.so", source_path("harness/include"));
}

Test(first_change, fields_that_remember_inputs_are_not_the_fight) {
    build_game("now->held = inputs[1]; now->presses += inputs[1];"); /* one is observed, and one never heals */
    record("900 rock\n", "--game game.so");
    const json_t *found = replay("4 rock\n1 rock paper\n15 rock\n900 scissors\n", "--game game.so");
    cr_assert_eq(get_number(json_object_get(found, "first_difference"), "frame"), 5);
    cr_assert_eq(get_number(json_object_get(found, "first_change"), "frame"), 21);
}

Test(first_change, a_buffered_input_is_named_when_it_takes_effect) {
    build_game("now->presses |= inputs[1] & 2; now->wins[1] += now->thrown == 9 && now->presses;");
    record("900 rock\n", "--game game.so");
    const json_t *change =
        json_object_get(replay("4 rock\n1 rock paper\n900 rock\n", "--game game.so"), "first_change");
    cr_assert(get_number(change, "frame") == 10 && get_number(change, "input_frame") == 5);
    cr_assert_str_eq(get_text(change, "replayed"), "rock paper");
}
