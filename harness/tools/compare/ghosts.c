/* A row against a ghost says only what happened against the ghost. This adds what is known about its players. */
#include "tools/compare/matchups.h"

#include "reports/shell_command.h"
#include "run/ghosts/saved.h"

#include <runback/fixed.h>

#include <string.h>

enum { LEAST_SEEDS = 4, MOST_SEEDS = 100 }; /* against each player's ghost */

static bool is_ghost(const rbk_agent_spec *spec) {
    return spec->source == RBK_SOURCE_CATALOG && strcmp(spec->kind->name, "ghost") == 0;
}

/* The agent that the ghost faces in a pairing; or NULL if it isn't in that one, or faces another ghost. */
static const rbk_agent_spec *opponent_in(const compare_result *result, const pairing *pair, int32_t ghost) {
    if (pair->agents[0] != ghost && pair->agents[1] != ghost)
        return NULL;
    const rbk_agent_spec *other = &result->agents.items[pair->agents[pair->agents[0] == ghost]];
    return is_ghost(other) ? NULL : other;
}

static bool plays_as(const rbk_agent_spec *ghost, const ghost_set_player *player, const ghost_set *set) {
    const char *name = rbk_option_text(ghost->options, "player");
    if (!name)
        return true;
    int32_t exact = ghost_find_player(set->model, name);
    return exact == RBK_NOBODY ? rbk_word_is(name, player->name) : exact == player->number;
}

/* The rows can't be corrected, since they mix the players and the sides. So the AI plays each ghost as in `replay`. */
static rbk_status add_forecast(compare_result *result, const rbk_agent_spec *ghost, const saved_ghosts *saved,
                               const rbk_agent_spec *ai, json_t *entry, rbk_error *error) {
    const ghost_set *set = &saved->set;
    ghost_series *series = RBK_NEW(&result->arena, ghost_series, set->player_count);
    ghost_sample *samples = RBK_NEW(&result->arena, ghost_sample, set->player_count);
    RBK_TRY(rbk_arena_check(&result->arena, error));

    int32_t sharing = rbk_option_text(ghost->options, "player") ? 1 : set->player_count, count = 0;
    int32_t seeds = rbk_clamp((int32_t)(result->config.seeds / sharing), LEAST_SEEDS, MOST_SEEDS);
    for (const ghost_set_player *player = set->players; player < set->players + set->player_count; player++)
        if (plays_as(ghost, player, set)) {
            samples[count].player = player->number;
            series[count++] = ghost_series_for(player, ai, &result->config.rules, seeds);
        }
    tournament_rules quiet = {.jobs = result->config.rules.jobs};
    RBK_TRY(ghost_series_play(&quiet, series, count, &result->arena, error));
    for (int32_t i = 0; i < count; i++)
        samples[i] = ghost_series_sample(&series[i], samples[i].player);

    ghost_errors errors = ghost_errors_of(&saved->check.evidence);
    ghost_forecast forecast = ghost_forecast_of(&errors, samples, count);
    json_t *object = json_object();
    put_text(object, "ai", ai->text);
    put_number(object, "players", count);
    put_number(object, "seeds", seeds);
    put(object, "win_rate", results_estimate(forecast.win_rate));
    put(object, "balance", results_estimate(forecast.balance));
    put_item(entry, "forecasts", object);
    return RBK_OK;
}

static rbk_status add_forecasts(compare_result *result, int32_t index, json_t *entry, rbk_error *error) {
    const rbk_agent_spec *ghost = &result->agents.items[index];
    saved_ghosts saved;
    rbk_status status = saved_ghosts_read(ghost->path, &saved, error);
    if (status == RBK_OK)
        put(entry, "check", ghost_check_json(&saved.check));
    for (int32_t i = 0; status == RBK_OK && i < result->pairing_count; i++) {
        const rbk_agent_spec *ai = opponent_in(result, &result->pairings[i], index);
        if (ai)
            status = add_forecast(result, ghost, &saved, ai, entry, error);
    }
    saved_ghosts_free(&saved);
    return status;
}

static void put_command(const compare_result *result, int32_t index, json_t *entry) {
    const rbk_agent_spec *ghost = &result->agents.items[index], *ai = NULL;
    const tournament_rules *rules = &result->config.rules;
    for (int32_t i = 0; !ai && i < result->pairing_count; i++)
        ai = opponent_in(result, &result->pairings[i], index);

    rbk_buffer command = {0};
    rbk_buffer_print(&command, "runback replay");
    command_add_path(&command, ghost->path);
    for (int32_t i = 0; i < ghost->options.count; i++) {
        const rbk_option *option = &ghost->options.items[i];
        if (rbk_word_is(option->key, "side"))
            command_add(&command, "--side");
        if (rbk_word_is(option->key, "side") || rbk_word_is(option->key, "also"))
            command_add_path(&command, option->value);
    }
    rbk_buffer_print(&command, " --mode ghost --ai");
    command_add(&command, ai ? ai->text : "AGENT");
    if (rules->matches > 1)
        rbk_buffer_print(&command, " --matches %d", rules->matches);
    command_add_flags(&command, rules->flags);
    put_text(entry, "replay", rbk_buffer_text(&command));
    rbk_buffer_free(&command);
}

/* The check was not of a ghost with another delay. Of shards, the first forecasts for all. */
static bool can_forecast(const compare_result *result, const rbk_agent_spec *ghost) {
    bool is_finished = result->seeds == result->config.seeds || result->test.decision != SPRT_CONTINUE;
    return is_ghost_file(ghost->path) && !rbk_option_text(ghost->options, "delay") && is_finished &&
           result->config.rules.shard.index == 0;
}

rbk_status matchups_add_ghosts(compare_result *result, rbk_error *error) {
    for (int32_t i = 0; i < result->agents.count; i++) {
        const rbk_agent_spec *ghost = &result->agents.items[i];
        if (!is_ghost(ghost))
            continue;
        json_t *entry = json_pack("{s:o,s:n,s:[]}", "ghost", results_text(ghost->text), "check", "forecasts");
        result->ghosts = result->ghosts ? result->ghosts : json_array();
        if (json_array_append_new(result->ghosts, entry) != 0)
            return rbk_fail_memory(error);
        put_command(result, i, entry);
        if (can_forecast(result, ghost))
            RBK_TRY(add_forecasts(result, i, entry, error));
    }
    return RBK_OK;
}
