#include "tools/compare/matchups.h"

#include "reports/seed.h"
#include "run/move_table.h"

#include <math.h>

static void put_elo(const matchup *which, bool has_pairs, json_t *object) {
    estimate wins = summary_estimate(&which->totals, WIN_RATE);
    mean_score score = {wins.value, fmax(tally_error(&which->totals.measures[WIN_RATE]), 0)};
    if (has_pairs)
        score = pentanomial_score(&which->pairs);
    if (wins.collapsed) /* with no spread to go on, it is as unsure as the win rate is */
        score.error = fmax(wins.high - wins.value, wins.value - wins.low) / 1.96;
    estimate elo = elo_estimate(score);
    elo.known = wins.known;
    elo.collapsed = wins.collapsed;

    put(object, "elo", results_estimate(elo));
    put(object, "los", wins.known ? json_real(elo_superiority(score)) : json_null());
    put(object, "pairs", has_pairs ? json_array() : json_null());
    for (int32_t i = 0; has_pairs && i < PAIR_OUTCOMES; i++)
        put_item(object, "pairs", json_integer(which->pairs.counts[i]));
}

static json_t *sprt_json(const sprt *test, sprt_state state) {
    return json_pack("{s:f,s:f,s:f,s:f,s:f,s:s}", "elo0", test->elo0, "elo1", test->elo1, "llr", state.llr, "lower",
                     state.lower, "upper", state.upper, "decision", sprt_decision_name(state.decision));
}

/* Wilson's interval over the seeds is wide enough however a seed's matches hang together. */
static estimate cautious_win_rate(const tally *wins, double confidence) {
    double seeds = (double)wins->units;
    return wilson_estimate(seeds * (double)wins->total.amount / (double)wins->total.out_of, seeds, confidence);
}

/* The side, from 1, on which each of the two agents wins most of its matches; or null if that isn't clear. */
static json_t *favoured_side(const compare_result *result, const matchup *which) {
    const double false_alarms = 0.01; /* for the whole report */
    if (which->pooled || which->side_wins[0].units <= 0 || which->side_wins[1].units <= 0)
        return json_null();
    double confidence = 1 - false_alarms / result->pairing_count;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (cautious_win_rate(&which->side_wins[side], confidence).low > 0.5 &&
            cautious_win_rate(&which->side_wins[!side], confidence).high < 0.5)
            return json_integer(side + 1);
    return json_null();
}

static void put_sides(const compare_result *result, const matchup *which, json_t *object) {
    for (int32_t side = 0; side < RBK_SIDES; side++)
        put_item(object, "win_rate_by_side", results_estimate(measure_estimate(&which->side_wins[side], WIN_RATE)));
    put(object, "favoured_side", favoured_side(result, which));
}

static json_t *moves_json(const compare_result *result, const move_counts *counts) {
    move_table table = {0};
    rbk_error unused;
    move_table_add(&table, counts, result->config.rules.game->info->actions);
    bool is_known = !result->lacks_moves && move_table_check(&table, &unused) == RBK_OK;
    json_t *list = is_known ? move_table_json(&table) : json_null();
    move_table_free(&table);
    return list;
}

static json_t *matchup_json(const compare_result *result, const matchup *which) {
    const compare_config *config = &result->config;
    json_t *object = json_object();
    put_text(object, "ai", which->ai);
    put_text(object, "opponent", which->pooled ? "all" : which->opponent);
    summary_put_fights(&which->totals, object);
    summary_put_predictions(&which->totals, object);
    summary_put_adaptation(&which->totals, object);
    summary_put_change(&which->totals, result->matchup_count, object);
    if (config->opponents.count == 0)
        put_elo(which, compare_has_pairs(config), object);

    rbk_buffer command = {0};
    const char *agents[] = {which->ai, which->opponent};
    add_record_command(&config->rules, agents, config->rules.first_seed, "fight.rbk", &command);
    put_text(object, "record", rbk_buffer_text(&command));
    rbk_buffer_free(&command);
    summary_put_curves(&which->totals, object);
    put_sides(result, which, object);
    put(object, "moves", moves_json(result, &which->moves));
    put(object, "opponent_moves", moves_json(result, &which->opponent_moves));
    return object;
}

static json_t *difference_json(const matchup *which) {
    json_t *object = json_object();
    put_text(object, "ai", which->reference->ai);
    put_text(object, "other", which->ai);
    put_text(object, "opponent", which->pooled ? "all" : which->opponent);
    put(object, "win_rate", results_estimate(tally_estimate(&which->win_difference, (scale){-1, 1, 1})));
    put(object, "balance", results_estimate(measure_estimate(&which->balance_difference, BALANCE)));
    return object;
}

rbk_status compare_put_json(const compare_result *result, json_t *json, rbk_error *error) {
    const tournament_rules *rules = &result->config.rules;
    put_text(json, "game", rules->game->api->name);
    put(json, "settings", results_options(rules->game->settings));
    put(json, "action_names", results_names(rules->game->info->actions));
    put(json, "seed", seed_json(rules->first_seed));
    put_number(json, "seeds", result->seeds);
    put_number(json, "matches", rules->matches);
    put_number(json, "frames", result->frames);
    put(json, "side_1_win_rate", results_estimate(tally_estimate(&result->first_side, (scale){0, 1, 1})));
    if (result->tested)
        put(json, "sprt", sprt_json(&result->config.test, result->test));
    put_texts(json, "warnings", result->warnings);

    for (const matchup *each = result->matchups; each < result->matchups + result->matchup_count; each++) {
        RBK_TRY(move_counts_check(&each->moves, error));
        RBK_TRY(move_counts_check(&each->opponent_moves, error));
        put_item(json, "results", matchup_json(result, each));
        if (each->reference)
            put_item(json, "differences", difference_json(each));
    }
    if (result->ghosts)
        put(json, "ghosts", json_incref(result->ghosts));
    return rules->shard.count > 0 ? matchups_put_shard(result, json, error) : RBK_OK;
}
