/* Resets and steps: episodes, rewards and the caller's arrays. */
#include "env/env_private.h"

#include "session/session_private.h"

#include <inttypes.h>

static size_t first_row(const rbk_env *env, const rbk_env_slot *slot) {
    return (size_t)(slot - env->slots) * (size_t)env->rows;
}

static void write_observations(const rbk_env *env, rbk_env_slot *slot, float *observations) {
    size_t width = (size_t)env->layout.spaces.feature_count;
    float *row = observations + first_row(env, slot) * width;
    for (int32_t i = 0; i < env->outside_count; i++) {
        rbk_policy *policy = &slot->outside[i].policy;
        for (int32_t seat = policy->first_seat; seat < policy->first_seat + policy->seat_count; seat++, row += width) {
            if (rbk_session_is_active(slot->session, seat)) {
                rbk_view view = rbk_session_next_view(slot->session, seat);
                rbk_policy_view(policy, &view, row);
            } else {
                memset(row, 0, width * sizeof *row);
            }
        }
    }
}

static void write_results(const rbk_env *env, rbk_env_slot *slot, bool terminated, bool truncated,
                          const rbk_env_arrays *arrays) {
    size_t row = first_row(env, slot);
    for (rbk_outside_side *outside = slot->outside; outside < slot->outside + env->outside_count; outside++) {
        for (int32_t i = 0; i < outside->policy.seat_count; i++, row++) {
            if (arrays->rewards)
                arrays->rewards[row] = env->config.damage_reward * (float)outside->damage[i] +
                                       env->config.win_reward * (float)outside->outcome;
            if (arrays->outcomes)
                arrays->outcomes[row] = outside->outcome;
        }
    }
    if (arrays->terminated)
        arrays->terminated[slot - env->slots] = terminated;
    if (arrays->truncated)
        arrays->truncated[slot - env->slots] = truncated;
}

static void clear_results(const rbk_env *env, rbk_env_slot *slot) {
    for (rbk_outside_side *outside = slot->outside; outside < slot->outside + env->outside_count; outside++) {
        memset(outside->damage, 0, (size_t)outside->policy.seat_count * sizeof *outside->damage);
        outside->outcome = 0;
    }
}

static rbk_status start_episode(rbk_env *env, rbk_env_slot *slot, float *observations, rbk_error *error) {
    if (!slot->has_next_match) {
        uint64_t seed = slot->next_seed;
        slot->next_seed += (uint64_t)env->config.count;
        RBK_TRY(rbk_env_session_start(env, slot, seed, rbk_opponents_draw(&env->opponents, seed), error));
    }
    slot->has_next_match = false;
    slot->stage = RBK_EPISODE_RUNNING;
    write_observations(env, slot, observations);
    return RBK_OK;
}

static rbk_status reset_slot(rbk_env *env, rbk_env_slot *slot, const rbk_env_arrays *arrays, rbk_error *error) {
    clear_results(env, slot);
    write_results(env, slot, false, false, arrays);
    return start_episode(env, slot, arrays->observations, error);
}

static rbk_status choose_actions(const rbk_env *env, rbk_env_slot *slot, const int64_t *actions, rbk_error *error) {
    const int64_t *action = actions + first_row(env, slot);
    for (int32_t i = 0; i < env->outside_count; i++) {
        rbk_policy *policy = &slot->outside[i].policy;
        for (int32_t seat = policy->first_seat; seat < policy->first_seat + policy->seat_count; seat++)
            RBK_TRY(rbk_policy_choose(policy, seat, (int32_t)*action++, error));
    }
    return RBK_OK;
}

/* An agent isn't asked while its seats are inactive, so neither is the caller. */
static bool must_decide(const rbk_env *env, const rbk_env_slot *slot) {
    const rbk_outside_side *first = slot->outside;
    if (!rbk_policy_decides_on(&first->policy, first->frame->number + 1))
        return false;
    for (int32_t row = 0; row < env->rows; row++)
        if (rbk_session_is_active(slot->session, first->policy.first_seat + row))
            return true;
    return false;
}

static rbk_status end_episode(rbk_env *env, rbk_env_slot *slot, bool terminated, const rbk_env_arrays *arrays,
                              rbk_error *error) {
    int32_t matches = env->config.matches;
    slot->stage = RBK_EPISODE_ENDED;
    slot->has_next_match = terminated && (matches == 0 || rbk_session_matches(slot->session) < matches);
    if (!slot->has_next_match)
        RBK_TRY(rbk_env_recording_finish(slot, error));

    bool resets_now = env->config.autoreset == RBK_AUTORESET_SAME_STEP;
    float *last = resets_now ? arrays->final_observations : arrays->observations;
    if (last)
        write_observations(env, slot, last);
    return resets_now ? start_episode(env, slot, arrays->observations, error) : RBK_OK;
}

static rbk_status step_slot(rbk_env *env, rbk_env_slot *slot, const int64_t *actions, const rbk_env_arrays *arrays,
                            rbk_error *error) {
    if (slot->stage == RBK_EPISODE_ENDED)
        return reset_slot(env, slot, arrays, error);
    RBK_TRY(choose_actions(env, slot, actions, error));
    clear_results(env, slot);

    const rbk_outside_side *first = slot->outside;
    int32_t start = first->policy.match.start, matches = rbk_session_matches(slot->session);
    bool terminated = false, truncated = false;
    do {
        RBK_TRY(rbk_env_session_step(env, slot, error));
        terminated = rbk_session_matches(slot->session) > matches;
        truncated = !terminated && first->frame->number - start == env->config.max_frames;
    } while (!terminated && !truncated && !must_decide(env, slot));

    write_results(env, slot, terminated, truncated, arrays);
    if (terminated || truncated)
        return end_episode(env, slot, terminated, arrays, error);
    write_observations(env, slot, arrays->observations);
    return RBK_OK;
}

static rbk_status check_step(const rbk_env *env, const int64_t *actions, rbk_error *error) {
    int32_t action_count = env->layout.spaces.action_count;
    for (int32_t i = 0; i < env->config.count; i++) {
        rbk_episode_stage stage = env->slots[i].stage;
        if (stage == RBK_EPISODE_NONE)
            return rbk_fail(error, RBK_ERROR_USAGE, "environment %d has no episode under way; reset it first", i);
        if (stage == RBK_EPISODE_ENDED && env->config.autoreset == RBK_AUTORESET_DISABLED)
            return rbk_fail(error, RBK_ERROR_USAGE, "the episode of environment %d has ended; reset it first", i);
        for (int32_t row = 0; row < env->rows; row++, actions++)
            if (*actions < 0 || *actions >= action_count)
                return rbk_fail(error, RBK_ERROR_USAGE,
                                "environment %d: the action %" PRId64 " is out of range: it must be from 0 to %d", i,
                                *actions, action_count - 1);
    }
    return RBK_OK;
}

/* Some environments have moved on and some haven't, and the caller can't tell which. */
static rbk_status stop_all(rbk_env *env, rbk_env_slot *failed, rbk_error *error) {
    rbk_env_recording_abandon(failed);
    rbk_env_finish(env, &(rbk_error){0});
    return rbk_error_at(error, "environment %d", (int)(failed - env->slots));
}

rbk_status rbk_env_step(rbk_env *env, const int64_t *actions, const rbk_env_arrays *arrays, rbk_error *error) {
    RBK_TRY(check_step(env, actions, error));
    for (rbk_env_slot *slot = env->slots; slot < env->slots + env->config.count; slot++)
        if (step_slot(env, slot, actions, arrays, error) != RBK_OK)
            return stop_all(env, slot, error);
    return RBK_OK;
}

rbk_status rbk_env_reset(rbk_env *env, const uint64_t *seeds, const bool *mask, const rbk_env_arrays *arrays,
                         rbk_error *error) {
    for (int32_t i = 0; i < env->config.count; i++) {
        rbk_env_slot *slot = &env->slots[i];
        if (mask && !mask[i])
            continue;
        if (seeds) {
            slot->next_seed = seeds[i];
            slot->has_next_match = false;
        }
        if (reset_slot(env, slot, arrays, error) != RBK_OK)
            return stop_all(env, slot, error);
    }
    return RBK_OK;
}
