/* Who the gate plays against, and fingerprints that tell whether a stored result is still about the same thing. */
#include "checks/gate/trial.h"

#include "checks/ghosts.h"

#include <string.h>

enum { PROBE_SEEDS = 4, PROBE_FRAMES = 3000, PROBE_HOLD = 10 };

static rbk_status add_opponent(trial *self, const char *name, const char *spec, json_t *sources, rbk_error *error) {
    for (int32_t i = 0; i < self->opponent_count; i++)
        if (strcmp(self->opponents[i].name, name) == 0) { /* named twice, it would weigh double */
            json_decref(sources);
            return RBK_OK;
        }
    opponent *added = &self->opponents[self->opponent_count++];
    *added =
        (opponent){.name = name, .spec = spec, .sources = sources, .worst.badness = INT64_MIN, .outcome = INCONCLUSIVE};
    for (int32_t contender = 0; contender < CONTENDERS; contender++)
        added->points[contender] = RBK_NEW(&self->arena, uint8_t, self->config->max_seeds);
    return rbk_arena_check(&self->arena, error);
}

/* A ghost is made of the recordings that the baseline knows, so that a new one changes nothing. */
static rbk_status add_ghost(trial *self, int32_t first, int32_t end, rbk_error *error) {
    corpus own = {RBK_NEW(&self->arena, corpus_entry, end - first), 0};
    int64_t frames = 0;
    for (const exhibit *item = self->exhibits + first; own.entries && item < self->exhibits + end; item++)
        if (item->known && item->playable) {
            own.entries[own.count++] = *item->entry;
            frames += item->frames;
        }
    if (own.count == 0)
        return rbk_arena_check(&self->arena, error);
    const corpus_entry *entry = &own.entries[0];
    const char *doubt = ghost_doubt(entry->player, frames, self->config->rules.game->info->frame_rate, &self->arena);
    if (doubt)
        put_item(self->results, "warnings", results_text(doubt));
    if (frames == 0)
        return RBK_OK;
    json_t *sources = json_object();
    for (int32_t i = 0; i < own.count; i++)
        put(sources, own.entries[i].id, json_true());
    const char *name =
        entry->named ? WORDS(self, "ghost:%s", entry->player) : WORDS(self, "ghost:unnamed-%.8s", entry->id);
    return add_opponent(self, name, ghost_spec(own, &self->arena), sources, error);
}

/* Plays the opponent against random buttons. Any change to how it fights, in a file or in code, shows in the states. */
static rbk_status probe(const rbk_game *game, rbk_agent *agent, uint64_t seed, uint64_t *hash, rbk_error *error) {
    rbk_session *session = NULL;
    rbk_buffer given = {0};
    rbk_input *inputs = rbk_buffer_grow(&given, (size_t)rbk_seat_count(game->info) * sizeof *inputs);
    rbk_status status =
        inputs
            ? rbk_session_create(&(rbk_session_config){.game = game, .seed = seed, .agents = {agent}}, &session, error)
            : rbk_fail_memory(error);
    rbk_random random = {seed};
    for (int32_t frame = 0; status == RBK_OK && frame < PROBE_FRAMES; frame++) {
        for (int32_t seat = 0; frame % PROBE_HOLD == 0 && seat < rbk_seat_count(game->info); seat++) {
            uint64_t bits = rbk_random_next(&random);
            inputs[seat] = (rbk_input)(bits & bits >> 32 & ((1U << game->info->buttons.count) - 1));
        }
        status = rbk_session_step(session, inputs, error);
        *hash = rbk_state_hash(rbk_session_frame(session)->state, game->info->state.count, *hash);
    }
    rbk_session_destroy(session);
    rbk_buffer_free(&given);
    return status;
}

static rbk_status fingerprint_opponent(const trial *self, opponent *rival, rbk_error *error) {
    const arena_rules *rules = &self->config->rules;
    rbk_agent *agent = NULL;
    rbk_status status = rbk_agent_open(rules->catalog, rival->spec, rules->game, &agent, error);
    for (uint64_t seed = 1; status == RBK_OK && seed <= PROBE_SEEDS; seed++)
        status = probe(rules->game, agent, seed, &rival->fingerprint, error);
    rbk_agent_close(agent);
    return status;
}

rbk_status opponents_list(trial *self, rbk_error *error) {
    const gate_config *config = self->config;
    self->opponents = RBK_NEW(&self->arena, opponent, config->recordings.count + config->opponents.count);
    if (!self->opponents)
        return rbk_fail_memory(error);
    if (!self->plays)
        return RBK_OK;
    for (int32_t first = 0; first < config->recordings.count; first = corpus_player_end(&config->recordings, first))
        RBK_TRY(add_ghost(self, first, corpus_player_end(&config->recordings, first), error));
    for (int32_t i = 0; i < config->opponents.count; i++)
        RBK_TRY(add_opponent(self, WORDS(self, "vs:%s", config->opponents.items[i]), config->opponents.items[i], NULL,
                             error));
    for (int32_t i = 0; config->baseline_is_file && i < self->opponent_count; i++)
        RBK_TRY(fingerprint_opponent(self, &self->opponents[i], error));
    const char *changes = ghost_action_changes(config->recordings, config->rules.game, &self->arena);
    if (changes)
        trial_note(self, changes);
    return RBK_OK;
}

static rbk_status hash_line(void *hash, const rbk_line *line, rbk_error *error) {
    (void)error;
    for (int32_t i = 0; i < line->count; i++)
        *(uint64_t *)hash = rbk_bytes_hash((rbk_bytes){line->words[i], strlen(line->words[i])}, *(uint64_t *)hash);
    return RBK_OK;
}

rbk_status game_fingerprint(const trial *self, json_t **fingerprint, rbk_error *error) {
    const arena_rules *rules = &self->config->rules;
    json_t *facts = *fingerprint = results_options(rules->game->settings);
    put_text(facts, "game", rules->game->api->name);
    put_number(facts, "revision", rules->game->api->revision);
    put_number(facts, "--seed", (int64_t)rules->first_seed);
    put_number(facts, "--matches", rules->matches);
    for (int32_t i = 0; i < rules->game->files.count; i++) {
        /* Comments, spacing and line endings don't count, where a file is text. */
        rbk_file file = rules->game->files.items[i];
        uint64_t hash = 0;
        if (rbk_text_lines(file, hash_line, &hash, error) != RBK_OK)
            hash = rbk_bytes_hash(file.bytes, 0);
        put(facts, file.name, results_hash(hash));
    }
    return facts ? RBK_OK : rbk_fail_memory(error);
}
