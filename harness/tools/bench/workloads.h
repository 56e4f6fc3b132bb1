/* The work that `bench` times. */
#ifndef RUNBACK_TOOLS_BENCH_WORKLOADS_H
#define RUNBACK_TOOLS_BENCH_WORKLOADS_H

#include "tools/bench/bench.h"
#include "tools/bench/situations.h"

enum { BENCH_FRAMES = 36000 /* ten minutes */, BENCH_TAKES = 8, BENCH_SITUATIONS = 1000 };

/* One script's ten minutes. */
typedef struct take {
    const char *script, *agent;
    const char *paths[2]; /* of its full recording, and its lean one */
    int64_t bytes[2];
    rbk_input *inputs; /* for each frame */
} take;

typedef struct workshop {
    const bench_config *config;
    const char *folder, *made_up_script;
    take *takes;
    int32_t take_count;
    rbk_game *brawls[2];
    rbk_avoidance *situations;
    volatile uint32_t kept; /* results go here, so that no work is optimised away */
    rbk_arena arena;
} workshop;

/* Start from zeroes but for the config, and close it whatever this returns. */
rbk_status workshop_open(workshop *shop, rbk_error *error);
void workshop_close(workshop *shop);

/* Does some work, and adds how much to `*done`. Each has two variants, 0 and 1. */
typedef rbk_status workload(workshop *shop, int32_t variant, int64_t *done, rbk_error *error);

workload work_step;    /* as it is; with every pair of parts tested on every frame */
workload work_compare; /* one only */
workload work_record;  /* full; lean */
workload work_verify;  /* likewise, once they are recorded */
workload work_brawl;   /* 230 fighters; 2,300 */
workload work_avoid;   /* one only */

#endif
