/* The work that `bench` times. */
#pragma once

#include "ghost/model.h"
#include "tools/bench/bench.h"
#include "tools/bench/synthetic_input.h"

enum { BENCH_FRAMES = 36000 /* ten minutes */, BENCH_SCRIPTS = 8, BENCH_QUERIES = 1000 };

/* One script's ten minutes. */
typedef struct bench_script {
    rbk_agent_spec agent; /* plays the looped copy at its path */
    const char *paths[2]; /* of its full recording, and its lean one */
    int64_t bytes[2];
    rbk_input *inputs; /* for each frame */
} bench_script;

typedef struct bench_data {
    const bench_config *config;
    const char *folder, *synthetic_script;
    bench_script *scripts;
    int32_t script_count;
    rbk_agent_spec adaptive, random;
    ghost_model *ghost; /* the latest that was fitted */
    rbk_game *brawls[2];
    rbk_avoidance *queries;
    volatile uint32_t sink; /* results go here, so that no work is optimised away */
    rbk_arena arena;
} bench_data;

/* Start from zeroes but for the config, and close it whatever this returns. */
rbk_status bench_data_open(bench_data *bench, rbk_error *error);
void bench_data_close(bench_data *bench);

/* Does some work, and adds how much to `*done`. Each has two variants, 0 and 1. */
typedef rbk_status workload(bench_data *bench, int32_t variant, int64_t *done, rbk_error *error);

workload work_step;       /* as it is; with every pair of parts tested on every frame */
workload work_compare;    /* one only */
workload work_record;     /* full; lean */
workload work_verify;     /* likewise, once they are recorded */
workload work_fit_ghost;  /* one only, once they are recorded */
workload work_play_ghost; /* one only, once it is fitted */
workload work_brawl;      /* 230 fighters; 2,300 */
workload work_avoid;      /* one only */
