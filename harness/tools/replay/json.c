#include "tools/replay/replay.h"

#include "reports/seed.h"
#include "reports/shell_command.h"

#include <math.h>

static json_t *thoughts_json(const rbk_thoughts *thoughts) {
    if (!thoughts)
        return json_null();
    json_t *lines = json_array();
    for (int32_t i = 0; i < thoughts->count; i++) {
        const rbk_thought *thought = &thoughts->lines[i];
        json_t *line = json_object();
        put_text(line, "topic", thought->topic);
        put_text(line, "text", thought->text);
        put(line, "percent", thought->percent == RBK_NO_PERCENT ? json_null() : json_integer(thought->percent));
        json_array_append_new(lines, line);
    }
    return lines;
}

static json_t *difference_json(const decision_difference *difference, const char *watch_flags) {
    if (!difference)
        return json_null();
    json_t *object = json_object();
    put_text(object, "path", difference->path);
    put_number(object, "frame", difference->frame);
    put_text(object, "recorded_ai", difference->recorded_ai);
    put_text(object, "recorded", difference->recorded_input);
    put_text(object, "replayed", difference->replayed_input);
    if (difference->release) {
        put_text(object, "release", difference->release);
        put_text(object, "recorded_release", difference->recorded_release);
        put_text(object, "reproducing_ai", difference->reproducing_ai);
    }
    put(object, "thoughts", thoughts_json(difference->thoughts));
    put(object, "recorded_thoughts", thoughts_json(difference->recorded_thoughts));

    rbk_buffer command = {0};
    command_add_watch(&command, difference->path, difference->frame);
    command_add_flags(&command, watch_flags);
    put_text(object, "watch", rbk_buffer_text(&command));
    rbk_buffer_free(&command);
    return object;
}

static json_t *change_json(const decision_change *change, const char *watch_flags) {
    if (!change)
        return json_null();
    decision_difference shown = *change->input;
    shown.frame = change->frame;
    json_t *object = difference_json(&shown, watch_flags);
    put_number(object, "input_frame", change->input->frame);
    return object;
}

static void put_decisions(const replay_result *result, json_t *json) {
    const decisions_result *decisions = &result->decisions;
    const char *watch_flags = result->config->rules.watch_flags;
    put(json, "same", json_boolean(!decisions->first_difference));
    put(json, "first_difference", difference_json(decisions->first_difference, watch_flags));
    put(json, "first_change", change_json(decisions->first_change, watch_flags));
    for (const decisions_file *file = decisions->files; file < decisions->files + decisions->file_count; file++) {
        json_t *object = json_object();
        put_text(object, "path", file->path);
        put(object, "same", json_boolean(!file->difference));
        put(object, "frame", file->difference ? json_integer(file->difference->frame) : json_null());
        put(object, "change_frame", file->change ? json_integer(file->change->frame) : json_null());
        put_number(object, "frames_compared", file->frames_compared);
        put(object, "stopped_at_gap", json_boolean(file->stopped_at_gap));
        put_item(json, "files", object);
    }
}

static void put_shadow(const replay_result *result, json_t *json) {
    predict_put_shadow_json(&result->shadow, json);
}

static void put_takeover(const replay_result *result, json_t *json) {
    const takeover_result *takeover = &result->takeover;
    for (int32_t i = 0; i < takeover->player_count; i++) {
        const takeover_player *player = &takeover->players[i];
        json_t *object = json_object();
        put_text(object, "player", player->name);
        put_number(object, "exchanges", player->exchanges);
        put(object, "advantage",
            player->exchanges > 0 ? json_real((double)player->advantage / (double)player->exchanges) : json_null());
        put_item(json, "players", object);
    }
    put(json, "advantage", results_estimate(tally_estimate(&takeover->advantage, (scale){-INFINITY, INFINITY, 1})));
    put_number(json, "exchanges", takeover->advantage.total.out_of);
    put_number(json, "units", takeover->advantage.units);
}

static void put_forecast(json_t *object, const ghost_forecast *forecast, const ghost_forecast *uncorrected) {
    put(object, "win_rate", results_estimate(forecast->win_rate));
    put(object, "balance", results_estimate(forecast->balance));
    put(object, "uncorrected_win_rate", results_estimate(uncorrected->win_rate));
    put(object, "uncorrected_balance", results_estimate(uncorrected->balance));
}

static json_t *ghost_player_json(const ghost_row *player, const char *ai) {
    json_t *object = json_object();
    put_text(object, "player", player->name);
    put_text(object, "ai", ai);
    put_text(object, "ghost", player->ghost);
    put_number(object, "sessions", player->sessions);
    put_number(object, "frames", player->frames);
    put(object, "seed", seed_json(player->first_seed));
    put(object, "side", player->side == RBK_NOBODY ? json_null() : json_integer(player->side + 1));
    put_forecast(object, &player->forecast, &player->uncorrected);
    put(object, "attack_overlap", results_real(player->attack_overlap));
    put(object, "range_overlap", results_real(player->range_overlap));
    put_text(object, "overlap_against", player->overlap_against);
    put_text(object, "recorded_ai", player->recorded_ai);
    put(object, "player_win_rate", results_estimate(player->player_win_rate));
    put(object, "ghost_win_rate", results_estimate(player->ghost_win_rate));
    if (!player->recorded_ai)
        put_text(object, "unavailable", "a ghost file holds no recordings to measure likeness by");
    else if (!player->ran_recorded_ai)
        put_text(object, "unavailable",
                 "without --recorded-ai, a recording's AI is run only if it is built in, with valid options that name "
                 "no file");
    return object;
}

static void put_ghost(const replay_result *result, json_t *json) {
    const replay_config *config = result->config;
    const ghost_result *ghost = &result->ghost;
    for (int32_t i = 0; i < ghost->player_count; i++)
        put_item(json, "players", ghost_player_json(&ghost->players[i], config->ai->text));
    put_forecast(json, &ghost->forecast, &ghost->uncorrected);
    put(json, "check", ghost_check_json(&ghost->check));
    put_text(json, "unit", ghost->player_count == 1 ? "seed" : "player");
    put_number(json, "units", ghost->units);
    put_number(json, "seeds", ghost->seeds);
    put_number(json, "matches", config->rules.matches);
    put(json, "settings", results_options(config->rules.game->settings));
    put_text(json, "action_changes", ghost->action_changes);
}

static int64_t session_count(const replay_config *config) {
    int64_t sessions = config->recordings.count;
    for (int32_t i = 0; config->saved && i < config->saved->set.player_count; i++)
        sessions += config->saved->set.players[i].sessions;
    return sessions;
}

void replay_put_json(const replay_result *result, json_t *json) {
    static void (*const put_mode[REPLAY_MODES])(const replay_result *result, json_t *json) = {put_decisions, put_shadow,
                                                                                              put_takeover, put_ghost};
    put_text(json, "ai", result->config->ai->text);
    put_number(json, "sessions", session_count(result->config));
    put(json, "seed", seed_json(result->config->rules.first_seed));
    put(json, "unavailable", json_object());
    put_texts(json, "warnings", result->warnings);

    for (replay_mode mode = 0; mode < REPLAY_MODES; mode++) {
        const char *name = replay_mode_names[mode];
        if (result->unavailable[mode]) {
            put_text(json_object_get(json, "unavailable"), name, result->unavailable[mode]);
            put(json, name, json_null());
        } else if (result->ran[mode]) {
            json_t *object = json_object();
            put_text(object, "data", mode == REPLAY_GHOST ? "today" : "recorded");
            put_mode[mode](result, object);
            put(json, name, object);
        }
    }
    if (result->ran[REPLAY_GHOST])
        put_texts(json, "warnings", result->ghost.warnings);
}
