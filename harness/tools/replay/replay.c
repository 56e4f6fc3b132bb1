#include "tools/replay/replay.h"

#include "run/text_list.h"

const char *const replay_mode_names[REPLAY_MODES] = {"decisions", "shadow", "takeover", "ghost"};

/* Decisions stop at the first difference, so no mode can be relied on to reach a recording's end. */
static rbk_status check_ending(replay_result *result, const char *path, rbk_error *error) {
    loaded_recording recording = {0};
    rbk_status status = recording_load(&recording, path, result->config->offered, true, error);
    while (status == RBK_OK && rbk_reader_next(recording.reader)) {
    }
    if (status == RBK_OK && !rbk_reader_ending(recording.reader)->complete)
        text_list_add(&result->warnings, rbk_reader_ending(recording.reader)->fault, &result->arena);
    recording_unload(&recording);
    return status;
}

static rbk_status run_mode(replay_result *result, replay_mode mode, rbk_error *error) {
    const replay_config *config = result->config;
    uint64_t seed = config->rules.first_seed;
    predict_config shadow = {.ais = {config->ai, 1}, .recordings = config->recordings, .seed = seed};
    ghost_config ghost = {{config->rules, config->recordings, config->paths, config->recorded_ais},
                          config->ai,
                          config->seeds,
                          config->saved};
    if (config->saved && mode != REPLAY_GHOST)
        return rbk_fail(error, RBK_ERROR_USAGE, "it needs recordings, and %s holds only ghosts", config->saved->path);
    switch (mode) {
    case REPLAY_DECISIONS:
        return decisions_run(config->ai, config->recordings, &result->arena, &result->decisions, error);
    case REPLAY_SHADOW: return predict_run(&shadow, &result->shadow, error);
    case REPLAY_TAKEOVER:
        return takeover_run(config->ai, config->recordings, seed, &result->arena, &result->takeover, error);
    default: return ghost_run(&ghost, &result->arena, &result->ghost, error);
    }
}

static void keep_finished(replay_result *result, replay_mode failed) {
    const char *last = NULL;
    for (replay_mode mode = 0; mode < failed; mode++)
        if (result->ran[mode])
            last = rbk_arena_print(&result->arena, "the mode %s", replay_mode_names[mode]);
    const char *part = failed == REPLAY_SHADOW ? result->shadow.finished : result->ghost.finished;
    result->ran[failed] = part != NULL;
    result->finished =
        part ? rbk_arena_print(&result->arena, "%s, in the mode %s", part, replay_mode_names[failed]) : last;
}

static rbk_status try_mode(replay_result *result, replay_mode mode, rbk_error *error) {
    rbk_status status = run_mode(result, mode, error);
    result->ran[mode] = status == RBK_OK;
    if (status == RBK_OK)
        return RBK_OK;

    if (status == RBK_ERROR_AGENT)
        keep_finished(result, mode);
    bool is_unsuited = status == RBK_ERROR_USAGE || status == RBK_ERROR_VERSION;
    if (result->config->named[mode] || !is_unsuited)
        return rbk_error_at(error, "%s", replay_mode_names[mode]);
    result->unavailable[mode] = rbk_arena_print(&result->arena, "%s", error->message);
    return RBK_OK;
}

rbk_status replay_run(const replay_config *config, replay_result *result, rbk_error *error) {
    *result = (replay_result){.config = config};
    for (int32_t i = 0; i < config->recordings.count; i++)
        RBK_TRY(check_ending(result, config->recordings.entries[i].path, error));

    bool any_named = false, any_ran = false;
    for (replay_mode mode = 0; mode < REPLAY_MODES; mode++)
        any_named |= config->named[mode];
    for (replay_mode mode = 0; mode < REPLAY_MODES; mode++) {
        if (config->named[mode] || !any_named)
            RBK_TRY(try_mode(result, mode, error));
        any_ran |= result->ran[mode];
    }
    if (!any_ran) /* the error is still the last mode's */
        return rbk_error_at(error, "no mode can run; %s", replay_mode_names[REPLAY_MODES - 1]);
    return rbk_arena_check(&result->arena, error);
}

void replay_result_free(replay_result *result) {
    predict_result_free(&result->shadow);
    rbk_arena_free(&result->arena);
}
