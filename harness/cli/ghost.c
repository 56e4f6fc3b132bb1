#include "cli/cli.h"

#include "tools/ghost/ghost.h"

rbk_status ghost_file_info(invocation *call, rbk_error *error) {
    warn_of_unused_flags(call, "--game --set", "a ghost file is described without its game");
    saved_ghosts saved;
    rbk_status status = saved_ghosts_read(call->words.items[0], &saved, error);
    if (status == RBK_OK)
        saved_ghosts_put_json(&saved, call->results);
    saved_ghosts_free(&saved);
    RBK_TRY(status);

    /* It is described just as `ghost` described it. */
    put_text(call->results, "command", "ghost");
    status = present(call, NULL, error);
    put_text(call->results, "command", call->command->name);
    return status;
}

static rbk_status configure(invocation *call, ghost_set_config *config, rbk_error *error) {
    for (int32_t i = 0; i < call->words.count; i++)
        if (is_ghost_file(call->words.items[i]))
            return rbk_fail(error, RBK_ERROR_USAGE,
                            "%s: ghosts are fitted on recordings; to save to this file add -o, and to see its check "
                            "use `runback info`",
                            call->words.items[i]);
    RBK_TRY(setup_corpus(call, "", &config->recordings, NULL, error));
    setup_game_of(call, config->recordings);
    RBK_TRY(setup_tournament(call, &config->rules, error));
    warn_of_unused_flags(call, "--seed", "fitting and checking ghosts take their seeds from the recordings");
    config->paths = call->words;
    config->recorded_ais = flag_values(call, "--recorded-ai");
    return setup_out_folder(call, error);
}

static rbk_status run(invocation *call, rbk_error *error) {
    fit_config config = {.output = flag_text(call, "--output"), .replace = flag_given(call, "--force")};
    RBK_TRY(configure(call, &config.set, error));

    fit_result result;
    rbk_status status = fit_run(&config, &result, error);
    if (status == RBK_OK) {
        call->exit_code = result.has_faults ? EXIT_FAULT : EXIT_DONE;
        fit_put_json(&result, call->results);
    }
    fit_result_free(&result);
    RBK_TRY(status);
    return present(call, flag_text(call, "--out"), error);
}

const command ghost_command = {
    .name = "ghost",
    .usage = "PATH... [-o FILE.ghost]",
    .summary = "fit ghosts of recorded players, check their forecasts, and save them",
    .example = "recordings/ -o players.ghost --out report",
    .flags = "--output --force --side --recorded-ai --seed --jobs " GAME_FLAGS " " REPORT_FLAGS " " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
