/* The ghosts' check of themselves, through `replay`. */
#include "support.h"

TestSuite(ghost_check, IN_SCRATCH);

#define QUICK " --set round_seconds=5 "

static void record(const char *path, const char *ai, const char *flags) {
    shell_exits(0, "runback record --p1 persona:poker --p2 %s -o %s --matches 2 %s" QUICK, ai, path, flags);
}

static const json_t *ghost_mode(const char *arguments) {
    return json_object_get(shell_json(0, "runback replay %s --ai random --mode ghost --seeds 2 --json", arguments),
                           "ghost");
}

static const json_t *check_of(const char *arguments) {
    return json_object_get(ghost_mode(arguments), "check");
}

static const char *label_at(const json_t *check, const char *key, size_t index) {
    return json_string_value(get_item(check, key, index));
}

Test(ghost_check, one_ai_is_checked_on_held_out_matches_against_what_really_happened) {
    record("a.rbk", "adaptive:salt=1", "--player ann");
    record("b.rbk", "adaptive:salt=2", "--player bob --seed 2");
    const json_t *check = check_of("." QUICK), *ann = get_item(check, "points", 0);
    cr_assert_str_eq(get_text(check, "left_out"), "matches");
    cr_assert_eq(json_array_size(json_object_get(check, "ais")), 1);
    if (!rbk_word_is(get_text(ann, "name"), "ann"))
        ann = get_item(check, "points", 1);

    const json_t *info = shell_json(0, "runback info a.rbk --json");
    double balance =
        get_number(get_item(info, "sides", 1), "damage") - get_number(get_item(info, "sides", 0), "damage");
    cr_assert_eq(get_number(json_object_get(ann, "real"), "balance"), balance / 2);
}

Test(ghost_check, it_depends_on_neither_jobs_paths_nor_todays_settings) {
    record("a.rbk", "adaptive", "--player ann");
    record("b.rbk", "adaptive", "--player ann --seed 2");
    const json_t *check = check_of(". -j 1" QUICK);
    shell_exits(0, "mv a.rbk z.rbk");
    cr_assert(json_equal(check, check_of(". -j 2 --seed 9 --set round_seconds=8")));
}

Test(ghost_check, releases_are_left_out_in_turn) {
    record("a.rbk", "adaptive:release=1", "--player ann");
    record("b.rbk", "adaptive", "--player ann --seed 2");
    const json_t *check = check_of("." QUICK);
    cr_assert_str_eq(get_text(check, "left_out"), "ais");
    cr_assert_str_eq(get_text(get_item(check, "points", 0), "name"), "adaptive@1");

    const char *const spellings[] = {"adaptive@1", "adaptive:release=1", "adaptive release 1"};
    for (int32_t i = 0; i < RBK_COUNT(spellings); i++) {
        const json_t *other = check_of(text_of(". --recorded-ai '%s=idle'" QUICK, spellings[i]));
        cr_assert_not(json_equal(json_object_get(get_item(check, "points", 0), "forecast"),
                                 json_object_get(get_item(other, "points", 0), "forecast")));
        cr_assert(json_equal(json_object_get(get_item(check, "points", 1), "forecast"),
                             json_object_get(get_item(other, "points", 1), "forecast")));
    }
    cr_assert(json_equal(check, check_of(". --recorded-ai adaptive@1=adaptive:release=1" QUICK)));
}

Test(ghost_check, a_tagged_script_is_run_only_as_the_flag_says) {
    write_text("jab.inputs", "20 forward\n2 punch\nrepeat\n");
    record("a.rbk", "script:jab.inputs", "--tag ai=level=2");
    const json_t *unchecked = ghost_mode("." QUICK), *check = json_object_get(unchecked, "check");
    cr_assert_str_eq(get_text(check, "left_out"), "nothing");
    cr_assert_str_eq(label_at(check, "unrun_ais", 0), "level=2");
    must_hold(get_text(check, "advice"), "--recorded-ai level=2=AGENT");
    cr_assert_float_eq(get_estimate(unchecked, "balance").value, get_estimate(unchecked, "uncorrected_balance").value,
                       1e-6);
    must_hold(shell_exits(0, "runback replay . --ai random --seeds 2" QUICK).out, "1 unchecked ghost");

    check = check_of(". --recorded-ai level=2=script:jab.inputs,salt=1" QUICK);
    cr_assert_str_eq(get_text(check, "left_out"), "matches");
}

Test(ghost_check, the_recorded_ai_starts_from_the_recorded_memory) {
    record("first.rbk", "adaptive", "--save-p2 mind");
    record("a.rbk", "adaptive:memory=mind", "--tag ai=taught --seed 2");
    const json_t *check = check_of("a.rbk --recorded-ai taught=adaptive" QUICK);
    cr_assert(json_equal(check, check_of("a.rbk --recorded-ai taught=adaptive:memory=mind" QUICK)));
    record("second.rbk", "adaptive", "--save-p2 other --seed 3");
    cr_assert_not(json_equal(check, check_of("a.rbk --recorded-ai taught=adaptive:memory=other" QUICK)));
}

Test(ghost_check, a_wrong_label_or_agent_is_an_error_in_any_mode) {
    record("a.rbk", "adaptive", "");
    must_hold(shell_exits(2, "runback replay . --ai random --recorded-ai yomi=idle").err, "labels are 'adaptive@2'");
    must_hold(shell_exits(2, "runback replay . --ai random --recorded-ai adaptive").err, "LABEL=AGENT");
    must_hold(shell_exits(2, "runback replay . --ai random --recorded-ai adaptive=yomy").err, "yomy");
}

Test(ghost_check, a_single_match_leaves_nothing_to_check_on) {
    shell_exits(0, "runback record --p1 random --p2 adaptive -o a.rbk" QUICK);
    must_hold(get_text(check_of("." QUICK), "summary"), "not checked");
}

Test(ghost_check, a_ghost_keeps_to_its_side_where_the_sides_differ) {
    record("a.rbk", "adaptive", "");
    cr_assert(json_is_null(json_object_get(get_item(ghost_mode("." QUICK), "players", 0), "side")));
    cr_assert_eq(get_number(get_item(ghost_mode(". --set p2.fighter=bruno" QUICK), "players", 0), "side"), 1);
}

Test(ghost_check, sessions_of_another_length_draw_a_warning) {
    shell_exits(0, "runback record --p1 random --p2 adaptive -o a.rbk --matches 4" QUICK);
    const char *replay = "runback replay . --ai random --mode ghost --seeds 1 --json" QUICK;
    shell_exits(0, "%s | grep -q 'use --matches 4'", replay);
    shell_exits(1, "%s --matches 4 | grep -q 'use --matches'", replay);
}
