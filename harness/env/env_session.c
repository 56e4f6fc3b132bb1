/* One environment's session, with the agent that stands in for the caller. */
#include "env/env_private.h"

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)error;
    const rbk_outside_side *outside = self;
    *input = rbk_policy_input_on(&outside->policy, seat, outside->frame->number + 1);
    return RBK_OK;
}

static rbk_status notice(void *self, const rbk_notice *told, rbk_error *error) {
    (void)error;
    rbk_outside_side *outside = self;
    rbk_policy *policy = &outside->policy;
    const rbk_event *event = &told->event;
    rbk_policy_notice(policy, told);

    if (told->kind == RBK_NOTICE_OWN_RESULT)
        outside->damage[told->seat - policy->first_seat] += event->amount;
    if (told->kind == RBK_NOTICE_RESULT)
        outside->damage[told->seat - policy->first_seat] -= event->amount;
    if (told->kind == RBK_NOTICE_MATCH_END && event->actor != RBK_NOBODY)
        outside->outcome = event->actor == policy->side ? 1 : -1;
    return RBK_OK;
}

rbk_status rbk_outside_side_start(rbk_env *env, rbk_outside_side *outside, int32_t side, rbk_error *error) {
    RBK_TRY(rbk_policy_start(&outside->policy, &env->layout, side, &env->arena, error));
    const rbk_agent_api api = {
        .size = sizeof api, .version = RBK_AGENT_VERSION, .name = "policy", .act = act, .notice = notice};
    outside->agent = (rbk_agent){.spec = api.name, .api = api, .shared = outside};
    outside->damage = RBK_NEW(&env->arena, int64_t, outside->policy.seat_count);
    return rbk_arena_check(&env->arena, error);
}

static void hash_frame(rbk_env_slot *slot) {
    if (slot->keeps_hash)
        slot->hash =
            rbk_state_hash(rbk_session_frame(slot->session)->state, slot->setup.game->info->state.count, slot->hash);
}

rbk_status rbk_env_session_start(rbk_env *env, rbk_env_slot *slot, uint64_t seed, int32_t opponent, rbk_error *error) {
    RBK_TRY(rbk_env_session_end(slot, error));
    const rbk_env_config *config = &env->config;
    slot->setup = (rbk_session_config){.game = config->game, .seed = seed, .keep_thoughts = config->record_folder};
    for (int32_t i = 0; i < env->outside_count; i++)
        slot->setup.agents[slot->outside[i].policy.side] = &slot->outside[i].agent;
    if (env->outside_count < RBK_SIDES) {
        rbk_agent **agent = &slot->setup.agents[!config->side];
        RBK_TRY(rbk_opponents_open(&env->opponents, (int32_t)(slot - env->slots), opponent, agent, error));
        slot->opponent = (*agent)->spec;
    }

    RBK_TRY(rbk_session_create(&slot->setup, &slot->session, error));
    if (config->max_frames > 0)
        rbk_session_allow_long_matches(slot->session);
    for (int32_t i = 0; i < env->outside_count; i++) {
        slot->outside[i].frame = rbk_session_frame(slot->session);
        rbk_policy_restart(&slot->outside[i].policy);
    }

    slot->keeps_hash = env->keeps_hashes;
    slot->hash = 0;
    hash_frame(slot);
    return RBK_OK;
}

/* The recording is opened only now, so that a session that is never played leaves no file. */
rbk_status rbk_env_session_step(const rbk_env *env, rbk_env_slot *slot, rbk_error *error) {
    if (env->config.record_folder && !slot->writer)
        RBK_TRY(rbk_env_recording_open(env, slot, error));
    RBK_TRY(rbk_session_step(slot->session, NULL, error));
    hash_frame(slot);
    return slot->writer ? rbk_writer_add(slot->writer, rbk_session_frame(slot->session), error) : RBK_OK;
}

rbk_status rbk_env_session_end(rbk_env_slot *slot, rbk_error *error) {
    rbk_status status = rbk_env_recording_finish(slot, error);
    rbk_session_destroy(slot->session);
    slot->session = NULL;
    slot->stage = RBK_EPISODE_NONE;
    slot->has_next_match = false;
    return status;
}
