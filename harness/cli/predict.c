#include "cli/cli.h"

#include "platform/endings.h"
#include "run/conditions.h"
#include "tools/predict/predict.h"

static rbk_status conclude(invocation *call, corpus recordings, const predict_result *result, rbk_error *error) {
    note_skipped(call, result->skipped);
    if (recordings.count + result->files_read == 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "nothing is left to score; give a recording, an action table or a Slippi game of two players");

    if (result->has_damage || result->table_warnings.count + result->recording_warnings.count > 0)
        call->exit_code = EXIT_FAULT;
    predict_put_json(result, call->results);
    put(call->results, "conditions", json_object());
    conditions_put_recordings(json_object_get(call->results, "conditions"), recordings, result->tables_hash);
    return RBK_OK;
}

static rbk_status run(invocation *call, rbk_error *error) {
    predict_config config = {.named = call->words, .seed = 1};
    RBK_TRY(flag_required(call, "--ai", &(const char *){NULL}, error));
    RBK_TRY(flag_seed(call, &config.seed, error));
    RBK_TRY(setup_jobs(call, &config.jobs, error));
    RBK_TRY(
        setup_readable_corpus(call, ".csv .tsv .txt " RBK_SLIPPI_ENDINGS, &config.recordings, &config.tables, error));
    RBK_TRY(setup_agents(call, flag_values(call, "--ai"), &config.ais, error));
    if (config.recordings.count == 0)
        warn_of_unused_flags(call, "--side --game --set", "it is for .rbk recordings, and there are none");
    RBK_TRY(setup_out_folder(call, error));

    predict_result result;
    rbk_status status = predict_run(&config, &result, error);
    if (status == RBK_OK)
        status = conclude(call, config.recordings, &result, error);
    if (result.finished) {
        predict_put_json(&result, call->results);
        present_partial(call, result.finished, error);
    }
    predict_result_free(&result);
    RBK_TRY(status);
    return present(call, flag_text(call, "--out"), error);
}

const command predict_command = {
    .name = "predict",
    .usage = "PATH... --ai AGENT [--ai AGENT]...",
    .summary = "score how well AIs predict the players in recordings, action tables or Slippi files",
    .example = "recordings/ --ai adaptive --ai frequent --out report",
    .flags = "--game --set --ai --side --seed --jobs --data " REPORT_FLAGS " --plot " OUTPUT_FLAGS,
    .repeating_flags = "--ai",
    .least_words = 1,
    .most_words = INT32_MAX,
    .takes_only_local_settings = true,
    .run = run,
};
