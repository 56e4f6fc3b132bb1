#include "run/conditions.h"

#include "run/fingerprint.h"

#include <runback/data.h>

#include <string.h>

void conditions_put_game(json_t *conditions, const tournament_rules *rules, const shard_set *merged) {
    json_t *game = NULL;
    if (merged)
        game = json_deep_copy(json_object_get(merged->plan, "game"));
    else
        game_fingerprint(rules, &game, &(rbk_error){0});
    json_object_del(game, "--seed");
    put(conditions, "game", game);
}

static json_t *behaviour_of(const rbk_agent_spec *agent, const rbk_game *game, const shard_set *merged) {
    if (merged)
        return results_text(get_text(json_object_get(merged->plan, "behaviour"), agent->text));
    agent_hashes made = {0};
    bool has_run = agent_fingerprint(agent, game, &made, &(rbk_error){0}) == RBK_OK;
    return has_run ? results_hash(made.fighting ^ made.predicting) : json_null();
}

void conditions_put_opponent(json_t *conditions, const char *name, const rbk_agent_spec *opponent, const rbk_game *game,
                             const shard_set *merged) {
    if (!json_object_get(conditions, "opponents"))
        put(conditions, "opponents", json_object());
    json_t *key = results_text(name);
    put(json_object_get(conditions, "opponents"), json_string_value(key), behaviour_of(opponent, game, merged));
    json_decref(key);
}

void conditions_put_ghost_file(json_t *conditions, const char *path) {
    rbk_buffer bytes = {0};
    if (rbk_file_read(path, &bytes, &(rbk_error){0}) == RBK_OK)
        put(conditions, "recordings", results_hash(rbk_bytes_hash(rbk_buffer_bytes(&bytes), 0)));
    rbk_buffer_free(&bytes);
}

void conditions_put_recordings(json_t *conditions, corpus recordings, uint64_t tables) {
    uint64_t sum = tables; /* so that their order doesn't count */
    for (const corpus_entry *entry = recordings.entries; entry && entry < recordings.entries + recordings.count;
         entry++)
        sum += rbk_bytes_hash((rbk_bytes){entry->id, strlen(entry->id)}, (uint64_t)entry->side);
    put(conditions, "recordings", results_hash(sum));
}
