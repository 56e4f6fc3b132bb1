/* The game interface: the rules that a session plays by.
 *
 * A game's whole state, random stream included, is a flat array of 32-bit fields that the harness owns. A game never
 * ends: the step after a match's end starts the next match, and the harness decides when to stop. */
#ifndef RUNBACK_GAME_H
#define RUNBACK_GAME_H

#include <runback/data.h>

RBK_BEGIN

enum {
    RBK_GAME_VERSION = 1, /* changes only when a table built earlier could no longer work */
    RBK_SIDES = 2,
    RBK_NOBODY = -1,
    RBK_MAX_DELAY = 60, /* frames */
    RBK_MAX_BUTTONS = 31,
    RBK_MAX_SEATS = 1 << 14,
    RBK_MAX_FIELDS = 1 << 18,
    RBK_MAX_ACTIONS = 1 << 18
};

/* The buttons that a seat holds: bit 0 is the game's first button. */
typedef int32_t rbk_input;

typedef enum rbk_event_kind {
    RBK_EVENT_ACTION,    /* `actor` started `action` against `target` */
    RBK_EVENT_RESULT,    /* the actor's latest action ended in `result`, and did `amount` of damage */
    RBK_EVENT_ROUND_END, /* `actor` is the side that won, or RBK_NOBODY; `result` says how */
    RBK_EVENT_MATCH_END  /* likewise */
} rbk_event_kind;

typedef enum rbk_result {
    RBK_RESULT_NONE,
    RBK_RESULT_HIT,
    RBK_RESULT_BLOCKED,
    RBK_RESULT_MISSED,
    RBK_RESULT_CLASHED,
    RBK_RESULT_INTERRUPTED,
    RBK_RESULT_KNOCKOUT, /* of a round or a match */
    RBK_RESULT_TIME,     /* of a round or a match */
    RBK_RESULT_COUNT
} rbk_result;

/* Members that don't apply to the kind are zero. */
typedef struct rbk_event {
    int32_t frame;         /* the harness sets this */
    int32_t kind;          /* an rbk_event_kind */
    int32_t actor, target; /* seats */
    int32_t context;       /* what was known before the action, such as a distance range */
    int32_t category, action;
    int32_t result; /* an rbk_result */
    int32_t amount;
} rbk_event;

/* The harness leaves room for four events a seat and eight more. A look-ahead may leave none. */
typedef struct rbk_events {
    rbk_event *items;
    int32_t count, capacity;
} rbk_events;

static inline void rbk_events_add(rbk_events *events, rbk_event event) {
    if (events->count < events->capacity)
        events->items[events->count++] = event;
}

typedef enum rbk_field_kind {
    RBK_FIELD_NUMBER,
    RBK_FIELD_LABEL, /* values are equal or not, never near */
    RBK_FIELD_FLOAT  /* the bits of an IEEE 754 single */
} rbk_field_kind;

typedef struct rbk_field {
    const char *name;
    int32_t kind; /* an rbk_field_kind */
    /* For observations: how unlike two situations are made by a difference of 1,000 in a number, or by any
     * difference in a label. 1,000 is plainly another situation; 0 doesn't matter. */
    int32_t scale;
} rbk_field;

typedef struct rbk_fields {
    const rbk_field *items;
    int32_t count;
} rbk_fields;

/* What a game is like once its settings and data are known. All of it lasts until the game closes. */
typedef struct rbk_game_info {
    int32_t frame_rate;       /* frames a second */
    int32_t seats[RBK_SIDES]; /* how many each side has; the first side's are numbered first */
    rbk_fields state, observation;
    rbk_names buttons, contexts, categories, actions;
    const int32_t *action_categories; /* one for each action */
    const char *facts_name;           /* says what `facts` points to, such as RBK_DUEL_FACTS; or NULL */
    const void *facts;                /* constant data that agents may read */
    /* In a crowd whose seats meet in pairs: the two-seat game that a pair plays, with the same observations, buttons
     * and actions. A look ahead plays that, and not the whole crowd. Otherwise NULL. */
    const struct rbk_game *encounter;
    const void *reserved[4]; /* zeroes: room to grow, since other structs hold this one */
} rbk_game_info;

static inline int32_t rbk_seat_count(const rbk_game_info *info) {
    return info->seats[0] + info->seats[1];
}

static inline int32_t rbk_seat_side(const rbk_game_info *info, int32_t seat) {
    return seat >= info->seats[0];
}

static inline int32_t rbk_first_seat(const rbk_game_info *info, int32_t side) {
    return side == 0 ? 0 : info->seats[0];
}

/* Every call after `open` may come from any thread, and must depend on nothing but its arguments. */
typedef struct rbk_game_api {
    uint32_t size;    /* sizeof(rbk_game_api) */
    uint32_t version; /* RBK_GAME_VERSION */
    void *user;
    const char *name;
    int32_t revision;     /* raise it whenever a change to the code changes results */
    rbk_options defaults; /* every setting that the game takes, with its default */

    /* Loads the constant data into `*rules` and fills in `info`. If it fails, `close` is still called. */
    rbk_status (*open)(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                       rbk_error *error);
    void (*close)(void *rules);
    /* Makes frame 0 from a state of zeroes. */
    void (*start)(const void *rules, uint64_t seed, int32_t *state);
    /* Plays one frame, with an input for each seat. */
    void (*step)(const void *rules, int32_t *state, const rbk_input *inputs, rbk_events *events);
    /* What a seat perceives: itself as of `now`, and others as of `past`. */
    void (*observe)(const void *rules, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation);

    /* The rest may be NULL. */

    /* Whether `step` and `observe` can safely be given this state, which came from a file or a setting. */
    bool (*sound)(const void *rules, const int32_t *state);
    /* How far the side is ahead in this round, in units of damage. */
    int32_t (*score)(const void *rules, const int32_t *state, int32_t side);
    /* Whether the seat is committed to something, and so can't start an action. */
    bool (*busy)(const void *rules, const int32_t *state, int32_t seat);
    /* The input that starts the action, or 0 if the seat has no such action. */
    rbk_input (*perform)(const void *rules, int32_t seat, int32_t action);
    /* A plausible state for a look ahead, from a seat's observation and a guess at the action that its opponent is in
     * the middle of (or RBK_NOBODY). */
    void (*imagine)(const void *rules, const int32_t *observation, int32_t seat, int32_t action, int32_t *state);
    /* Whether the seat's input counts on the next step. No agent observes or acts for a seat while it doesn't. */
    bool (*active)(const void *rules, const int32_t *state, int32_t seat);
} rbk_game_api;

typedef enum rbk_reaction {
    RBK_REACTION_FIXED,   /* an action is revealed with its result */
    RBK_REACTION_SURPRISE /* or sooner, the more it was expected */
} rbk_reaction;

/* A game with its data loaded. It is constant, so threads share it. */
typedef struct rbk_game {
    const rbk_game_api *api; /* every call is NULL in an outline */
    const void *rules;
    const rbk_game_info *info;
    rbk_options settings;     /* all of them, defaults included */
    rbk_files files;          /* the data that it read */
    int32_t delay[RBK_SIDES]; /* frames by which each side perceives the other late */
    int32_t reaction;         /* an rbk_reaction */
} rbk_game;

/* The built-in game with this name and rules revision; revision 0 is the newest. */
RBK_API rbk_status rbk_game_find(const char *name, int32_t revision, const rbk_game_api **api, rbk_error *error);

/* A plugin defines this. Its table lasts as long as it is loaded. */
RBK_API const rbk_game_api *rbk_game_plugin(void);

/* The game in a shared library, which stays loaded. */
RBK_API rbk_status rbk_game_load(const char *path, const rbk_game_api **api, rbk_error *error);

/* Takes over `data`, even when it fails. Besides the game's own settings there are `delay`, `p1.delay`, `p2.delay`,
 * `reaction`, and `start.FIELD`, which overrides a field on frame 0. */
RBK_API rbk_status rbk_game_open(const rbk_game_api *api, rbk_options settings, rbk_data *data, rbk_game **game,
                                 rbk_error *error);

/* An outline: a game known by its names alone. Agents can follow its events, but nobody can play it. It borrows
 * `name` and `info`. */
RBK_API rbk_status rbk_game_outline(const char *name, const rbk_game_info *info, rbk_game **game, rbk_error *error);

RBK_API void rbk_game_close(rbk_game *game);

/* Writes frame 0. */
RBK_API rbk_status rbk_game_start(const rbk_game *game, uint64_t seed, int32_t *state, rbk_error *error);

/* The side's first active seat, or its first if none is. It is the one whose thoughts a recording keeps. */
RBK_API int32_t rbk_game_leading_seat(const rbk_game *game, const int32_t *state, int32_t side);

/* Whether every frame is a turn: the game has two seats, `perform` and `score`, and no `busy`. */
RBK_API bool rbk_game_takes_turns(const rbk_game *game);
/* What the side scores in such a game when it plays action A against action B from the start: at [A * actions + B]. */
RBK_API rbk_status rbk_game_payoffs(const rbk_game *game, int32_t side, int32_t *payoffs, rbk_error *error);
/* The context of the opponent's next turn: the observed field named "context", or 0. */
RBK_API int32_t rbk_game_turn_context(const rbk_game *game, const int32_t *observation);

RBK_API rbk_status rbk_fields_pick(rbk_fields fields, const char *name, int32_t *index, rbk_error *error);

/* Adds a field's value, as a float if it is one. */
RBK_API void rbk_field_describe(const rbk_field *field, int32_t value, rbk_buffer *text);

/* "hit", "blocked" and so on. */
RBK_API const char *rbk_result_name(int32_t result);

/* Adds the held buttons' names, or "nothing". */
RBK_API void rbk_input_describe(const rbk_game_info *info, rbk_input input, rbk_buffer *text);

/* The hash of a state, chained from the hash of the frame before (0 for frame 0). */
RBK_API uint64_t rbk_state_hash(const int32_t *state, int32_t count, uint64_t before);

RBK_END
#endif
