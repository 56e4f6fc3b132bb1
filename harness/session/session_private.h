#pragma once

#include "platform/signals.h"
#include "session/cpu_agent.h"

#include <runback/session.h>
#include <runback/words.h>

typedef struct rbk_session_side {
    const rbk_agent *agent; /* or NULL */
    void *self;
    rbk_crash_context crash_context;
    int32_t first_seat, end_seat;
    int32_t delay;
    int32_t *observation; /* of the seat that observed last */
    bool observes;        /* it has an agent that looks at that */
    bool driving;
    bool thoughts_stale;   /* it has had a notice or changed its input since its thoughts were last kept */
    bool thoughts_renewed; /* on the latest frame */
    rbk_thoughts thoughts;
} rbk_session_side;

typedef enum rbk_notice_stage { RBK_PENDING_NONE, RBK_PENDING_THREAT, RBK_PENDING_REVEAL } rbk_notice_stage;

/* An action that its target hasn't been fully told about. */
typedef struct rbk_pending_notice {
    rbk_event event;
    int32_t stage;                  /* an rbk_notice_stage */
    int32_t threat_due, reveal_due; /* frames */
} rbk_pending_notice;

/* Everything that changes as a session runs, but for the agents, is in one block, so a checkpoint is a copy. */
typedef struct rbk_progress {
    int32_t frame, matches;
    int32_t match_start; /* the frame on which the match before ended */
    int32_t newest;      /* where the present state is in the ring */
    int32_t next_due;    /* no notice is due before this frame */
} rbk_progress;

struct rbk_session {
    const rbk_game *game;
    uint64_t seed;
    rbk_instance *instance; /* NULL in an array game, and in a follower */
    bool keep_thoughts, has_agents, allows_long_matches;
    bool is_one_on_one; /* an array game with a seat for each side, which is always active */
    rbk_input all_buttons;
    bool follows_checked_states; /* another session has followed the same frames, and found them sound */
    rbk_session_side sides[RBK_SIDES];
    int32_t seat_count, field_count, ring_size;

    rbk_progress *progress;              /* the block starts here... */
    rbk_pending_notice *pending_notices; /* one for each acting seat */
    rbk_input *inputs;
    int32_t *ring; /* the present state and the past ones */
    size_t progress_size;

    rbk_frame frame;
    rbk_events events;
    rbk_prediction *predictions;
    int32_t *corrections;
    uint32_t *weights;
    rbk_arena arena;
};

static inline int32_t *rbk_session_state(const rbk_session *session, int32_t frames_ago) {
    int32_t index = session->progress->newest - frames_ago;
    if (index < 0)
        index += session->ring_size;
    return session->ring + (size_t)index * (size_t)session->field_count;
}

static inline bool rbk_session_is_active(const rbk_session *session, int32_t seat) {
    const rbk_game *game = session->game;
    return !game->api->active || game->api->active(game->rules, rbk_session_state(session, 0), seat);
}

/* What the seat's agent will observe on the next step. It lasts until any other seat observes. */
rbk_view rbk_session_next_view(rbk_session *session, int32_t seat);

/* Puts the agent, the seed and the frame before an agent's error. */
rbk_status rbk_session_agent_error(const rbk_session *session, const rbk_session_side *side, rbk_error *error);

/* Has the frame's new actions predicted, then sends out the notices that are due. */
rbk_status rbk_session_perceive(rbk_session *session, rbk_error *error);

/* Scores weights against what happened. */
rbk_prediction rbk_prediction_score(const rbk_game_info *info, const uint32_t *weights, const rbk_event *event);
/* See rbk_frame's `corrections`. */
int32_t rbk_prediction_correction(const rbk_game_info *info, const uint32_t *weights, const rbk_prediction *made);

bool rbk_instance_can_save(const rbk_instance *instance);

static inline int32_t rbk_event_capacity(const rbk_game_info *info) {
    return 4 * rbk_seat_count(info) + 8;
}

rbk_status rbk_game_need_playable(const rbk_game *game, rbk_error *error);
/* Fails unless a state from a file is `sound`. */
rbk_status rbk_game_check_state(const rbk_game *game, int32_t frame, const int32_t *state, rbk_error *error);
rbk_status rbk_game_info_check(const rbk_game_info *info, rbk_error *error);
/* Whether every number in it is one that the game has. */
bool rbk_event_is_sound(const rbk_event *event, const rbk_game_info *info);
