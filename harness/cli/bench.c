#include "cli/cli.h"

#include "platform/files.h"
#include "platform/signals.h"
#include "tools/bench/bench.h"

static const char *rate_text(invocation *call, double rate) {
    return rate >= 1e5 ? TEXT_OF(call, "%.2f M", rate / 1e6) : TEXT_OF(call, "%.0f", rate);
}

static void describe(invocation *call, const bench_result *result) {
    say(call, TEXT_OF(call, "%-38s %10s %-7s %11s %8s", "on one core", "a second", "", "x the first", "target"));
    for (const bench_speed *speed = result->speeds; speed < result->speeds + result->speed_count; speed++) {
        const char *missed = speed->per_second < speed->target ? "  missed" : "";
        const char *target = speed->target > 0 ? TEXT_OF(call, " %8s%s", rate_text(call, speed->target), missed) : "";
        say(call, TEXT_OF(call, "%-38s %10s %-7s %11.3g%s", speed->about, rate_text(call, speed->per_second),
                          speed->unit, speed->ratio, target));
    }
    say(call, "");
    for (const bench_size *size = result->sizes; size < result->sizes + result->size_count; size++)
        say(call,
            TEXT_OF(call, "A %s recording of ten minutes takes %.2f bytes a frame, and the largest %.2f (target %g).",
                    size->name, size->median, size->largest, size->target));
    say(call,
        TEXT_OF(call, "Speeds are by CPU time, each the median of %d. The player's inputs are %s.", result->rounds,
                result->scripts.count > 0 ? "the given scripts, looped" : "made up, with a person's timing"));
}

static rbk_status run(invocation *call, rbk_error *error) {
    bench_config config = {.rounds = 3};
    RBK_TRY(flag_number(call, "--rounds", 1, BENCH_MAX_ROUNDS, &config.rounds, error));
    RBK_TRY(setup_tournament(call, &config.rules, error));
    RBK_TRY(setup_opponents(call, (rbk_names){(const char *[]){"personas"}, 1}, &config.personas, error));
    if (call->words.count > 0)
        RBK_TRY(rbk_files_find(call->words, ".inputs", &call->arena, &config.scripts, error));

    bench_result result;
    rbk_interrupt_catch();
    RBK_TRY(bench_run(&config, &result, error));
    bench_put_json(&result, call->results);
    call->exit_code = rbk_interrupted() ? EXIT_INCONCLUSIVE : EXIT_DONE;
    describe(call, &result);
    return RBK_OK;
}

const command bench_command = {
    .name = "bench",
    .usage = "[PATH...]",
    .summary = "measure speed and recording size, with your input scripts or a made-up one",
    .example = "--rounds 5",
    .flags = "--rounds " OUTPUT_FLAGS,
    .most_words = INT32_MAX,
    .run = run,
};
