/* What the user asks of the gate. */
#pragma once

#include "run/corpus.h"
#include "run/ghosts/saved.h"
#include "run/tournament.h"
#include "tools/gate/band.h"

enum { GATE_FIRST_LOOK = 16, GATE_USUAL_MAX_SEEDS = 2048, GATE_MAX_SEEDS = 1 << 20, GATE_MAX_MATCHES = 8 };
enum { GATE_EXACT_SEEDS = 128 }; /* --exact compares this many unless told, and they keep digests of their inputs */
enum { GATE_MAX_FORECAST_SEEDS = 100 };
enum { TAKEOVER_FIRST_LOOK = 8, TAKEOVER_SEEDS = 32 };

/* Everything that is measured is held for each of the two AIs. */
enum { CANDIDATE, BASELINE, GATE_AIS };
/* After a retune the first seeds have a third score: the candidate's on today's data. */
enum { RETUNED = GATE_AIS, SEED_SCORES };

/* What an inconclusive verdict means for the exit code. Shards store these numbers. */
typedef enum inconclusive_policy { INCONCLUSIVE_PASSES, INCONCLUSIVE_FAILS, INCONCLUSIVE_STANDS } inconclusive_policy;

typedef struct gate_config {
    tournament_rules rules;       /* at most GATE_MAX_MATCHES a session */
    rbk_agent_spec ais[GATE_AIS]; /* the baseline's is unset if that is a file, or if there is none */
    const char *baseline_path;    /* or NULL */
    bool accept;                  /* write the candidate's results to the baseline file in place of comparing */
    bool exact;
    gate_band band;                 /* live play is held to this, if it is given, and not to the baseline */
    rbk_names other_ais;            /* named before the last --ai, which alone is gated */
    bool seed_given, matches_given; /* otherwise a baseline file's own are taken without complaint */
    bool judges_all;                /* play on after a check has failed, until every one is decided */
    corpus recordings;
    const saved_ghosts *ghost_file; /* in place of recordings; or NULL */
    rbk_names scenarios;            /* paths */
    rbk_names empty_folders;        /* paths that hold neither */
    rbk_names unread_files;         /* on the paths, which may hold either */
    rbk_names recorded_ais;         /* LABEL=AGENT, for checking the ghosts */
    rbk_agent_specs opponents;
    rbk_options margins; /* by check name, or `opponent` for every single opponent; as typed */
    int32_t max_seeds;
    inconclusive_policy policy;
    const char *folder; /* for failing fights; made only if there is one */
    /* Unless NULL, told what the rules' progress will count next. It gets their user pointer. */
    void (*begin_stage)(void *user, const char *stage);
} gate_config;

static inline void gate_begin_stage(const gate_config *config, const char *stage) {
    if (config->begin_stage)
        config->begin_stage(config->rules.progress_user, stage);
}

static inline void gate_show_progress(const gate_config *config, int64_t done, int64_t total) {
    if (config->rules.progress)
        config->rules.progress(config->rules.progress_user, done, total);
}

static inline bool has_band(const gate_config *config) {
    return config->band.text != NULL;
}

/* How many of the two AIs are run. A baseline file stands in for the second, and a band needs none. */
static inline int32_t ais_run(const gate_config *config) {
    return config->baseline_path || !config->ais[BASELINE].text ? 1 : GATE_AIS;
}

/* How many of them play live matches. */
static inline int32_t live_ais(const gate_config *config) {
    return has_band(config) ? 1 : ais_run(config);
}
