/* `runback ram`, on the example NES game. */
#include "spar.h"

#include <string.h>

TestSuite(ram, IN_SCRATCH);

#define TO_FIGHT "core nestopia\nwait 5\ntap start\nwait until ram[0] = 2\nmark start\n"

enum { P1_X = 0x0E, P2_X = 0x0F };

static const json_t *play(const char *steps, const char *flags) {
    write_text("a.steps", steps);
    return shell_json(0, "runback ram a.steps %s --json" WITH_ROM, flags);
}

static const char *values_in(const json_t *object) {
    return keep_reachable(json_dumps(json_object_get(object, "values"), JSON_COMPACT));
}

Test(ram, a_search_compares_marks_on_different_branches) {
    const json_t *results =
        play(TO_FIGHT "hold right for 7\nmark mine\nrewind start\nhold p2.left for 5\nmark theirs",
             "--find 'mine = start + 7 and theirs = start' --find 'THEIRS=start-5 and mine=start' --find 0");
    const json_t *mine = get_item(get_item(results, "searches", 0), "matches", 0);
    cr_assert_eq(get_number(mine, "address"), P1_X);
    cr_assert_str_eq(values_in(mine), "[100,107,100]");
    cr_assert_eq(get_number(get_item(get_item(results, "searches", 1), "matches", 0), "address"), P2_X);
    cr_assert_null(get_item(get_item(results, "searches", 2), "matches", 0));
    cr_assert_eq(get_number(get_item(results, "marks", 2), "frame"),
                 get_number(get_item(results, "marks", 0), "frame") + 5);
}

Test(ram, shown_bytes_get_a_row_for_each_change_and_a_poke_takes_no_time) {
    write_text("start.steps", TO_FIGHT);
    write_text("punch.steps", "\xEF\xBB\xBFpoke $0F 120\r\nTAP\tA # a punch\r\nwait 25");
    must_hold(shell_exits(0, "runback ram start.steps punch.steps --show 0x11-0x12" WITH_ROM).out,
              "mark   frames  0x0011  0x0012  step\n"
              "start      +0      40       0\n"
              "           +0      40       0  poke $0F 120\n"
              "           +1      40       4  TAP A\n"
              "           +3      40       4  wait 25\n"
              "           +9      28       4\n"
              "          +21      28       0\n");
}

Test(ram, it_prints_the_lines_that_a_profile_needs) {
    write_text("a.steps", "core nestopia\noption nestopia_favored_system pal\nwait 1");
    const char *hash = shell_exits(0, "sha1sum <'" SPAR_ROM "' | head -c 40").out;
    must_hold(shell_exits(0, "runback ram a.steps" WITH_ROM).out, text_of("rom %s\nrate 50\n", hash));
    must_hold(read_text(SPAR_PROFILE), hash);
}

Test(ram, each_mark_gets_a_picture_of_its_own_moment) {
    play(TO_FIGHT "wait 2\nmark still\nwait 1\nmark same\nhold right for 9\nmark moved", "--pictures shots");
    cr_assert_eq(memcmp(read_bytes("shots/start.png").data, "\x89PNG", 4), 0);
    shell_exits(0, "cmp shots/still.png shots/same.png");
    shell_exits(1, "cmp shots/same.png shots/moved.png");
    shell_exits(0, "cp shots/all-marks.png four.png");
    play(TO_FIGHT, "--pictures shots");
    shell_exits(0, "cmp shots/start.png shots/all-marks.png && ! cmp shots/start.png four.png");
}

Test(ram, a_mistake_is_named_with_its_place) {
    const char *mistakes[][3] = {
        {"wait 1", "", "a.steps:1: no core is named"},
        {"core nestopia\ntap strat", "", "a.steps:2: "},
        {"core nestopia\nmark a\ncore gambatte", "", "a.steps:3: 'core' must come before"},
        {"core nestopia\nmark a\nmark A", "", "a.steps:3: there is a mark 'A' already"},
        {"core nestopia\nmark ../a", "--pictures shots", "a.steps:2: '../a' can't be a name"},
        {"core nestopia\nrewind a", "", "a.steps:2: there is no mark 'a'"},
        {"core nestopia\nwait until screen = 2", "", "write ram[ADDRESS]"},
        {"core nestopia\nmark start", "--find 'strat > 1'", "did you mean 'start'"},
        {"core nestopia\nmark a", "--find 'a = ram[1]'", "only marks and numbers"},
        {"core nestopia\nmark a", "--show 0x7FF-0x800", "RAM ends at 0x07FF"},
        {"core nestopia\nmark a", "--show 0-256", "at most 256"},
        {"core nestopia", "--show 0", "need a mark"},
        {"core nestopia", "--set room=a", "did you mean 'rom'"},
    };
    for (int32_t i = 0; i < RBK_COUNT(mistakes); i++) {
        write_text("a.steps", mistakes[i][0]);
        must_hold(shell_exits(2, "runback ram a.steps %s" WITH_ROM, mistakes[i][1]).err, mistakes[i][2]);
    }
}
