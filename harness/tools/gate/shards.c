/* The gate in shards. Each prepares as a whole run does, and then measures its share of everything that the rule could
 * ask for. The merge judges as a whole run does, with those measurements in place of play. */
#include "tools/gate/trial.h"

#include "run/fingerprint.h"

/* Whether a shard's shard_sums holds this task's result. Those read from a baseline file are in every one. */
static bool holds_task(const trial *self, shard share, int32_t contender, int64_t item) {
    return contender >= self->running || shard_holds(share, item);
}

static void sums_exhibits(shard_sums *sums, trial *self, shard share) {
    int32_t count = self->config->recordings.count;
    for (int32_t i = 0; i < count * CONTENDERS; i++) {
        exhibit *item = &self->exhibits[i / CONTENDERS];
        int32_t contender = i % CONTENDERS;
        if (holds_task(self, share, contender, i / CONTENDERS)) {
            sums_sum(sums, &item->shadow[contender].actions);
            sums_sum(sums, &item->shadow[contender].bits);
            sums_bits(sums, &item->shadow[contender].digest);
        }
        for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++) {
            takeover_score *score = &item->takeover[contender][seed];
            if (!holds_task(self, share, contender, (int64_t)seed * count + i / CONTENDERS))
                continue;
            sums_sum(sums, &score->advantage);
            sums_number(sums, &score->exchanges, 0, INT32_MAX);
            sums_number(sums, &score->worst_frame, 0, INT32_MAX);
            sums_bits(sums, &score->digest);
        }
    }
}

static void sums_seed(shard_sums *sums, opponent *rival, int32_t seed) {
    for (int32_t contender = 0; contender < CONTENDERS; contender++) {
        int32_t points = rival->points[contender][seed];
        sums_number(sums, &points, 0, UINT8_MAX);
        rival->points[contender][seed] = (uint8_t)points;
        if (seed < GATE_FIRST_LOOK)
            sums_number(sums, (int32_t *)&rival->digests[contender][seed], INT32_MIN, INT32_MAX);
    }
    sums_sum(sums, &rival->bouts[seed].frames);
    sums_sum(sums, &rival->bouts[seed].badness);
    sums_number(sums, &rival->bouts[seed].side, 0, RBK_SIDES - 1);
}

static void sums_trial(shard_sums *sums, trial *self, shard share) {
    sums_exhibits(sums, self, share);
    for (opponent *rival = self->opponents; rival < self->opponents + self->opponent_count; rival++)
        sums_number(sums, &rival->stored_seeds, 0, self->config->max_seeds);
    for (int32_t seed = share.index, limit = live_seed_limit(self); seed < limit; seed += share.count)
        for (opponent *rival = self->opponents; rival < self->opponents + self->opponent_count; rival++)
            if (!rival->stale)
                sums_seed(sums, rival, seed);
}

static void describe_trial(const trial *self, json_t *plan) {
    const gate_config *config = self->config;
    put(plan, "--exact", json_boolean(config->exact));
    put_number(plan, "--max-seeds", config->max_seeds);
    put(plan, "--margin", results_options(config->margins));
    put_number(plan, "--inconclusive", config->doubt);
    put(plan, "baseline file", json_fingerprint(self->stored));

    for (const corpus_entry *entry = config->recordings.entries;
         entry && entry < config->recordings.entries + config->recordings.count; entry++)
        put_item(plan, "recordings",
                 json_pack("{s:o,s:o,s:o,s:i}", "path", results_text(entry->path), "player",
                           results_text(entry->player), "id", results_text(entry->id), "side", entry->side));
    for (const opponent *rival = self->opponents; rival < self->opponents + self->opponent_count; rival++)
        put_item(plan, "opponents",
                 json_pack("{s:o,s:o,s:O?,s:o}", "name", results_text(rival->name), "agent", results_text(rival->spec),
                           "sources", rival->sources, "stale", results_text(rival->stale)));
    put(plan, "preparation", json_deep_copy(self->results));
}

static rbk_status describe_scenarios(rbk_names paths, json_t *plan, rbk_error *error) {
    put(plan, "scenarios", results_names(paths));
    put(plan, "scenario", json_object());
    rbk_buffer text = {0};
    rbk_status status = RBK_OK;
    for (int32_t i = 0; status == RBK_OK && i < paths.count; i++) {
        rbk_buffer_cut(&text, 0);
        status = rbk_file_read(paths.items[i], &text, error);
        put(json_object_get(plan, "scenario"),
            json_string_value(json_array_get(json_object_get(plan, "scenarios"), (size_t)i)),
            file_fingerprint((rbk_file){paths.items[i], rbk_buffer_bytes(&text)}));
    }
    rbk_buffer_free(&text);
    return status;
}

static rbk_status make_plan(trial *self, json_t **plan, rbk_error *error) {
    const char **agents = RBK_NEW(&self->arena, const char *, self->running + self->opponent_count);
    RBK_TRY(rbk_arena_check(&self->arena, error));
    for (int32_t i = 0; i < self->running + self->opponent_count; i++)
        agents[i] = i < self->running ? self->specs[i] : self->opponents[i - self->running].spec;
    RBK_TRY(shard_plan(&self->config->rules, (rbk_names){agents, self->running + self->opponent_count}, plan, error));
    describe_trial(self, *plan);
    return describe_scenarios(self->config->scenarios, *plan, error);
}

static rbk_status measure_share(trial *self, rbk_error *error) {
    RBK_TRY(measure_shadow(self, error));
    RBK_TRY(measure_takeover(self, 0, TAKEOVER_SEEDS, error));
    put(self->results, "checks", json_array());
    RBK_TRY(check_scenarios(self, error));
    return live_seed_limit(self) > 0 ? measure_live(self, live_seed_limit(self), error) : RBK_OK;
}

rbk_status trial_run_shard(trial *self, rbk_error *error) {
    json_t *plan = NULL;
    rbk_status status = make_plan(self, &plan, error);
    if (status == RBK_OK)
        status = measure_share(self, error);
    shard_sums sums = {0};
    if (status == RBK_OK) {
        sums_trial(&sums, self, self->config->rules.shard);
        status = shard_put(self->results, self->config->rules.shard, json_incref(plan), &sums,
                           json_incref(json_object_get(self->results, "checks")), error);
    }
    put(self->results, "checks", json_array());
    put_text(self->results, "verdict", verdict_name(INCONCLUSIVE));
    rbk_buffer_free(&sums.text);
    json_decref(plan);
    return status;
}

static rbk_status read_cast(trial *self, gate_config *config, const json_t *plan, rbk_error *error) {
    size_t recordings = json_array_size(json_object_get(plan, "recordings"));
    config->recordings.entries = RBK_NEW(&self->arena, corpus_entry, recordings);
    self->exhibits = RBK_NEW(&self->arena, exhibit, recordings);
    self->opponents = RBK_NEW(&self->arena, opponent, json_array_size(json_object_get(plan, "opponents")));
    RBK_TRY(rbk_arena_check(&self->arena, error));
    EACH(saved, plan, "recordings") {
        corpus_entry *entry = &config->recordings.entries[config->recordings.count++];
        *entry = (corpus_entry){.path = get_text(saved, "path"), .player = get_text(saved, "player")};
        self->exhibits[saved_index].entry = entry;
    }
    EACH(saved, plan, "opponents") {
        json_t *sources = json_object_get(saved, "sources");
        RBK_TRY(opponents_add(self, get_text(saved, "name"), get_text(saved, "agent"),
                              json_is_object(sources) ? json_incref(sources) : NULL, error));
        self->opponents[self->opponent_count - 1].stale = json_string_value(json_object_get(saved, "stale"));
    }
    return RBK_OK;
}

rbk_status trial_read_shards(trial *self, gate_config *config, shard_set *set, rbk_error *error) {
    json_t *preparation = json_deep_copy(json_object_get(set->plan, "preparation"));
    const json_t *saved = json_object_get(set->plan, "preparation");
    json_object_update_new(self->results, preparation);
    put(self->results, "checks", json_array());
    EACH(check, saved, "checks") {
        trial_enter_check(self, json_deep_copy(check));
    }
    self->specs[CANDIDATE] = config->ai = get_text(saved, "ai");
    self->specs[BASELINE] = config->baseline = get_text(saved, "baseline");
    config->baseline_is_file = json_is_string(json_object_get(set->plan, "baseline file"));
    config->exact = json_is_true(json_object_get(set->plan, "--exact"));
    config->doubt = (doubt_policy)shard_set_number(set, "--inconclusive", DOUBT_PASSES, DOUBT_STANDS);
    config->max_seeds = shard_set_number(set, "--max-seeds", 1, GATE_MAX_SEEDS);
    config->margins = shard_set_options(set, "--margin");
    config->scenarios = shard_set_names(set, "scenarios");
    self->running = config->baseline_is_file ? 1 : CONTENDERS;
    RBK_TRY(read_cast(self, config, set->plan, error));
    for (int32_t i = 0; i < set->count; i++)
        sums_trial(&set->sums[i], self, (shard){i, set->count});
    return shard_set_check(set, error);
}
