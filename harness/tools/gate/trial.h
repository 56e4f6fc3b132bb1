/* The inside of one run of the gate. Everything measured is held twice: for the candidate, then for the baseline. */
#ifndef RUNBACK_TOOLS_GATE_TRIAL_H
#define RUNBACK_TOOLS_GATE_TRIAL_H

#include "tools/gate/gate.h"
#include "tools/gate/rule.h"
#include "tools/replay/takeover.h"

enum { CANDIDATE, BASELINE, CONTENDERS };
enum { TAKEOVER_FIRST_LOOK = 8, TAKEOVER_SEEDS = 32 };

typedef struct shadow_score {
    int64_t actions, bits; /* sums, as summary.h measures them */
    uint64_t digest;
} shadow_score;

/* One recording. */
typedef struct exhibit {
    const corpus_entry *entry;
    int32_t frames;
    bool playable;
    bool known; /* the baseline has results for it */
    shadow_score shadow[CONTENDERS];
    takeover_score takeover[CONTENDERS][TAKEOVER_SEEDS];
} exhibit;

/* A session, and how badly it went. */
typedef struct low_point {
    int64_t badness;
    int32_t seed, side; /* the seed's index; the AI's side */
} low_point;

/* What came of one seed against one opponent, besides the points. */
typedef struct bout {
    int64_t frames;
    int64_t badness; /* of the candidate's worse session... */
    int32_t side;    /* ...and its side in that */
} bout;

/* One live opponent: a player's ghost, or an agent given with --vs. */
typedef struct opponent {
    const char *name; /* its check's */
    const char *spec;
    json_t *sources;   /* a ghost's recordings, by id; else NULL */
    const char *stale; /* why the baseline file says nothing about it today; or NULL */
    uint64_t fingerprint;
    int32_t seeds, stored_seeds; /* counted so far; and in the baseline file */
    bout *bouts;                 /* for each seed */
    uint8_t *points[CONTENDERS]; /* for each seed, from both sides */
    uint32_t digests[CONTENDERS][GATE_FIRST_LOOK];
    low_point worst;
    const char *fights[CONTENDERS]; /* the recordings left of it, or NULLs */
    verdict outcome;
} opponent;

typedef struct trial {
    const gate_config *config;
    json_t *results;
    json_t *stored;          /* the baseline file, or NULL */
    const shard_set *shards; /* in a merge, where everything has been measured already; else NULL */
    const char *specs[CONTENDERS];
    int32_t running;                  /* how many contenders are run: one with a baseline file */
    bool predicts, plays, takes_over; /* both contenders can */
    exhibit *exhibits;
    opponent *opponents;
    int32_t opponent_count;
    int32_t tries;
    int32_t fights_left[CONTENDERS];
    verdict outcome;
    int32_t comparisons; /* checks that said something about the AI */
    rbk_arena arena;
} trial;

#define ABILITIES_DIFFER "the baseline can predict or play where the candidate can't, so they can't be compared in full"
#define WORDS(self, ...) rbk_arena_print(&(self)->arena, __VA_ARGS__)

/* gate.c */
json_t *trial_add_check(trial *self, const char *name, const char *kind, verdict outcome, const char *message);
/* Takes over the check. */
void trial_enter_check(trial *self, json_t *check);
void trial_note(trial *self, const char *note);
/* In the check's own unit: a rate, bits or damage. */
double trial_margin(const trial *self, const char *check, const char *kind);
void check_put_figures(json_t *check, const char *measured_in, const double values[CONTENDERS], estimate gap,
                       double margin);
void check_put_watch(json_t *check, const char *path, int32_t frame);

rbk_status check_scenarios(trial *self, rbk_error *error);

/* recorded_checks.c */
rbk_status measure_shadow(trial *self, rbk_error *error);
rbk_status measure_takeover(trial *self, int32_t first_seed, int32_t end_seed, rbk_error *error);
rbk_status check_shadow(trial *self, rbk_error *error);
rbk_status check_takeover(trial *self, rbk_error *error);

/* live_checks.c */
/* How many seeds can be compared; 0 if every opponent is stale. */
int32_t live_seed_limit(const trial *self);
rbk_status measure_live(trial *self, int32_t seeds, rbk_error *error);
rbk_status check_live(trial *self, rbk_error *error);
double opponent_win_rate(const trial *self, const opponent *rival, int32_t contender, int32_t seeds);

/* opponents.c */
rbk_status opponents_list(trial *self, rbk_error *error);
/* Takes over `sources`. */
rbk_status opponents_add(trial *self, const char *name, const char *spec, json_t *sources, rbk_error *error);

/* shards.c */
rbk_status trial_run_shard(trial *self, rbk_error *error);
rbk_status trial_read_shards(trial *self, gate_config *config, shard_set *set, rbk_error *error);

/* restage.c */
/* In a merge: the game to play these two in, if they and it are built in and are as the shards had them; else NULL. */
rbk_game *trial_restage(const trial *self, const char *const agents[RBK_SIDES]);

/* baseline_file.c */
rbk_status baseline_open(trial *self, rbk_error *error);
/* These two take the baseline's results from the file, and mark what it lacks or is stale for. */
void baseline_read_recordings(trial *self);
rbk_status baseline_read_opponents(trial *self, rbk_error *error);
rbk_status baseline_accept(trial *self, rbk_error *error);

#endif
