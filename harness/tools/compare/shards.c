/* `compare` in shards. */
#include "tools/compare/matchups.h"

static void pass_since_version_1(shard_sums *sums, matchup *which, int32_t action_count) {
    sums_tally(sums, &which->balance_difference);
    sums_moves(sums, &which->moves, action_count);
    sums_moves(sums, &which->opponent_moves, action_count);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        sums_tally(sums, &which->side_wins[side]);
}

void matchups_pass_sums(shard_sums *sums, compare_result *result) {
    result->lacks_moves = sums_is_version_1(sums);
    sums_count(sums, &result->frames);
    sums_tally(sums, &result->first_side);
    for (matchup *each = result->matchups; each < result->matchups + result->matchup_count; each++) {
        sums_summary(sums, &each->totals);
        sums_tally(sums, &each->win_difference);
        if (!sums_is_version_1(sums))
            pass_since_version_1(sums, each, result->config.rules.game->info->actions.count);
        for (int32_t i = 0; i < PAIR_OUTCOMES; i++)
            sums_count(sums, &each->pairs.counts[i]);
    }
}

static rbk_names texts_of(rbk_agent_specs specs, rbk_arena *arena) {
    const char **texts = RBK_NEW(arena, const char *, specs.count);
    for (int32_t i = 0; texts && i < specs.count; i++)
        texts[i] = specs.items[i].text;
    return (rbk_names){texts, texts ? specs.count : 0};
}

static rbk_status make_plan(const compare_result *result, json_t **plan, rbk_error *error) {
    const compare_config *config = &result->config;
    rbk_arena arena = {0};
    *plan = json_object();
    put(*plan, "agents", results_names(texts_of(config->ais, &arena)));
    put(*plan, "--vs", results_names(texts_of(config->opponents, &arena)));
    put_number(*plan, "--seeds", config->seeds);
    put(*plan, "--sprt", config->has_test ? json_pack("[f,f]", config->test.elo0, config->test.elo1) : json_null());

    json_t *common = NULL;
    rbk_status status = shard_plan(&config->rules, result->agents, &common, error);
    json_object_update_new(*plan, common);
    if (status == RBK_OK)
        status = rbk_arena_check(&arena, error);
    rbk_arena_free(&arena);
    return status;
}

rbk_status matchups_put_shard(const compare_result *result, json_t *json, rbk_error *error) {
    json_t *plan = NULL;
    if (make_plan(result, &plan, error) != RBK_OK) {
        json_decref(plan);
        return error->status;
    }

    json_t *gauges = json_array();
    for (const matchup *each = result->matchups; each < result->matchups + result->matchup_count; each++)
        json_array_append_new(gauges, results_names((rbk_names){each->totals.gauge_names, each->totals.gauge_count}));
    if (result->ghosts)
        json_array_append(gauges, result->ghosts);
    json_t *saved = NULL;
    rbk_status status = shard_json(result->config.rules.shard, plan, &result->sums, gauges, &saved, error);
    put(saved, "complete", json_boolean(result->seeds == result->config.seeds));
    put(json, "shard", saved);
    return status;
}

/* From the first shard that read the gauge. */
static const char *gauge_name(const shard_set *set, size_t matchup_index, size_t gauge) {
    const char *name = NULL;
    for (int32_t i = 0; !name && i < set->count; i++)
        name = json_string_value(json_array_get(json_array_get(set->extras[i], matchup_index), gauge));
    return name;
}

/* Each look's sums stand alone, so it starts afresh for each. */
static rbk_status add_up(const compare_config *config, shard_set *set, compare_result *result, rbk_error *error) {
    do {
        int64_t seeds = matchups_next_look(config, result->seeds);
        compare_result_free(result);
        RBK_TRY(matchups_plan(config, result, error));
        result->seeds = seeds;
        for (int32_t i = 0; i < set->count; i++)
            matchups_pass_sums(&set->sums[i], result);
        RBK_TRY(shard_set_check(set, error));
    } while (matchups_look(result));

    for (int32_t i = 0; i < result->matchup_count; i++)
        for (int32_t gauge = 0; gauge < result->matchups[i].totals.gauge_count; gauge++)
            result->matchups[i].totals.gauge_names[gauge] = gauge_name(set, (size_t)i, (size_t)gauge);
    /* They follow the first shard's gauges. */
    result->ghosts = json_deep_copy(json_array_get(set->extras[0], (size_t)result->matchup_count));
    return RBK_OK;
}

/* A merge opens no agent, so it can be done by a build that lacks them. */
static rbk_agent_specs unparsed_specs(shard_set *set, const char *key) {
    rbk_names texts = shard_set_names(set, key);
    rbk_agent_spec *specs = RBK_NEW(&set->arena, rbk_agent_spec, texts.count);
    for (int32_t i = 0; specs && i < texts.count; i++)
        specs[i].text = texts.items[i];
    return (rbk_agent_specs){specs, specs ? texts.count : 0};
}

rbk_status compare_merge(shard_set *set, compare_result *result, rbk_error *error) {
    *result = (compare_result){0};
    const json_t *bounds = json_object_get(set->plan, "--sprt");
    double elo0 = json_number_value(json_array_get(bounds, 0)), elo1 = json_number_value(json_array_get(bounds, 1));
    compare_config config = {.rules = set->rules,
                             .ais = unparsed_specs(set, "agents"),
                             .opponents = unparsed_specs(set, "--vs"),
                             .seeds = shard_set_number(set, "--seeds", 1, INT32_MAX),
                             .has_test = json_is_array(bounds),
                             .test = sprt_between(elo0, elo1)};
    int32_t fewest_ais = config.opponents.count > 0 ? 1 : 2;
    if (config.ais.count < fewest_ais || config.ais.count > MAX_COMPARED)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the shard's plan names no comparison; run it again",
                        set->paths[0]);
    return add_up(&config, set, result, error);
}
