/* `bench`: how fast Runback runs on one core, and how large its recordings are. */
#ifndef RUNBACK_TOOLS_BENCH_BENCH_H
#define RUNBACK_TOOLS_BENCH_BENCH_H

#include "run/tournament.h"

typedef struct bench_config {
    tournament_rules rules; /* the duel's */
    rbk_names scripts;      /* the player's inputs; with none, a made-up script */
    rbk_names personas;
    int32_t rounds; /* each figure is the median of this many */
} bench_config;

enum { BENCH_MAX_ROUNDS = 99 };

/* Fills in `results`. After an interrupt they cover the rounds that were done. */
rbk_status bench_run(const bench_config *config, json_t *results, rbk_error *error);

#endif
