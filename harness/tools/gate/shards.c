#include "tools/gate/shards.h"

#include "run/fingerprint.h"
#include "run/saved_files.h"
#include "tools/gate/json.h"
#include "tools/gate/margins.h"
#include "tools/gate/measure.h"
#include "tools/gate/saved_check.h"

#include <runback/fixed.h>

/* Writes or reads one shard's measurements. */
typedef struct shard_pass {
    shard_sums *sums;
    shard share;
    const gate_plan *plan;
    gate_measurements *measured;
} shard_pass;

/* Results that were read from a baseline file are in every shard. */
static bool holds_task(const shard_pass *self, int32_t ai, int64_t task) {
    return ai >= ais_run(self->plan->config) || shard_holds(self->share, task);
}

static void pass_recording(const shard_pass *self, int32_t index, int32_t ai) {
    recording_scores *scores = &self->measured->recordings[index][ai];
    if (holds_task(self, ai, index)) {
        sums_sum(self->sums, &scores->shadow.actions);
        sums_sum(self->sums, &scores->shadow.surprise);
        sums_bits(self->sums, &scores->shadow.digest);
    }
    for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++) {
        takeover_score *score = &scores->takeover[seed];
        if (!holds_task(self, ai, (int64_t)seed * self->plan->config->recordings.count + index))
            continue;
        sums_sum(self->sums, &score->advantage);
        sums_number(self->sums, &score->exchanges, 0, INT32_MAX);
        sums_number(self->sums, &score->worst_frame, 0, INT32_MAX);
        sums_bits(self->sums, &score->digest);
    }
}

static void pass_score(const shard_pass *self, seed_score *score, int32_t index) {
    sums_number(self->sums, &score->points, 0, UINT8_MAX);
    if (index < digested_seeds(self->plan->has_damage))
        sums_number(self->sums, (int32_t *)&score->digest, INT32_MIN, INT32_MAX);
    if (sums_is_version_1(self->sums))
        return;
    sums_sum(self->sums, &score->dealt);
    sums_sum(self->sums, &score->taken);
}

static int32_t retuned_seeds(const gate_plan *plan) {
    return plan->retuned ? rbk_min(gate_plan_seeds(plan), GATE_EXACT_SEEDS) : 0;
}

static void pass_seed(const shard_pass *self, int32_t opponent, int32_t index) {
    live_seed *seed = &self->measured->opponents[opponent].seeds[index];
    int32_t scores = index < GATE_EXACT_SEEDS && self->plan->retuned ? SEED_SCORES : GATE_AIS;
    for (int32_t i = 0; i < scores; i++)
        pass_score(self, &seed->scores[i], index);
    sums_sum(self->sums, &seed->frames);
    sums_sum(self->sums, &seed->badness);
    sums_number(self->sums, &seed->side, 0, RBK_SIDES - 1);
}

static void pass_forecast(const shard_pass *self, int32_t index, int32_t ai) {
    const planned_opponent *ghost = &self->plan->opponents[index];
    if (!has_forecast(self->plan, ghost) || !shard_holds(self->share, index))
        return;
    match_result *matches = self->measured->opponents[index].forecast[ai];
    for (int32_t i = 0; i < self->plan->forecast_seeds * ghost->forecast_matches; i++) {
        sums_number(self->sums, &matches[i].points, 0, WIN_POINTS);
        sums_sum(self->sums, &matches[i].balance);
        sums_sum(self->sums, &matches[i].damage);
    }
}

static void pass_table(const shard_pass *self, int64_t *table) {
    for (int32_t i = 0; i < table_length(self->measured->moves.shape); i++)
        sums_count(self->sums, &table[i]);
}

/* Totals add up over the shards, so those from a baseline file are in the first alone. */
static void pass_moves(const shard_pass *self) {
    const reason_sums *moves = &self->measured->moves;
    int32_t looks = looks_within(gate_plan_seeds(self->plan));
    int32_t ais = self->share.index == 0 ? GATE_AIS : ais_run(self->plan->config);
    if (!moves->seeds || !moves->totals || looks == 0)
        return;
    for (int32_t seed = self->share.index; seed < look_seeds(looks - 1); seed += self->share.count)
        pass_table(self, reason_sums_seed(moves, seed));
    for (int32_t i = 0; i < self->plan->opponent_count * ais; i++)
        for (int32_t look = 0; look < looks; look++)
            pass_table(self, reason_sums_total(moves, i / ais, i % ais, look));
}

static void pass_measurements(const shard_pass *self) {
    const gate_plan *plan = self->plan;
    for (int32_t i = 0; i < plan->config->recordings.count * GATE_AIS; i++)
        pass_recording(self, i / GATE_AIS, i % GATE_AIS);
    for (int32_t i = 0; i < plan->opponent_count; i++)
        sums_number(self->sums, &plan->opponents[i].stored_seeds, 0, plan->config->max_seeds);
    for (int32_t seed = self->share.index, limit = gate_plan_seeds(plan); seed < limit; seed += self->share.count)
        for (int32_t i = 0; i < plan->opponent_count; i++)
            if (!plan->opponents[i].stale)
                pass_seed(self, i, seed);
    for (int32_t i = 0; i < plan->opponent_count * GATE_AIS; i++)
        pass_forecast(self, i / GATE_AIS, i % GATE_AIS);
    pass_moves(self);
}

static void put_forecast_plan(const gate_plan *plan, json_t *object) {
    put(object, "ghosts' check", saved_check_json(plan->ghost_check));
    put_number(object, "forecast seeds", plan->forecast_seeds);
    for (int32_t i = 0; i < plan->ghosts.player_count; i++) {
        json_t *ghost = json_array_get(json_object_get(object, "opponents"), (size_t)i);
        put_number(ghost, "player", plan->opponents[i].player);
        put_number(ghost, "forecast matches", plan->opponents[i].forecast_matches);
    }
}

static void put_plan(const gate_plan *plan, json_t *object) {
    const gate_config *config = plan->config;
    put(object, "--exact", json_boolean(config->exact));
    put_text(object, "--band", config->band.text);
    put_number(object, "--max-seeds", config->max_seeds);
    put(object, "--margin", results_options(config->margins));
    put_number(object, "--inconclusive", config->policy);
    put(object, "baseline file", json_fingerprint(plan->baseline.json));
    json_object_set(object, "baseline fights", json_object_get(plan->baseline.json, "fights"));
    put(object, "damage", json_boolean(plan->has_damage));
    put(object, "moves", json_boolean(!baseline_lacks_moves(plan) && !has_band(config)));
    put(object, "context_names", results_names(config->rules.game->info->contexts));
    put_text(object, "retuned", plan->retuned);
    if (plan->retuned) {
        json_t *today = NULL;
        game_fingerprint(&plan->asked->rules, &today, &(rbk_error){0});
        put(object, "today's game", today);
        put(object, "data", saved_files_json(config->rules.game->files));
    }

    for (int32_t i = 0; i < config->recordings.count; i++) {
        const corpus_entry *entry = &config->recordings.entries[i];
        put_item(object, "recordings",
                 json_pack("{s:o,s:o,s:o,s:i}", "path", results_text(entry->path), "player",
                           results_text(entry->player), "id", results_text(entry->id), "side", entry->side));
    }
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        const planned_opponent *opponent = &plan->opponents[i];
        json_t *sources = opponent->recording_ids.count > 0 ? results_name_set(opponent->recording_ids) : json_null();
        put_item(object, "opponents",
                 json_pack("{s:o,s:o,s:o,s:o}", "name", results_text(opponent->name), "agent",
                           results_text(opponent->spec.text), "sources", sources, "stale",
                           results_text(opponent->stale)));
    }
    if (plan->ghost_check)
        put_forecast_plan(plan, object);

    json_t *findings = results_create("gate");
    gate_put_json(&plan->findings, findings);
    put(findings, "verdict", json_null());
    put(object, "preparation", findings);
}

static rbk_status put_scenarios(rbk_names paths, json_t *object, rbk_error *error) {
    json_t *names = results_names(paths), *hashes = json_object();
    rbk_buffer text = {0};
    rbk_status status = RBK_OK;
    for (int32_t i = 0; status == RBK_OK && i < paths.count; i++) {
        rbk_buffer_cut(&text, 0);
        status = rbk_file_read(paths.items[i], &text, error);
        put(hashes, json_string_value(json_array_get(names, (size_t)i)),
            file_fingerprint((rbk_file){paths.items[i], rbk_buffer_bytes(&text)}));
    }
    rbk_buffer_free(&text);
    put(object, "scenarios", names);
    put(object, "scenario", hashes);
    return status;
}

static rbk_status plan_json(const gate_plan *plan, json_t **object, rbk_error *error) {
    const gate_config *config = plan->config;
    int32_t ais = ais_run(config), count = ais + plan->opponent_count;
    rbk_agent_spec *agents = RBK_NEW(plan->findings.arena, rbk_agent_spec, count);
    if (!agents)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < count; i++)
        agents[i] = i < ais ? config->ais[i] : plan->opponents[i - ais].spec;

    RBK_TRY(shard_plan(&config->rules, (rbk_agent_specs){agents, count}, object, error));
    put_plan(plan, *object);
    return put_scenarios(config->scenarios, *object, error);
}

static rbk_status save_share(const gate_plan *plan, gate_measurements *measured, json_t *saved_plan, json_t **saved,
                             rbk_error *error) {
    shard share = plan->config->rules.shard;
    json_t *scenarios = json_array();
    for (int32_t i = share.index; i < plan->config->scenarios.count; i += share.count)
        json_array_append_new(scenarios, gate_check_json(&measured->scenarios[i], plan->config->rules.watch_flags));
    shard_sums sums = {0};
    pass_measurements(&(shard_pass){&sums, share, plan, measured});
    rbk_status status = shard_json(share, json_incref(saved_plan), &sums, scenarios, saved, error);
    rbk_buffer_free(&sums.text);
    return status;
}

rbk_status gate_run_shard(const gate_plan *plan, gate_result *result, rbk_error *error) {
    *result = gate_result_copy(&plan->findings);
    rbk_buffer_cut(&result->checks, 0);
    result->verdict = INCONCLUSIVE;

    json_t *saved_plan = NULL;
    gate_measurer measurer = {0};
    rbk_status status = plan_json(plan, &saved_plan, error);
    if (status == RBK_OK)
        status = gate_measurer_open(plan, &measurer, error);
    if (status == RBK_OK)
        status = gate_measure(
            &measurer, (gate_request){TAKEOVER_SEEDS, gate_plan_seeds(plan), .retuned_seeds = retuned_seeds(plan)},
            error);
    if (status == RBK_OK)
        status = save_share(plan, &measurer.measured, saved_plan, &result->shard, error);
    gate_measurer_close(&measurer);
    json_decref(saved_plan);
    return status;
}

static void read_config(shard_set *set, const gate_result *findings, gate_config *config) {
    const rbk_catalog *catalog = config->rules.catalog;
    config->rules = set->rules;
    config->rules.catalog = catalog;
    for (int32_t ai = 0; ai < GATE_AIS; ai++)
        config->ais[ai].text = findings->ais[ai];
    if (json_is_string(json_object_get(set->plan, "baseline file")))
        config->baseline_path = findings->ais[BASELINE];
    config->exact = findings->exact;
    config->policy = (inconclusive_policy)shard_set_number(set, "--inconclusive", 0, INCONCLUSIVE_STANDS);
    config->max_seeds = shard_set_number(set, "--max-seeds", 1, GATE_MAX_SEEDS);
    config->margins = shard_set_options(set, "--margin");
    config->scenarios = shard_set_names(set, "scenarios");
}

static int32_t read_count(const json_t *object, const char *key, int32_t most) {
    double number = get_number(object, key);
    return number > 0 && number <= most ? (int32_t)number : 0;
}

static rbk_status read_forecast_plan(shard_set *set, gate_plan *plan, rbk_error *error) {
    const json_t *check = json_object_get(set->plan, "ghosts' check");
    if (!check)
        return RBK_OK;
    plan->forecast_seeds = shard_set_number(set, "forecast seeds", 1, GATE_MAX_FORECAST_SEEDS);
    EACH(saved, set->plan, "opponents") {
        plan->opponents[saved_index].player = read_count(saved, "player", GHOST_MAX_PLAYERS);
        plan->opponents[saved_index].forecast_matches =
            read_count(saved, "forecast matches", RBK_SIDES * GATE_MAX_MATCHES);
    }
    plan->ghost_check = saved_check_read(check, plan->findings.arena);
    if (!plan->ghost_check)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the shard's check of the ghosts is damaged; run it again",
                        set->paths[0]);
    return RBK_OK;
}

static rbk_status read_plan(const json_t *object, gate_config *config, gate_plan *plan, rbk_error *error) {
    rbk_arena *arena = plan->findings.arena;
    size_t recordings = json_array_size(json_object_get(object, "recordings"));
    config->recordings.entries = RBK_NEW(arena, corpus_entry, recordings);
    plan->recordings = RBK_NEW(arena, planned_recording, recordings);
    plan->opponents = RBK_NEW(arena, planned_opponent, json_array_size(json_object_get(object, "opponents")));
    RBK_TRY(rbk_arena_check(arena, error));

    EACH(saved, object, "recordings") {
        corpus_entry *entry = &config->recordings.entries[config->recordings.count++];
        *entry = (corpus_entry){.path = get_text(saved, "path"),
                                .player = get_text(saved, "player"),
                                .id = get_text(saved, "id"),
                                .side = read_count(saved, "side", RBK_SIDES - 1)};
        plan->recordings[saved_index].entry = entry;
    }
    EACH(saved, object, "opponents") {
        plan->opponents[plan->opponent_count++] =
            (planned_opponent){.name = get_text(saved, "name"),
                               .spec.text = get_text(saved, "agent"),
                               .recording_ids = get_name_set(saved, "sources", arena),
                               .stale = json_string_value(json_object_get(saved, "stale"))};
    }
    return plan_margins(plan, error);
}

/* Shards of version 1 say nothing of moves. */
static rbk_status prepare_moves(shard_set *set, const gate_plan *plan, gate_measurements *measured, rbk_error *error) {
    const json_t *has_moves = json_object_get(set->plan, "moves");
    measured->baseline_lacks_moves = json_is_false(has_moves);
    rbk_game_info names = {.actions = set->info.actions, .contexts = shard_set_names(set, "context_names")};
    if (json_is_true(has_moves))
        measured->moves = reason_sums_make(&names, rbk_min(set->rules.matches, GATE_MAX_MATCHES), plan->opponent_count,
                                           plan->findings.arena);
    return rbk_arena_check(plan->findings.arena, error);
}

rbk_status gate_read_shards(shard_set *set, gate_config *config, gate_plan *plan, gate_measurements *measured,
                            rbk_error *error) {
    plan->asked = plan->config = config;
    plan->has_damage = json_is_true(json_object_get(set->plan, "damage"));
    plan->retuned = json_string_value(json_object_get(set->plan, "retuned"));
    gate_get_json(json_object_get(set->plan, "preparation"), &plan->findings);
    read_config(set, &plan->findings, config);
    plan->findings.policy = config->policy;
    plan->findings.watch_flags = set->rules.watch_flags;
    if (*get_text(set->plan, "--band"))
        RBK_TRY(band_parse(get_text(set->plan, "--band"), &config->band, error));
    plan->findings.band = config->band;
    RBK_TRY(read_plan(set->plan, config, plan, error));
    RBK_TRY(read_forecast_plan(set, plan, error));

    RBK_TRY(gate_measurements_make(plan, config->max_seeds, measured, error));
    RBK_TRY(prepare_moves(set, plan, measured, error));
    for (int32_t i = 0; i < set->count; i++)
        pass_measurements(&(shard_pass){&set->sums[i], {i, set->count}, plan, measured});
    for (int32_t i = 0; i < config->scenarios.count; i++)
        measured->scenarios[i] =
            gate_check_from_json(json_array_get(set->extras[i % set->count], (size_t)(i / set->count)));
    measured->takeover_seeds = TAKEOVER_SEEDS;
    measured->retuned_seeds = retuned_seeds(plan);
    for (int32_t i = 0; i < plan->opponent_count; i++)
        measured->opponents[i].count = gate_plan_seeds(plan);
    return shard_set_check(set, error);
}
