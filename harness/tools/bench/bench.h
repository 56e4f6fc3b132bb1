/* `bench`: how fast Runback runs on one core, and how large its recordings are. */
#pragma once

#include "run/tournament.h"

typedef struct bench_config {
    tournament_rules rules; /* the duel's */
    rbk_names scripts;      /* the player's inputs; with none, a made-up script */
    rbk_agent_specs personas;
    int32_t rounds; /* each figure is the median of this many */
} bench_config;

enum { BENCH_MAX_ROUNDS = 99, BENCH_WORKLOADS = 12 };

typedef struct bench_speed {
    const char *name, *about, *unit;
    double target;            /* a second, or 0 */
    double per_second, ratio; /* the ratio is to the first */
} bench_speed;

typedef struct bench_size {
    const char *name;
    double target, median, largest; /* bytes a frame */
} bench_size;

typedef struct bench_result {
    int32_t rounds;
    rbk_names scripts;
    bench_speed speeds[BENCH_WORKLOADS];
    bench_size sizes[2];
    int32_t speed_count, size_count;
} bench_result;

/* After an interrupt the result covers the rounds that were done. */
rbk_status bench_run(const bench_config *config, bench_result *result, rbk_error *error);
void bench_put_json(const bench_result *result, json_t *object);
