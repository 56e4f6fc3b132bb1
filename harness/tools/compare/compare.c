#include "tools/compare/comparison.h"

#include <runback/fixed.h>

enum { MAX_CONFUSED_ACTIONS = 32, SEEDS_BETWEEN_LOOKS = 16 };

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

rbk_status comparison_plan(comparison *all, rbk_error *error) {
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

void comparison_free(comparison *all) {
    for (int32_t i = 0; i < all->row_count; i++)
        summary_free(&all->rows[i].sum);
    rbk_arena_free(&all->arena);
}

/* The looks are at set numbers of seeds, so neither threads nor shards can change where a test stops. They thin out,
 * which keeps shards small, and costs at most a sixteenth more seeds. */
int64_t comparison_next_look(const compare_config *config, int64_t seeds) {
    int64_t stride =
        seeds / SEEDS_BETWEEN_LOOKS > SEEDS_BETWEEN_LOOKS ? seeds / SEEDS_BETWEEN_LOOKS : SEEDS_BETWEEN_LOOKS;
    return config->test && seeds + stride < config->seeds ? seeds + stride : config->seeds;
}

/* A shard plays its whole share, and notes its sums at each look for the merge to judge. */
static rbk_status play_seeds(comparison *all, tournament *games, shard_sums *sums, rbk_error *error) {
    bool is_shard = all->config->rules.shard.count > 0;
    for (int64_t end = 0; end == all->seeds && end < all->config->seeds && (is_shard || !is_decided(all));) {
        end = comparison_next_look(all->config, end);
        RBK_TRY(tournament_play(games, end, all->config->seeds, error));
        all->seeds = tournament_seeds(games);
        all->frames = tournament_frames(games);
        if (is_shard)
            comparison_pass_sums(sums, all);
    }
    return RBK_OK;
}

static rbk_status play(comparison *all, tournament **games, shard_sums *sums, json_t *results, rbk_error *error) {
    const compare_config *config = all->config;
    RBK_TRY(comparison_plan(all, error));
    tournament_config setup = {.rules = config->rules,
                               .agents = {all->agents, config->ais.count + config->opponents.count},
                               .pairings = all->pairings,
                               .pairing_count = all->pairing_count,
                               .gauge_period = all->rows[0].sum.window * GAUGE_STRIDE,
                               .gather = gather,
                               .user = all};
    RBK_TRY(tournament_open(&setup, games, error));
    RBK_TRY(play_seeds(all, *games, sums, error));
    comparison_put_results(all, results);
    return config->rules.shard.count > 0 ? comparison_put_shard(all, sums, results, error) : RBK_OK;
}

rbk_status compare_run(const compare_config *config, json_t *results, rbk_error *error) {
    comparison all = {.config = config};
    tournament *games = NULL;
    shard_sums sums = {0};
    rbk_status status = play(&all, &games, &sums, results, error);
    tournament_close(games);
    rbk_buffer_free(&sums.text);
    comparison_free(&all);
    return status;
}
