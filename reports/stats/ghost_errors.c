#include "reports/stats/ghost_errors.h"

#include <math.h>
#include <stddef.h>

/* Standard deviations that are assumed until the recordings say otherwise, as shares of a match's damage. */
typedef struct allowances {
    double unchecked; /* the bias of ghosts that nothing has corrected */
    double new_ai;    /* the change of error from the one recorded AI to another */
    double among_ais; /* AIs' errors about their mean, where the fit has seen several */
    double player;    /* players' own biases */
    double pair;      /* one player against one AI */
} allowances;

static const allowances realtime_allowances = {
    .unchecked = 0.15, .new_ai = 0.03, .among_ais = 0.025, .player = 0.025, .pair = 0.045};
static const allowances turn_allowances = {
    .unchecked = 0.35, .new_ai = 0.3, .among_ais = 0.16, .player = 0.12, .pair = 0.12};

/* What the bias that all players share is believed to be before the check: a mixture of normal curves. */
typedef struct bias_belief {
    double mean;
    struct {
        double chance, spread;
    } curves[3];
} bias_belief;

/* A ghost in real time is nearly always a little weaker than its player, and now and then far weaker. */
static const bias_belief realtime_bias = {-0.017, {{0.65, 0.006}, {0.2, 0.03}, {0.15, 0.15}}};
static const bias_belief turn_bias = {0, {{1, 0.35}}};

/* How many observations each assumption counts as. */
enum { PRIOR_AIS = 2, PRIOR_PLAYERS = 6, PRIOR_MATCHES = 8, PRIOR_FREEDOM = 4, ALLOWANCE_FREEDOM = 30 };

static const double least_match_spread = 0.02; /* matches that never vary still can't be trusted to the last digit */

void match_totals_add(match_totals *totals, match_result match) {
    totals->matches++;
    totals->points += match.points;
    totals->balance += match.balance;
    totals->damage += match.damage;
    /* Only a game with absurd damage gets near the limit, where the sum stays. */
    double room = (double)(INT64_MAX / 2) - (double)totals->balance_squares;
    bool fits = (double)match.balance * (double)match.balance < room;
    totals->balance_squares = fits ? totals->balance_squares + match.balance * match.balance : INT64_MAX / 2;
}

static double square(double value) {
    return value * value;
}

static const allowances *allowances_of(const ghost_evidence *evidence) {
    return evidence->takes_turns ? &turn_allowances : &realtime_allowances;
}

static double mean_balance(const match_totals *totals) {
    return (double)totals->balance / (double)totals->matches;
}

static double point_damage(const ghost_check_point *point) {
    double damage = (double)point->forecast.damage + (double)point->real.damage;
    return fmax(damage / ((double)point->forecast.matches + (double)point->real.matches), 1);
}

static double point_error(const ghost_check_point *point) {
    return (mean_balance(&point->real) - mean_balance(&point->forecast)) / point_damage(point);
}

/* About the mean, in shares. */
static double squared_deviations(const match_totals *totals, const ghost_check_point *point) {
    double squares = (double)totals->balance_squares - (double)totals->balance * mean_balance(totals);
    return fmax(squares, 0) / square(point_damage(point));
}

static void measure_match_variances(ghost_errors *errors) {
    const ghost_evidence *evidence = errors->evidence;
    double real = 0, real_freedom = 0, forecast = 0, forecast_freedom = 0;
    for (const ghost_check_point *point = evidence->points; point < evidence->points + evidence->point_count; point++) {
        real += squared_deviations(&point->real, point);
        real_freedom += (double)(point->real.matches - 1);
        forecast += squared_deviations(&point->forecast, point);
        forecast_freedom += (double)(point->forecast.matches - 1);
    }
    errors->forecast_variance = fmax(forecast / fmax(forecast_freedom, 1), square(least_match_spread));
    errors->real_variance = (real + PRIOR_MATCHES * errors->forecast_variance) / (real_freedom + PRIOR_MATCHES);
}

/* The variance that luck gives a point's error. */
static double point_noise(const ghost_errors *errors, const ghost_check_point *point) {
    return errors->real_variance / (double)point->real.matches +
           errors->forecast_variance / (double)point->forecast.matches;
}

static double point_weight(const ghost_errors *errors, const ghost_check_point *point) {
    return 1 / (square(allowances_of(errors->evidence)->player) + point_noise(errors, point));
}

/* Points are grouped by AI where AIs were left out. Otherwise they are all one group. */
static int32_t group_of(const ghost_evidence *evidence, const ghost_check_point *point) {
    return evidence->kind == GHOSTS_CHECKED_ON_AIS ? point->ai : 0;
}

static int32_t group_count(const ghost_evidence *evidence) {
    return evidence->kind == GHOSTS_CHECKED_ON_AIS ? evidence->ai_count : 1;
}

typedef struct group_error {
    int32_t points;
    double mean;
    double noise;        /* the mean's variance from the luck of matches */
    double player_share; /* the part of the players' variance that the mean has */
} group_error;

static group_error measure_group(const ghost_errors *errors, int32_t group) {
    const ghost_evidence *evidence = errors->evidence;
    group_error sum = {0};
    double weights = 0;
    for (const ghost_check_point *point = evidence->points; point < evidence->points + evidence->point_count; point++) {
        if (group_of(evidence, point) != group)
            continue;
        double weight = point_weight(errors, point);
        weights += weight;
        sum.points++;
        sum.mean += weight * point_error(point);
        sum.noise += square(weight) * point_noise(errors, point);
        sum.player_share += square(weight);
    }
    if (sum.points == 0)
        return sum;
    return (group_error){sum.points, sum.mean / weights, sum.noise / square(weights),
                         sum.player_share / square(weights)};
}

/* The assumed variance, moved by how much more or less the players' errors differ than it and luck explain. */
static void measure_player_variance(ghost_errors *errors) {
    const ghost_evidence *evidence = errors->evidence;
    double squares = 0, weights = 0, freedom = 0;
    for (int32_t group = 0; group < group_count(evidence); group++) {
        group_error all = measure_group(errors, group);
        freedom += fmax(all.points - 1, 0);
        for (int32_t i = 0; i < evidence->point_count; i++) {
            const ghost_check_point *point = &evidence->points[i];
            if (group_of(evidence, point) != group)
                continue;
            weights += point_weight(errors, point);
            squares += point_weight(errors, point) * square(point_error(point) - all.mean);
        }
    }
    double assumed = square(allowances_of(evidence)->player), mean_weight = weights / evidence->point_count;
    double measured = assumed + (squares - freedom) / (mean_weight * (freedom + PRIOR_PLAYERS));
    errors->player_variance = fmax(measured, assumed / 4);
}

static void measure_one_group(ghost_errors *errors) {
    group_error all = measure_group(errors, 0);
    errors->measured_bias = all.mean;
    errors->bias_variance = all.noise + all.player_share * errors->player_variance;
}

/* A prediction interval over AIs. An AI with few matches counts for less. */
static void measure_ais(ghost_errors *errors) {
    const ghost_evidence *evidence = errors->evidence;
    double assumed = square(allowances_of(evidence)->among_ais);
    double ais = 0, weights = 0, sum = 0, squares = 0, squared_weights = 0, noise = 0;
    for (int32_t ai = 0; ai < evidence->ai_count; ai++) {
        group_error own = measure_group(errors, ai);
        if (own.points == 0)
            continue;
        double weight = 1 / (assumed + own.noise);
        ais++;
        weights += weight;
        sum += weight * own.mean;
        squares += weight * square(own.mean);
        squared_weights += square(weight);
        noise += square(weight) * own.noise;
    }
    errors->measured_bias = sum / weights;

    double excess = squares - sum * errors->measured_bias - (ais - 1);
    double prior_ais = excess < 0 ? PRIOR_AIS : 0; /* AIs may agree by luck, but a disagreement is believed */
    double measured = assumed + excess / (weights / ais * fmax(ais - 1 + prior_ais, 1));
    errors->ai_variance = fmax(measured, assumed * PRIOR_AIS / (ais - 1 + PRIOR_AIS));
    errors->bias_variance = (noise + squared_weights * errors->ai_variance) / square(weights);
    errors->freedom = (int64_t)ais - 1 + PRIOR_FREEDOM;
}

/* A few matches hold more luck than a good ghost has bias, so the measured bias is believed only as far as luck can't
 * explain it. The interval doesn't rest on that belief: it still reaches as far as the measurement alone would. */
static void weigh_bias(ghost_errors *errors) {
    const bias_belief *belief = errors->evidence->takes_turns ? &turn_bias : &realtime_bias;
    double excess = errors->measured_bias - belief->mean, weights = 0, trust = 0;
    for (size_t i = 0; i < sizeof belief->curves / sizeof *belief->curves; i++) {
        double assumed = square(belief->curves[i].spread), variance = assumed + errors->bias_variance;
        double weight = belief->curves[i].chance * exp(-square(excess) / variance / 2) / sqrt(variance);
        weights += weight;
        trust += weight * assumed / variance;
    }
    trust = weights > 0 ? trust / weights : 1;
    errors->bias = belief->mean + trust * excess;

    double unchecked = square(allowances_of(errors->evidence)->unchecked);
    double measured_variance = errors->bias_variance * unchecked / (unchecked + errors->bias_variance);
    errors->bias_variance = measured_variance + square(errors->measured_bias - errors->bias) / 4;
}

ghost_errors ghost_errors_of(const ghost_evidence *evidence) {
    const allowances *assumed = allowances_of(evidence);
    ghost_errors errors = {.evidence = evidence,
                           .bias_variance = square(assumed->unchecked),
                           .ai_variance = square(assumed->new_ai),
                           .pair_variance = square(assumed->pair),
                           .player_variance = square(assumed->player),
                           .freedom = ALLOWANCE_FREEDOM};
    if (evidence->kind == GHOSTS_UNCHECKED || evidence->point_count == 0)
        return errors;

    measure_match_variances(&errors);
    measure_player_variance(&errors);
    if (evidence->kind == GHOSTS_CHECKED_ON_AIS)
        measure_ais(&errors);
    else
        measure_one_group(&errors);
    weigh_bias(&errors);
    return errors;
}

ghost_correction ghost_correction_for(const ghost_errors *errors, int32_t player) {
    const ghost_evidence *evidence = errors->evidence;
    double precision = 0, weighted_excess = 0;
    for (int32_t i = 0; i < evidence->point_count; i++) {
        const ghost_check_point *point = &evidence->points[i];
        if (point->player != player || !point->own_ghost) /* a stand-in's error says nothing of their own ghost's */
            continue;
        double ai_error = measure_group(errors, group_of(evidence, point)).mean - errors->measured_bias;
        precision += 1 / point_noise(errors, point);
        weighted_excess += (point_error(point) - ai_error - errors->bias) / point_noise(errors, point);
    }

    double unknown = 1 / (precision + 1 / errors->player_variance);
    double pooled_part = unknown / errors->player_variance;
    /* Their own matches can stand in for the pooled bias, but not for the luck of which AIs were recorded. */
    double bias_part = evidence->kind == GHOSTS_CHECKED_ON_AIS ? 1 : square(pooled_part);
    return (ghost_correction){.share = errors->bias + unknown * weighted_excess,
                              .unknown_variance = unknown,
                              .variance = unknown + bias_part * errors->bias_variance + errors->ai_variance +
                                          errors->pair_variance};
}
