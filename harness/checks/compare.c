#include "checks/compare.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <math.h>

enum { MAX_CONFUSED_ACTIONS = 32, SEEDS_BETWEEN_LOOKS = 16 };

/* A row's sessions come from one agent's side of a run of pairings: one pairing, or all of an AI's. */
typedef struct row {
    int32_t first_pairing, pairing_count, agent;
    bool pooled;
    summary sum;
    pentanomial pairs; /* only where has_pairs */
    tally difference;  /* the first AI's points minus this one's, on the same seeds */
} row;

typedef struct comparison {
    const compare_config *config;
    const char **agents; /* the AIs, then the opponents */
    pairing *pairings;
    int32_t pairing_count, row_count;
    row *rows;
    const scorecard **cards; /* room for one row's */
    tournament *games;
    tally first_side; /* its points, whoever played it */
    rbk_arena arena;
} comparison;

static void add_row(comparison *all, int32_t first_pairing, int32_t pairing_count, int32_t agent, bool pooled) {
    int32_t actions = all->config->rules.game->info->actions.count;
    const int32_t *seats = all->config->rules.game->info->seats;
    /* A crowd's curves must span many fighters' attacks. */
    int32_t crowding = rbk_max(rbk_min(seats[0], seats[1]) / 4, 1);
    summary sum = {.window = rbk_min(all->config->rules.matches + 1, INT32_MAX / 1024 / crowding) * crowding,
                   .match_window = (all->config->rules.matches - 1) / MAX_CURVE_POINTS + 1,
                   .action_count = actions <= MAX_CONFUSED_ACTIONS ? actions : 0};
    all->rows[all->row_count++] = (row){first_pairing, pairing_count, agent, pooled, .sum = sum};
}

static rbk_status plan(comparison *all, rbk_error *error) {
    int32_t ais = all->config->ais.count, opponents = all->config->opponents.count;
    all->agents = RBK_NEW(&all->arena, const char *, ais + opponents);
    all->pairings = RBK_NEW(&all->arena, pairing, ais * rbk_max(opponents, ais));
    all->rows = RBK_NEW(&all->arena, row, ais * (opponents > 0 ? opponents + 1 : ais));
    all->cards = RBK_NEW(&all->arena, const scorecard *, 2 * (opponents + 1));
    if (!all->agents || !all->pairings || !all->rows || !all->cards)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < ais + opponents; i++)
        all->agents[i] = i < ais ? all->config->ais.items[i] : all->config->opponents.items[i - ais];
    for (int32_t ai = 0; ai < ais; ai++) {
        for (int32_t other = opponents > 0 ? ais : ai + 1; other < ais + opponents; other++) {
            add_row(all, all->pairing_count, 1, 0, false);
            if (opponents == 0)
                add_row(all, all->pairing_count, 1, 1, false);
            all->pairings[all->pairing_count++] = (pairing){.agents = {ai, other}};
        }
        if (opponents > 0)
            add_row(all, ai * opponents, opponents, 0, true);
    }
    return RBK_OK;
}

static unit unit_of(comparison *all, const row *line, const seed_scores *scores) {
    for (int32_t i = 0; i < line->pairing_count; i++)
        seed_unit(scores[line->first_pairing + i], line->agent, all->cards + 2 * (size_t)i);
    return (unit){all->cards, 2 * line->pairing_count};
}

/* The first AI's row against the same opponents, for a row of another AI; else NULL. */
static const row *leading_row(const comparison *all, const row *line) {
    int32_t rows_each = all->config->opponents.count + 1, index = (int32_t)(line - all->rows);
    return rows_each > 1 && index >= rows_each ? &all->rows[index % rows_each] : NULL;
}

static bool has_pairs(const comparison *all) {
    return all->config->opponents.count == 0 && all->config->rules.matches == 1;
}

static void gather(void *user, int64_t seed_index, const seed_scores *scores) {
    (void)seed_index;
    comparison *all = user;
    tally_unit first_side = {0};
    for (int32_t i = 0; i < RBK_SIDES * all->pairing_count; i++) {
        tally_unit part =
            unit_measure((unit){(const scorecard *[]){&scores[i / RBK_SIDES][i % RBK_SIDES].cards[0]}, 1}, WIN_RATE);
        first_side = (tally_unit){first_side.amount + part.amount, first_side.out_of + part.out_of};
    }
    tally_add(&all->first_side, first_side.amount, first_side.out_of);
    for (row *line = all->rows; line < all->rows + all->row_count; line++) {
        summary_add(&line->sum, unit_of(all, line, scores));
        if (has_pairs(all))
            line->pairs.counts[unit_measure(unit_of(all, line, scores), WIN_RATE).amount]++;
        if (!leading_row(all, line))
            continue;
        tally_unit own = unit_measure(unit_of(all, line, scores), WIN_RATE);
        tally_add(&line->difference,
                  unit_measure(unit_of(all, leading_row(all, line), scores), WIN_RATE).amount - own.amount, own.out_of);
    }
}

static void put_elo(const comparison *all, const row *line, json_t *object) {
    estimate wins = summary_estimate(&line->sum, WIN_RATE);
    mean_score score = has_pairs(all) ? pentanomial_score(&line->pairs)
                                      : (mean_score){wins.value, fmax(tally_error(&line->sum.measures[WIN_RATE]), 0)};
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

static bool is_decided(const comparison *all) {
    return all->config->test && sprt_look(all->config->test, &all->rows[0].pairs).decision != SPRT_CONTINUE;
}

static void put_row(const comparison *all, const row *line, json_t *results) {
    const arena_rules *rules = &all->config->rules;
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

static void put_results(const comparison *all, json_t *results) {
    const arena_rules *rules = &all->config->rules;
    int64_t seeds = tournament_seeds(all->games);
    put_text(results, "game", rules->game->api->name);
    put(results, "settings", results_options(rules->game->settings));
    put(results, "actions", results_names(rules->game->info->actions));
    put_number(results, "seed", (int64_t)rules->first_seed);
    put_number(results, "seeds", seeds);
    put_number(results, "matches", rules->matches);
    put_number(results, "frames", tournament_frames(all->games));
    put(results, "side_1_win_rate", results_estimate(tally_estimate(&all->first_side, (scale){0, 1, 1})));
    if (all->config->test)
        put_sprt(all->config->test, &all->rows[0].pairs, results);
    if (seeds < all->config->seeds && !is_decided(all))
        put_item(results, "warnings",
                 json_sprintf("interrupted after %" PRId64 " of %" PRId64 " seeds", seeds, all->config->seeds));
    for (int32_t i = 0; i < all->row_count; i++)
        put_row(all, &all->rows[i], results);
}

/* A sequential test is looked at only on set numbers of seeds, so threads can't change where it stops. */
static rbk_status play_seeds(comparison *all, rbk_error *error) {
    int64_t most = all->config->seeds, end = 0;
    do {
        end = all->config->test && end + SEEDS_BETWEEN_LOOKS < most ? end + SEEDS_BETWEEN_LOOKS : most;
        RBK_TRY(tournament_play(all->games, end, most, error));
    } while (end < most && tournament_seeds(all->games) == end && !is_decided(all));
    return RBK_OK;
}

static rbk_status play(comparison *all, json_t *results, rbk_error *error) {
    const compare_config *config = all->config;
    RBK_TRY(plan(all, error));
    tournament_config setup = {.rules = config->rules,
                               .agents = {all->agents, config->ais.count + config->opponents.count},
                               .pairings = all->pairings,
                               .pairing_count = all->pairing_count,
                               .gauge_period = all->rows[0].sum.window * GAUGE_STRIDE,
                               .gather = gather,
                               .user = all};
    RBK_TRY(tournament_open(&setup, &all->games, error));
    RBK_TRY(play_seeds(all, error));
    put_results(all, results);
    return RBK_OK;
}

rbk_status compare_run(const compare_config *config, json_t *results, rbk_error *error) {
    comparison all = {.config = config};
    rbk_status status = play(&all, results, error);
    tournament_close(all.games);
    for (int32_t i = 0; i < all.row_count; i++)
        summary_free(&all.rows[i].sum);
    rbk_arena_free(&all.arena);
    return status;
}
