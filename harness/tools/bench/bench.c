/* A round times every workload once, so a slow spell of the machine falls on them all alike. */
#include "tools/bench/workloads.h"

#include "platform/clock.h"
#include "platform/signals.h"

#include <assert.h>
#include <stdlib.h>

static const struct row {
    const char *name, *about, *unit;
    workload *work;
    int32_t variant;
    double target; /* or 0 */
} rows[BENCH_WORKLOADS] = {
    {"reference", "duel step, testing all pairs of parts", "frames", work_step, 1, 0},
    {"step", "duel step", "frames", work_step, 0, 8e6},
    {"compare", "adaptive against personas, scored", "frames", work_compare, 0, 3e6},
    {"record_full", "record, full", "frames", work_record, 0, 1e6},
    {"record_lean", "record, lean", "frames", work_record, 1, 0},
    {"verify_full", "verify, full", "frames", work_verify, 0, 2e6},
    {"verify_lean", "verify, lean", "frames", work_verify, 1, 5e6},
    {"ghost_fit", "fit a ghost", "frames", work_fit_ghost, 0, 108e3}, /* an hour in two seconds */
    {"ghost_play", "adaptive against a ghost", "frames", work_play_ghost, 0, 0},
    {"brawl_230", "brawl of 230", "frames", work_brawl, 0, 3000},
    {"brawl_2300", "brawl of 2,300", "frames", work_brawl, 1, 0},
    {"avoid", "avoidance, six neighbours", "queries", work_avoid, 0, 0},
};

typedef double timings[RBK_COUNT(rows)][BENCH_MAX_ROUNDS];

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median(double *values, int32_t count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* Sets `*rounds` to how many were done whole. */
static rbk_status time_rounds(bench_data *bench, timings rates, int32_t *rounds, rbk_error *error) {
    const tournament_rules *rules = &bench->config->rules;
    int32_t steps = bench->config->rounds * BENCH_WORKLOADS;
    for (int32_t step = 0; step < steps; step++) {
        int32_t row = step % BENCH_WORKLOADS, round = step / BENCH_WORKLOADS;
        int64_t done = 0, start = rbk_clock_cpu_nanoseconds();
        RBK_TRY(rows[row].work(bench, rows[row].variant, &done, error));
        rates[row][round] = 1e9 * (double)done / (double)(rbk_clock_cpu_nanoseconds() - start);
        if (rbk_interrupted())
            break;
        *rounds = (step + 1) / BENCH_WORKLOADS;
        if (rules->progress)
            rules->progress(rules->progress_user, step + 1, steps);
    }
    return RBK_OK;
}

static rbk_status measure_sizes(bench_data *bench, bench_result *result, rbk_error *error) {
    static const double targets[] = {6.5, 0.8};
    double *sizes = RBK_NEW(&bench->arena, double, bench->script_count);
    RBK_TRY(rbk_arena_check(&bench->arena, error));
    for (int32_t lean = 0; lean < 2; lean++) {
        for (int32_t i = 0; i < bench->script_count; i++)
            sizes[i] = (double)bench->scripts[i].bytes[lean] / BENCH_FRAMES;
        double usual = median(sizes, bench->script_count);
        result->sizes[result->size_count++] =
            (bench_size){lean ? "lean" : "full", targets[lean], usual, sizes[bench->script_count - 1]};
    }
    return RBK_OK;
}

static rbk_status time_all(bench_data *bench, bench_result *result, rbk_error *error) {
    timings rates;
    RBK_TRY(bench_data_open(bench, error));
    RBK_TRY(time_rounds(bench, rates, &result->rounds, error));
    if (result->rounds == 0)
        return RBK_OK;

    double reference = median(rates[0], result->rounds);
    for (const struct row *row = rows; row < rows + RBK_COUNT(rows); row++) {
        double rate = median(rates[row - rows], result->rounds);
        result->speeds[result->speed_count++] =
            (bench_speed){row->name, row->about, row->unit, row->target, rate, rate / reference};
    }
    return rbk_interrupted() ? RBK_OK : measure_sizes(bench, result, error);
}

rbk_status bench_run(const bench_config *config, bench_result *result, rbk_error *error) {
    assert(config->rounds <= BENCH_MAX_ROUNDS);
    *result = (bench_result){.scripts = config->scripts};
    bench_data bench = {.config = config};
    rbk_status status = time_all(&bench, result, error);
    bench_data_close(&bench);
    return status;
}

void bench_put_json(const bench_result *result, json_t *object) {
    put_number(object, "rounds", result->rounds);
    put(object, "scripts", results_names(result->scripts));
    for (const bench_speed *speed = result->speeds; speed < result->speeds + result->speed_count; speed++)
        put_item(object, "speeds",
                 json_pack("{s:s,s:s,s:s,s:f,s:f,s:o}", "name", speed->name, "about", speed->about, "unit", speed->unit,
                           "per_second", speed->per_second, "ratio", speed->ratio, "target",
                           speed->target > 0 ? json_real(speed->target) : json_null()));
    for (const bench_size *size = result->sizes; size < result->sizes + result->size_count; size++)
        put_item(object, "sizes",
                 json_pack("{s:s,s:f,s:f,s:f}", "name", size->name, "bytes_a_frame", size->median, "largest",
                           size->largest, "target", size->target));
}
