/* Episodes, seeds, opponents, rewards, recordings and refusals. */
#include "env_support.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

TestSuite(env, IN_SCRATCH);

static void step(const test_env *env) {
    must(rbk_env_step(env->env, env->actions, &env->arrays, &error));
}

static const char *hash_text(const test_env *env, int32_t index) {
    return text_of("%016" PRIx64, env_session(env, index).hash);
}

Test(env, a_seed_gives_the_fight_that_record_gives) {
    rbk_env_config config = env_config(open_duel(""), "adaptive");
    config.seed = 5;
    config.matches = 2;
    test_env env = env_open(&config);
    while (env_session(&env, 0).matches < 2)
        step(&env);
    must_hold(shell_exits(0, "runback record --p1 idle --p2 adaptive --seed 5 --matches 2 -o a.rbk").out,
              hash_text(&env, 0));
    cr_expect_eq(env.arrays.outcomes[0], -1);
}

Test(env, each_of_many_plays_as_it_does_alone) {
    shell_exits(0, "runback record --p1 persona:poker --p2 random --player pat -o pat.rbk");
    rbk_env_config config = env_config(open_duel(""), "adaptive personas rivals ghost:pat.rbk");
    config.count = 40;
    config.frame_skip = 4;
    test_env many = env_open(&config);
    for (int32_t i = 0; i < 100; i++)
        env_step_hashed(&many);

    const char *drawn = "";
    config.count = 1;
    test_env one = env_open(&config);
    for (int32_t k = 0; k < many.count; k++) {
        must(rbk_env_reset(one.env, &(uint64_t){1 + (uint64_t)k}, NULL, &one.arrays, &error));
        for (int32_t i = 0; i < 100; i++)
            env_step_hashed(&one);
        cr_expect_str_eq(hash_text(&one, 0), hash_text(&many, k));
        drawn = text_of("%s %s", drawn, env_session(&many, k).opponent);
    }
    must_hold(drawn, "persona:");
    must_hold(drawn, "rival:");
    must_hold(drawn, "ghost:");
}

Test(env, the_opponent_remembers_for_a_session_and_no_longer) {
    rbk_env_config config = env_config(open_duel(""), "adaptive");
    config.matches = 2;
    config.frame_skip = 8;
    test_env env = env_open(&config);
    const uint64_t seeds[] = {1, 1, 2, 2, 3};
    for (int32_t i = 0; i < RBK_COUNT(seeds); i++) {
        env_play_episode(&env);
        cr_expect_eq(env_session(&env, 0).seed, seeds[i]);
        cr_expect_eq(env_session(&env, 0).matches, i % 2 + 1);
    }

    config.seed = 3;
    test_env fresh = env_open(&config);
    env_play_episode(&fresh);
    cr_expect_str_eq(hash_text(&env, 0), hash_text(&fresh, 0));
}

Test(env, rewards_follow_health_and_the_match_and_sum_to_nothing_in_self_play) {
    rbk_env_config config = env_config(open_duel("delay=0"), "");
    config.damage_reward = 1;
    config.win_reward = 1000;
    test_env env = env_open(&config);
    int32_t hits = 0;
    while (!env.arrays.terminated[0]) {
        float lead = env_feature(&env, 0, "health") - env_feature(&env, 1, "health");
        bool was_fighting = env_feature(&env, 0, "fighting") != 0;
        env_step_hashed(&env);
        float reward = env.arrays.rewards[0],
              gain = env_feature(&env, 0, "health") - env_feature(&env, 1, "health") - lead;
        if (reward != -env.arrays.rewards[1] ||
            (was_fighting && env_feature(&env, 0, "fighting") != 0 && reward != gain))
            cr_assert_fail("rewards of %g and %g for a gain of %g", reward, env.arrays.rewards[1], gain);
        hits += reward != 0;
    }
    cr_expect_gt(hits, 5);
    cr_expect_eq(env.arrays.outcomes[0] * env.arrays.outcomes[1], -1);
    cr_expect_gt(env.arrays.rewards[0] * (float)env.arrays.outcomes[0], 900);
}

static test_env truncated_env(rbk_autoreset autoreset) {
    rbk_env_config config = env_config(open_duel(""), "random");
    config.count = 2;
    config.frame_skip = 60;
    config.max_frames = 200;
    config.autoreset = autoreset;
    test_env env = env_open(&config);
    cr_assert_eq(env_play_episode(&env), 4);
    cr_assert(env.arrays.truncated[1] && !env.arrays.terminated[1]);
    return env;
}

Test(env, the_three_ways_to_go_on_after_an_episode) {
    test_env next = truncated_env(RBK_AUTORESET_NEXT_STEP), same = truncated_env(RBK_AUTORESET_SAME_STEP);
    size_t size = 2 * (size_t)next.width * sizeof(float);
    cr_expect_eq(env_session(&next, 0).frame, 200);
    cr_expect_arr_eq(same.arrays.final_observations, next.arrays.observations, size);
    step(&next);
    cr_expect_arr_eq(same.arrays.observations, next.arrays.observations, size);
    cr_expect(!next.arrays.truncated[0] && next.arrays.rewards[0] == 0);
    cr_expect(env_session(&next, 1).seed == 4 && env_session(&next, 1).frame == 0);

    test_env manual = truncated_env(RBK_AUTORESET_DISABLED);
    must(rbk_env_reset(manual.env, NULL, (bool[]){true, false}, &manual.arrays, &error));
    must_fail(rbk_env_step(manual.env, manual.actions, &manual.arrays, &error), "environment 1 has ended");
    must(rbk_env_reset(manual.env, NULL, (bool[]){false, true}, &manual.arrays, &error));
    cr_expect_arr_eq(manual.arrays.observations, next.arrays.observations, size);
}

Test(env, recordings_verify_and_none_replaces_another) {
    rbk_env_config config = env_config(open_duel(""), "adaptive");
    config.count = 2;
    config.side = 1;
    config.record_folder = "played/today";
    test_env env = env_open(&config);
    must(rbk_env_reset(env.env, (uint64_t[]){9, 9}, NULL, &env.arrays, &error));
    env_play_episode(&env);
    must_hold(shell_exits(0, "runback info played/today/seed-9.2.rbk --json").out, hash_text(&env, 1));
    step(&env);
    step(&env);
    must(rbk_env_finish(env.env, &error));
    cr_expect_str_eq(shell_exits(0, "LC_ALL=C ls played/today | xargs").out,
                     "seed-11.2.rbk seed-11.rbk seed-9.2.rbk seed-9.rbk\n");
    shell_exits(0, "runback verify played && runback replay played --ai adaptive --mode decisions");
}

Test(env, a_bad_action_plays_nothing) {
    rbk_env_config config = env_config(open_duel(""), "random");
    config.count = 2;
    test_env env = env_open(&config);
    const int64_t bad[] = {-1, rbk_env_spaces(env.env)->action_count, (int64_t)1 << 32};
    for (int32_t i = 0; i < RBK_COUNT(bad); i++) {
        env.actions[1] = bad[i];
        must_fail(rbk_env_step(env.env, env.actions, &env.arrays, &error),
                  text_of("environment 1: the action %" PRId64 " is out of range", bad[i]));
    }
    cr_expect_eq(env_session(&env, 0).frame, 0);
    must_fail(rbk_env_describe(env.env, 2, &(rbk_env_session){0}, &error), "from 0 to 1, not 2");
}

Test(env, after_a_failure_it_needs_a_reset_and_then_plays) {
    rbk_env_config config = env_config(open_duel(""), "random");
    config.record_folder = "played";
    test_env env = env_open(&config);
    shell_exits(0, "rmdir played && touch played");
    must_fail(rbk_env_step(env.env, env.actions, &env.arrays, &error), "played/seed-1.rbk");
    must_fail(rbk_env_step(env.env, env.actions, &env.arrays, &error), "reset it first");
    shell_exits(0, "rm played && mkdir played");
    must(rbk_env_reset(env.env, NULL, NULL, &env.arrays, &error));
    step(&env);
    must(rbk_env_finish(env.env, &error));
}

#define must_refuse(member, value, part)                          \
    do {                                                          \
        rbk_env_config config = env_config(duel, "random");       \
        config.member = (value);                                  \
        must_fail(rbk_env_create(&config, &env, &error), (part)); \
    } while (0)

Test(env, a_bad_configuration_is_refused_with_its_cause) {
    const rbk_game *duel = open_duel("");
    rbk_env *env = NULL;
    must_refuse(game, NULL, "needs a game");
    must_refuse(catalog, NULL, "need a catalogue");
    must_refuse(count, 0, "from 1 to 65536, not 0");
    must_refuse(side, 2, "side must be 0 or 1");
    must_refuse(frame_skip, 0, "frame_skip must be");
    must_refuse(matches, -1, "matches must be");
    must_refuse(autoreset, 3, "autoreset must be");
    must_refuse(win_reward, NAN, "must be finite");
    must_refuse(opponents, env_config(duel, "random adaptiv").opponents, "adaptiv");
    must_refuse(opponents, env_config(duel, "random cpu").opponents, "no AI of its own");
    must_refuse(opponents, env_config(duel, "random ghost:missing.rbk").opponents, "missing.rbk");
    cr_expect_null(env);
}
