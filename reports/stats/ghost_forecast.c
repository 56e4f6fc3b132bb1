#include "reports/stats/ghost_forecast.h"

#include <math.h>
#include <stddef.h>

enum { POINTS_FOR_A_DRAW = 1, POINTS_FOR_A_WIN = 2, PRIOR_RECORDED_MATCHES = 10 };

static const double confidence = 0.95;
static const double assumed_seed_spread = 0.2; /* a share of the damage; it counts as one more seed */
static const double least_blur = 0.04;         /* a share of the damage; it smooths the steps between few matches */

static double square(double value) {
    return value * value;
}

static int64_t match_count(const ghost_sample *sample) {
    return (int64_t)sample->seeds * sample->matches_per_seed;
}

static match_totals totals_of(const match_result *matches, int64_t count) {
    match_totals totals = {0};
    for (int64_t i = 0; i < count; i++)
        match_totals_add(&totals, matches[i]);
    return totals;
}

static match_totals seed_totals(const ghost_sample *sample, int64_t seed) {
    return totals_of(sample->matches + seed * sample->matches_per_seed, sample->matches_per_seed);
}

static double seed_balance(const ghost_sample *sample, int64_t seed) {
    return (double)seed_totals(sample, seed).balance / sample->matches_per_seed;
}

/* The damage in a match, which shares are shares of. */
static double sample_damage(const ghost_sample *sample) {
    match_totals totals = totals_of(sample->matches, match_count(sample));
    return (double)totals.damage / (double)totals.matches;
}

/* The variance that seeds give the mean balance; or, unless `other` is NULL, its difference from another's. */
static double seed_variance(const ghost_sample *sample, const ghost_sample *other) {
    double sum = 0, squares = 0, seeds = (double)sample->seeds;
    for (int64_t seed = 0; seed < sample->seeds; seed++) {
        double balance = seed_balance(sample, seed) - (other ? seed_balance(other, seed) : 0);
        sum += balance;
        squares += square(balance);
    }
    double assumed = square(assumed_seed_spread * sample_damage(sample)) / sample->matches_per_seed;
    return (fmax(squares - square(sum) / seeds, 0) + assumed) / square(seeds);
}

/* Some players' samples, as the steps below need them. */
typedef struct sample_list {
    const ghost_errors *errors;
    const ghost_sample *samples;
    int32_t count;
} sample_list;

/* Means over the players. */
typedef struct corrected_means {
    double balance, damage;
    int64_t matches; /* in all */
} corrected_means;

static corrected_means correct_means(sample_list list) {
    corrected_means means = {0};
    for (const ghost_sample *sample = list.samples; sample < list.samples + list.count; sample++) {
        match_totals totals = totals_of(sample->matches, match_count(sample));
        double damage = (double)totals.damage / (double)totals.matches;
        double shift = ghost_correction_for(list.errors, sample->player).share * damage;
        means.balance += ((double)totals.balance / (double)totals.matches + shift) / list.count;
        means.damage += damage / list.count;
        means.matches += totals.matches;
    }
    return means;
}

/* By how much the match was won. A winner may have taken more damage, so the sign comes from the result. */
static double margin(match_result match) {
    return (match.points - POINTS_FOR_A_DRAW) * fmax(fabs((double)match.balance), 0.5);
}

/* The chance of a win, if every margin is moved by the player's correction and by `shift`, and blurred by what real
 * matches vary more than the ghost's. */
static double player_win_rate(const ghost_errors *errors, const ghost_sample *sample, double shift, bool is_averaged) {
    ghost_correction correction = ghost_correction_for(errors, sample->player);
    double variance = fmax(errors->real_variance - errors->forecast_variance, 0);
    if (is_averaged && errors->evidence->kind != GHOSTS_UNCHECKED)
        variance += correction.unknown_variance;

    double damage = sample_damage(sample), wins = 0;
    double blur = fmax(sqrt(fmax(variance, square(least_blur))) * damage, 0.01);
    for (int64_t i = 0; i < match_count(sample); i++)
        wins += normal_below((margin(sample->matches[i]) + (correction.share + shift) * damage) / blur);
    return wins / (double)match_count(sample);
}

static double win_rate(sample_list list, double shift) {
    /* The ends of one player's interval already allow for what is unknown about them. */
    bool is_averaged = list.count > 1 || shift == 0;
    double sum = 0;
    for (int32_t i = 0; i < list.count; i++)
        sum += player_win_rate(list.errors, &list.samples[i], shift, is_averaged);
    return sum / list.count;
}

/* Of the ghosts' error, in squared shares. */
static double error_variance(sample_list list) {
    const ghost_errors *errors = list.errors;
    if (list.count == 1)
        return ghost_correction_for(errors, list.samples[0].player).variance;
    double variance = errors->bias_variance + errors->ai_variance + errors->pair_variance / list.count;
    /* The bias is that of all the checked players, from which a few of them may differ. */
    double unsampled = fmax(1.0 / list.count - 1.0 / fmax(errors->evidence->player_count, 1), 0);
    return variance + unsampled * errors->player_variance;
}

/* No curve can rule out what happens too rarely to have been recorded, or played. */
static double least_rate_reach(sample_list list, int64_t matches_played) {
    const ghost_evidence *evidence = list.errors->evidence;
    double recorded = (double)evidence->recorded_matches * list.count / fmax(evidence->player_count, list.count);
    return hypot(1 / (recorded + PRIOR_RECORDED_MATCHES), 2 / ((double)matches_played + 2));
}

static estimate around(double value, double below, double above, double least, double most) {
    return (estimate){true, false, value, fmax(value - below, least), fmin(value + above, most)};
}

ghost_forecast ghost_forecast_of(const ghost_errors *errors, const ghost_sample *samples, int32_t count) {
    if (count == 0)
        return (ghost_forecast){0};
    sample_list list = {errors, samples, count};
    corrected_means means = correct_means(list);
    double rate = win_rate(list, 0);
    if (means.damage == 0) /* errors are measured in damage, so nothing bounds this rate */
        return (ghost_forecast){around(rate, 1, 1, 0, 1), {true, true, 0, 0, 0}};

    double variance = error_variance(list);
    for (int32_t i = 0; i < count; i++)
        variance += seed_variance(&samples[i], NULL) / square(count * means.damage);
    double reach = t_bound(confidence, errors->freedom) * sqrt(variance);

    /* Few real matches may only seem to vary more than the ghosts', so the ends are also tried without that blur. */
    ghost_errors steady_errors = *errors;
    steady_errors.real_variance = errors->forecast_variance;
    sample_list steady = {&steady_errors, samples, count};
    double lowest = fmin(win_rate(list, -reach), win_rate(steady, -reach));
    double highest = fmax(win_rate(list, reach), win_rate(steady, reach));

    double least = least_rate_reach(list, means.matches);
    double below = hypot(fmax(rate - lowest, 0), least), above = hypot(fmax(highest - rate, 0), least);
    return (ghost_forecast){around(rate, below, above, 0, 1),
                            around(means.balance, reach * means.damage, reach * means.damage, -HUGE_VAL, HUGE_VAL)};
}

/* Two AIs that play a match alike share its error. */
static double share_that_differs(const ghost_sample *first, const ghost_sample *second, int32_t count) {
    double share = 0;
    for (int32_t i = 0; i < count; i++)
        for (int64_t j = 0; j < match_count(&first[i]); j++) {
            match_result a = first[i].matches[j], b = second[i].matches[j];
            bool differs = a.points != b.points || a.balance != b.balance || a.damage != b.damage;
            share += differs / (double)match_count(&first[i]);
        }
    return share / count;
}

/* Of what the two AIs' errors differ by. */
static double difference_variance(const ghost_errors *errors, int32_t count) {
    bool is_for_one_ai = errors->evidence->kind == GHOSTS_CHECKED_ON_AIS;
    return (is_for_one_ai ? 2 : 1) * errors->ai_variance + errors->pair_variance / count;
}

ghost_forecast ghost_forecast_difference(const ghost_errors *errors, const ghost_sample *first,
                                         const ghost_sample *second, int32_t count) {
    if (count == 0)
        return (ghost_forecast){0};
    sample_list a = {errors, first, count}, b = {errors, second, count};
    corrected_means a_means = correct_means(a), b_means = correct_means(b);
    double rate = win_rate(a, 0) - win_rate(b, 0), damage = (a_means.damage + b_means.damage) / 2;
    if (damage == 0)
        return (ghost_forecast){around(rate, 2, 2, -1, 1), {true, true, 0, 0, 0}};

    double differing = share_that_differs(first, second, count);
    double variance = differing * difference_variance(errors, count);
    for (int32_t i = 0; i < count; i++)
        variance += seed_variance(&first[i], &second[i]) / square(count * damage);
    double t = t_bound(confidence, errors->freedom);
    double apart = t * sqrt(variance), together = t * sqrt(error_variance(a));

    /* An error that both share moves their win rates unequally, where one is nearer to 0 or 100%. */
    double both_lower = win_rate(a, -together) - win_rate(b, -together) - rate;
    double both_higher = win_rate(a, together) - win_rate(b, together) - rate;
    double closer = rate - (win_rate(a, -apart / 2) - win_rate(b, apart / 2));
    double further = win_rate(a, apart / 2) - win_rate(b, -apart / 2) - rate;
    double least = fmax(differing * least_rate_reach(a, a_means.matches), 2 / ((double)a_means.matches + 2));
    double below = hypot(hypot(closer, fmin(fmin(both_lower, both_higher), 0)), least);
    double above = hypot(hypot(further, fmax(fmax(both_lower, both_higher), 0)), least);

    double reach = hypot(apart * damage, together * (a_means.damage - b_means.damage));
    return (ghost_forecast){around(rate, below, above, -1, 1),
                            around(a_means.balance - b_means.balance, reach, reach, -HUGE_VAL, HUGE_VAL)};
}

static void add_unit(tally *wins, tally *balance, match_totals totals) {
    tally_add(wins, totals.points, POINTS_FOR_A_WIN * totals.matches);
    tally_add(balance, totals.balance, totals.matches);
}

ghost_forecast ghost_forecast_uncorrected(const ghost_sample *samples, int32_t count) {
    tally wins = {0}, balance = {0};
    for (int64_t seed = 0; count == 1 && seed < samples[0].seeds; seed++)
        add_unit(&wins, &balance, seed_totals(&samples[0], seed));
    for (int32_t i = 0; count > 1 && i < count; i++)
        add_unit(&wins, &balance, totals_of(samples[i].matches, match_count(&samples[i])));
    return (ghost_forecast){tally_estimate(&wins, (scale){0, 1, 1}),
                            tally_estimate(&balance, (scale){-HUGE_VAL, HUGE_VAL, 1})};
}
