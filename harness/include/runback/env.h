/* Environments for reinforcement learning: many sessions, stepped in one call, into flat arrays that the caller owns.
 *
 * An episode is a match. Each environment has one row for each outside seat, in the order of the seats: one in the
 * duel, or two in self-play. A step allocates only when it starts a session or records. One thread at a time may use
 * an rbk_env. docs/reference/environments.md is the manual. */
#ifndef RUNBACK_ENV_H
#define RUNBACK_ENV_H

#include <runback/policy.h>
#include <runback/session.h>

RBK_BEGIN

enum { RBK_MAX_ENVS = 1 << 16 };

/* What follows the end of an episode. These are Gymnasium's three modes. */
typedef enum rbk_autoreset {
    RBK_AUTORESET_NEXT_STEP, /* the next step ignores its actions, and gives the first observation with no reward */
    RBK_AUTORESET_SAME_STEP, /* that step gives the first observation, and the last goes to `final_observations` */
    RBK_AUTORESET_DISABLED   /* the next step is an error, until rbk_env_reset */
} rbk_autoreset;

/* Start from rbk_env_defaults. The game and the catalogue's kinds must outlive the rbk_env; the rest is copied. */
typedef struct rbk_env_config {
    const rbk_game *game;
    const rbk_catalog *catalog; /* where opponents come from */
    /* Agents as `--vs` takes them, `personas` and `rivals` included. Each session draws one by its seed. With none,
     * both sides are outside: self-play. */
    rbk_names opponents;
    const char *record_folder; /* each session that is played goes there as seed-N.rbk; or NULL */
    uint64_t seed;             /* 1: environment I plays seed + I, and each later session adds `count` */
    int32_t count;             /* 1: how many environments */
    int32_t side;              /* 0: the outside side, 0 or 1; self-play ignores it */
    int32_t frame_skip;        /* 1: frames a step */
    int32_t matches;           /* 1: episodes a session, through which the opponent remembers; 0 for no end */
    int32_t max_frames;        /* 0 for none: an episode is truncated at this length, which ends its session */
    int32_t autoreset;         /* RBK_AUTORESET_NEXT_STEP */
    float damage_reward;       /* 0.01: for each point that the seat deals, and against each that it takes */
    float win_reward;          /* 1: for winning the match, and against losing it */
} rbk_env_config;

/* Where results go. Any but `observations` may be NULL. */
typedef struct rbk_env_arrays {
    float *observations;       /* [count][rows][feature_count] */
    float *rewards;            /* [count][rows] */
    bool *terminated;          /* [count]: the match ended */
    bool *truncated;           /* [count]: it reached `max_frames` */
    int32_t *outcomes;         /* [count][rows]: 1 for a match just won, -1 for one just lost, otherwise 0 */
    float *final_observations; /* as `observations`; written only where RBK_AUTORESET_SAME_STEP resets */
} rbk_env_arrays;

/* One environment's session. It lasts until the next step or reset. */
typedef struct rbk_env_session {
    uint64_t seed;
    uint64_t hash;          /* of its frames so far, as `runback record` prints it; 0 without rbk_env_keep_hashes */
    const char *opponent;   /* NULL in self-play */
    const int32_t *state;   /* the game's present fields, with no delay: for drawing, never for a policy */
    rbk_instance *instance; /* NULL in an array game */
    int32_t frame, matches;
} rbk_env_session;

typedef struct rbk_env rbk_env;

RBK_API void rbk_env_defaults(rbk_env_config *config);

/* It opens every opponent, and refuses one that can't play the game. Call rbk_env_reset before the first step. */
RBK_API rbk_status rbk_env_create(const rbk_env_config *config, rbk_env **env, rbk_error *error);
/* Ends every session, and so completes its recording. Destroying does that too, but can't report a failure. */
RBK_API rbk_status rbk_env_finish(rbk_env *env, rbk_error *error);
RBK_API void rbk_env_destroy(rbk_env *env);

/* They last as long as the rbk_env. */
RBK_API const rbk_spaces *rbk_env_spaces(const rbk_env *env);
/* How many rows each environment has. */
RBK_API int32_t rbk_env_rows(const rbk_env *env);

/* Hashes every frame of the sessions that start from now on, which takes time. */
RBK_API void rbk_env_keep_hashes(rbk_env *env);

/* Starts an episode in each environment, or in those whose `mask[count]` is true. With `seeds[count]` each starts a
 * session on its seed. With NULL it goes on to the session's next match if one has just ended and more are due, and
 * otherwise to its next seed. */
RBK_API rbk_status rbk_env_reset(rbk_env *env, const uint64_t *seeds, const bool *mask, const rbk_env_arrays *arrays,
                                 rbk_error *error);

/* Plays `actions[count][rows]`. An action out of range, or an environment that needs a reset, is RBK_ERROR_USAGE, and
 * nothing is played. After a failure of an agent, the game or a recording, every environment needs a reset. */
RBK_API rbk_status rbk_env_step(rbk_env *env, const int64_t *actions, const rbk_env_arrays *arrays, rbk_error *error);

RBK_API rbk_status rbk_env_describe(const rbk_env *env, int32_t index, rbk_env_session *session, rbk_error *error);

RBK_END
#endif
