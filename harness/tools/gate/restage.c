/* A merge has no game and no agents. To record a failing gate's worst fight, it must find them again. */
#include "tools/gate/trial.h"

#include "run/fingerprint.h"
#include "run/loaded_recording.h"

#include <stdlib.h>

/* Saved results may come from anyone, so they must never get a program run or a library loaded. */
static bool behaves_as_planned(const shard_set *set, const tournament_rules *rules, const char *spec) {
    agent_hashes marks = {0};
    if (!agent_is_built_in(spec) || agent_fingerprint(rules, spec, &marks, &(rbk_error){0}) != RBK_OK)
        return false;
    return strtoull(get_text(json_object_get(set->plan, "behaviour"), spec), NULL, 16) ==
           (marks.fighting ^ marks.predicting);
}

rbk_game *trial_restage(const trial *self, const char *const agents[RBK_SIDES]) {
    tournament_rules rules = self->config->rules;
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    json_t *fingerprint = NULL;
    rbk_error error;
    bool opened = rbk_game_find(rules.game->api->name, 0, &api, &error) == RBK_OK &&
                  rbk_data_open(rules.catalog->data_folder, &data, &error) == RBK_OK &&
                  rbk_game_open(api, rules.game->settings, data, &game, &error) == RBK_OK;
    rules.game = game;
    bool same = opened && game_fingerprint(&rules, &fingerprint, &error) == RBK_OK &&
                json_equal(fingerprint, json_object_get(self->shards->plan, "game")) &&
                behaves_as_planned(self->shards, &rules, agents[0]) &&
                behaves_as_planned(self->shards, &rules, agents[1]);
    json_decref(fingerprint);
    if (!same)
        rbk_game_close(game);
    return same ? game : NULL;
}
