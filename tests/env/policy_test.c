/* A policy sees and does the same in an environment as it does as an agent. */
#include "env_support.h"

#include <string.h>

typedef struct policy_agent {
    rbk_agent agent;
    rbk_policy *policy;
    float *features;
} policy_agent;

static rbk_status observe(void *self, const rbk_view *view, rbk_error *failure) {
    policy_agent *mind = self;
    if (!rbk_policy_observe(mind->policy, view, mind->features))
        return RBK_OK;
    int32_t action = hashed_action(rbk_policy_spaces(mind->policy), mind->features);
    return rbk_policy_choose(mind->policy, view->seat, action, failure);
}

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *failure) {
    (void)failure;
    *input = rbk_policy_input(((policy_agent *)self)->policy, seat);
    return RBK_OK;
}

static rbk_status notice(void *self, const rbk_notice *told, rbk_error *failure) {
    (void)failure;
    rbk_policy_notice(((policy_agent *)self)->policy, told);
    return RBK_OK;
}

static policy_agent *open_policy(const rbk_game *game, int32_t side, int32_t frame_skip) {
    policy_agent *mind = RBK_NEW(&test_arena, policy_agent, 1);
    must(rbk_policy_create(game, side, frame_skip, &mind->policy, &error));
    keep_reachable(mind->policy);
    mind->features = RBK_NEW(&test_arena, float, rbk_policy_spaces(mind->policy)->feature_count);
    mind->agent =
        (rbk_agent){.spec = "policy", .api = {.observe = observe, .act = act, .notice = notice}, .shared = mind};
    return mind;
}

static uint64_t hash_as_agent(const rbk_env_config *config, int32_t frames) {
    const rbk_game *game = config->game;
    rbk_session_config setup = {.game = game, .seed = config->seed};
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        if (side == config->side || config->opponents.count == 0)
            setup.agents[side] = &open_policy(game, side, config->frame_skip)->agent;
        else
            must(rbk_agent_open(config->catalog, config->opponents.items[0], game, &setup.agents[side], &error));
        keep_reachable(setup.agents[side]);
    }

    rbk_session *session = NULL;
    must(rbk_session_create(&setup, &session, &error));
    const rbk_frame *frame = rbk_session_frame(session);
    uint64_t hash = rbk_state_hash(frame->state, game->info->state.count, 0);
    while (frame->number < frames && rbk_session_step(session, NULL, &error) == RBK_OK)
        hash = rbk_state_hash(frame->state, game->info->state.count, hash);
    rbk_session_destroy(session);
    return hash;
}

static void check_same_fight(const rbk_game *game, const char *opponent, int32_t side, int32_t frame_skip) {
    rbk_env_config config = env_config(game, opponent);
    config.side = side;
    config.frame_skip = frame_skip;
    config.seed = 7;
    config.matches = 2;
    config.max_frames = game->api->active ? 900 : 0;
    test_env env = env_open(&config);
    env_play_episode(&env);
    if (env.arrays.terminated[0])
        env_play_episode(&env);

    rbk_env_session session = env_session(&env, 0);
    cr_assert_eq(session.seed, 7);
    cr_expect_eq(session.hash, hash_as_agent(&config, session.frame), "%s against '%s', side %d, frame skip %d",
                 game->api->name, opponent, side, frame_skip);
}

static const rbk_game *open_plugin(const char *name) {
    rbk_game *game = NULL;
    must(rbk_game_open_text(text_of(TEST_PLUGINS "/%s.so", name), (rbk_options){0}, NULL, &game, &error));
    return keep_reachable(game);
}

Test(policy, plays_the_same_duel_in_an_environment_and_as_an_agent) {
    check_same_fight(open_duel(""), "adaptive", 0, 1);
    check_same_fight(open_duel(""), "adaptive", 1, 4);
    check_same_fight(open_duel("p1.delay=15 reaction=surprise"), "persona:switcher", 0, 7);
    check_same_fight(open_duel(""), "", 0, 3);
}

Test(policy, plays_the_same_in_a_crowd_with_controls_in_turns_and_on_instances) {
    check_same_fight(open_game("brawl", "battle=skirmish"), "random", 0, 4);
    check_same_fight(open_game("brawl", "battle=skirmish"), "", 0, 1);
    check_same_fight(open_plugin("ledge"), "adaptive", 1, 2);
    check_same_fight(open_plugin("fencing1"), "", 0, 5);
    check_same_fight(open_plugin("matrix"), "frequent", 1, 1);
    check_same_fight(open_plugin("globals"), "cpu", 0, 1);
}

/* Frames until the first seat's feature shows what the second holds. */
static int32_t frames_until_seen(const char *settings, const char *action, const char *feature) {
    rbk_env_config config = env_config(open_duel(settings), "");
    test_env env = env_open(&config);
    while (env_feature(&env, 0, "fighting") == 0)
        must(rbk_env_step(env.env, env.actions, &env.arrays, &error));

    float before = env_feature(&env, 0, feature);
    env.actions[1] = env_action(&env, action);
    int32_t frames = 0;
    for (; env_feature(&env, 0, feature) == before && frames < 100; frames++)
        must(rbk_env_step(env.env, env.actions, &env.arrays, &error));
    return frames;
}

Test(policy, sees_the_opponent_late_by_the_delay) {
    const char *attack = open_duel("")->info->actions.items[0];
    cr_expect_eq(frames_until_seen("delay=0", "forward", "opponent.stance"), 1);
    cr_expect_eq(frames_until_seen("delay=6", "forward", "opponent.stance"), 7);
    cr_expect_eq(frames_until_seen("delay=0", attack, "threat.category"), 1);
    cr_expect_eq(frames_until_seen("delay=3", attack, "threat.category"), 4);
    cr_expect_gt(frames_until_seen("delay=3", attack, "threat.action"), 4);
}

Test(policy, forward_is_toward_the_opponent_on_either_side) {
    rbk_env_config config = env_config(open_plugin("ledge"), "");
    config.frame_skip = 10;
    test_env env = env_open(&config);
    float left = env_feature(&env, 0, "x"), right = env_feature(&env, 1, "x");
    cr_assert_lt(left, right);
    env.actions[0] = env.actions[1] = env_action(&env, "forward");
    must(rbk_env_step(env.env, env.actions, &env.arrays, &error));
    cr_expect_gt(env_feature(&env, 0, "x"), left);
    cr_expect_lt(env_feature(&env, 1, "x"), right);
}

Test(policy, the_bounds_cut_nothing_off_the_duel_but_long_stances) {
    const rbk_game *game = open_duel("delay=0");
    rbk_env_config config = env_config(game, "adaptive");
    config.count = 4;
    test_env env = env_open(&config);
    const rbk_feature *features = rbk_env_spaces(env.env)->features;
    int32_t *observed = RBK_NEW(&test_arena, int32_t, game->info->observation.count);
    for (int32_t step = 0; step < 6000; step++) {
        env_step_hashed(&env);
        for (int32_t k = 0; k < env.count; k++) {
            const int32_t *state = env_session(&env, k).state;
            game->api->observe(game->rules, state, state, 0, observed);
            for (int32_t i = 0; i < game->info->observation.count; i++)
                if (env.arrays.observations[k * env.width + i] != (float)observed[i] &&
                    !strstr(features[i].name, "stance_time"))
                    cr_assert_fail("%s is %d", features[i].name, observed[i]);
        }
    }
}

Test(policy, the_nearest_action_to_an_actions_input_gives_that_input) {
    policy_agent *mind = open_policy(open_duel(""), 0, 1);
    int32_t observation[32] = {0};
    cr_assert(rbk_policy_observe(mind->policy, &(rbk_view){.frame = 1, .observation = observation}, mind->features));
    for (int32_t action = 0; action < rbk_policy_spaces(mind->policy)->action_count; action++) {
        must(rbk_policy_choose(mind->policy, 0, action, &error));
        rbk_input input = rbk_policy_input(mind->policy, 0);
        must(rbk_policy_choose(mind->policy, 0, rbk_policy_nearest_action(mind->policy, 0, input), &error));
        cr_expect_eq(rbk_policy_input(mind->policy, 0), input);
    }
    must_fail(rbk_policy_choose(mind->policy, 0, -1, &error), "out of range");
    must_fail(rbk_policy_choose(mind->policy, 1, 0, &error), "seat 1 is not");
}

Test(policy, a_snapshot_restores_what_it_was_told_and_what_it_holds) {
    policy_agent *first = open_policy(open_duel(""), 0, 4), *second = open_policy(open_duel(""), 0, 4);
    int32_t observation[32] = {0};
    rbk_policy_notice(first->policy, &(rbk_notice){RBK_NOTICE_REVEAL, 0, {.frame = 2, .action = 1}});
    cr_assert(rbk_policy_observe(first->policy, &(rbk_view){.frame = 5, .observation = observation}, first->features));
    must(rbk_policy_choose(first->policy, 0, 1, &error));

    rbk_buffer snapshot = {0};
    rbk_policy_save(first->policy, &snapshot);
    must_fail(rbk_policy_load(second->policy, (rbk_bytes){snapshot.data, snapshot.size - 1}, &error), "snapshot");
    must(rbk_policy_load(second->policy, (rbk_bytes){snapshot.data, snapshot.size}, &error));
    rbk_buffer_free(&snapshot);

    cr_expect_neq(rbk_policy_input(second->policy, 0), 0);
    rbk_policy_observe(second->policy, &(rbk_view){.frame = 5, .observation = observation}, second->features);
    cr_expect_arr_eq(first->features, second->features,
                     (size_t)rbk_policy_spaces(first->policy)->feature_count * sizeof(float));
}
