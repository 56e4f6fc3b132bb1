#include "cli/cli.h"

#include "built_in_agents.h"
#include "run/conditions.h"
#include "tools/replay/replay.h"

enum { MOST_SEEDS = 100000000 };

static rbk_status read_modes(invocation *call, bool named[REPLAY_MODES], rbk_error *error) {
    rbk_names given = flag_values(call, "--mode");
    for (int32_t i = 0, mode = 0; i < given.count; i++) {
        RBK_TRY(rbk_names_pick((rbk_names){replay_mode_names, REPLAY_MODES}, "mode", given.items[i], &mode, error));
        named[mode] = true;
    }
    return RBK_OK;
}

static rbk_status read_saved(invocation *call, const char *path, saved_ghosts *saved, rbk_error *error) {
    if (call->words.count > 1)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: a ghost file must be the only path; fit all the recordings together with `runback ghost`",
                        path);
    if (flag_given(call, "--side") || flag_given(call, "--recorded-ai"))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s is fitted and checked already; give --side and --recorded-ai to `runback ghost`", path);
    RBK_TRY(saved_ghosts_read(path, saved, error));
    if (!call->offered)
        rbk_game_find(saved->set.model->game, 0, &call->offered, &(rbk_error){0});
    return RBK_OK;
}

static rbk_status find_players(invocation *call, replay_config *config, saved_ghosts *saved, rbk_error *error) {
    for (int32_t i = 0; i < call->words.count; i++)
        if (is_ghost_file(call->words.items[i])) {
            config->saved = saved;
            return read_saved(call, call->words.items[i], saved, error);
        }
    RBK_TRY(setup_readable_corpus(call, "", &config->recordings, &(rbk_names){0}, error));
    setup_game_of(call, config->recordings);
    return RBK_OK;
}

static rbk_status configure(invocation *call, replay_config *config, rbk_agent_spec *ai, saved_ghosts *saved,
                            rbk_error *error) {
    const char *text = NULL;
    RBK_TRY(flag_required(call, "--ai", &text, error));
    RBK_TRY(flag_number(call, "--seeds", 1, MOST_SEEDS, &config->seeds, error));
    RBK_TRY(find_players(call, config, saved, error));
    RBK_TRY(setup_tournament(call, &config->rules, error));
    RBK_TRY(setup_outline(call, config->recordings, &config->rules, error));
    config->offered = call->offered;
    config->paths = call->words;
    config->recorded_ais = flag_values(call, "--recorded-ai");

    /* A misspelt agent is the user's mistake, and must not pass for modes that can't run. */
    rbk_agent *agent = NULL;
    RBK_TRY(setup_agent(call, text, ai, error));
    RBK_TRY(rbk_agent_spec_open(ai, config->rules.game, &agent, error));
    rbk_agent_close(agent);
    return setup_out_folder(call, error);
}

static json_t *conditions_of(const replay_result *result) {
    const replay_config *config = result->config;
    json_t *conditions = json_object();
    if (config->saved)
        conditions_put_ghost_file(conditions, config->saved->path);
    else
        conditions_put_recordings(conditions, config->recordings, 0);
    if (result->ran[REPLAY_GHOST]) {
        conditions_put_game(conditions, &config->rules, NULL);
        put_text(conditions, "ghosts", ghost_agent.release);
    }
    return conditions;
}

static void warn_of_unused_modes(invocation *call, const bool ran[REPLAY_MODES]) {
    if (ran[REPLAY_GHOST])
        return;
    const char *reason = "it is for the mode ghost, which did not run";
    warn_of_unused_flags(call, "--seeds --matches --recorded-ai", reason);
    if (!flag_given(call, "--game")) /* which may have local settings */
        warn_of_unused_flags(call, "--set", reason);
    if (!ran[REPLAY_SHADOW] && !ran[REPLAY_TAKEOVER])
        warn_of_unused_flags(call, "--seed", "decisions are replayed on each recording's own seed");
}

static rbk_status replay(invocation *call, saved_ghosts *saved, rbk_error *error) {
    rbk_agent_spec ai;
    replay_config config = {.ai = &ai};
    RBK_TRY(read_modes(call, config.named, error));
    RBK_TRY(configure(call, &config, &ai, saved, error));

    replay_result result;
    rbk_status status = replay_run(&config, &result, error);
    if (status == RBK_OK) {
        bool decided_otherwise = config.named[REPLAY_DECISIONS] && result.decisions.first_difference;
        if (decided_otherwise || result.warnings.count > 0)
            call->exit_code = EXIT_FAULT;
        warn_of_unused_modes(call, result.ran);
        replay_put_json(&result, call->results);
        put(call->results, "conditions", conditions_of(&result));
    } else if (result.finished) {
        replay_put_json(&result, call->results);
        present_partial(call, result.finished, error);
    }
    replay_result_free(&result);
    RBK_TRY(status);
    return present(call, flag_text(call, "--out"), error);
}

static rbk_status run(invocation *call, rbk_error *error) {
    saved_ghosts saved = {0};
    rbk_status status = replay(call, &saved, error);
    saved_ghosts_free(&saved);
    return status;
}

const command replay_command = {
    .name = "replay",
    .usage = "PATH... --ai AGENT [--side N] [--mode decisions|shadow|takeover|ghost]...",
    .summary = "try a new AI on recorded players: its decisions, predictions, answers and win rate",
    .example = "recordings/ --ai adaptive:order=2 --out report",
    .flags = "--ai --side --mode --recorded-ai --seeds --seed --matches --jobs " GAME_FLAGS " " REPORT_FLAGS
             " " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
