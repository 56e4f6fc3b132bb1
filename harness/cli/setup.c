/* Turns the flags that many commands share into a game, agents and recordings. */
#include "cli/cli.h"

#include "adapters/game_spec.h"
#include "built_in_agents.h"
#include "platform/files.h"
#include "platform/threads.h"
#include "reports/document.h"
#include "reports/shell_command.h"
#include "session/game_settings.h"

#include <string.h>

enum { MAX_JOBS = 1024 };

static rbk_status refuse_recorded_settings(const invocation *call, rbk_options settings, rbk_error *error) {
    for (int32_t i = 0; call->command->takes_only_local_settings && i < settings.count; i++)
        if (!call->offered || !rbk_setting_is_local(call->offered, settings.items[i].key))
            return rbk_fail(
                error, RBK_ERROR_USAGE,
                "--set %s: `%s` takes a game's settings from the files that it reads; here --set only tells "
                "the game in --game where a local file is, such as its ROM",
                settings.items[i].key, call->command->name);
    return RBK_OK;
}

static bool is_local_setting(invocation *call, rbk_option flag) {
    rbk_option setting = {0};
    return call->offered && strcmp(flag.key, "--set") == 0 &&
           rbk_option_parse(flag.value, &call->arena, &setting, &(rbk_error){0}) == RBK_OK &&
           rbk_setting_is_local(call->offered, setting.key);
}

/* The local settings, and those of the named flags that were given, quoted for a shell. Shards must agree on these
 * wherever they run, so theirs have no local settings. */
static const char *given_flags(invocation *call, const char *names) {
    rbk_buffer words = {0};
    for (int32_t i = 0; i < call->flags.count; i++) {
        rbk_option flag = call->flags.items[i];
        if (is_local_setting(call, flag) ? flag_given(call, "--shard") : rbk_choices_find(names, flag.key) < 0)
            continue;
        command_add(&words, flag.key);
        command_add(&words, flag.value);
    }
    const char *text = TEXT_OF(call, "%s", rbk_buffer_text(&words));
    rbk_buffer_free(&words);
    return text;
}

static rbk_status offer_game(invocation *call, const char *text, rbk_options settings, rbk_error *error) {
    const rbk_game_api *found = NULL;
    RBK_TRY(rbk_game_spec_find(text, call->catalog.data_folder, &found, error));
    rbk_game_api *table = RBK_NEW(&call->arena, rbk_game_api, 1);
    if (!table)
        return rbk_fail_memory(error);
    rbk_game_table_localise(found, settings, &call->arena, table);
    call->offered = table;
    return rbk_arena_check(&call->arena, error);
}

rbk_status setup_catalog(invocation *call, rbk_error *error) {
    call->catalog = built_in_catalog;
    call->catalog.data_folder = flag_text(call, "--data");
    rbk_options settings = {0};
    RBK_TRY(flag_options(call, "--set", &settings, error));
    if (flag_given(call, "--game"))
        RBK_TRY(offer_game(call, flag_text(call, "--game"), settings, error));
    return refuse_recorded_settings(call, settings, error);
}

rbk_status setup_agent(invocation *call, const char *text, rbk_agent_spec *spec, rbk_error *error) {
    return rbk_agent_spec_parse(&call->catalog, text, &call->arena, spec, error);
}

rbk_status setup_agents(invocation *call, rbk_names texts, rbk_agent_specs *specs, rbk_error *error) {
    return rbk_agent_specs_parse(&call->catalog, texts, &call->arena, specs, error);
}

rbk_status setup_game(invocation *call, rbk_error *error) {
    const rbk_game_api *api = call->offered;
    rbk_options settings = {0};
    rbk_data *data = NULL;
    if (!api)
        RBK_TRY(rbk_game_find("duel", 0, &api, error));
    RBK_TRY(flag_options(call, "--set", &settings, error));
    RBK_TRY(rbk_data_open(call->catalog.data_folder, &data, error));
    return rbk_game_open(api, settings, data, &call->game, error);
}

static bool is_built_in(const rbk_game *game) {
    return rbk_game_find(game->api->name, game->api->revision, &(const rbk_game_api *){NULL}, &(rbk_error){0}) ==
           RBK_OK;
}

rbk_status setup_jobs(const invocation *call, int32_t *jobs, rbk_error *error) {
    *jobs = rbk_core_count();
    return flag_number(call, "--jobs", 1, MAX_JOBS, jobs, error);
}

static rbk_status setup_shard(invocation *call, shard *share, rbk_error *error) {
    const char *text = flag_text(call, "--shard"), *slash = text ? strchr(text, '/') : NULL;
    int64_t index = 0, count = 0;
    if (!text)
        return RBK_OK;
    if (!slash || rbk_word_number(slash + 1, "", 1, MAX_SHARDS, &count, error) != RBK_OK ||
        rbk_word_number(TEXT_OF(call, "%.*s", (int)(slash - text), text), "", 1, count, &index, error) != RBK_OK)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--shard needs I/N, with I from 1 to N and N at most %d, such as 2/8; not '%s'", MAX_SHARDS,
                        text);
    *share = (shard){(int32_t)index - 1, (int32_t)count};
    if (!flag_given(call, "--out") && !flag_given(call, "--json"))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "a shard's results must be kept for the merge; add --out DIR, or --json");
    return RBK_OK;
}

rbk_status setup_tournament(invocation *call, tournament_rules *rules, rbk_error *error) {
    RBK_TRY(setup_game(call, error));
    *rules = (tournament_rules){.catalog = &call->catalog,
                                .game = call->game,
                                .first_seed = 1,
                                .matches = 1,
                                .flags = given_flags(call, GAME_FLAGS),
                                .watch_flags = given_flags(call, is_built_in(call->game) ? "" : "--game"),
                                .progress = show_progress,
                                .progress_user = call};
    RBK_TRY(flag_seed(call, &rules->first_seed, error));
    RBK_TRY(setup_shard(call, &rules->shard, error));
    RBK_TRY(flag_number(call, "--matches", 1, MAX_MATCHES, &rules->matches, error));
    return setup_jobs(call, &rules->jobs, error);
}

rbk_status setup_players(invocation *call, const char *players[RBK_SIDES], rbk_error *error) {
    rbk_names names = flag_values(call, "--player");
    if (names.count > RBK_SIDES)
        return rbk_fail(error, RBK_ERROR_USAGE, "--player names one side each time, and there are only %d", RBK_SIDES);
    for (int32_t side = 0; side < names.count; side++)
        players[side] = *names.items[side] ? names.items[side] : NULL;
    return RBK_OK;
}

rbk_status setup_out_folder(const invocation *call, rbk_error *error) {
    return flag_given(call, "--out") ? report_check_folder(flag_text(call, "--out"), error) : RBK_OK;
}

rbk_status setup_opponents(invocation *call, rbk_names given, rbk_agent_specs *opponents, rbk_error *error) {
    return rbk_opponent_specs_parse(&call->catalog, given, &call->arena, opponents, error);
}

void setup_game_of(invocation *call, corpus recordings) {
    for (int32_t i = 0; i < recordings.count; i++)
        if (recordings.entries[i].own_loop || strcmp(recordings.entries[i].game, recordings.entries[0].game) != 0)
            return;
    if (recordings.count > 0 && !call->offered)
        rbk_game_find(recordings.entries[0].game, 0, &call->offered, &(rbk_error){0});
}

rbk_status setup_outline(invocation *call, corpus recordings, tournament_rules *rules, rbk_error *error) {
    for (int32_t i = 0; i < recordings.count; i++)
        if (!recordings.entries[i].own_loop)
            return RBK_OK;
    if (recordings.count == 0 || call->offered)
        return RBK_OK;
    RBK_TRY(recording_load(&call->foreign, recordings.entries[0].path, NULL, false, error));
    rules->game = call->foreign.game;
    return RBK_OK;
}
