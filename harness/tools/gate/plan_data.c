/* A change to the game's data and a change to the AI are two questions. After a retune, the candidate is judged on the
 * data that the baseline was accepted on. A version 1 file holds only that data's hashes, so for one of those the
 * built-in data is tried. */
#include "tools/gate/plan.h"

#include "platform/files.h"
#include "run/fingerprint.h"
#include "run/text_list.h"
#include "session/game_settings.h"

#include <string.h>

/* Names the first setting or data file of the game that is not as it was accepted, or gives NULL. */
static rbk_status find_change(gate_plan *plan, const rbk_game *game, const char **changed, rbk_error *error) {
    tournament_rules rules = plan->config->rules;
    json_t *now = NULL, *then = json_object_get(plan->baseline.json, "game");
    rules.game = game;
    RBK_TRY(game_fingerprint(&rules, &now, error));

    /* These numbers are compared as numbers, however the file spells them. */
    static const char *const numbers[] = {"--seed", "--matches", "revision"};
    for (int32_t i = 0; i < RBK_COUNT(numbers); i++)
        json_object_set(now, numbers[i], json_object_get(then, numbers[i]));
    const char *key = game->api->revision != plan->baseline.revision ? "the rules' revision" : changed_key(now, then);
    *changed = key ? RESULT_TEXT(&plan->findings, "%s", key) : NULL;
    json_decref(now);
    return RBK_OK;
}

static rbk_status open_accepted_game(gate_plan *plan, rbk_error *error) {
    const baseline_file *file = &plan->baseline;
    const rbk_game_api *api = plan->asked->rules.game->api;
    rbk_data *data = NULL;
    if (strcmp(api->name, file->game) != 0 || !api->open)
        return rbk_fail(error, RBK_ERROR_USAGE, "it is of the game '%s'", file->game);
    if (api->revision != file->revision)
        RBK_TRY(rbk_game_find(file->game, file->revision, &api, error));
    RBK_TRY(file->version > 1 ? rbk_data_open_sealed(file->data, &data, error) : rbk_data_open(NULL, &data, error));
    rbk_options settings = rbk_settings_without_local(api, file->settings, plan->findings.arena);
    RBK_TRY(rbk_game_open(api, settings, data, &plan->accepted_game, error));

    const char *changed = NULL;
    RBK_TRY(find_change(plan, plan->accepted_game, &changed, error));
    return changed ? rbk_fail(error, RBK_ERROR_FORMAT, "it doesn't hold %s as it was", changed) : RBK_OK;
}

rbk_status plan_accepted_game(gate_plan *plan, rbk_error *error) {
    const char *changed = NULL;
    RBK_TRY(find_change(plan, plan->asked->rules.game, &changed, error));
    if (!changed)
        return RBK_OK;

    rbk_error cause;
    if (open_accepted_game(plan, &cause) != RBK_OK) {
        plan->stale_game =
            RESULT_TEXT(&plan->findings, "%s has changed since the baseline, whose game can't be had again (%s)",
                        changed, cause.message);
        return RBK_OK;
    }
    plan->config->rules.game = plan->accepted_game;
    plan->retuned = changed;
    return RBK_OK;
}

static bool fights_as_stored(const gate_plan *plan, const planned_opponent *opponent, const rbk_agent_spec *spec) {
    agent_hashes hashes = {0};
    return agent_fingerprint(spec, plan->config->rules.game, &hashes, &(rbk_error){0}) == RBK_OK &&
           hashes.fighting == opponent->stored->fingerprint;
}

/* Agents read their files from disk. */
static rbk_status write_temporary(gate_plan *plan, rbk_bytes bytes, const char **path, rbk_error *error) {
    rbk_arena *arena = plan->findings.arena;
    const char *folder = NULL;
    RBK_TRY(rbk_folder_make_temporary(arena, &folder, error));
    *path = rbk_arena_print(arena, "%s/accepted", folder);
    text_list_add(&plan->temporary_paths, folder, arena);
    text_list_add(&plan->temporary_paths, *path, arena);
    return rbk_file_write(*path, &(rbk_buffer){.data = (char *)bytes.data, .size = bytes.size}, false, error);
}

static rbk_status own_file_differs(const rbk_agent_spec *spec, rbk_file accepted, bool *differs, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_file file = {0};
    RBK_TRY(rbk_data_open(spec->data_folder, &data, error));
    rbk_status status = rbk_data_read(data, rbk_agent_traits_of(spec->kind).path_fixtures, spec->path, &file, error);
    *differs = file.bytes.size != accepted.bytes.size ||
               (file.bytes.size > 0 && memcmp(file.bytes.data, accepted.bytes.data, file.bytes.size) != 0);
    rbk_data_close(data);
    return status;
}

rbk_status plan_accepted_opponent(gate_plan *plan, planned_opponent *opponent, rbk_error *error) {
    rbk_files stored = opponent->stored->files;
    bool has_file = rbk_agent_traits_of(opponent->spec.kind).path_fixtures.folder != NULL, restored = false;
    if (has_file && stored.count == 1)
        RBK_TRY(own_file_differs(&opponent->spec, stored.items[0], &restored, error));
    if (restored)
        RBK_TRY(write_temporary(plan, stored.items[0].bytes, &opponent->spec.path, error));

    bool same = fights_as_stored(plan, opponent, &opponent->spec);
    if (!same && has_file && opponent->spec.data_folder) {
        opponent->spec.data_folder = NULL;
        same = restored = fights_as_stored(plan, opponent, &opponent->spec);
    }
    if (same && restored && !plan->retuned)
        plan->retuned = opponent->spec.text;
    if (same)
        return RBK_OK;

    opponent->spec = opponent->today;
    opponent->stale = "this opponent fights differently now";
    return agent_fingerprint(&opponent->today, plan->asked->rules.game, &(agent_hashes){0},
                             error); /* or it is broken */
}
