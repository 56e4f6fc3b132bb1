/* The gate's ghosts, and its forecasts for their players. */
#include "tools/gate/gate_support.h"

TestSuite(gate_ghosts, GATE_SUITE);

#define SHORT " --set round_seconds=6" /* the ghosts' check plays many matches */
#define ON_FILE "runback gate replays --baseline base.json" FEW_SEEDS SHORT
#define ON_AGENT "runback gate replays --ai random --baseline adaptive" FEW_SEEDS SHORT

static void record_matches(const char *player, const char *persona, const char *flags) {
    shell_exits(0,
                "mkdir -p replays && runback record --p1 persona:%s --matches 2 --player %s -o replays/%s.rbk %s" SHORT,
                persona, player, player, flags);
}

static void record_two(void) {
    record_matches("ann", "poker", "--p2 adaptive");
    record_matches("bob", "jumper", "--p2 adaptive");
}

static const json_t *member(const json_t *object, const char *key, const char *inner) {
    const json_t *value = json_object_get(json_object_get(object, key), inner);
    cr_assert_not_null(value, "there is no %s.%s", key, inner);
    return value;
}

static const json_t *any_verdict(const char *command) {
    shell_exits(0, "%s --json > results.json; test $? -ne 2", command);
    return shell_json(0, "cat results.json");
}

static void expect_same_ghosts(const json_t *first, const json_t *second) {
    cr_assert(json_equal(member(first, "ghosts", "forecast"), member(second, "ghosts", "forecast")));
    cr_assert(json_equal(member(first, "ghosts", "check"), member(second, "ghosts", "check")));
    cr_assert(json_equal(json_object_get(check_named(first, "ghost:bob"), "forecast"),
                         json_object_get(check_named(second, "ghost:bob"), "forecast")));
}

static const json_t *merged(const char *command) {
    shell_exits(0, "for n in 1 2 3; do %s --shard $n/3 --json > $n.json; done; test -s 3.json", command);
    return any_verdict("runback report 1.json 2.json 3.json");
}

Test(gate_ghosts, forecasts_are_the_same_from_an_agent_a_file_and_shards) {
    record_two();
    const json_t *whole = any_verdict(ON_AGENT);
    const json_t *accepted = shell_json(0, ON_FILE " --ai adaptive --accept --json");
    cr_assert(json_equal(member(json_object_get(accepted, "ghosts"), "forecast", "candidate"),
                         member(json_object_get(whole, "ghosts"), "forecast", "baseline")));
    expect_same_ghosts(whole, any_verdict(ON_FILE " --ai random"));
    expect_same_ghosts(whole, merged(ON_AGENT));
    expect_same_ghosts(whole, merged(ON_FILE " --ai random"));
}

Test(gate_ghosts, a_ghost_file_stands_in_for_its_recordings) {
    const char *saved = "runback gate all.ghost --baseline base.json" FEW_SEEDS SHORT;
    record_two();
    shell_exits(0, "runback ghost replays -o all.ghost && %s --ai adaptive --accept", saved);
    const char *on_saved = "runback gate all.ghost --baseline base.json --ai random" FEW_SEEDS SHORT;
    expect_same_ghosts(any_verdict(ON_AGENT), any_verdict(on_saved));
    expect_same_ghosts(any_verdict(ON_AGENT), merged(on_saved));
    must_hold(shell_exits(2, "%s --ai adaptive replays", saved).err, "either them or the ghost file");

    record("ann", 5);
    shell_exits(0, "rm all.ghost && runback ghost replays -o all.ghost");
    must_hold(get_text(check_named(any_verdict(on_saved), "ghost:bob"), "message"), "the ghost file has changed");
}

Test(gate_ghosts, with_unalike_sides_the_forecast_is_replays_from_the_players_side) {
    record_matches("ann", "poker", "--p2 adaptive --set p2.fighter=bruno");
    const json_t *gate = any_verdict(ON_AGENT " --set p2.fighter=bruno");
    const json_t *replay = shell_json(0, "runback replay replays --ai random --mode ghost --seeds 8 --matches 1 "
                                         "--set p2.fighter=bruno --json" SHORT);
    const json_t *player = json_array_get(member(replay, "ghost", "players"), 0);
    const json_t *forecast = member(check_named(gate, "ghost:ann"), "forecast", "candidate");
    cr_assert_eq(get_number(player, "side"), 1);
    cr_assert(json_equal(json_object_get(forecast, "win_rate"), json_object_get(player, "win_rate")));
    cr_assert(json_equal(json_object_get(forecast, "balance"), json_object_get(player, "balance")));
}

Test(gate_ghosts, every_output_has_the_forecast_and_the_check) {
    record_two();
    shell_exits(0, "GITHUB_STEP_SUMMARY=summary.md " ON_AGENT " --junit junit.xml --out out > terminal; test $? -ne 2");
    const char *files[] = {"terminal", "summary.md", "junit.xml", "out/index.html"};
    for (int32_t i = 0; i < RBK_COUNT(files); i++) {
        must_hold(read_text(files[i]), "Forecast for the real players");
        must_hold(read_text(files[i]), "Checked on 4 matches");
    }
    must_hold(read_text("junit.xml"), "against the ghost");
    must_hold(read_text("junit.xml"), "Forecast for the real player: ");
}

Test(gate_ghosts, a_new_recording_changes_nothing_and_a_lost_one_is_named) {
    record_two();
    shell_exits(0, ON_FILE " --ai adaptive --accept");
    const json_t *before = any_verdict(ON_FILE " --ai adaptive");
    record("ann", 5);
    record("cat", 6);
    const json_t *after = any_verdict(ON_FILE " --ai adaptive");
    must_hold(get_text(check_named(after, "ghost:ann"), "message"), "identical");
    expect_same_ghosts(before, after);

    shell_exits(0, "rm replays/bob.rbk");
    must_hold(get_text(check_named(any_verdict(ON_FILE " --ai adaptive"), "ghost:ann"), "message"), "bob.rbk is gone");
}

Test(gate_ghosts, an_earlier_releases_ghosts_need_one_accept) {
    record("ann", 1);
    shell_exits(0, STORED " --ai adaptive --accept && sed -i 's/\"ghosts\":/\"unknown\":/' base.json");
    const json_t *results = shell_json(3, STORED " --ai adaptive --json");
    must_hold(get_text(check_named(results, "ghost:ann"), "message"), "changed in this release and need one --accept");
    expect(results, "vs:script:sweeps", "pass");
    must_hold(shell_exits(0, STORED " --ai adaptive --accept").out, "not comparable");
    shell_exits(0, STORED " --ai adaptive");
}

Test(gate_ghosts, a_damaged_check_or_forecast_is_refused) {
    record_two();
    shell_exits(0, ON_FILE " --ai adaptive --accept && cp base.json sound.json");
    shell_exits(0, "sed 's/\"0 1 1 /\"0 7 1 /' sound.json > base.json");
    must_hold(shell_exits(2, ON_FILE " --ai adaptive 2>&1").out, "'check' of 'ghosts'");
    shell_exits(0, "sed 's/\"seeds\": 8/\"seeds\": 9/' sound.json > base.json");
    must_hold(shell_exits(2, ON_FILE " --ai adaptive 2>&1").out, "'forecast' of the opponent 'ghost:ann'");
}

Test(gate_ghosts, recorded_ai_is_read_from_the_config_file_and_stored) {
    record_matches("ann", "poker", "--p2 script:sweeps --tag ai=mine");
    const json_t *without = shell_json(0, ON_FILE " --ai adaptive --accept --json");
    cr_assert_str_eq(get_text(member(without, "ghosts", "check"), "left_out"), "nothing");

    write_text("runback.ini", "[gate]\nrecorded-ai = mine=script:sweeps\n");
    must_hold(shell_exits(0, ON_FILE " --ai adaptive 2>&1").out, "counts only from the next --accept");
    shell_exits(0, ON_FILE " --ai adaptive --accept && rm runback.ini");
    const json_t *with = shell_json(0, ON_FILE " --ai adaptive --json");
    cr_assert_str_eq(get_text(member(with, "ghosts", "check"), "left_out"), "matches");
}

Test(gate_ghosts, accept_shows_no_change_between_different_measurements) {
    const char *accept = "runback gate --baseline base.json --ai adaptive --accept --vs script:sweeps" FEW_SEEDS;
    shell_exits(0, "%s", accept);
    const char *out = shell_exits(0, "%s --vs random", accept).out;
    must_hold(out, "No change is shown for pooled, balance, since the opponents are not the same");
    cr_assert_null(strstr(out, "Not shown to be as good"), "%s", out);
    must_hold(shell_exits(0, "%s --vs random --matches 2", accept).out, "was 1, and is now 2");
    cr_assert_null(strstr(shell_exits(0, "%s --vs random --matches 2", accept).out, "not comparable"));
}

Test(gate_ghosts, an_opponent_among_very_many_gets_the_figures_that_it_would_alone) {
    const char *gate = "runback gate --ai adaptive --baseline adaptive:salt=1 --max-seeds 32 --set round_seconds=1";
    const json_t *many = any_verdict(text_of("%s $(seq -f '--vs random:salt=%%g' 34)", gate));
    for (int32_t salt = 32; salt <= 33; salt++) {
        const char *name = text_of("vs:random:salt=%d", salt);
        const json_t *among = check_named(many, name);
        const json_t *alone = check_named(any_verdict(text_of("%s --vs random:salt=%d", gate, salt)), name);
        cr_assert(get_number(among, "seeds") == 32 && get_number(alone, "seeds") == 32);
        cr_assert(json_equal(member(among, "difference", "high"), member(alone, "difference", "high")));
        cr_assert_str_neq(get_text(among, "message"), "the fights are identical on 32 seeds");
    }
}
