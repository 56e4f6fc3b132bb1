/* Corrections and intervals for ghosts: on tables, and on simulated players whose true results are known. */
#include "support.h"

#include "reports/stats/ghost_forecast.h"

#include <runback/random.h>

#include <math.h>

enum { DAMAGE = 400, MOST_PLAYERS = 10, MOST_AIS = 6, SEEDS = 40, REPETITIONS = 300 };

static const double match_spread = 50;

static match_result match_of(double balance) {
    int64_t whole = llround(balance);
    return (match_result){1 + (whole > 0) - (whole < 0), whole, DAMAGE};
}

/* Matches that lie 50 above and below the mean in turn. */
static match_totals totals_around(int32_t mean, int32_t count) {
    match_totals totals = {0};
    for (int32_t i = 0; i < count; i++)
        match_totals_add(&totals, match_of(mean + (i % 2 ? match_spread : -match_spread)));
    return totals;
}

static ghost_check_point point_of(int32_t ai, int32_t player, int32_t error, int32_t matches) {
    return (ghost_check_point){ai, player, true, totals_around(error, matches), totals_around(0, 1000)};
}

static ghost_evidence evidence_of(ghost_check_kind kind, ghost_check_point *points, int32_t count) {
    ghost_evidence evidence = {.kind = kind, .points = points, .point_count = count};
    for (int32_t i = 0; i < count; i++) {
        evidence.ai_count = points[i].ai >= evidence.ai_count ? points[i].ai + 1 : evidence.ai_count;
        evidence.player_count =
            points[i].player >= evidence.player_count ? points[i].player + 1 : evidence.player_count;
        evidence.recorded_matches += points[i].real.matches;
    }
    return evidence;
}

static ghost_sample sample_around(int32_t mean, match_result matches[SEEDS]) {
    for (int32_t i = 0; i < SEEDS; i++)
        matches[i] = match_of(mean + 5 * (i - (SEEDS - 1) / 2.0));
    return (ghost_sample){0, matches, SEEDS, 1};
}

static ghost_forecast forecast_around(const ghost_evidence *evidence, int32_t mean) {
    match_result matches[SEEDS];
    ghost_sample sample = sample_around(mean, matches);
    ghost_errors errors = ghost_errors_of(evidence);
    return ghost_forecast_of(&errors, &sample, 1);
}

static double half_width(estimate value) {
    return (value.high - value.low) / 2;
}

Test(ghost_forecast, without_a_check_nothing_is_corrected_and_it_is_wide) {
    ghost_forecast forecast = forecast_around(&(ghost_evidence){.player_count = 1}, 20);
    cr_assert_float_eq(forecast.balance.value, 20, 0.5);
    cr_assert(forecast.win_rate.low < 0.15 && forecast.win_rate.high > 0.95);
}

Test(ghost_forecast, a_bias_that_all_share_is_taken_off) {
    ghost_check_point points[] = {point_of(0, 0, -40, 100), point_of(0, 1, -40, 100), point_of(0, 2, -40, 100)};
    ghost_evidence evidence = evidence_of(GHOSTS_CHECKED_ON_MATCHES, points, RBK_COUNT(points));
    ghost_forecast forecast = forecast_around(&evidence, 40);
    cr_assert_float_eq(forecast.balance.value, 0, 1);
    cr_assert_float_eq(forecast.win_rate.value, 0.5, 0.01);
}

Test(ghost_forecast, a_players_own_error_counts_for_more_with_more_matches) {
    double shares[2];
    for (int32_t i = 0; i < 2; i++) {
        ghost_check_point points[] = {point_of(0, 0, 40, i == 0 ? 2 : 200), point_of(0, 1, 0, 50),
                                      point_of(0, 2, 0, 50), point_of(0, 3, 0, 50)};
        ghost_evidence evidence = evidence_of(GHOSTS_CHECKED_ON_MATCHES, points, RBK_COUNT(points));
        ghost_errors errors = ghost_errors_of(&evidence);
        shares[i] = ghost_correction_for(&errors, 0).share * DAMAGE / 40;

        points[0].own_ghost = false;
        cr_assert_eq(ghost_correction_for(&errors, 0).share, errors.bias);
    }
    cr_assert(fabs(shares[0]) < 0.2 && shares[1] > 0.9 && shares[1] <= 1);
}

Test(ghost_forecast, no_number_of_players_stands_in_for_a_change_of_ai) {
    enum { PLAYERS = 500 };
    static ghost_check_point points[PLAYERS];
    static ghost_sample samples[PLAYERS];
    match_result matches[SEEDS];
    for (int32_t i = 0; i < PLAYERS; i++) {
        points[i] = point_of(0, i, 0, 100);
        samples[i] = sample_around(0, matches);
        samples[i].player = i;
    }
    ghost_evidence evidence = evidence_of(GHOSTS_CHECKED_ON_MATCHES, points, PLAYERS);
    ghost_errors errors = ghost_errors_of(&evidence);
    cr_assert_gt(half_width(ghost_forecast_of(&errors, samples, PLAYERS).balance), 0.04 * DAMAGE);
}

Test(ghost_forecast, ais_that_disagree_widen_the_interval) {
    double widths[2];
    for (int32_t i = 0; i < 2; i++) {
        ghost_check_point points[] = {point_of(0, 0, 60 * i, 200), point_of(1, 0, -60 * i, 200),
                                      point_of(2, 0, 0, 200)};
        ghost_evidence evidence = evidence_of(GHOSTS_CHECKED_ON_AIS, points, RBK_COUNT(points));
        widths[i] = half_width(forecast_around(&evidence, 0).balance);
    }
    cr_assert(widths[0] > 20 && widths[1] > 2 * widths[0]);
}

Test(ghost_forecast, an_ai_that_always_wins_or_loses_keeps_an_interval) {
    ghost_check_point point = point_of(0, 0, 0, 10);
    ghost_evidence evidence = evidence_of(GHOSTS_CHECKED_ON_MATCHES, &point, 1);
    estimate wins = forecast_around(&evidence, 390).win_rate, losses = forecast_around(&evidence, -390).win_rate;
    cr_assert(wins.value > 0.999 && wins.high == 1 && wins.low < 0.97);
    cr_assert(losses.value < 0.001 && losses.low == 0 && losses.high > 0.03);
}

Test(ghost_forecast, a_game_without_damage_bounds_no_win_rate) {
    match_result matches[] = {{2, 0, 0}, {2, 0, 0}, {2, 0, 0}, {0, 0, 0}};
    ghost_errors errors = ghost_errors_of(&(ghost_evidence){.player_count = 1});
    estimate wins = ghost_forecast_of(&errors, &(ghost_sample){0, matches, 2, 2}, 1).win_rate;
    cr_assert(fabs(wins.value - 0.75) < 1e-6 && wins.low == 0 && wins.high == 1);
}

Test(ghost_forecast, a_difference_leaves_out_the_error_that_both_share) {
    match_result better[SEEDS], worse[SEEDS];
    ghost_sample first = sample_around(30, better), second = sample_around(0, worse);
    ghost_errors errors = ghost_errors_of(&(ghost_evidence){.player_count = 1});
    ghost_forecast apart = ghost_forecast_difference(&errors, &first, &second, 1);
    cr_assert_float_eq(apart.balance.value, 30, 0.5);
    cr_assert_gt(apart.win_rate.value, 0.1);
    cr_assert_lt(half_width(apart.balance), half_width(ghost_forecast_of(&errors, &first, 1).balance) / 2);

    ghost_forecast same = ghost_forecast_difference(&errors, &first, &first, 1);
    cr_assert(same.balance.value == 0 && same.win_rate.value == 0);
    cr_assert_lt(half_width(same.balance), half_width(apart.balance) / 4);
}

static double normal(rbk_random *random, double deviation) {
    double sum = -6;
    for (int32_t i = 0; i < 12; i++)
        sum += ldexp((double)(rbk_random_next(random) >> 11), -53);
    return sum * deviation;
}

static match_totals draw_totals(rbk_random *random, double mean, int32_t count) {
    match_totals totals = {0};
    for (int32_t i = 0; i < count; i++)
        match_totals_add(&totals, match_of(mean + normal(random, match_spread)));
    return totals;
}

typedef struct world {
    int32_t players, ais;
    double bias, player_spread, ai_spread, pair_spread; /* of the ghosts' errors, in damage */
} world;

typedef struct outcomes {
    double held[4]; /* shares: a player's balance and win rate, then the pooled ones */
    double pooled_error;
} outcomes;

static bool holds(estimate value, double truth) {
    return value.low <= truth && truth <= value.high;
}

static ghost_evidence draw_evidence(rbk_random *random, world shape, const double *biases, ghost_check_point *points) {
    int32_t count = 0;
    for (int32_t ai = 0; ai < shape.ais; ai++) {
        double ai_error = normal(random, shape.ai_spread);
        for (int32_t player = 0; player < shape.players; player++) {
            double real = biases[player] + ai_error + normal(random, shape.pair_spread);
            points[count++] =
                (ghost_check_point){ai, player, true, draw_totals(random, real, 6), draw_totals(random, 0, 40)};
        }
    }
    return evidence_of(shape.ais > 1 ? GHOSTS_CHECKED_ON_AIS : GHOSTS_CHECKED_ON_MATCHES, points, count);
}

static void simulate_once(rbk_random *random, world shape, outcomes *sum) {
    double biases[MOST_PLAYERS] = {0};
    for (int32_t i = 0; i < shape.players; i++)
        biases[i] = shape.bias + normal(random, shape.player_spread);
    ghost_check_point points[MOST_PLAYERS * MOST_AIS] = {0};
    ghost_evidence evidence = draw_evidence(random, shape, biases, points);
    ghost_errors errors = ghost_errors_of(&evidence);

    match_result matches[MOST_PLAYERS][SEEDS];
    ghost_sample samples[MOST_PLAYERS];
    double ai_error = normal(random, shape.ai_spread), balance = 0, wins = 0;
    for (int32_t i = 0; i < shape.players; i++) {
        double against_ghost = normal(random, 40);
        double truth = against_ghost + biases[i] + ai_error + normal(random, shape.pair_spread);
        for (int32_t seed = 0; seed < SEEDS; seed++)
            matches[i][seed] = match_of(against_ghost + normal(random, match_spread));
        samples[i] = (ghost_sample){i, matches[i], SEEDS, 1};
        ghost_forecast own = ghost_forecast_of(&errors, &samples[i], 1);
        sum->held[0] += holds(own.balance, truth) / (double)shape.players;
        sum->held[1] += holds(own.win_rate, normal_below(truth / match_spread)) / (double)shape.players;
        balance += truth / shape.players;
        wins += normal_below(truth / match_spread) / shape.players;
    }
    ghost_forecast pooled = ghost_forecast_of(&errors, samples, shape.players);
    sum->held[2] += holds(pooled.balance, balance);
    sum->held[3] += holds(pooled.win_rate, wins);
    sum->pooled_error += pooled.balance.value - balance;
}

Test(ghost_forecast, intervals_hold_on_simulated_players) {
    static const world worlds[] = {{1, 1, -30, 20, 7, 10},
                                   {8, 1, -30, 20, 7, 10},
                                   {8, 1, 30, 45, 7, 10}, /* players differ more than is assumed */
                                   {8, 2, -30, 20, 8, 10},
                                   {8, 6, -30, 20, 25, 10}}; /* and so do AIs */
    for (int32_t i = 0; i < RBK_COUNT(worlds); i++) {
        rbk_random random = {(uint64_t)i};
        outcomes sum = {0};
        for (int32_t repetition = 0; repetition < REPETITIONS; repetition++)
            simulate_once(&random, worlds[i], &sum);
        for (int32_t j = 0; j < RBK_COUNT(sum.held); j++)
            cr_assert_geq(sum.held[j] / REPETITIONS, 0.9, "world %d, figure %d: %f", i, j, sum.held[j] / REPETITIONS);
        /* One player's six matches can't tell all of a bias from luck. */
        double most_left = worlds[i].players == 1 ? 0.6 * fabs(worlds[i].bias) : 6;
        cr_assert_lt(fabs(sum.pooled_error / REPETITIONS), most_left, "world %d", i);
    }
}
