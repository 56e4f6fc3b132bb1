#include "support.h"

#include <runback/duel.h>

TestSuite(rival, IN_SCRATCH);

static const char *const rivals[] = {"boxer",   "dancer",  "explorer", "fencer",
                                     "gambler", "student", "veteran",  "warden"};
static const char *const learners[] = {"explorer", "gambler", "student", "veteran", "warden"};

#define ONLY_DEFENDS "plan circle 1 1 1 1 1\nanswer guard 1\n"
#define ALWAYS_ATTACKS "plan attack 1 1 1 1 1\nanswer guard 1\nother_moves 0\nmove punch 1 1 1\n"

/* One rival, shown whatever the test puts in `seen`. */
static rbk_agent *agent;
static void *mind;
static rbk_duel_observation seen;
static int32_t frame;

static void become(const char *text, const char *options) {
    if (mind)
        agent->api.destroy(mind);
    rbk_agent_close(agent);
    write_text("my.rival", text_of("fumble 0\n%s", text));
    agent = open_agent(text_of("rival:my.rival%s", options));
    mind = new_mind(agent);
    seen = (rbk_duel_observation){.fighting = 1, .health = 100, .wall = 3000, .distance = 800};
}

static rbk_input next(void) {
    rbk_input input = 0;
    must(agent->api.observe(mind, &(rbk_view){.frame = ++frame, .observation = (const int32_t *)&seen}, &error));
    must(agent->api.act(mind, 0, &input, &error));
    return input;
}

static void tell(int32_t kind, const char *move, int32_t result) {
    static const rbk_game *duel;
    duel = duel ? duel : open_duel("");
    int32_t action = rbk_names_find(duel->info->actions, move);
    rbk_event event = {
        .frame = frame, .category = duel->info->action_categories[action], .action = action, .result = result};
    must(agent->api.notice(mind, &(rbk_notice){.kind = kind, .event = event}, &error));
}

/* Starts an attack on the rival, and gives the frames that pass before it guards. */
static int32_t react_to(const char *move, rbk_input *guard) {
    tell(RBK_NOTICE_THREAT, move, 0);
    int32_t frames = 0;
    while (!((*guard = next()) & RBK_DUEL_BLOCK))
        cr_assert_lt(++frames, 100);
    return frames;
}

/* Of 100 attacks that all hit. */
static int32_t low_guards_against(const char *move) {
    int32_t count = 0;
    for (int32_t i = 0; i < 100; i++) {
        rbk_input guard = 0;
        react_to(move, &guard);
        count += (guard & RBK_DUEL_DOWN) != 0;
        tell(RBK_NOTICE_RESULT, move, RBK_RESULT_HIT);
    }
    return count;
}

static int32_t low_percent_for_kicks(void) {
    rbk_thoughts thoughts = {0};
    must(agent->api.explain(mind, 0, &thoughts, &error));
    must_hold(thoughts.lines[thoughts.count - 1].text, "kicks");
    return thoughts.lines[thoughts.count - 1].percent;
}

static int32_t uses_of(const char *move, const char *rival, const char *settings) {
    shell_exits(0, "runback record --p1 %s --p2 random --matches 3 %s -o uses.rbk --force", rival, settings);
    const char *table = shell_exits(0, "runback export uses.rbk --actions").out;
    return occurrences(table, move);
}

static double win_rate(const char *ai, const char *rest) {
    json_t *results = shell_json(0, "runback compare %s %s --json", ai, rest);
    return get_estimate(result_row(results, ai, NULL), "win_rate").value;
}

Test(rival, reactions_are_uneven_about_the_mean) {
    static const struct {
        const char *options;
        int32_t mean;
    } cases[] = {{"", 15}, {",delay=30", 30}};
    for (int32_t i = 0; i < RBK_COUNT(cases); i++) {
        become(ONLY_DEFENDS "delay 15\nspread 4\n", cases[i].options);
        int32_t mean = cases[i].mean, least = INT32_MAX, most = 0, total = 0;
        for (int32_t threat = 0; threat < 400; threat++) {
            int32_t frames = react_to("sweep", &(rbk_input){0});
            least = frames < least ? frames : least;
            most = frames > most ? frames : most;
            total += frames;
        }
        cr_assert_eq(agent->api.delay(agent->shared), mean - 4);
        cr_assert_eq(least, mean - 4);
        cr_assert_eq(most, mean + 4);
        cr_assert_float_eq(total / 400.0, mean, 0.5);
    }
}

Test(rival, fumbles_guards_and_buttons) {
    become(ONLY_DEFENDS "guard_low 0\n", "");
    cr_assert_eq(low_guards_against("roundhouse"), 0);
    become(ONLY_DEFENDS "guard_low 0\nfumble 20\n", "");
    cr_assert_float_eq(low_guards_against("roundhouse"), 20, 12);

    become(ALWAYS_ATTACKS "fumble 20\n", "");
    int32_t wrong = 0;
    for (int32_t i = 0; i < 100; i++)
        wrong += next() != RBK_DUEL_PUNCH;
    cr_assert_float_eq(wrong, 20, 12);
}

Test(rival, drops_some_punishes) {
    become(ONLY_DEFENDS "punish 70\n", "");
    int32_t punished = 0;
    for (int32_t i = 0; i < 100; i++) {
        react_to("sweep", &(rbk_input){0});
        tell(RBK_NOTICE_RESULT, "sweep", RBK_RESULT_BLOCKED);
        punished += (next() & (RBK_DUEL_PUNCH | RBK_DUEL_KICK)) != 0;
    }
    cr_assert_float_eq(punished, 70, 15);
}

Test(rival, guards_the_height_that_hurts_and_forgets_it) {
    become(ONLY_DEFENDS "learn 20\nforget 50\n", "");
    cr_assert_gt(low_guards_against("sweep"), 90);
    cr_assert_lt(low_guards_against("roundhouse"), 10);
    cr_assert_eq(low_percent_for_kicks(), 0);
    for (int32_t round = 0; round < 8; round++)
        tell(RBK_NOTICE_ROUND_END, "jab", 0);
    cr_assert_eq(low_percent_for_kicks(), 50);

    become(ONLY_DEFENDS "learn 20\n", ",learn=off");
    cr_assert_float_eq(low_guards_against("sweep"), 50, 15);
}

/* Of 200 attacks, when every jab is punished and every low jab hits. */
static int32_t jabs_thrown(const char *options) {
    become(ALWAYS_ATTACKS "move down+punch 1 1 1\nlearn 20\n", options);
    int32_t jabs = 0;
    for (int32_t i = 0; i < 200; i++) {
        bool high = next() == RBK_DUEL_PUNCH;
        const char *move = high ? "jab" : "low_jab";
        jabs += high;
        tell(RBK_NOTICE_OWN_ACTION, move, 0);
        tell(RBK_NOTICE_OWN_RESULT, move, high ? RBK_RESULT_BLOCKED : RBK_RESULT_HIT);
        if (high)
            tell(RBK_NOTICE_RESULT, "cross", RBK_RESULT_HIT);
    }
    return jabs;
}

Test(rival, stops_what_is_punished) {
    cr_assert_lt(jabs_thrown(""), 20);
    cr_assert_float_eq(jabs_thrown(",learn=off"), 100, 25);
}

Test(rival, follows_its_strings) {
    become(ALWAYS_ATTACKS "string punch down+kick kick\n", "");
    static const rbk_input wanted[] = {RBK_DUEL_PUNCH, RBK_DUEL_DOWN | RBK_DUEL_KICK, RBK_DUEL_KICK, RBK_DUEL_PUNCH};
    for (int32_t i = 0; i < RBK_COUNT(wanted); i++) {
        cr_assert_eq(next(), wanted[i]);
        tell(RBK_NOTICE_OWN_ACTION, "jab", 0);
        tell(RBK_NOTICE_OWN_RESULT, "jab", RBK_RESULT_HIT);
    }
}

Test(rival, learners_gain_from_learning) {
    for (int32_t i = 0; i < RBK_COUNT(learners); i++) {
        const char *name = learners[i];
        double rate = win_rate(text_of("rival:%s", name), text_of("rival:%s,learn=off --seeds 20 --matches 3", name));
        cr_log_info("%s: %.3f", name, rate);
        cr_assert_gt(rate, 0.5, "%s wins %f against itself frozen", name, rate);
    }
}

Test(rival, explorer_uses_moves_added_to_its_fighter) {
    const char *added = "attack elbow punch high\nbuttons back punch\ntiming 15 3 16\ndamage 6\nstun 22 9\n"
                        "poses tuck flying_kick\nattacking shin_l foot_l\n"
                        "attack dive air high\nbuttons heavy punch\ntiming 9 4 14\ndamage 6\nstun 22 9\n"
                        "poses tuck flying_kick\nattacking shin_l foot_l\n";
    const char *ash = read_text(source_path("fixtures/fighters/ash.fgt"));
    write_text("more.fgt", text_of("%s%s", replaced(ash, "fighter ash", "fighter more"), added));
    cr_assert_geq(uses_of("elbow", "rival:explorer", "--set p1.fighter=more.fgt"), 5);
    cr_assert_geq(uses_of("dive", "rival:explorer", "--set p1.fighter=more.fgt"), 1);
}

Test(rival, all_beat_random_with_either_fighter_from_either_side) {
    static const char *const fighters[] = {"ash", "bruno"};
    for (int32_t i = 0; i < RBK_COUNT(fighters); i++) {
        json_t *results =
            shell_json(0, "runback compare random --vs rivals --seeds 8 --set p1.fighter=%s --set p2.fighter=%s --json",
                       fighters[i], fighters[i]);
        for (int32_t k = 0; k < RBK_COUNT(rivals); k++) {
            const json_t *row = result_row(results, "random", text_of("rival:%s", rivals[k]));
            cr_assert_lt(get_estimate(row, "win_rate").value, 0.5, "%s as %s", rivals[k], fighters[i]);
        }
    }
}

Test(rival, fights_in_the_brawl_and_rewinds) {
    shell_exits(0, "runback record --p1 rival:explorer --p2 rival:gambler,delay=20 --max-frames 3000 -o duel.rbk");
    shell_exits(0, "runback record --game brawl --set battle=skirmish --p1 rival:student --p2 idle --max-frames 900 "
                   "-o brawl.rbk");
    cr_assert_gt(occurrences(shell_exits(0, "runback export brawl.rbk --actions").out, "kick"), 10);
    shell_exits(0, "runback verify duel.rbk brawl.rbk --sync");
}

Test(rival, bad_files_name_the_place_and_the_cause) {
    static const char *const cases[][3] = {
        {"dely 3", "bad.rival:1", "delay"},
        {"delay 61", "bad.rival:1", "60"},
        {"fumble", "bad.rival:1", "TRAIT NUMBER"},
        {"plan poke 1 1", "bad.rival:1", "CLOSE MID FAR AHEAD BEHIND"},
        {"plan pose 1 1 1 1 1", "bad.rival:1", "poke"},
        {"move down+kik 1 1 1", "bad.rival:1", "kick"},
        {"string kick", "bad.rival:1", "string BUTTONS"},
        {"plan poke 1 1 0 1 1", "bad.rival", "under FAR"},
        {"plan poke 1 1 1 1 1", "bad.rival", "no answer"},
    };
    for (int32_t i = 0; i < RBK_COUNT(cases); i++) {
        write_text("bad.rival", text_of("%s\n", cases[i][0]));
        outcome result = shell_exits(1, "runback lint bad.rival 2>&1");
        must_hold(result.out, cases[i][1]);
        must_hold(result.out, cases[i][2]);
    }
    must_hold(shell_exits(1, "yes 'move kick 1 1 1' | head -17 >bad.rival; runback lint bad.rival 2>&1").out,
              "at most 16");
    must_hold(shell_exits(1, "yes 'string kick kick' | head -9 >bad.rival; runback lint bad.rival 2>&1").out,
              "at most 8");
    shell_exits(0, "runback lint '%s'/*.rival", source_path("fixtures/rivals"));
}
