/* A comparison as JSON. */
#include "tools/compare/comparison.h"

#include <inttypes.h>
#include <math.h>

static void put_elo(const comparison *all, const row *line, json_t *object) {
    estimate wins = summary_estimate(&line->sum, WIN_RATE);
    mean_score score = has_pairs(all) ? pentanomial_score(&line->pairs)
                                      : (mean_score){wins.value, fmax(tally_error(&line->sum.measures[WIN_RATE]), 0)};
    if (wins.collapsed) /* with no spread to go on, it is as unsure as the win rate is */
        score.error = fmax(wins.high - wins.value, wins.value - wins.low) / 1.96;
    estimate elo = elo_estimate(score);
    elo.known = wins.known;
    elo.collapsed = wins.collapsed;
    put(object, "elo", results_estimate(elo));
    put(object, "los", wins.known ? json_real(elo_superiority(score)) : json_null());
    put(object, "pairs", has_pairs(all) ? json_array() : json_null());
    for (int32_t i = 0; has_pairs(all) && i < PAIR_OUTCOMES; i++)
        put_item(object, "pairs", json_integer(line->pairs.counts[i]));
}

static void put_sprt(const sprt *test, const pentanomial *pairs, json_t *results) {
    sprt_state state = sprt_look(test, pairs);
    put(results, "sprt",
        json_pack("{s:f,s:f,s:f,s:f,s:f,s:s}", "elo0", test->elo0, "elo1", test->elo1, "llr", state.llr, "lower",
                  state.lower, "upper", state.upper, "decision", sprt_decision_name(state.decision)));
}

static void put_row(const comparison *all, const row *line, json_t *results) {
    const tournament_rules *rules = &all->config->rules;
    const int32_t *pair = all->pairings[line->first_pairing].agents;
    const char *agents[] = {all->agents[pair[line->agent]], all->agents[pair[!line->agent]]};
    const char *opponent = line->pooled ? "all" : agents[1];
    json_t *object = json_object();
    put_text(object, "ai", agents[0]);
    put_text(object, "opponent", opponent);
    summary_put_fights(&line->sum, object);
    summary_put_predictions(&line->sum, object);
    summary_put_adaptation(&line->sum, object);
    if (all->config->opponents.count == 0)
        put_elo(all, line, object);
    rbk_buffer command = {0};
    add_record_command(rules, agents, rules->first_seed, "fight.rbk", &command);
    put_text(object, "record", rbk_buffer_text(&command));
    rbk_buffer_free(&command);
    summary_put_curves(&line->sum, object);
    put_item(results, "results", object);
    if (!leading_row(all, line))
        return;
    object = json_object();
    put_text(object, "ai", all->agents[0]);
    put_text(object, "other", agents[0]);
    put_text(object, "opponent", opponent);
    put(object, "win_rate", results_estimate(tally_estimate(&line->difference, (scale){-1, 1, 1})));
    put_item(results, "differences", object);
}

void comparison_put_results(const comparison *all, json_t *results) {
    const tournament_rules *rules = &all->config->rules;
    int64_t seeds = all->seeds;
    put_text(results, "game", rules->game->api->name);
    put(results, "settings", results_options(rules->game->settings));
    put(results, "action_names", results_names(rules->game->info->actions));
    put_number(results, "seed", (int64_t)rules->first_seed);
    put_number(results, "seeds", seeds);
    put_number(results, "matches", rules->matches);
    put_number(results, "frames", all->frames);
    put(results, "side_1_win_rate", results_estimate(tally_estimate(&all->first_side, (scale){0, 1, 1})));
    if (all->config->test && rules->shard.count == 0)
        put_sprt(all->config->test, &all->rows[0].pairs, results);
    if (seeds < all->config->seeds && (rules->shard.count > 0 || !is_decided(all)))
        put_item(results, "warnings",
                 json_sprintf("interrupted after %" PRId64 " of %" PRId64 " seeds", seeds, all->config->seeds));
    for (int32_t i = 0; i < all->row_count; i++)
        put_row(all, &all->rows[i], results);
}
