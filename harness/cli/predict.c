#include "cli/cli.h"

#include "tools/predict/predict.h"

static rbk_status run(invocation *call, rbk_error *error) {
    shadow_config config = {.seed = 1};
    RBK_TRY(flag_required(call, "--ai", &(const char *){NULL}, error));
    RBK_TRY(flag_seed(call, &config.seed, error));
    RBK_TRY(setup_jobs(call, &config.jobs, error));
    RBK_TRY(setup_corpus(call, ".csv .tsv .txt .slp", &config.recordings, &config.tables, error));
    RBK_TRY(setup_agents(call, flag_values(call, "--ai"), &config.ais, error));
    RBK_TRY(shadow_run(&config, call->results, error));
    EACH(skipped, call->results, "skipped") {
        warn(json_string_value(skipped));
    }
    if (json_object_get(call->results, "skipped") && get_number(call->results, "units") < 1)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "nothing is left to score; give a game of two players, one of them human");
    if (json_object_get(call->results, "warnings"))
        call->exit_code = EXIT_FAULT;
    return present(call, flag_text(call, "--out"), error);
}

const command predict_command = {
    .name = "predict",
    .usage = "PATH... --ai AGENT [--ai AGENT]...",
    .summary = "score how well AIs predict the players in recordings, action tables or Slippi files",
    .example = "recordings/ --ai adaptive --ai frequent --out report",
    .flags = "--game --ai --side --seed --jobs --data --out --plot " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
