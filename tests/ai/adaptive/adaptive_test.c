#include "adaptive/adaptive.h"
#include "support.h"

static rbk_agent *agent;

static void tell(void *mind, int32_t kind, int32_t action) {
    must(agent->api.notice(mind, &(rbk_notice){kind, 0, {.actor = 1, .action = action, .result = RBK_RESULT_HIT}},
                           &error));
}

/* Each digit is one of the opponent's actions. */
static void *mind_shown(const char *actions) {
    void *mind = new_mind(agent);
    for (; *actions; actions++)
        tell(mind, RBK_NOTICE_REVEAL, *actions - '0');
    return mind;
}

static int32_t favourite(const void *mind) {
    uint32_t weights[RBK_DUEL_MAX_ACTIONS] = {0};
    must(agent->api.predict(mind, &(rbk_query){.actor = 1}, weights, &error));
    int32_t best = 0;
    for (int32_t action = 0; action < RBK_COUNT(weights); action++)
        best = weights[action] > weights[best] ? action : best;
    return best;
}

Test(baselines, each_names_its_own_favourite) {
    const char *const specs[] = {"frequent", "repeat", "match"};
    const int32_t expected[] = {4, 2, 3};
    for (int32_t i = 0; i < RBK_COUNT(specs); i++) {
        agent = open_agent(specs[i]);
        cr_assert_eq(favourite(mind_shown("1234444252412")), expected[i], "%s", specs[i]);
    }
}

static void must_round_trip(const char *spec, rbk_save_kind kind) {
    agent = open_agent(spec);
    void *taught = mind_shown("3313323313"), *blank = new_mind(agent);
    tell(taught, RBK_NOTICE_OWN_RESULT, 2);
    cr_assert_not(minds_alike(agent, taught, blank, kind));
    rbk_bytes bytes = saved_mind(agent, taught, kind);
    cr_assert_neq(agent->api.load(new_mind(agent), kind, (rbk_bytes){bytes.data, bytes.size / 2}, &error), RBK_OK);
    must(agent->api.load(blank, kind, bytes, &error));
    cr_assert(minds_alike(agent, taught, blank, kind));
    cr_assert_eq(favourite(blank), 3);
}

Test(baselines, memory_survives_saving) {
    must_round_trip("frequent", RBK_SAVE_MEMORY);
}

Test(adaptive, memory_survives_saving) {
    must_round_trip("adaptive", RBK_SAVE_MEMORY);
}

Test(adaptive, a_snapshot_survives_saving) {
    must_round_trip("adaptive", RBK_SAVE_SNAPSHOT);
}

static bool remembers_after_a_match(const char *spec) {
    agent = open_agent(spec);
    void *mind = mind_shown("3333");
    tell(mind, RBK_NOTICE_OWN_RESULT, 2);
    tell(mind, RBK_NOTICE_MATCH_END, 0);
    return !minds_alike(agent, mind, new_mind(agent), RBK_SAVE_MEMORY);
}

Test(adaptive, learn_off_learns_nothing) {
    cr_assert_not(remembers_after_a_match("adaptive:learn=off"));
    cr_assert_not(remembers_after_a_match("random"));
}

Test(adaptive, forget_match_starts_each_match_blank) {
    cr_assert_not(remembers_after_a_match("adaptive:forget=match"));
    cr_assert(remembers_after_a_match("adaptive"));
}

Test(adaptive, points_stop_at_their_bounds) {
    agent = open_agent("adaptive");
    adaptive *self = new_mind(agent);
    adaptive_seat *seat = &self->seats[0];
    seat->driving = true;
    seat->log[0] = (adaptive_choice){ADAPTIVE_REGULAR, adaptive_choose_tactic(self, ADAPTIVE_REGULAR)};
    for (int32_t own = 0; own < 2; own++) {
        for (int32_t i = 0; i < 1000; i++)
            adaptive_learn_result(self, seat, own, &(rbk_event){.result = RBK_RESULT_HIT, .amount = 10});
        cr_assert_eq(self->learned.points[ADAPTIVE_REGULAR][seat->log[0].tactic], own ? MAX_POINTS : MIN_POINTS);
    }
}
