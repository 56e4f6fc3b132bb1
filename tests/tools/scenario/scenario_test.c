#include "support.h"

#include "tools/scenario/scenario.h"

TestSuite(scenario, IN_SCRATCH);

static scenario_outcome found;

static rbk_status run_file(const char *path, const char *ai, uint64_t first_seed) {
    static rbk_arena arena;
    tournament_rules rules = {.catalog = &built_in_catalog, .game = open_duel(""), .first_seed = first_seed};
    rbk_agent_spec spec;
    must(rbk_agent_spec_parse(&built_in_catalog, ai, &arena, &spec, &error));
    return scenario_run(path, &rules, &spec, "failed", &arena, &found, &error);
}

static bool holds(const char *text, const char *ai) {
    write_text("a.scenario", text);
    must(run_file("a.scenario", ai, 1));
    return found.holds;
}

Test(scenario, adaptive_passes_the_shipped_ones) {
    static const char *const names[] = {"learns-sweeps", "reads-a-combo", "finishes-off"};
    for (int32_t i = 0; i < RBK_COUNT(names); i++)
        for (uint64_t seed = 1; seed < 300; seed += 100) {
            must(run_file(source_path(text_of("fixtures/scenarios/%s.scenario", names[i])), "adaptive", seed));
            cr_expect(found.holds, "%s", found.message);
            cr_expect(!found.holds || !found.recording);
        }
    shell_exits(0, "runback lint '%s'", source_path("fixtures/scenarios"));
}

Test(scenario, a_failure_leaves_its_fight) {
    must(run_file(source_path("fixtures/scenarios/learns-sweeps.scenario"), "adaptive:learn=off", 1));
    cr_assert(!found.holds && found.frame > 0, "%s", found.message);
    must_hold(found.message, "on seed ");
    shell_exits(0, "runback verify '%s'", found.recording);
}

Test(scenario, fields_are_compared_under_the_settings) {
    const char *setup = "vs idle\nseeds 2\nset start.p2.health=40\n";
    cr_assert(holds(text_of("%sframe 0: p2.health is 40\nframe 9: p2.health is at most 40", setup), "idle"));
    cr_assert_not(holds(text_of("%sframe 9: p2.health is at least 41", setup), "idle"));
    must_hold(found.message, "a.scenario:4: 'frame 9: p2.health is at least 41' held on 0 of 2 seeds");
    must_hold(found.message, "on seed 1 it was 40");
}

Test(scenario, what_is_never_reached_fails) {
    cr_assert_not(holds("vs idle\nframes 50\nframe 51: p2.health is at least 0", "idle"));
    must_hold(found.message, "never reached: the fight ends at frame 50");
    cr_assert_not(holds("vs idle\nframes 50\nafter 1 sweep(s), blocks at most 1 of the next 2", "idle"));
    must_hold(found.message, "only 0 of the 3");
}

Test(scenario, a_share_of_seeds_may_be_enough) {
    const char *claim = "vs script:sweeps\nseeds 40\nafter 3 attacks, is hit by 0 of the next 1";
    cr_assert_not(holds(claim, "random"));
    cr_assert(holds(text_of("%s on 5%% of seeds", claim), "random"), "%s", found.message);
}

Test(scenario, paths_start_from_its_folder_and_the_ai_may_take_side_1) {
    shell_exits(0, "mkdir own && cp '%s' own/mine.inputs", source_path("fixtures/scripts/sweeps.inputs"));
    write_text("own/b.scenario", "side 1\nseeds 1\nvs script:mine.inputs\nframe 900: p1.health is at most 99\n");
    must(run_file("own/b.scenario", "idle", 1));
    cr_assert(found.holds, "%s", found.message);
    cr_assert_str_eq(found.name, "b");
}

Test(scenario, errors_give_the_line_and_the_cause) {
    static const char *const cases[][3] = {
        {"vs idle", "a.scenario: ", "no expectation"},
        {"frame 1: p1.health is 1", "a.scenario: ", "other side"},
        {"\nseds 3", "a.scenario:2: ", "seeds"},
        {"seeds 3\nseeds 4", "a.scenario:2: ", "line 1"},
        {"\nset nonsense=1", "a.scenario:2: ", "nonsense"},
        {"\nvs idel", "a.scenario:2: ", "idle"},
        {"3 forward\nvs idle", "a.scenario:2: ", "both"},
        {"3 forward\n\n4 kik", "a.scenario:3: ", "kick"},
        {"frame 1: p1.helth is 1", "a.scenario:1: ", "p1.health"},
        {"frame 1: p1.health is", "a.scenario:1: ", "the end of the line"},
        {"frame 1: p1.health is 1 on 9 of seeds", "a.scenario:1: ", "'%'"},
        {"after 1 sweep, eats 1 of the next 2", "a.scenario:1: ", "'eats'"},
        {"after 1 sweep, blocks 3 of the next 2", "a.scenario:1: ", "of the next"},
    };
    for (int32_t i = 0; i < RBK_COUNT(cases); i++) {
        write_text("a.scenario", cases[i][0]);
        must_fail(run_file("a.scenario", "idle", 1), cases[i][1]);
        must_hold(error.message, cases[i][2]);
    }
    must_hold(shell_exits(1, "runback lint a.scenario").out, "a.scenario:1: ");
}
