#include "support.h"

#include <runback/duel.h>

TestSuite(persona, IN_SCRATCH);

#define LEFT_AND_RIGHT \
    "behaviour west\nif time then done\nelse hold left\nbehaviour east\nif time then done\nelse hold right\n"

/* One persona, shown whatever the test puts in `seen`. */
static rbk_agent *agent;
static void *mind;
static rbk_duel_observation seen;
static int32_t frame;

static void become(const char *text) {
    if (mind)
        agent->api.destroy(mind);
    rbk_agent_close(agent);
    write_text("my.persona", text_of("persona mine\nfumble 0\n%s", text));
    agent = open_agent("persona:my.persona");
    mind = new_mind(agent);
    seen = (rbk_duel_observation){.fighting = 1, .health = 100, .wall = 3000, .distance = 500, .opponent_x = 500};
    frame = 0;
}

static rbk_input next(void) {
    rbk_input input = 0;
    must(agent->api.observe(mind, &(rbk_view){.frame = frame++, .observation = (const int32_t *)&seen}, &error));
    must(agent->api.act(mind, 0, &input, &error));
    return input;
}

static void tell(int32_t kind) {
    must(agent->api.notice(mind, &(rbk_notice){.kind = kind}, &error));
}

static rbk_input next_attack(void) {
    rbk_input input = next();
    tell(RBK_NOTICE_OWN_ACTION);
    return input;
}

static int32_t frames_holding(rbk_input input, int32_t frames) {
    int32_t count = 0;
    for (int32_t i = 0; i < frames; i++)
        count += next() == input;
    return count;
}

Test(persona, the_first_rule_that_holds_runs) {
    become("behaviour b\nif health < 20 and not guarding then hold back\nif health <= 50 then hold left\n"
           "else hold right\ntask b\n");
    cr_assert_eq(next(), RBK_DUEL_RIGHT);
    seen.health = 20;
    cr_assert_eq(next(), RBK_DUEL_LEFT);
    seen.health = 19;
    cr_assert_eq(next(), RBK_DUEL_BACK);
    seen.opponent_stance = RBK_STANCE_BLOCK_LOW;
    cr_assert_eq(next(), RBK_DUEL_LEFT);
}

Test(persona, a_used_behaviour_gives_way_when_it_is_done) {
    become("behaviour close\nif distance < 600 then done\nelse approach opponent\n"
           "behaviour b\nif health then use close\nelse hold down\ntask b\n");
    cr_assert_eq(next(), RBK_DUEL_DOWN);
    seen.distance = 600;
    cr_assert_eq(next(), RBK_DUEL_FORWARD);
}

Test(persona, a_reflex_interrupts) {
    become("behaviour r\nif threat then guard low\nbehaviour b\nelse hold left\nreflex r\ntask b\n");
    cr_assert_eq(next(), RBK_DUEL_LEFT);
    tell(RBK_NOTICE_THREAT);
    cr_assert_eq(next(), RBK_DUEL_BLOCK | RBK_DUEL_DOWN);
    tell(RBK_NOTICE_RESULT);
    cr_assert_eq(next(), RBK_DUEL_LEFT);
}

Test(persona, a_task_needs_only_its_condition) {
    become(LEFT_AND_RIGHT "opportunity opponent west within 2000\ntask east if health < 50\n");
    cr_assert_eq(frames_holding(RBK_DUEL_LEFT, 50), 50);
    seen.distance = 2001;
    cr_assert_eq(frames_holding(0, 50), 50);
    seen.health = 10;
    cr_assert_eq(frames_holding(RBK_DUEL_RIGHT, 50), 50);
}

Test(persona, use_wears_fascination_out_and_time_restores_it) {
    const char *const rates[] = {"0 0", "100 0"};
    int32_t counts[2];
    for (int32_t i = 0; i < 2; i++) {
        become(text_of(LEFT_AND_RIGHT "fond opponent 100\nfascination %s\nopportunity opponent west\ntask east\n",
                       rates[i]));
        counts[i] = frames_holding(RBK_DUEL_LEFT, 400);
    }
    cr_assert(counts[0] > 150 && counts[0] < 250 && counts[1] < 20, "%d and %d", counts[0], counts[1]);
    become(LEFT_AND_RIGHT "fond opponent 100\nfascination 100 100\nopportunity opponent west\ntask east\n");
    cr_assert_gt(frames_holding(RBK_DUEL_LEFT, 400), 20);
}

Test(persona, heat_brings_on_the_intimate_opportunities) {
    become(LEFT_AND_RIGHT "attitude 20\nenthusiasm 100\n"
                          "opportunity opponent west intimacy 0\nopportunity opponent east intimacy 100\n");
    cr_assert_eq(frames_holding(RBK_DUEL_LEFT, 20), 20);
    for (int32_t i = 0; i < 8; i++)
        tell(RBK_NOTICE_OWN_RESULT);
    cr_assert_eq(frames_holding(RBK_DUEL_RIGHT, 20), 20);
}

Test(persona, an_opponent_who_is_down_offers_nothing) {
    become(LEFT_AND_RIGHT "opportunity opponent west\n");
    seen.opponent_stance = RBK_STANCE_FALL;
    cr_assert_eq(frames_holding(0, 20), 20);
    seen.opponent_stance = RBK_STANCE_STAND;
    cr_assert_eq(next(), RBK_DUEL_LEFT);
}

Test(persona, a_script_plays_once_and_hands_back) {
    write_text("steps.inputs", "2 back\n1 down\nrepeat\n");
    become("behaviour b\nif health = 100 then script steps.inputs\nelse hold left\ntask b\n");
    cr_assert_eq(next(), RBK_DUEL_BACK);
    seen.health = 50;
    cr_assert_eq(next(), RBK_DUEL_BACK);
    cr_assert_eq(next(), RBK_DUEL_DOWN);
    cr_assert_eq(next(), RBK_DUEL_LEFT);
}

Test(persona, switch_every_moves_through_the_patterns) {
    become("switch_every 3\npattern punch down+punch\npattern kick\nbehaviour b\nelse strike\ntask b\n");
    const rbk_input p = RBK_DUEL_PUNCH, k = RBK_DUEL_KICK, expected[] = {p, p | RBK_DUEL_DOWN, p, k, k, k, p};
    for (int32_t i = 0; i < RBK_COUNT(expected); i++)
        cr_assert_eq(next_attack(), expected[i], "attack %d", i);
    cr_assert_eq(agent->api.pattern_changes(mind), 2);
}

Test(persona, fumble_spoils_its_share_of_attacks) {
    become("behaviour b\nelse attack punch\ntask b\n");
    cr_assert_eq(frames_holding(RBK_DUEL_PUNCH, 400), 400);
    become("fumble 25\nbehaviour b\nelse attack punch\ntask b\n");
    int32_t clean = frames_holding(RBK_DUEL_PUNCH, 400);
    cr_assert(clean > 270 && clean < 330, "%d", clean);
}

static int32_t first_guard(int32_t delay) {
    write_text("kicks.inputs", "200\n2 heavy kick\n");
    write_text("d.persona", text_of("persona d\ndelay %d\nbehaviour b\nif threat then guard high\ntask b\n", delay));
    rbk_session *session = open_session(open_duel(""), "persona:d.persona", "script:kicks.inputs", 1);
    const rbk_frame *now = rbk_session_frame(session);
    do
        must(rbk_session_step(session, NULL, &error));
    while (now->number < 400 && !(now->inputs[0] & RBK_DUEL_BLOCK));
    return now->number;
}

Test(persona, delay_makes_it_react_later) {
    cr_assert_eq(first_guard(12) - first_guard(7), 5);
}

Test(persona, a_snapshot_brings_back_the_same_choices) {
    static rbk_buffer snapshot;
    rbk_input first[100];
    become(LEFT_AND_RIGHT "opportunity opponent west\nopportunity opponent east\n");
    frames_holding(0, 10);
    must(agent->api.save(mind, RBK_SAVE_SNAPSHOT, &snapshot, &error));
    for (int32_t i = 0; i < RBK_COUNT(first); i++)
        first[i] = next();
    must_fail(agent->api.load(mind, RBK_SAVE_SNAPSHOT, (rbk_bytes){snapshot.data, 8}, &error), "snapshot");
    must(agent->api.load(mind, RBK_SAVE_SNAPSHOT, rbk_buffer_bytes(&snapshot), &error));
    frame = 10;
    for (int32_t i = 0; i < RBK_COUNT(first); i++)
        cr_assert_eq(next(), first[i]);
}

Test(persona, explain_names_the_behaviour_and_the_rule) {
    become("behaviour jab\nelse hold punch\npattern kick punch\nopportunity opponent jab\n");
    next();
    rbk_thoughts thoughts = {0};
    must(agent->api.explain(mind, 0, &thoughts, &error));
    const char *text = "";
    for (const rbk_thought *line = thoughts.lines; line < thoughts.lines + thoughts.count; line++)
        text = text_of("%s%s: %s\n", text, line->topic, line->text);
    must_hold(text, "Behaviour: jab\nRule: hold punch\nPattern: number 1, step 1 of 2\n");
    must_hold(text, "Fascination: jab\nHeat: ");
}

Test(persona, lint_gives_the_file_and_line) {
    static const char *const cases[][3] = {
        {"fumbel 3", "bad.persona:2", "fumble"},
        {"fumble 101", "bad.persona:2", "100"},
        {"else done", "bad.persona:2", "behaviour NAME"},
        {"pattern down+kik", "bad.persona:2", "kik"},
        {"behaviour b\nif thret then done", "bad.persona:3", "threat"},
        {"behaviour b\nelse use b", "bad.persona:3", "earlier"},
        {"behaviour b\nelse done\nif threat then mash", "bad.persona:4", "never run"},
        {"behaviour b\nelse script gone.inputs", "bad.persona:3", "gone.inputs"},
        {"behaviour b\nelse strike\ntask b", "bad.persona", "'pattern'"},
    };
    for (int32_t i = 0; i < RBK_COUNT(cases); i++) {
        write_text("bad.persona", text_of("persona bad\n%s\n", cases[i][0]));
        outcome result = shell_exits(1, "runback lint bad.persona 2>&1");
        must_hold(result.out, cases[i][1]);
        must_hold(result.out, cases[i][2]);
    }
    shell_exits(0, "runback lint '%s'/*.persona", source_path("fixtures/personas"));
}

Test(persona, vs_personas_means_all_of_them) {
    static const char *const names[] = {"rushdown", "turtle",   "poker",    "jumper",
                                        "masher",   "creature", "switcher", "baiter"};
    json_t *results = shell_json(0, "runback compare random --vs personas --seeds 1 --set round_seconds=5 --json");
    for (int32_t i = 0; i < RBK_COUNT(names); i++)
        result_row(results, "random", text_of("persona:%s", names[i]));
}

Test(persona, creature_takes_order_3_to_read) {
    json_t *results = shell_json(
        0, "runback compare adaptive:order=2 adaptive:order=3 --vs persona:creature --seeds 4 --matches 5 --json");
    double two = get_estimate(result_row(results, "adaptive:order=2", NULL), "accuracy").value,
           three = get_estimate(result_row(results, "adaptive:order=3", NULL), "accuracy").value;
    cr_log_info("order 2: %.3f, order 3: %.3f", two, three);
    cr_assert_gt(three, two + 0.2, "%f against %f", three, two);
}
