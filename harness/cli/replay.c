#include "cli/cli.h"

#include "tools/replay/replay.h"

enum { USUAL_SEEDS = 100, MOST_SEEDS = 100000000 };
enum { DECISIONS, SHADOW, TAKEOVER, GHOST, MODE_COUNT };

static const struct mode {
    const char *name, *data;
    rbk_status (*run)(const replay_config *config, json_t *way, rbk_error *error);
} modes[MODE_COUNT] = {[DECISIONS] = {"decisions", "recorded", replay_decisions},
                       [SHADOW] = {"shadow", "recorded", replay_shadow},
                       [TAKEOVER] = {"takeover", "recorded", replay_takeover},
                       [GHOST] = {"ghost", "today", replay_ghost}};

static rbk_status read_modes(invocation *call, bool named[MODE_COUNT], rbk_error *error) {
    const char *names[MODE_COUNT];
    for (int32_t i = 0; i < MODE_COUNT; i++)
        names[i] = modes[i].name;
    rbk_names given = flag_values(call, "--mode");
    for (int32_t i = 0, index = 0; i < given.count; i++) {
        RBK_TRY(rbk_names_pick((rbk_names){names, MODE_COUNT}, "mode", given.items[i], &index, error));
        named[index] = true;
    }
    return RBK_OK;
}

static rbk_status configure(invocation *call, replay_config *config, rbk_agent_spec *ai, rbk_error *error) {
    const char *text = NULL;
    RBK_TRY(flag_required(call, "--ai", &text, error));
    RBK_TRY(flag_number(call, "--seeds", 1, MOST_SEEDS, &config->seeds, error));
    RBK_TRY(setup_corpus(call, "", &config->recordings, NULL, error));
    setup_game_of(call, config->recordings);
    RBK_TRY(setup_tournament(call, &config->rules, error));
    RBK_TRY(setup_outline(call, config->recordings, &config->rules, error));
    /* A misspelt agent is the user's mistake, and must not pass for modes that can't run. */
    rbk_agent *agent = NULL;
    RBK_TRY(setup_agent(call, text, ai, error));
    RBK_TRY(rbk_agent_spec_open(ai, config->rules.game, &agent, error));
    rbk_agent_close(agent);
    return setup_out_folder(call, error);
}

/* Decisions stop at the first difference, so no mode can be relied on to reach a recording's end. */
static rbk_status check_ending(invocation *call, const char *path, rbk_error *error) {
    loaded_recording recording = {0};
    rbk_status status = recording_load(&recording, path, call->offered, true, error);
    while (status == RBK_OK && rbk_reader_next(recording.reader)) {
    }
    if (status == RBK_OK)
        note_ending(call, rbk_reader_ending(recording.reader));
    recording_unload(&recording);
    return status;
}

static rbk_status run_mode(invocation *call, const replay_config *config, const struct mode *mode, bool named,
                           rbk_error *error) {
    json_t *way = json_object();
    if (!way || json_object_set_new(call->results, mode->name, way) != 0)
        return rbk_fail_memory(error);
    put_text(way, "data", mode->data);
    rbk_status status = mode->run(config, way, error);
    if (status == RBK_OK) {
        EACH(warning, way, "warnings") {
            put_item(call->results, "warnings", json_deep_copy(warning));
        }
        json_object_del(way, "warnings");
        return RBK_OK;
    }
    put(call->results, mode->name, json_null());
    if (named || (status != RBK_ERROR_USAGE && status != RBK_ERROR_VERSION))
        return rbk_error_at(error, "%s", mode->name);
    put_text(json_object_get(call->results, "unavailable"), mode->name, error->message);
    return RBK_OK;
}

static rbk_status run(invocation *call, rbk_error *error) {
    rbk_agent_spec ai;
    replay_config config = {.ai = &ai, .seeds = USUAL_SEEDS};
    bool named[MODE_COUNT] = {false};
    RBK_TRY(read_modes(call, named, error));
    RBK_TRY(configure(call, &config, &ai, error));
    put_text(call->results, "ai", ai.text);
    put_number(call->results, "sessions", config.recordings.count);
    put_number(call->results, "seed", (int64_t)config.rules.first_seed);
    put(call->results, "unavailable", json_object());
    for (int32_t i = 0; i < config.recordings.count; i++)
        RBK_TRY(check_ending(call, config.recordings.entries[i].path, error));
    for (int32_t i = 0; i < MODE_COUNT; i++)
        if (named[i] || !flag_given(call, "--mode"))
            RBK_TRY(run_mode(call, &config, &modes[i], named[i], error));
    if (json_object_size(json_object_get(call->results, "unavailable")) == MODE_COUNT)
        return rbk_error_at(error, "no mode can run; ghost");
    if (named[DECISIONS] && !json_is_true(json_object_get(json_object_get(call->results, "decisions"), "same")))
        call->exit_code = EXIT_FAULT;
    return present(call, flag_text(call, "--out"), error);
}

const command replay_command = {
    .name = "replay",
    .usage = "PATH... --ai AGENT [--side N] [--mode decisions|shadow|takeover|ghost]...",
    .summary = "try a new AI on recorded players: its decisions, predictions, answers and win rate",
    .example = "recordings/ --ai adaptive:order=2 --out report",
    .flags = "--ai --side --mode --seeds --seed --matches --jobs " GAME_FLAGS " --out " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
