/* `compare` in shards. */
#include "tools/compare/comparison.h"

void comparison_pass_sums(shard_sums *sums, comparison *all) {
    sums_count(sums, &all->frames);
    sums_tally(sums, &all->first_side);
    for (row *line = all->rows; line < all->rows + all->row_count; line++) {
        sums_summary(sums, &line->sum);
        sums_tally(sums, &line->difference);
        for (int32_t i = 0; i < PAIR_OUTCOMES; i++)
            sums_count(sums, &line->pairs.counts[i]);
    }
}

rbk_status comparison_put_shard(const comparison *all, const shard_sums *sums, json_t *results, rbk_error *error) {
    const compare_config *config = all->config;
    json_t *plan = json_pack("{s:o,s:o,s:I,s:o}", "agents", results_names(config->ais), "--vs",
                             results_names(config->opponents), "--seeds", (json_int_t)config->seeds, "--sprt",
                             config->test ? json_pack("[f,f]", config->test->elo0, config->test->elo1) : json_null());
    json_t *common = NULL, *gauges = json_array();
    rbk_status status = shard_plan(
        &config->rules, (rbk_names){all->agents, config->ais.count + config->opponents.count}, &common, error);
    json_object_update_new(plan, common);
    for (const row *line = all->rows; line < all->rows + all->row_count; line++)
        json_array_append_new(gauges, results_names((rbk_names){line->sum.gauge_names, line->sum.gauge_count}));
    if (status == RBK_OK)
        status = shard_put(results, config->rules.shard, json_incref(plan), sums, json_incref(gauges), error);
    put(json_object_get(results, "shard"), "complete", json_boolean(all->seeds == config->seeds));
    json_decref(plan);
    json_decref(gauges);
    return status;
}

static void name_gauges(comparison *all, const shard_set *set) {
    for (int32_t index = 0; index < all->row_count; index++)
        for (int32_t gauge = 0; gauge < all->rows[index].sum.gauge_count; gauge++) {
            const char *name = NULL;
            for (int32_t i = 0; !name && i < set->count; i++)
                name = json_string_value(json_array_get(json_array_get(set->extras[i], (size_t)index), (size_t)gauge));
            all->rows[index].sum.gauge_names[gauge] = name;
        }
}

/* Each look's sums stand alone, so it starts afresh for each. */
static rbk_status add_up(comparison *all, shard_set *set, rbk_error *error) {
    const compare_config *config = all->config;
    do {
        int64_t seeds = comparison_next_look(config, all->seeds);
        comparison_free(all);
        *all = (comparison){.config = config, .seeds = seeds};
        RBK_TRY(comparison_plan(all, error));
        for (int32_t i = 0; i < set->count; i++)
            comparison_pass_sums(&set->sums[i], all);
        RBK_TRY(shard_set_check(set, error));
    } while (all->seeds < config->seeds && !is_decided(all));
    name_gauges(all, set);
    return RBK_OK;
}

rbk_status compare_merge(shard_set *set, json_t *results, rbk_error *error) {
    const json_t *bounds = json_object_get(set->plan, "--sprt");
    sprt test =
        sprt_between(json_number_value(json_array_get(bounds, 0)), json_number_value(json_array_get(bounds, 1)));
    compare_config config = {.rules = set->rules,
                             .ais = shard_set_names(set, "agents"),
                             .opponents = shard_set_names(set, "--vs"),
                             .seeds = shard_set_number(set, "--seeds", 1, INT32_MAX),
                             .test = json_is_array(bounds) ? &test : NULL};
    if (config.ais.count < 1 + (config.opponents.count == 0) || config.ais.count > MAX_COMPARED)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the shard's plan names no comparison; run it again",
                        set->paths[0]);
    comparison all = {.config = &config};
    rbk_status status = add_up(&all, set, error);
    if (status == RBK_OK)
        comparison_put_results(&all, results);
    comparison_free(&all);
    return status;
}
