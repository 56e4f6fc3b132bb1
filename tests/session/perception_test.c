#include "support.h"

#include <runback/duel.h>

enum { FRAMES = 200, ATTACK_FRAME = 10 };

/* All that a defender was given while the first seat made one attack. */
typedef struct witness {
    int32_t expected; /* the action that it predicts */
    int32_t frame;
    rbk_duel_observation seen[FRAMES + 1];
    rbk_notice notices[RBK_NOTICE_MATCH_END + 1]; /* by kind */
    int32_t told_on[RBK_NOTICE_MATCH_END + 1];
} witness;

static rbk_status observe(void *agent, const rbk_view *view, rbk_error *failure) {
    (void)failure;
    witness *self = agent;
    self->frame = view->frame;
    memcpy(&self->seen[view->frame], view->observation, sizeof *self->seen);
    return RBK_OK;
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *failure) {
    (void)failure;
    witness *self = agent;
    cr_assert_eq(self->told_on[told->kind], 0, "told twice");
    self->notices[told->kind] = *told;
    self->told_on[told->kind] = self->frame;
    return RBK_OK;
}

static rbk_status predict(const void *agent, const rbk_query *query, uint32_t *weights, rbk_error *failure) {
    (void)query, (void)failure;
    weights[((const witness *)agent)->expected] = 1;
    return RBK_OK;
}

static witness watch(const rbk_game *game, int32_t action, int32_t expected) {
    witness self = {.expected = expected};
    rbk_agent agent = {
        .spec = "witness", .api = {.observe = observe, .notice = notice, .predict = predict}, .shared = &self};
    rbk_session *session = NULL;
    must(rbk_session_create(
        &(rbk_session_config){.game = game, .seed = 1, .agents = {NULL, &agent}, .watching = {false, true}}, &session,
        &error));
    bool airborne = game->info->action_categories[action] == RBK_DUEL_AIR;
    for (int32_t frame = 1; frame <= FRAMES; frame++) {
        rbk_input lead_in = airborne && frame == ATTACK_FRAME - 1 ? RBK_DUEL_JUMP : 0;
        rbk_input inputs[] = {frame == ATTACK_FRAME ? game->api->perform(game->rules, 0, action) : lead_in, 0};
        must(rbk_session_step(session, inputs, &error));
    }
    rbk_session_destroy(session);
    return self;
}

Test(perception, the_opponent_is_seen_late_by_the_delay) {
    for (int32_t delay = 0; delay <= 8; delay += 4) {
        witness saw = watch(open_duel(text_of("p2.delay=%d", delay)), 0, 0);
        cr_assert_eq(saw.told_on[RBK_NOTICE_THREAT], ATTACK_FRAME + delay);
        cr_assert_eq(saw.seen[ATTACK_FRAME + delay].opponent_stance, RBK_STANCE_STAND);
        cr_assert_eq(saw.seen[ATTACK_FRAME + delay + 1].opponent_stance, RBK_STANCE_ATTACK);
    }
}

Test(perception, the_category_comes_first_and_the_action_with_its_result) {
    const rbk_game *game = open_duel("delay=2");
    for (int32_t action = 0; action < game->info->actions.count; action++) {
        witness saw = watch(game, action, action);
        cr_assert_eq(saw.notices[RBK_NOTICE_THREAT].event.category, game->info->action_categories[action]);
        cr_assert_eq(saw.notices[RBK_NOTICE_THREAT].event.action, RBK_NOBODY);
        cr_assert_eq(saw.notices[RBK_NOTICE_REVEAL].event.action, action);
        cr_assert_lt(saw.told_on[RBK_NOTICE_THREAT], saw.told_on[RBK_NOTICE_REVEAL]);
        cr_assert_eq(saw.told_on[RBK_NOTICE_REVEAL], saw.notices[RBK_NOTICE_RESULT].event.frame);
    }
}

Test(perception, an_expected_action_is_revealed_sooner_under_surprise) {
    const rbk_game *game = open_duel("delay=2 reaction=surprise");
    witness ready = watch(game, 0, 0), surprised = watch(game, 0, 1);
    cr_assert_eq(ready.told_on[RBK_NOTICE_REVEAL], ready.told_on[RBK_NOTICE_THREAT]);
    cr_assert_lt(ready.told_on[RBK_NOTICE_REVEAL], surprised.told_on[RBK_NOTICE_REVEAL]);
    cr_assert_leq(surprised.told_on[RBK_NOTICE_REVEAL], surprised.told_on[RBK_NOTICE_RESULT]);
}

static void must_look_alike(const rbk_game *game, int32_t first, int32_t second) {
    witness a = watch(game, first, 0), b = watch(game, second, 0);
    int32_t reveal = a.told_on[RBK_NOTICE_REVEAL] < b.told_on[RBK_NOTICE_REVEAL] ? a.told_on[RBK_NOTICE_REVEAL]
                                                                                 : b.told_on[RBK_NOTICE_REVEAL];
    cr_assert_gt(reveal, ATTACK_FRAME);
    cr_assert(memcmp(a.seen, b.seen, (size_t)(reveal + 1) * sizeof *a.seen) == 0, "%d and %d", first, second);
    for (int32_t kind = 0; kind < RBK_COUNT(a.notices); kind++)
        if ((a.told_on[kind] && a.told_on[kind] < reveal) || (b.told_on[kind] && b.told_on[kind] < reveal))
            cr_assert(a.told_on[kind] == b.told_on[kind] &&
                      !memcmp(&a.notices[kind], &b.notices[kind], sizeof *a.notices));
}

Test(perception, nothing_tells_attacks_of_a_category_apart_before_the_reveal) {
    const char *const settings[] = {"", "delay=0", "delay=0 start.p1.x=-400 start.p2.x=400",
                                    "p1.fighter=bruno p2.fighter=bruno delay=0 start.p1.x=-400 start.p2.x=400"};
    for (int32_t i = 0; i < RBK_COUNT(settings); i++) {
        const rbk_game *game = open_duel(settings[i]);
        for (int32_t first = 0; first < game->info->actions.count; first++)
            for (int32_t second = 0; second < first; second++)
                if (game->info->action_categories[first] == game->info->action_categories[second])
                    must_look_alike(game, first, second);
    }
}
