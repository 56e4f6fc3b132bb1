/* The agent interface: whatever plays or watches one side of a game.
 *
 * On each frame, for each active seat in turn, its agent observes and then acts if it is driving. Then the game steps,
 * agents predict the actions that have just started against them, and the notices that are due go out. One agent serves
 * all the seats of its side, so it keeps a plan for each. The harness does all the scoring. */
#ifndef RUNBACK_AGENT_H
#define RUNBACK_AGENT_H

#include <runback/game.h>
#include <runback/random.h>

RBK_BEGIN

enum { RBK_AGENT_VERSION = 1 }; /* changes only when a table built earlier could no longer work */

/* It lasts until the agent closes. */
typedef struct rbk_agent_config {
    const rbk_game *game;
    const char *path; /* for kinds that take one */
    rbk_options options;
    const char *data_folder; /* the user's own fixtures, for rbk_data_open; or NULL */
} rbk_agent_config;

typedef struct rbk_agent_start {
    int32_t side;
    rbk_random random; /* from the seed, the side and the salt: the only randomness that an agent may use */
} rbk_agent_start;

typedef struct rbk_view {
    int32_t frame; /* the frame that is about to be played, from 1 */
    int32_t seat;
    const int32_t *observation; /* lasts until `act` returns */
    rbk_input last_input;       /* what this seat held on the frame before, whoever chose it */
    bool driving;               /* false while the agent only watches: `act` won't be called */
} rbk_view;

/* An opponent's action has started. Which is it? */
typedef struct rbk_query {
    int32_t frame;
    int32_t seat; /* the agent's seat that it is aimed at */
    int32_t actor;
    int32_t context;
} rbk_query;

typedef enum rbk_notice_kind {
    RBK_NOTICE_OWN_ACTION,
    RBK_NOTICE_OWN_RESULT,
    RBK_NOTICE_THREAT, /* the opponent's action, after the side's delay: the category, with `action` RBK_NOBODY */
    RBK_NOTICE_REVEAL, /* the same event again, with its `action` */
    RBK_NOTICE_RESULT, /* the result of the opponent's action; always after the two above */
    RBK_NOTICE_ROUND_END,
    RBK_NOTICE_MATCH_END
} rbk_notice_kind;

typedef struct rbk_notice {
    int32_t kind; /* an rbk_notice_kind */
    int32_t seat; /* the agent's seat that it concerns; the side's first for the end of a round or a match */
    rbk_event event;
} rbk_notice;

typedef enum rbk_save_kind {
    RBK_SAVE_MEMORY,  /* what it has learned: portable, versioned, and good for another session */
    RBK_SAVE_SNAPSHOT /* everything, random stream and plan included; loaded only by the same build */
} rbk_save_kind;

enum { RBK_MAX_THOUGHTS = 16, RBK_MAX_GAUGES = 64, RBK_NO_PERCENT = -1 };

/* One line of what an agent is thinking. */
typedef struct rbk_thought {
    char topic[16]; /* empty to go on with the topic above */
    char text[96];
    int32_t percent; /* drawn as a bar, unless RBK_NO_PERCENT */
    bool marked;
} rbk_thought;

/* A number that reports plot over time, such as a tactic's points. */
typedef struct rbk_gauge {
    const char *name; /* lasts until the agent closes */
    int32_t value;
} rbk_gauge;

typedef struct rbk_thoughts {
    int32_t count, gauge_count;
    rbk_thought lines[RBK_MAX_THOUGHTS];
    rbk_gauge gauges[RBK_MAX_GAUGES];
} rbk_thoughts;

/* Adds a line and returns it. When there is no room the last line is replaced. */
RBK_API rbk_thought *rbk_think(rbk_thoughts *thoughts, const char *topic, const char *format, ...) RBK_PRINTF(3);
RBK_API void rbk_think_gauge(rbk_thoughts *thoughts, const char *name, int32_t value);

/* Any call may be NULL. Without `open`, `shared` is `user`; without `create`, `self` is `shared`. If `open` or
 * `create` fails after setting its pointer, `close` or `destroy` is still called. */
typedef struct rbk_agent_api {
    uint32_t size;    /* sizeof(rbk_agent_api) */
    uint32_t version; /* RBK_AGENT_VERSION */
    void *user;
    const char *name;
    const char *release; /* the agent's own version, stored in recordings */
    const char *options; /* the keys that it takes, parted by spaces; the harness adds `salt` and `memory` */
    bool takes_path;     /* written as NAME:PATH,key=value */

    /* Once for each worker thread. */
    rbk_status (*open)(void *user, const rbk_agent_config *config, void **shared, rbk_error *error);
    void (*close)(void *shared);
    /* Once for each session. */
    rbk_status (*create)(void *shared, const rbk_agent_start *start, void **self, rbk_error *error);
    void (*destroy)(void *self);

    rbk_status (*observe)(void *self, const rbk_view *view, rbk_error *error);
    rbk_status (*act)(void *self, int32_t seat, rbk_input *input, rbk_error *error);
    /* Gives each of the game's actions a weight; they come in as zeroes. It must change nothing. */
    rbk_status (*predict)(const void *self, const rbk_query *query, uint32_t *weights, rbk_error *error);
    rbk_status (*notice)(void *self, const rbk_notice *notice, rbk_error *error);

    rbk_status (*save)(const void *self, rbk_save_kind kind, rbk_buffer *out, rbk_error *error);
    rbk_status (*load)(void *self, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error);
    /* Adds to empty thoughts. It must change nothing. */
    rbk_status (*explain)(const void *self, int32_t seat, rbk_thoughts *thoughts, rbk_error *error);
    /* For an agent that wants to perceive later than the game's setting, as a person does: how many frames. */
    int32_t (*delay)(const void *shared);
    /* For a sparring partner: how often it has changed its pattern so far. Reports time the AI's recovery from it. */
    int32_t (*pattern_changes)(const void *self);
    /* For an agent that predicts in any game but plays only some: false sets its `act` aside in this one. */
    bool (*can_act)(const void *shared);
} rbk_agent_api;

/* What a shared library defines so that `plugin:FILE.so` can load it. The table must last as long as the process.
 * Calls that lie past its `size` count as NULL, so a plugin built before they were added still loads. */
RBK_API const rbk_agent_api *rbk_agent_plugin(void);

RBK_END
#endif
