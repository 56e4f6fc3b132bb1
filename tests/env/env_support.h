/* Environments with their arrays, for tests. */
#pragma once

#include "support.h"

#include <runback/env.h>

typedef struct test_env {
    rbk_env *env;
    rbk_env_arrays arrays;
    int64_t *actions;
    int32_t count, rows, width;
} test_env;

/* `opponents` are parted by spaces. */
rbk_env_config env_config(const rbk_game *game, const char *opponents);
/* It keeps hashes, and has been reset. */
test_env env_open(const rbk_env_config *config);
rbk_env_session env_session(const test_env *self, int32_t index);
float env_feature(const test_env *self, int32_t row, const char *name);
int32_t env_action(const test_env *self, const char *name);

/* A deterministic policy whose choice depends on every bit of the observation. */
int32_t hashed_action(const rbk_spaces *spaces, const float *features);
/* One step in which every row plays that. */
void env_step_hashed(const test_env *self);
/* Steps like that until the first environment's episode ends, and gives the number of steps. */
int32_t env_play_episode(const test_env *self);
