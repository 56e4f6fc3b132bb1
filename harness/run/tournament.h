/* Plays pairings of agents over many seeds, each seed from both sides, on all cores. */
#pragma once

#include "adapters/agent_spec.h"
#include "run/summary.h"

enum { MAX_MATCHES = 1000000 };

/* One of `count` parts of a run, from 0. With zeroes it is the whole run. */
typedef struct shard {
    int32_t index, count;
} shard;

/* Seeds and other tasks are dealt out in turn, so every shard has its part of each look. */
static inline bool shard_holds(shard share, int64_t task) {
    return share.count == 0 || task % share.count == share.index;
}

/* How live sessions are played. */
typedef struct tournament_rules {
    const rbk_catalog *catalog;
    const rbk_game *game;
    uint64_t first_seed;
    int32_t matches; /* a session */
    int32_t jobs;
    shard shard;
    const char *flags;       /* the flags, quoted for a shell, that give another command this game */
    const char *watch_flags; /* those of them that `watch` needs to draw it */
    /* Unless NULL, told how many seeds are done; never on two threads at once. */
    void (*progress)(void *user, int64_t done, int64_t total);
    void *progress_user;
} tournament_rules;

typedef struct pairing {
    int32_t agents[2]; /* which of the tournament's */
    bool paused;       /* it isn't played for now */
} pairing;

/* One seed of one pairing: `[n]` is the session with the pairing's first agent on side n. */
typedef scorer seed_scores[RBK_SIDES];

typedef struct tournament tournament;

typedef struct tournament_config {
    tournament_rules rules;
    rbk_agent_specs agents;
    const pairing *pairings; /* borrowed; `paused` may change between runs */
    int32_t pairing_count;
    int32_t gauge_period; /* exchanges between readings of the agents' gauges; 0 for none */
    /* Given every pairing's scores for one seed. Calls come one at a time, in no set order unless `in_order`. */
    void (*gather)(void *user, int64_t seed_index, const seed_scores *scores);
    void *user;
    bool in_order; /* so that no seed after one that fails is gathered; it takes more memory */
} tournament_config;

rbk_status tournament_open(const tournament_config *config, tournament **opened, rbk_error *error);
void tournament_close(tournament *games);

/* Plays on until `end` seeds are done, or until an interrupt or a failure. `planned` is the total to show in progress.
 */
rbk_status tournament_play(tournament *games, int64_t end, int64_t planned, rbk_error *error);
/* Takes so many seeds as done, which another tournament has played. */
void tournament_skip_to(tournament *games, int64_t seeds);
/* How many, counted from the first, are all done. */
int64_t tournament_seeds(const tournament *games);
int64_t tournament_frames(const tournament *games);

/* The two cards of a pairing's first (0) or second (1) agent. */
static inline unit seed_unit(const seed_scores scores, int32_t agent, const scorecard *cards[2]) {
    cards[0] = &scores[0].cards[agent];
    cards[1] = &scores[1].cards[!agent];
    return (unit){cards, 2};
}

/* Adds the command that records one session. */
void add_record_command(const tournament_rules *rules, const char *const agents[RBK_SIDES], uint64_t seed,
                        const char *path, rbk_buffer *command);
