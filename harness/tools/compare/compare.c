#include "tools/compare/matchups.h"

#include "run/text_list.h"

#include <runback/fixed.h>

#include <assert.h>
#include <inttypes.h>

enum { MAX_CONFUSED_ACTIONS = 32, SEEDS_BETWEEN_LOOKS = 16 };

typedef struct compare_work {
    compare_result *result;
    const scorecard **cards; /* room for one matchup's */
} compare_work;

static summary empty_summary(const tournament_rules *rules) {
    const rbk_game_info *info = rules->game->info;
    /* A crowd's curves must span many fighters' attacks. */
    int32_t crowding = rbk_max(rbk_min(info->seats[0], info->seats[1]) / 4, 1);
    return (summary){.window = rbk_min(rules->matches + 1, INT32_MAX / 1024 / crowding) * crowding,
                     .match_window = (rules->matches - 1) / MAX_CURVE_POINTS + 1,
                     .action_count = info->actions.count <= MAX_CONFUSED_ACTIONS ? info->actions.count : 0};
}

static void add_matchup(compare_result *result, matchup next) {
    const int32_t *pair = result->pairings[next.first_pairing].agents;
    next.ai = result->agents.items[pair[next.agent]].text;
    next.opponent = result->agents.items[pair[!next.agent]].text;
    next.totals = empty_summary(&result->config.rules);

    int32_t matchups_each = result->config.opponents.count + 1;
    if (matchups_each > 1 && result->matchup_count >= matchups_each)
        next.reference = &result->matchups[result->matchup_count % matchups_each];
    result->matchups[result->matchup_count++] = next;
}

rbk_status matchups_plan(const compare_config *config, compare_result *result, rbk_error *error) {
    int32_t ais = config->ais.count, opponents = config->opponents.count;
    assert(ais >= 1 && ais + opponents >= 2);
    *result = (compare_result){.config = *config};
    rbk_agent_spec *agents = RBK_NEW(&result->arena, rbk_agent_spec, ais + opponents);
    result->pairings = RBK_NEW(&result->arena, pairing, ais * rbk_max(opponents, ais));
    result->matchups = RBK_NEW(&result->arena, matchup, ais * (opponents > 0 ? opponents + 1 : ais));
    RBK_TRY(rbk_arena_check(&result->arena, error));
    for (int32_t i = 0; i < ais + opponents; i++)
        agents[i] = i < ais ? config->ais.items[i] : config->opponents.items[i - ais];
    result->agents = (rbk_agent_specs){agents, ais + opponents};

    for (int32_t ai = 0; ai < ais; ai++) {
        for (int32_t other = opponents > 0 ? ais : ai + 1; other < ais + opponents; other++) {
            int32_t index = result->pairing_count++;
            result->pairings[index] = (pairing){.agents = {ai, other}};
            add_matchup(result, (matchup){.first_pairing = index, .pairing_count = 1});
            if (opponents == 0)
                add_matchup(result, (matchup){.first_pairing = index, .pairing_count = 1, .agent = 1});
        }
        if (opponents > 0)
            add_matchup(result, (matchup){.pooled = true, .first_pairing = ai * opponents, .pairing_count = opponents});
    }
    return RBK_OK;
}

/* It lasts until the next call. */
static unit sessions_of(const compare_work *work, const matchup *which, const seed_scores *scores) {
    for (int32_t i = 0; i < which->pairing_count; i++)
        seed_unit(scores[which->first_pairing + i], which->agent, work->cards + RBK_SIDES * (size_t)i);
    return (unit){work->cards, RBK_SIDES * which->pairing_count};
}

static void add_first_side(compare_result *result, const seed_scores *scores) {
    tally_unit points = {0};
    for (int32_t i = 0; i < result->pairing_count; i++) {
        const scorecard *cards[] = {&scores[i][0].cards[0], &scores[i][1].cards[0]};
        tally_unit part = unit_measure((unit){cards, RBK_COUNT(cards)}, WIN_RATE);
        points.amount += part.amount;
        points.out_of += part.out_of;
    }
    tally_add(&result->first_side, points.amount, points.out_of);
}

static void add_difference(tally *sum, const compare_work *work, const matchup *own, const seed_scores *scores,
                           measure which) {
    tally_unit reference = unit_measure(sessions_of(work, own->reference, scores), which);
    tally_unit part = unit_measure(sessions_of(work, own, scores), which);
    tally_add(sum, reference.amount - part.amount, part.out_of);
}

static void add_moves(matchup *which, const seed_scores *scores) {
    for (int32_t i = 0; i < which->pairing_count; i++)
        for (int32_t session = 0; session < RBK_SIDES; session++) {
            const scorecard *cards = scores[which->first_pairing + i][session].cards;
            int32_t side = session ^ which->agent;
            move_counts_add_log(&which->moves, &cards[side].actions);
            move_counts_add_log(&which->opponent_moves, &cards[!side].actions);
        }
}

static void add_side_wins(matchup *which, const seed_scores *scores) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        tally_unit points = {0};
        for (int32_t i = 0; i < which->pairing_count; i++) {
            const scorecard *card = &scores[which->first_pairing + i][side ^ which->agent].cards[side];
            tally_unit part = unit_measure((unit){&card, 1}, WIN_RATE);
            points.amount += part.amount;
            points.out_of += part.out_of;
        }
        tally_add(&which->side_wins[side], points.amount, points.out_of);
    }
}

static void gather(void *user, int64_t seed_index, const seed_scores *scores) {
    (void)seed_index;
    const compare_work *work = user;
    compare_result *result = work->result;
    add_first_side(result, scores);
    for (matchup *each = result->matchups; each < result->matchups + result->matchup_count; each++) {
        unit sessions = sessions_of(work, each, scores);
        tally_unit points = unit_measure(sessions, WIN_RATE);
        summary_add(&each->totals, sessions);
        add_moves(each, scores);
        add_side_wins(each, scores);
        if (compare_has_pairs(&result->config))
            each->pairs.counts[points.amount]++;
        if (each->reference) {
            add_difference(&each->win_difference, work, each, scores, WIN_RATE);
            add_difference(&each->balance_difference, work, each, scores, BALANCE);
        }
    }
}

bool matchups_look(compare_result *result) {
    const compare_config *config = &result->config;
    result->tested = config->has_test && config->rules.shard.count == 0;
    if (result->tested)
        result->test = sprt_look(&config->test, &result->matchups[0].pairs);
    return result->seeds < config->seeds && result->test.decision == SPRT_CONTINUE;
}

/* The looks are at set numbers of seeds, so neither threads nor shards can change where a test stops. They thin out,
 * which keeps shards small, and costs at most a sixteenth more seeds. */
int64_t matchups_next_look(const compare_config *config, int64_t seeds) {
    int64_t sixteenth = seeds / SEEDS_BETWEEN_LOOKS;
    int64_t next = seeds + (sixteenth > SEEDS_BETWEEN_LOOKS ? sixteenth : SEEDS_BETWEEN_LOOKS);
    return config->has_test && next < config->seeds ? next : config->seeds;
}

/* A shard plays its whole share, and notes its sums at each look for the merge to judge. */
static rbk_status play_seeds(compare_result *result, tournament *games, rbk_error *error) {
    const compare_config *config = &result->config;
    bool interrupted = false;
    while (matchups_look(result)) {
        if (interrupted) {
            const char *warning = rbk_arena_print(&result->arena, "interrupted after %" PRId64 " of %" PRId64 " seeds",
                                                  result->seeds, config->seeds);
            text_list_add(&result->warnings, warning, &result->arena);
            break;
        }
        int64_t end = matchups_next_look(config, result->seeds);
        rbk_status status = tournament_play(games, end, config->seeds, error);
        result->seeds = tournament_seeds(games);
        result->frames = tournament_frames(games);
        if (status != RBK_OK) {
            result->is_partial = status == RBK_ERROR_AGENT && result->seeds > 0 && config->rules.shard.count == 0;
            result->tested = false;
            return status;
        }
        interrupted = result->seeds < end;
        if (config->rules.shard.count > 0)
            matchups_pass_sums(&result->sums, result);
    }
    return rbk_arena_check(&result->arena, error);
}

/* The names belong to the agents, which close with the tournament. */
static rbk_status keep_gauge_names(compare_result *result, rbk_error *error) {
    for (matchup *each = result->matchups; each < result->matchups + result->matchup_count; each++)
        for (int32_t i = 0; i < each->totals.gauge_count; i++)
            if (each->totals.gauge_names[i])
                each->totals.gauge_names[i] = rbk_arena_print(&result->arena, "%s", each->totals.gauge_names[i]);
    return rbk_arena_check(&result->arena, error);
}

rbk_status compare_run(const compare_config *config, compare_result *result, rbk_error *error) {
    RBK_TRY(matchups_plan(config, result, error));
    compare_work work = {result, RBK_NEW(&result->arena, const scorecard *, RBK_SIDES *(config->opponents.count + 1))};
    RBK_TRY(rbk_arena_check(&result->arena, error));

    tournament_config setup = {.rules = config->rules,
                               .agents = result->agents,
                               .pairings = result->pairings,
                               .pairing_count = result->pairing_count,
                               .gauge_period = result->matchups[0].totals.window * GAUGE_STRIDE,
                               .gather = gather,
                               .user = &work,
                               .in_order = config->rules.shard.count == 0};
    tournament *games = NULL;
    rbk_status status = tournament_open(&setup, &games, error);
    if (status == RBK_OK)
        status = play_seeds(result, games, error);
    if (status == RBK_OK)
        status = keep_gauge_names(result, error);
    else if (result->is_partial)
        result->is_partial = keep_gauge_names(result, &(rbk_error){0}) == RBK_OK;
    tournament_close(games);
    return status == RBK_OK ? matchups_add_ghosts(result, error) : status;
}

void compare_result_free(compare_result *result) {
    for (int32_t i = 0; i < result->matchup_count; i++) {
        summary_free(&result->matchups[i].totals);
        move_counts_free(&result->matchups[i].moves);
        move_counts_free(&result->matchups[i].opponent_moves);
    }
    json_decref(result->ghosts);
    rbk_buffer_free(&result->sums.text);
    rbk_arena_free(&result->arena);
}
