/* Sets environments up, describes them, and takes them down. */
#include "env/env_private.h"

#include "platform/files.h"

#include <math.h>
#include <stdlib.h>

void rbk_env_defaults(rbk_env_config *config) {
    *config = (rbk_env_config){.seed = 1,
                               .count = 1,
                               .frame_skip = 1,
                               .matches = 1,
                               .autoreset = RBK_AUTORESET_NEXT_STEP,
                               .damage_reward = 0.01F,
                               .win_reward = 1};
}

static rbk_status check_range(const char *name, int32_t value, int32_t low, int32_t high, rbk_error *error) {
    if (value < low || value > high)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s must be from %d to %d, not %d", name, low, high, value);
    return RBK_OK;
}

static rbk_status check_config(const rbk_env_config *config, rbk_error *error) {
    if (!config->game)
        return rbk_fail(error, RBK_ERROR_USAGE, "an environment needs a game");
    if (!isfinite(config->damage_reward) || !isfinite(config->win_reward))
        return rbk_fail(error, RBK_ERROR_USAGE, "damage_reward and win_reward must be finite");
    if (config->record_folder && !*config->record_folder)
        return rbk_fail(error, RBK_ERROR_USAGE, "the folder for recordings has an empty name");
    RBK_TRY(check_range("the number of environments", config->count, 1, RBK_MAX_ENVS, error));
    RBK_TRY(check_range("the number of opponents", config->opponents.count, 0, INT32_MAX, error));
    RBK_TRY(check_range("matches", config->matches, 0, INT32_MAX, error));
    RBK_TRY(check_range("max_frames", config->max_frames, 0, INT32_MAX, error));
    return check_range("autoreset", config->autoreset, RBK_AUTORESET_NEXT_STEP, RBK_AUTORESET_DISABLED, error);
}

static rbk_status make_slots(rbk_env *env, rbk_error *error) {
    const rbk_env_config *config = &env->config;
    bool self_play = env->opponents.specs.count == 0;
    env->outside_count = self_play ? RBK_SIDES : 1;
    env->slots = RBK_NEW(&env->arena, rbk_env_slot, config->count);
    if (!env->slots)
        return rbk_fail_memory(error);

    for (int32_t i = 0; i < config->count; i++) {
        env->slots[i].next_seed = config->seed + (uint64_t)i;
        for (int32_t k = 0; k < env->outside_count; k++)
            RBK_TRY(rbk_outside_side_start(env, &env->slots[i].outside[k], self_play ? k : config->side, error));
    }
    env->rows = self_play ? rbk_seat_count(config->game->info) : config->game->info->seats[config->side];
    return RBK_OK;
}

/* So that one which can't play is refused now, and not when it is first drawn. */
static rbk_status try_opponents(rbk_env *env, rbk_error *error) {
    for (int32_t i = 0; i < env->opponents.specs.count; i++)
        RBK_TRY(rbk_env_session_start(env, env->slots, env->config.seed, i, error));
    return rbk_env_session_end(env->slots, error);
}

static rbk_status set_up(rbk_env *env, const rbk_env_config *config, rbk_error *error) {
    env->config = *config;
    env->config.catalog = NULL;
    env->config.opponents = (rbk_names){0};
    if (config->record_folder)
        env->config.record_folder = rbk_arena_print(&env->arena, "%s", config->record_folder);

    RBK_TRY(rbk_policy_layout_make(config->game, config->frame_skip, &env->arena, &env->layout, error));
    RBK_TRY(rbk_opponents_make(config, &env->arena, &env->opponents, error));
    RBK_TRY(make_slots(env, error));
    RBK_TRY(try_opponents(env, error));
    return config->record_folder ? rbk_folder_make(config->record_folder, error) : RBK_OK;
}

rbk_status rbk_env_create(const rbk_env_config *config, rbk_env **created, rbk_error *error) {
    RBK_TRY(check_config(config, error));
    rbk_env *env = calloc(1, sizeof *env);
    if (!env)
        return rbk_fail_memory(error);
    rbk_status status = set_up(env, config, error);
    if (status == RBK_OK)
        *created = env;
    else
        rbk_env_destroy(env);
    return status;
}

rbk_status rbk_env_finish(rbk_env *env, rbk_error *error) {
    rbk_status status = RBK_OK;
    for (int32_t i = 0; env->slots && i < env->config.count; i++)
        if (rbk_env_session_end(&env->slots[i], error) != RBK_OK)
            status = error->status;
    return status;
}

void rbk_env_destroy(rbk_env *env) {
    if (!env)
        return;
    rbk_env_finish(env, &(rbk_error){0});
    rbk_opponents_close(&env->opponents);
    rbk_arena_free(&env->arena);
    free(env);
}

const rbk_spaces *rbk_env_spaces(const rbk_env *env) {
    return &env->layout.spaces;
}

int32_t rbk_env_rows(const rbk_env *env) {
    return env->rows;
}

void rbk_env_keep_hashes(rbk_env *env) {
    env->keeps_hashes = true;
}

rbk_status rbk_env_describe(const rbk_env *env, int32_t index, rbk_env_session *session, rbk_error *error) {
    RBK_TRY(check_range("an environment's number", index, 0, env->config.count - 1, error));
    const rbk_env_slot *slot = &env->slots[index];
    if (!slot->session)
        return rbk_fail(error, RBK_ERROR_USAGE, "environment %d has no session; reset it first", index);

    const rbk_frame *frame = rbk_session_frame(slot->session);
    *session = (rbk_env_session){.seed = slot->setup.seed,
                                 .hash = slot->hash,
                                 .opponent = slot->opponent,
                                 .state = frame->state,
                                 .instance = rbk_session_instance(slot->session),
                                 .frame = frame->number,
                                 .matches = rbk_session_matches(slot->session)};
    return RBK_OK;
}
