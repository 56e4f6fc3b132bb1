#include "cli/cli.h"

#include "base/system.h"
#include "checks/compare.h"
#include "checks/recorded.h"

#define LIVE_FLAGS "--vs --seeds --matches --seed --jobs " GAME_FLAGS
#define RECORDED_FLAGS "--where --by --side"

enum { MAX_AGENTS = 64 };

static rbk_status refuse_flags(const invocation *call, const char *flags, const char *reason, rbk_error *error) {
    for (int32_t i = 0; i < call->flags.count; i++)
        if (rbk_choices_find(flags, call->flags.items[i].key) >= 0)
            return rbk_fail(error, RBK_ERROR_USAGE, "%s %s", call->flags.items[i].key, reason);
    return RBK_OK;
}

static rbk_status run_recorded(invocation *call, rbk_error *error) {
    int32_t side = 0;
    recorded_config config = {.paths = call->words, .by = flag_text(call, "--by")};
    RBK_TRY(refuse_flags(call, LIVE_FLAGS, "is for live play; with --recorded, pick recordings with --where", error));
    RBK_TRY(flag_number(call, "--side", 1, RBK_SIDES, &side, error));
    RBK_TRY(flag_options(call, "--where", &config.where, error));
    config.side = side - 1;
    RBK_TRY(setup_out_folder(call, error));
    if (recorded_run(&config, call->results, error) != RBK_OK) {
        EACH(warning, call->results, "warnings") {
            warn(json_string_value(warning));
        }
        return error->status;
    }
    if (json_object_get(call->results, "warnings"))
        call->exit_code = EXIT_FAULT;
    return present(call, flag_text(call, "--out"), error);
}

static rbk_status run(invocation *call, rbk_error *error) {
    if (flag_given(call, "--recorded"))
        return run_recorded(call, error);
    RBK_TRY(refuse_flags(call, RECORDED_FLAGS, "needs --recorded", error));
    if (call->words.count > MAX_AGENTS)
        return rbk_fail(error, RBK_ERROR_USAGE, "at most %d agents can be compared at once", MAX_AGENTS);
    int32_t seeds = 100;
    compare_config config = {.ais = call->words, .opponents = flag_values(call, "--vs")};
    if (config.ais.count < 2 && config.opponents.count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "name a second agent, or an opponent with --vs");
    RBK_TRY(flag_number(call, "--seeds", 1, INT32_MAX, &seeds, error));
    RBK_TRY(setup_arena(call, &config.rules, error));
    RBK_TRY(setup_opponents(call, config.opponents, &config.opponents, error));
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
    .usage = "AGENT AGENT... [--vs AGENT]... | --recorded PATH...",
    .summary = "play agents against each other, or each against the same opponents; or score a playtest",
    .example = "adaptive random --seeds 500 --out report",
    .flags = LIVE_FLAGS " --recorded " RECORDED_FLAGS " --out --plot " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
