/* After a change to the data, the candidate is still judged, on the data that the baseline was accepted on. */
#include "tools/gate/gate_support.h"

TestSuite(retune, GATE_SUITE);

#define LIVE "runback gate --baseline base.json --vs persona:masher --set round_seconds=8"

static const json_t *effect_on(const json_t *results, const char *name) {
    EACH(effect, json_object_get(results, "retune"), "effects") {
        if (strcmp(get_text(effect, "name"), name) == 0)
            return effect;
    }
    cr_assert_fail("no effect on %s is reported", name);
    return NULL;
}

Test(retune, a_cosmetic_edit_changes_nothing) {
    record("ann", 1);
    shell_exits(0, STORED " --ai adaptive --accept");
    retune("39a7c9", "39a7ca");
    cr_assert_str_eq(shell_exits(0, STORED " --ai adaptive --data data --json").out,
                     shell_exits(0, STORED " --ai adaptive --json").out);
}

Test(retune, every_check_is_still_made_and_the_effect_is_reported) {
    record("ann", 1);
    shell_exits(0, STORED " --ai adaptive --accept");
    retune("timing 12 3 14", "timing 15 3 14");
    const char *changes[] = {"--data data", "--set delay=9"}, *names[] = {"fighters/ash.fgt", "delay"};
    for (int32_t i = 0; i < RBK_COUNT(changes); i++) {
        const json_t *results = shell_json(0, STORED " --ai adaptive %s --json", changes[i]);
        expect(results, "verify", "pass");
        expect(results, "shadow", "pass");
        expect(results, "takeover", "pass");
        must_hold(get_text(check_named(results, "ghost:ann"), "message"), "identical");
        cr_assert_str_eq(get_text(check_named(results, "vs:script:sweeps"), "data"), "accepted");
        cr_assert_str_eq(get_text(json_object_get(results, "retune"), "changed"), names[i]);
        must_hold(shell_exits(0, STORED " --ai adaptive %s --quiet", changes[i]).err, names[i]);
    }
}

Test(retune, its_effect_is_what_compare_measures_and_a_broken_ai_still_fails) {
    shell_exits(0, LIVE " --ai adaptive --max-seeds 16 --accept");
    retune("damage 4", "damage 9");
    const json_t *today = result_row(
        shell_json(0,
                   "runback compare adaptive --vs persona:masher --set round_seconds=8 --data data --seeds 16 --json"),
        "adaptive", "all");
    const json_t *effect = effect_on(shell_json(3, LIVE " --ai adaptive --data data --json"), "balance");
    cr_assert_float_eq(get_number(effect, "today"), get_estimate(today, "balance").value, 1e-6);
    cr_assert_neq(get_number(effect, "today"), get_number(effect, "accepted"));
    expect(shell_json(1, LIVE " --ai idle --data data --json"), "pooled", "regression");
    must_hold(shell_exits(0, LIVE " --ai idle --data data --max-seeds 16 --accept").out, "WORSE");
}

Test(retune, a_persona_is_data_too) {
    shell_exits(0, LIVE " --ai adaptive --max-seeds 16 --accept && mkdir -p data/personas");
    write_text("data/personas/masher.persona", read_text(source_path("fixtures/personas/turtle.persona")));
    const json_t *results = shell_json(1, LIVE " --ai idle --data data --json");
    expect(results, "vs:persona:masher", "regression");
    cr_assert_str_eq(get_text(json_object_get(results, "retune"), "changed"), "persona:masher");
}

Test(retune, data_that_is_not_utf8_is_kept_exactly) {
    shell_exits(0, "mkdir -p data/fighters && iconv -t utf-16 '%s' > data/fighters/ash.fgt",
                source_path("fixtures/fighters/ash.fgt"));
    shell_exits(0, LIVE " --ai adaptive --data data --accept" FEW_SEEDS);
    retune("damage 4", "damage 9");
    shell_exits(0, LIVE " --ai adaptive --data data --exact" FEW_SEEDS);
}

Test(retune, shards_merge_to_the_same_result) {
    shell_exits(0, LIVE " --ai adaptive --max-seeds 16 --accept");
    retune("damage 4", "damage 9");
    const char *whole = shell_exits(1, LIVE " --ai idle --data data --json").out;
    shell_exits(0, "mv runback-gate whole && for i in 1 2; do " LIVE
                   " --ai idle --data data --shard $i/2 --json > $i.json; done");
    cr_assert_str_eq(shell_exits(1, "runback report 1.json 2.json --json").out, whole);
    shell_exits(0, "runback diff whole/worst-fight.rbk runback-gate/worst-fight.rbk");
}
