#include "cli/cli.h"

#include "base/system.h"
#include "checks/compare.h"

static rbk_status run(invocation *call, rbk_error *error) {
    int32_t seeds = 100;
    compare_config config = {.ais = call->words, .opponents = flag_values(call, "--vs")};
    if (config.ais.count < 2 && config.opponents.count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "name a second agent, or an opponent with --vs");
    RBK_TRY(flag_number(call, "--seeds", 1, INT32_MAX, &seeds, error));
    RBK_TRY(setup_arena(call, &config.rules, error));
    config.seeds = seeds;
    RBK_TRY(setup_out_folder(call, error));
    rbk_interrupt_catch();
    RBK_TRY(compare_run(&config, call->results, error));
    if (rbk_interrupted())
        call->exit_code = EXIT_INCONCLUSIVE;
    return present(call, flag_text(call, "--out"), error);
}

const command compare_command = {
    .name = "compare",
    .usage = "AGENT AGENT... [--vs AGENT]...",
    .summary = "play agents against each other, or each against the same opponents",
    .example = "adaptive random --seeds 500 --out report",
    .flags = "--vs --seeds --matches --seed --jobs --out --plot " GAME_FLAGS " " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = 64,
    .run = run,
};
