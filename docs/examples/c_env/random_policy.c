/* Plays random actions in 64 environments against the personas, until 200 matches have ended.
 *
 *   cc random_policy.c $(pkg-config --cflags --libs runback) -o random_policy */
#include <runback/runback.h>

#include <stdio.h>
#include <stdlib.h>

enum { ENVS = 64, MATCHES = 200 };

static rbk_status play(rbk_env *env, float *observations, rbk_error *error) {
    int64_t actions[ENVS];
    bool terminated[ENVS];
    int32_t outcomes[ENVS];
    const rbk_env_arrays arrays = {.observations = observations, .terminated = terminated, .outcomes = outcomes};
    RBK_TRY(rbk_env_reset(env, NULL, NULL, &arrays, error));

    int32_t matches = 0, wins = 0;
    uint32_t noise = 1;
    while (matches < MATCHES) {
        for (int32_t i = 0; i < ENVS; i++) { /* a real policy would read row i of the observations */
            noise = noise * 1664525 + 1013904223;
            actions[i] = (int32_t)(noise >> 16) % rbk_env_spaces(env)->action_count;
        }
        RBK_TRY(rbk_env_step(env, actions, &arrays, error));
        for (int32_t i = 0; i < ENVS; i++) {
            matches += terminated[i];
            wins += outcomes[i] > 0;
        }
    }
    printf("won %d of %d matches\n", wins, matches);
    return RBK_OK;
}

static rbk_status run(const rbk_game *game, rbk_error *error) {
    static const char *const opponents[] = {"personas"};
    rbk_env_config config;
    rbk_env_defaults(&config);
    config.game = game;
    config.catalog = rbk_catalog_built_in();
    config.opponents = (rbk_names){opponents, 1};
    config.count = ENVS;
    config.frame_skip = 4;

    rbk_env *env = NULL;
    RBK_TRY(rbk_env_create(&config, &env, error));
    float *observations = calloc((size_t)ENVS * (size_t)rbk_env_spaces(env)->feature_count, sizeof *observations);
    rbk_status status = observations ? play(env, observations, error) : rbk_fail_memory(error);
    free(observations);
    rbk_env_destroy(env);
    return status;
}

int main(void) {
    rbk_error error = {0};
    rbk_game *game = NULL;
    rbk_status status = rbk_game_open_text("duel", (rbk_options){0}, NULL, &game, &error);
    if (status == RBK_OK)
        status = run(game, &error);
    if (status != RBK_OK)
        fprintf(stderr, "%s\n", error.message);
    rbk_game_close(game);
    return status != RBK_OK;
}
