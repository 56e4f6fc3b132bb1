/* A round times every workload once, so a slow spell of the machine falls on them all alike. */
#include "tools/bench/workloads.h"

#include "platform/clock.h"
#include "platform/signals.h"

#include <stdlib.h>

static const struct row {
    const char *name, *about, *unit;
    workload *work;
    int32_t variant;
    double target; /* or 0 */
} rows[] = {
    {"reference", "duel step, testing all pairs of parts", "frames", work_step, 1, 0},
    {"step", "duel step", "frames", work_step, 0, 8e6},
    {"compare", "adaptive against personas, scored", "frames", work_compare, 0, 3e6},
    {"record_full", "record, full", "frames", work_record, 0, 1e6},
    {"record_lean", "record, lean", "frames", work_record, 1, 0},
    {"verify_full", "verify, full", "frames", work_verify, 0, 2e6},
    {"verify_lean", "verify, lean", "frames", work_verify, 1, 5e6},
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
static rbk_status time_rounds(workshop *shop, timings rates, int32_t *rounds, rbk_error *error) {
    const tournament_rules *rules = &shop->config->rules;
    for (int32_t i = 0, count = RBK_COUNT(rows); i < shop->config->rounds * count; *rounds = ++i / count) {
        int64_t done = 0, start = rbk_clock_cpu_nanoseconds();
        RBK_TRY(rows[i % count].work(shop, rows[i % count].variant, &done, error));
        rates[i % count][i / count] = 1e9 * (double)done / (double)(rbk_clock_cpu_nanoseconds() - start);
        if (rbk_interrupted())
            break;
        if (rules->progress)
            rules->progress(rules->progress_user, i + 1, (int64_t)shop->config->rounds * count);
    }
    return RBK_OK;
}

static rbk_status put_sizes(workshop *shop, json_t *results, rbk_error *error) {
    static const double targets[] = {6.5, 0.8};
    double *sizes = RBK_NEW(&shop->arena, double, shop->take_count);
    RBK_TRY(rbk_arena_check(&shop->arena, error));
    for (int32_t lean = 0; lean < 2; lean++) {
        for (int32_t i = 0; i < shop->take_count; i++)
            sizes[i] = (double)shop->takes[i].bytes[lean] / BENCH_FRAMES;
        double usual = median(sizes, shop->take_count);
        put_item(results, "sizes",
                 json_pack("{s:s,s:f,s:f,s:f}", "name", lean ? "lean" : "full", "bytes_a_frame", usual, "largest",
                           sizes[shop->take_count - 1], "target", targets[lean]));
    }
    return RBK_OK;
}

static rbk_status time_all(workshop *shop, json_t *results, rbk_error *error) {
    timings rates;
    int32_t rounds = 0;
    RBK_TRY(workshop_open(shop, error));
    RBK_TRY(time_rounds(shop, rates, &rounds, error));
    put_number(results, "rounds", rounds);
    put(results, "scripts", results_names(shop->config->scripts));
    if (rounds == 0)
        return RBK_OK;
    double reference = median(rates[0], rounds);
    for (const struct row *row = rows; row < rows + RBK_COUNT(rows); row++) {
        double rate = median(rates[row - rows], rounds);
        put_item(results, "speeds",
                 json_pack("{s:s,s:s,s:s,s:f,s:f,s:o}", "name", row->name, "about", row->about, "unit", row->unit,
                           "per_second", rate, "ratio", rate / reference, "target",
                           row->target > 0 ? json_real(row->target) : json_null()));
    }
    return rbk_interrupted() ? RBK_OK : put_sizes(shop, results, error);
}

rbk_status bench_run(const bench_config *config, json_t *results, rbk_error *error) {
    workshop shop = {.config = config};
    rbk_status status = time_all(&shop, results, error);
    workshop_close(&shop);
    return status;
}
