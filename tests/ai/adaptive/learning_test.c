/* Learning must help: what the guard and the rewards go by, and the options that switch parts of it off. */
#include "adaptive/adaptive.h"
#include "support.h"

enum { FAR_KICK = 1450 }; /* millimetres: of ash's kicks, only the roundhouse and the shin kick reach */

static rbk_agent *agent;

static adaptive *open_mind(const char *spec) {
    agent = open_agent(spec);
    return new_mind(agent);
}

static int32_t action_named(const adaptive *self, const char *name) {
    const rbk_names actions = self->design->info->actions;
    int32_t action = 0;
    while (action < actions.count && !rbk_word_is(actions.items[action], name))
        action++;
    cr_assert_lt(action, actions.count, "%s", name);
    return action;
}

static void show(adaptive *self, const char *name, int32_t times) {
    rbk_notice notice = {RBK_NOTICE_REVEAL, 0, {.actor = 1, .action = action_named(self, name)}};
    for (int32_t i = 0; i < times; i++)
        must(agent->api.notice(self, &notice, &error));
}

/* After a few of the rare kick and twice as many of the common one. */
static int32_t guard_against(const char *spec, const char *rare, const char *common) {
    adaptive *self = open_mind(spec);
    for (int32_t i = 0; i < 5; i++) {
        show(self, rare, 1);
        show(self, common, 2);
    }
    self->seats[0].seen.distance = FAR_KICK;
    return adaptive_guess(self, &self->seats[0], 0, 0, RBK_DUEL_KICKS).height;
}

Test(learning, it_guards_against_a_heavy_kick_before_a_likelier_light_one) {
    cr_assert_eq(guard_against("adaptive:order=1", "roundhouse", "shin_kick"), RBK_DUEL_HIGH);
    cr_assert_eq(guard_against("adaptive:order=1,release=1", "roundhouse", "shin_kick"), RBK_DUEL_LOW);
}

Test(learning, it_guards_against_a_kick_that_reaches_before_a_likelier_one_that_falls_short) {
    cr_assert_eq(guard_against("adaptive:order=1", "shin_kick", "snap_kick"), RBK_DUEL_LOW);
    cr_assert_eq(guard_against("adaptive:order=1,release=1", "shin_kick", "snap_kick"), RBK_DUEL_HIGH);
}

/* Puts a tactic of this row in the log, and gives its points. */
static const int32_t *use_tactic(adaptive *self, int32_t row, const char *name) {
    int32_t used = tactic_book_find(&self->design->book, name);
    self->seats[0].driving = true;
    self->seats[0].log[0] = (adaptive_choice){row, used};
    return &self->learned.points[row][used];
}

static void give_result(adaptive *self, bool own, int32_t result, int32_t damage) {
    adaptive_learn_result(self, &self->seats[0], own, &(rbk_event){.result = result, .amount = damage});
}

Test(learning, blocks_and_misses_change_no_points) {
    adaptive *self = open_mind("adaptive");
    const int32_t *points = use_tactic(self, ADAPTIVE_REGULAR, "poke");
    for (int32_t own = 0; own < 2; own++) {
        give_result(self, own, RBK_RESULT_BLOCKED, 0);
        give_result(self, own, RBK_RESULT_MISSED, 0);
        cr_assert_eq(*points, 100);
    }
}

Test(learning, rewards_follow_damage_and_an_even_trade_costs_nothing) {
    adaptive *self = open_mind("adaptive");
    const int32_t *points = use_tactic(self, ADAPTIVE_REGULAR, "poke");
    give_result(self, true, RBK_RESULT_HIT, 5);
    cr_assert_eq(*points, 120);
    give_result(self, false, RBK_RESULT_HIT, 5);
    cr_assert_eq(*points, 100);
    give_result(self, true, RBK_RESULT_HIT, 10000);
    cr_assert_eq(*points, 200);
}

Test(learning, freeze_stops_its_own_part_and_no_other) {
    const char *const specs[] = {"adaptive:freeze=none", "adaptive:freeze=ngrams", "adaptive:freeze=attacks",
                                 "adaptive:freeze=regular_tactics", "adaptive:freeze=counter_tactics"};
    for (int32_t frozen = 0; frozen < RBK_COUNT(specs); frozen++) {
        adaptive *self = open_mind(specs[frozen]);
        show(self, "jab", 1);
        const int32_t *regular = use_tactic(self, ADAPTIVE_REGULAR, "poke");
        give_result(self, true, RBK_RESULT_HIT, 5);
        const int32_t *counter = use_tactic(self, 0, "guard_then_retreat");
        give_result(self, true, RBK_RESULT_HIT, 5);

        cr_assert_eq(self->ngrams.nodes.size == 0, frozen == ADAPTIVE_NGRAMS);
        cr_assert_eq(self->learned.attacks[0][0].tries == 0, frozen == ADAPTIVE_ATTACKS);
        cr_assert_eq(*regular == 100, frozen == ADAPTIVE_REGULAR_TACTICS);
        cr_assert_eq(*counter == 100, frozen == ADAPTIVE_COUNTER_TACTICS);
    }
}

static double win_rate(const char *ai, const char *opponent, int32_t matches) {
    const json_t *results = shell_json(0, "runback compare %s --vs %s --matches %d --seeds %d --json", ai, opponent,
                                       matches, 140 / matches);
    return get_estimate(result_row(results, ai, NULL), "win_rate").value;
}

Test(learning, it_beats_its_frozen_self) {
    cr_assert_geq(win_rate("adaptive", "adaptive:learn=off", 1), 0.55);
    cr_assert_geq(win_rate("adaptive", "adaptive:learn=off", 7), 0.60);
}

static double balance(const char *ai) {
    const json_t *results = shell_json(0, "runback compare %s --vs random --seeds 20 --json", ai);
    return get_estimate(result_row(results, ai, NULL), "balance").value;
}

Test(learning, with_learning_off_both_releases_fight_alike) {
    cr_assert_eq(balance("adaptive:learn=off"), balance("adaptive:learn=off,release=1"));
    cr_assert_neq(balance("adaptive"), balance("adaptive:release=1"));
}
