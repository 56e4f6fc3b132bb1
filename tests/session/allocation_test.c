#include "env/env_support.h"

#include <dlfcn.h>

static int64_t allocations;

static void count(const volatile void *block, size_t size) {
    (void)block, (void)size;
    allocations++;
}

static void ignore(const volatile void *block) {
    (void)block;
}

static int64_t allocations_in(const rbk_game *game, const char *first, const char *second, int32_t frames) {
    rbk_session_config config = {.game = game, .seed = 1, .keep_thoughts = true};
    rbk_session *session = NULL;
    must(rbk_agent_open(&built_in_catalog, first, game, &config.agents[0], &error));
    must(rbk_agent_open(&built_in_catalog, second, game, &config.agents[1], &error));
    must(rbk_session_create(&config, &session, &error));
    rbk_status status = RBK_OK;
    int64_t before = allocations;
    for (int32_t frame = 0; status == RBK_OK && frame < frames; frame++)
        status = rbk_session_step(session, NULL, &error);
    int64_t made = allocations - before;
    must(status);
    rbk_session_destroy(session);
    rbk_agent_close(config.agents[0]);
    rbk_agent_close(config.agents[1]);
    return made;
}

static void start_counting(void) {
    int (*install)(void (*)(const volatile void *, size_t), void (*)(const volatile void *)) = NULL;
    *(void **)&install = dlsym(RTLD_DEFAULT, "__sanitizer_install_malloc_and_free_hooks");
    if (!install)
        cr_skip_test("it counts through ASan");
    install(count, ignore);
}

Test(allocation, the_loop_allocates_nothing_and_a_learner_only_as_its_memory_doubles) {
    start_counting();
    cr_expect_eq(allocations_in(open_duel(""), "random", "persona:switcher", 10000), 0);
    cr_expect_eq(allocations_in(open_duel(""), "yomi:learn=off", "script:combo", 10000), 0);
    cr_expect_eq(allocations_in(open_game("brawl", "battle=skirmish"), "random", "persona:poker", 1000), 0);
    int64_t learning = allocations_in(open_duel(""), "adaptive", "yomi", 30000);
    cr_expect(learning > 0 && learning < 100, "%d allocations", (int)learning);
}

Test(allocation, environments_allocate_nothing_within_their_sessions) {
    start_counting();
    rbk_env_config config = env_config(open_duel(""), "random personas");
    config.count = 4;
    config.matches = 0;
    test_env env = env_open(&config);
    int64_t before = allocations;
    for (int32_t episode = 0; episode < 2; episode++)
        env_play_episode(&env);
    int64_t made = allocations - before;
    cr_expect_eq(made, 0);
}
