#include "run/fingerprint.h"

#include "reports/seed.h"

#include <string.h>

enum { PROBE_SEEDS = 4, PROBE_FRAMES = 3000, PROBE_HOLD = 10 };
enum { INSTANCE_PROBE_SEEDS = 1 }; /* an emulator takes a second for each */

static rbk_status probe(const rbk_game *game, rbk_agent *agent, uint64_t seed, agent_hashes *marks, rbk_error *error) {
    rbk_session *session = NULL;
    rbk_buffer given = {0};
    rbk_input *inputs = rbk_buffer_grow(&given, (size_t)rbk_seat_count(game->info) * sizeof *inputs);
    rbk_status status =
        inputs
            ? rbk_session_create(
                  &(rbk_session_config){.game = game, .seed = seed, .agents = {agent}, .watching = {!agent->api.act}},
                  &session, error)
            : rbk_fail_memory(error);
    rbk_random random = {seed};
    for (int32_t frame = 0; status == RBK_OK && frame < PROBE_FRAMES; frame++) {
        for (int32_t seat = 0; frame % PROBE_HOLD == 0 && seat < rbk_seat_count(game->info); seat++) {
            uint64_t bits = rbk_random_next(&random);
            inputs[seat] = (rbk_input)(bits & bits >> 32 & ((1U << game->info->buttons.count) - 1));
        }
        status = rbk_session_step(session, inputs, error);
        const rbk_frame *now = rbk_session_frame(session);
        marks->fighting = rbk_state_hash(now->state, game->info->state.count, marks->fighting);
        for (int32_t i = 0; i < now->prediction_count; i++)
            marks->predicting = digest_add(marks->predicting, now->predictions[i].chance);
    }
    rbk_session_destroy(session);
    rbk_buffer_free(&given);
    return status;
}

rbk_status agent_fingerprint(const rbk_agent_spec *spec, const rbk_game *game, agent_hashes *marks, rbk_error *error) {
    rbk_agent *agent = NULL;
    rbk_status status = rbk_agent_spec_open(spec, game, &agent, error);
    uint64_t seeds = game->api->instances ? INSTANCE_PROBE_SEEDS : PROBE_SEEDS;
    for (uint64_t seed = 1; status == RBK_OK && rbk_game_is_playable(game) && seed <= seeds; seed++)
        status = probe(game, agent, seed, marks, error);
    rbk_agent_close(agent);
    return status;
}

static rbk_status hash_line(void *hash, const rbk_line *line, rbk_error *error) {
    (void)error;
    for (int32_t i = 0; i < line->count; i++)
        *(uint64_t *)hash = rbk_bytes_hash((rbk_bytes){line->words[i], strlen(line->words[i])}, *(uint64_t *)hash);
    return RBK_OK;
}

json_t *file_fingerprint(rbk_file file) {
    uint64_t hash = 0;
    bool is_text = rbk_text_lines(file, hash_line, &hash, &(rbk_error){0}) == RBK_OK;
    return results_hash(is_text ? hash : rbk_bytes_hash(file.bytes, 0));
}

json_t *json_fingerprint(const json_t *value) {
    if (!value)
        return json_null();
    rbk_buffer text = {0};
    results_print(value, &text);
    json_t *hash = results_hash(rbk_bytes_hash(rbk_buffer_bytes(&text), 0));
    rbk_buffer_free(&text);
    return hash;
}

static uint64_t hash_name(const rbk_dictionary *dictionary, int32_t number, uint64_t hash) {
    const char *name = rbk_dictionary_names(dictionary).items[number];
    return rbk_bytes_hash((rbk_bytes){name, strlen(name)}, hash);
}

uint64_t table_fingerprint(const rbk_table *table) {
    const rbk_table_row *rows = RBK_ITEMS(table->rows, rbk_table_row);
    uint64_t sum = 0;
    for (int32_t i = 0; i < RBK_LENGTH(table->sessions, rbk_table_session); i++) {
        uint64_t hash = 0;
        for (int32_t at = RBK_ITEMS(table->sessions, rbk_table_session)[i].first; at != RBK_NOBODY; at = rows[at].next)
            hash = hash_name(&table->actions, rows[at].action, hash_name(&table->contexts, rows[at].context, hash));
        sum += hash;
    }
    return sum;
}

rbk_status game_fingerprint(const tournament_rules *rules, json_t **fingerprint, rbk_error *error) {
    json_t *facts = *fingerprint = results_options(rules->game->settings);
    put_text(facts, "game", rules->game->api->name);
    put_number(facts, "revision", rules->game->api->revision);
    put(facts, "--seed", seed_json(rules->first_seed));
    put_number(facts, "--matches", rules->matches);
    for (int32_t i = 0; i < rules->game->files.count; i++)
        put(facts, rules->game->files.items[i].name, file_fingerprint(rules->game->files.items[i]));
    return facts ? RBK_OK : rbk_fail_memory(error);
}

const char *changed_key(json_t *now, json_t *then) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(now, key, value) {
        if (!json_equal(value, json_object_get(then, key)))
            return key;
    }
    json_object_foreach(then, key, value) {
        if (!json_object_get(now, key))
            return key;
    }
    return NULL;
}
