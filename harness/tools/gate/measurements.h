/* What the gate has measured, as exact integers. They come from play, from a baseline file or from shards. */
#pragma once

#include "reports/stats/ghost_errors.h"
#include "tools/gate/config.h"
#include "tools/gate/reason_sums.h"
#include "tools/replay/takeover.h"

typedef struct shadow_score {
    int64_t actions, surprise; /* sums; the surprise is in 65,536ths of a bit */
    uint64_t digest;           /* of the predictions */
} shadow_score;

/* One AI on one recording. */
typedef struct recording_scores {
    shadow_score shadow;
    takeover_score takeover[TAKEOVER_SEEDS];
} recording_scores;

/* One AI against one opponent on one seed, from both sides. */
typedef struct seed_score {
    int32_t points;
    uint32_t digest; /* of its inputs; only on the first seeds, and 0 after them */
    int64_t dealt, taken;
} seed_score;

typedef struct live_seed {
    seed_score scores[SEED_SCORES];
    int64_t frames;
    int64_t badness; /* of the candidate's worse session: the higher, the better it shows a failure... */
    int32_t side;    /* ...and its side in that */
} live_seed;

typedef struct live_results {
    live_seed *seeds;
    int32_t count, room;
    match_result *forecast[GATE_AIS]; /* a ghost's: the matches behind the forecast for its player */
} live_results;

typedef struct gate_measurements {
    recording_scores (*recordings)[GATE_AIS]; /* in the plan's order */
    int32_t takeover_seeds, retuned_seeds;
    live_results *opponents;      /* likewise */
    struct gate_check *scenarios; /* the outcome of each */
    reason_sums moves;
    bool baseline_lacks_moves; /* its file was accepted without them, so none are summed */
} gate_measurements;

/* What judging needs next. Zeroes mean nothing more. */
typedef struct gate_request {
    int32_t takeover_seeds, live_seeds, retuned_seeds; /* in all */
    const bool *paused; /* for each opponent, whether it is left out; or NULL for the stale ones alone */
} gate_request;

/* How many seeds have a digest. Files from before damage was stored have fewer. */
static inline int32_t digested_seeds(bool has_damage) {
    return has_damage ? GATE_EXACT_SEEDS : GATE_FIRST_LOOK;
}
