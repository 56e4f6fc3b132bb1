#pragma once

#include "env/opponents.h"
#include "env/policy_private.h"

#include <runback/recording.h>

typedef enum rbk_episode_stage { RBK_EPISODE_NONE, RBK_EPISODE_RUNNING, RBK_EPISODE_ENDED } rbk_episode_stage;

/* A side whose actions come from the caller. To the session it is an agent, so it is told what an agent is. */
typedef struct rbk_outside_side {
    rbk_agent agent;
    rbk_policy policy;
    const rbk_frame *frame; /* the session's */
    int64_t *damage;        /* for each seat: dealt less taken, in this step */
    int32_t outcome;        /* of a match that ended in this step */
} rbk_outside_side;

/* One environment. */
typedef struct rbk_env_slot {
    rbk_session_config setup;
    rbk_session *session; /* or NULL */
    rbk_writer *writer;   /* or NULL */
    rbk_outside_side outside[RBK_SIDES];
    const char *opponent;
    uint64_t next_seed, hash;
    rbk_episode_stage stage;
    bool keeps_hash;
    bool has_next_match; /* the episode has ended, and the session goes on */
} rbk_env_slot;

struct rbk_env {
    rbk_env_config config; /* without the catalogue and the opponents */
    rbk_policy_layout layout;
    rbk_opponents opponents;
    rbk_env_slot *slots;
    int32_t outside_count, rows;
    bool keeps_hashes;
    rbk_arena arena;
};

/* env_session.c */
rbk_status rbk_outside_side_start(rbk_env *env, rbk_outside_side *outside, int32_t side, rbk_error *error);
/* `opponent` is a number among the opponents, which self-play ignores. */
rbk_status rbk_env_session_start(rbk_env *env, rbk_env_slot *slot, uint64_t seed, int32_t opponent, rbk_error *error);
rbk_status rbk_env_session_step(const rbk_env *env, rbk_env_slot *slot, rbk_error *error);
/* The session is gone even if its recording fails. */
rbk_status rbk_env_session_end(rbk_env_slot *slot, rbk_error *error);

/* env_recording.c */
rbk_status rbk_env_recording_open(const rbk_env *env, rbk_env_slot *slot, rbk_error *error);
/* These two do nothing if there is none. */
rbk_status rbk_env_recording_finish(rbk_env_slot *slot, rbk_error *error);
void rbk_env_recording_abandon(rbk_env_slot *slot);
