/* Who the gate plays against. */
#include "tools/gate/trial.h"

#include "run/fingerprint.h"
#include "run/ghosts.h"

#include <string.h>

rbk_status opponents_add(trial *self, const char *name, const char *spec, json_t *sources, rbk_error *error) {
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
    added->bouts = RBK_NEW(&self->arena, bout, self->config->max_seeds);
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
    rbk_agent_spec ghost;
    RBK_TRY(ghost_spec(self->config->rules.catalog, own, &self->arena, &ghost, error));
    return opponents_add(self, name, ghost.text, sources, error);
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
        RBK_TRY(opponents_add(self, WORDS(self, "vs:%s", config->opponents.items[i]), config->opponents.items[i], NULL,
                              error));
    for (int32_t i = 0; config->baseline_is_file && i < self->opponent_count; i++) {
        agent_hashes marks = {0};
        RBK_TRY(agent_fingerprint(&config->rules, self->opponents[i].spec, &marks, error));
        self->opponents[i].fingerprint = marks.fighting;
    }
    const char *changes = ghost_action_changes(config->recordings, config->rules.game, &self->arena);
    if (changes)
        trial_note(self, changes);
    return RBK_OK;
}
