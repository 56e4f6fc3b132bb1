/* Sessions: one or more matches between the same agents. This one loop plays, records, verifies and compares. */
#ifndef RUNBACK_SESSION_H
#define RUNBACK_SESSION_H

#include <runback/agent.h>

RBK_BEGIN

/* Where agents come from. */
typedef struct rbk_catalog {
    const rbk_agent_api *const *kinds; /* `idle`, `script`, `plugin` and `exec` are always there too */
    int32_t count;
    const char *data_folder; /* or NULL */
} rbk_catalog;

/* An agent opened for one game on one thread. It serves any number of sessions. */
typedef struct rbk_agent {
    const char *spec; /* as typed */
    rbk_agent_api api;
    void *shared;
    int32_t salt;
    rbk_bytes memory; /* what each session starts from; empty for a blank mind */
} rbk_agent;

/* `spec` is NAME, NAME:key=value,... or NAME:PATH,key=value,... */
RBK_API rbk_status rbk_agent_open(const rbk_catalog *catalog, const char *spec, const rbk_game *game, rbk_agent **agent,
                                  rbk_error *error);
RBK_API void rbk_agent_close(rbk_agent *agent);

/* One prediction, scored before the agent was told anything. Chances run from 1 to RBK_ONE. */
typedef struct rbk_prediction {
    int32_t frame;
    int32_t actor;               /* the seat that was predicted */
    int32_t action, chance;      /* what it did, and the chance given to that */
    int32_t guess, guess_chance; /* the top guess; the first of them in a tie */
    int32_t ties;                /* how many top guesses share the credit, or 0 if the action wasn't one */
    int32_t ties_in_category;    /* the same among the actions of its category */
} rbk_prediction;

/* What happened on one frame. It lasts until whatever gave it moves on. */
typedef struct rbk_frame {
    int32_t number;          /* frame 0 is the start; frame N is the state after N steps */
    const rbk_input *inputs; /* one for each seat: those that led to this state */
    const int32_t *state;    /* NULL where it is not known */
    const rbk_event *events;
    const rbk_prediction *predictions;
    int32_t event_count, prediction_count;
    const rbk_thoughts *thoughts[RBK_SIDES]; /* the latest, or NULL if they aren't kept */
    /* For each prediction, what rounding its chance took off its surprise, in 65,536ths of a bit. It is 0 unless the
     * game has over 256 actions. Recordings don't store it, so it may be NULL. */
    const int32_t *corrections;
} rbk_frame;

typedef struct rbk_session_config {
    const rbk_game *game;
    uint64_t seed;
    rbk_agent *agents[RBK_SIDES]; /* NULL for a side whose inputs are given */
    bool watching[RBK_SIDES];     /* the agent starts out watching, and its side's inputs are given */
    bool keep_thoughts;           /* ask agents to explain themselves whenever they change course */
} rbk_session_config;

typedef struct rbk_session rbk_session;

RBK_API rbk_status rbk_session_create(const rbk_session_config *config, rbk_session **session, rbk_error *error);
RBK_API void rbk_session_destroy(rbk_session *session);

/* Plays one frame. Seats that no agent drives take their input from `given`, or hold nothing if that is NULL. */
RBK_API rbk_status rbk_session_step(rbk_session *session, const rbk_input *given, rbk_error *error);

/* Shows the agents a frame that happened elsewhere, in place of playing one. Agents observe only if the frame has a
 * state and the game isn't an outline; otherwise frames without events may be left out. */
RBK_API rbk_status rbk_session_follow(rbk_session *session, const rbk_frame *frame, rbk_error *error);

/* The latest frame. The pointer stays the same throughout the session. */
RBK_API const rbk_frame *rbk_session_frame(const rbk_session *session);

/* How many matches have ended. */
RBK_API int32_t rbk_session_matches(const rbk_session *session);

/* Hands a side to its agent, or takes it back. */
RBK_API void rbk_session_drive(rbk_session *session, int32_t side, bool driving);

/* Replaces the game's state, leaving the agents as they are. */
RBK_API rbk_status rbk_session_jump(rbk_session *session, int32_t frame, const int32_t *state, rbk_error *error);

RBK_API rbk_status rbk_session_explain(const rbk_session *session, int32_t side, rbk_thoughts *thoughts,
                                       rbk_error *error);

/* How often the side's agent says that it has changed its pattern; 0 if it doesn't say. */
RBK_API int32_t rbk_session_pattern_changes(const rbk_session *session, int32_t side);

/* Adds what the side's agent has learned to the buffer. */
RBK_API rbk_status rbk_session_save_memory(const rbk_session *session, int32_t side, rbk_buffer *memory,
                                           rbk_error *error);

/* A checkpoint is the game's state, perception and the agents' snapshots. It fits only the session that made it. */
RBK_API rbk_status rbk_session_checkpoint(const rbk_session *session, rbk_buffer *checkpoint, rbk_error *error);
RBK_API rbk_status rbk_session_rewind(rbk_session *session, rbk_bytes checkpoint, rbk_error *error);

RBK_END
#endif
