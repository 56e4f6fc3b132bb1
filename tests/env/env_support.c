#include "env_support.h"

#include <string.h>

rbk_env_config env_config(const rbk_game *game, const char *opponents) {
    const char **names = RBK_NEW(&test_arena, const char *, occurrences(opponents, " ") + 1);
    int32_t count = 0;
    for (char *word = strtok((char *)text_of("%s", opponents), " "); word; word = strtok(NULL, " "))
        names[count++] = word;

    rbk_env_config config;
    rbk_env_defaults(&config);
    config.game = game;
    config.catalog = rbk_catalog_built_in();
    config.opponents = (rbk_names){names, count};
    return config;
}

test_env env_open(const rbk_env_config *config) {
    test_env self = {.count = config->count};
    must(rbk_env_create(config, &self.env, &error));
    keep_reachable(self.env);
    self.rows = rbk_env_rows(self.env);
    self.width = rbk_env_spaces(self.env)->feature_count;

    size_t rows = (size_t)self.count * (size_t)self.rows, features = rows * (size_t)self.width;
    self.actions = RBK_NEW(&test_arena, int64_t, rows);
    self.arrays = (rbk_env_arrays){.observations = RBK_NEW(&test_arena, float, features),
                                   .rewards = RBK_NEW(&test_arena, float, rows),
                                   .terminated = RBK_NEW(&test_arena, bool, self.count),
                                   .truncated = RBK_NEW(&test_arena, bool, self.count),
                                   .outcomes = RBK_NEW(&test_arena, int32_t, rows),
                                   .final_observations = RBK_NEW(&test_arena, float, features)};
    rbk_env_keep_hashes(self.env);
    must(rbk_env_reset(self.env, NULL, NULL, &self.arrays, &error));
    return self;
}

rbk_env_session env_session(const test_env *self, int32_t index) {
    rbk_env_session session = {0};
    must(rbk_env_describe(self->env, index, &session, &error));
    return session;
}

float env_feature(const test_env *self, int32_t row, const char *name) {
    for (int32_t i = 0; i < self->width; i++)
        if (strcmp(rbk_env_spaces(self->env)->features[i].name, name) == 0)
            return self->arrays.observations[row * self->width + i];
    cr_assert_fail("no feature is called %s", name);
    return 0;
}

int32_t env_action(const test_env *self, const char *name) {
    const rbk_spaces *spaces = rbk_env_spaces(self->env);
    for (int32_t i = 0; i < spaces->action_count; i++)
        if (strcmp(spaces->action_names[i], name) == 0)
            return i;
    cr_assert_fail("no action is called %s", name);
    return 0;
}

int32_t hashed_action(const rbk_spaces *spaces, const float *features) {
    uint64_t hash = rbk_bytes_hash((rbk_bytes){features, (size_t)spaces->feature_count * sizeof *features}, 0);
    return (int32_t)(hash % (uint64_t)spaces->action_count);
}

void env_step_hashed(const test_env *self) {
    const float *features = self->arrays.observations;
    for (int32_t row = 0; row < self->count * self->rows; row++, features += self->width)
        self->actions[row] = hashed_action(rbk_env_spaces(self->env), features);
    if (rbk_env_step(self->env, self->actions, &self->arrays, &error) != RBK_OK)
        cr_assert_fail("%s", error.message);
}

int32_t env_play_episode(const test_env *self) {
    int32_t steps = 0;
    do {
        env_step_hashed(self);
        steps++;
    } while (!self->arrays.terminated[0] && !self->arrays.truncated[0]);
    return steps;
}
