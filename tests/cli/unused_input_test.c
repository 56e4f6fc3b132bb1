/* Flags and data that a run makes no use of. */
#include "support.h"

TestSuite(unused_input, IN_SCRATCH);

#define RECORD "runback record --p1 persona:poker --p2 adaptive --max-frames 60 -o a.rbk --force"

static void add_persona(const char *path) {
    shell_exits(0, "mkdir -p $(dirname %s) && cp %s %s", path, source_path("fixtures/personas/masher.persona"), path);
}

Test(unused_input, a_data_folder_that_is_read_draws_no_warning) {
    add_persona("mine/personas/poker.persona");
    add_persona("mine/personas/README.md");
    add_persona("mine/by-path.persona");
    cr_assert_str_eq(shell_exits(0, "runback record --p1 persona:poker --p2 persona:mine/by-path.persona "
                                    "--max-frames 60 -o a.rbk --data mine/")
                         .err,
                     "");
}

Test(unused_input, a_stray_data_file_is_named_with_its_proper_place) {
    const char *strays[] = {"poker.persona",
                            "persona/poker.persona",
                            "people/poker.persona",
                            "personas/poker.txt",
                            "personas/poker",
                            "personas/poker.persona.txt",
                            "personas/poker.v2.persona",
                            "rivals/poker.persona",
                            "personas/new/poker.persona",
                            "data/personas/poker.persona"};
    for (int32_t i = 0; i < RBK_COUNT(strays); i++) {
        add_persona(text_of("%d/%s", i, strays[i]));
        must_hold(shell_exits(0, RECORD " --data %d", i).err,
                  text_of("%d/%s is not loaded; --data would find it as %d/personas/poker.persona", i, strays[i], i));
    }
}

Test(unused_input, a_data_folder_that_is_not_read_is_named) {
    must_hold(shell_exits(0, "mkdir empty && " RECORD " --data empty").err, "nothing was loaded from --data empty");
    add_persona("mine/personas/pokr.persona");
    must_hold(shell_exits(0, RECORD " --data mine").err, "nothing was loaded from --data mine: this run uses no file");
}

Test(unused_input, a_flag_that_a_mode_has_no_use_for_is_named) {
    const char *cases[][2] = {
        {"replay a.rbk --ai adaptive --mode shadow --seeds 9", "--seeds is not used"},
        {"replay a.rbk --ai adaptive --mode shadow --set delay=9", "--set is not used"},
        {"replay a.rbk --ai adaptive --mode decisions --seed 9", "--seed is not used"},
        {"replay a.rbk --ai frequent --ai adaptive --mode shadow", "--ai frequent is not used"},
        {"predict a.csv --ai adaptive --side 2", "--side is not used"},
        {"predict a.csv --ai adaptive --plot --json", "--plot is not used"},
    };
    shell_exits(0, RECORD);
    write_text("a.csv", "action\njab\n");
    for (int32_t i = 0; i < RBK_COUNT(cases); i++)
        must_hold(shell_exits(0, "runback %s", cases[i][0]).err, cases[i][1]);
    cr_assert_str_eq(shell_exits(0, "runback predict a.rbk --ai adaptive --ai frequent --side 1 --side 1").err, "");
    must_hold(shell_exits(2, "runback play --html a.html --folder fights").err, "--html takes no --folder");
}

Test(unused_input, a_switch_that_the_config_file_sets_both_ways_is_refused) {
    write_text("runback.ini", "[gate]\nexact = yes\nexact = no\n");
    must_hold(shell_exits(2, "runback gate").err, "runback.ini:3: 'exact' is off here but on above");
}

Test(unused_input, lint_notes_a_line_that_replaces_another) {
    cr_assert_eq(occurrences(shell_exits(0, "cd '%s' && runback lint fighters stages battles personas rivals",
                                         source_path("fixtures"))
                                 .out,
                             "replaces"),
                 0);
    write_text("a.stage", "stage a\ncircle 9000\n\nCircle 8000\n");
    must_hold(shell_exits(0, "runback lint a.stage").out, "a.stage:4: this 'Circle' line replaces line 2");
    write_text("a.fgt",
               replaced(read_text(source_path("fixtures/fighters/ash.fgt")), "damage 4", "damage 5\ndamage 4"));
    must_hold(shell_exits(0, "runback lint a.fgt").out, "this 'damage' line replaces");
}

Test(unused_input, results_whose_numbers_were_rewritten_are_refused) {
    write_text("a.json", "{\"schema\": 1.0, \"command\": \"compare\", \"results\": []}");
    must_hold(shell_exits(2, "runback report a.json --json").err, "'schema' should be written as a whole number");
}
