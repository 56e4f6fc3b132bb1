/* Live sessions against the ghosts and the --vs opponents. */
#include "tools/gate/measure.h"

#include <runback/fixed.h>

#include <assert.h>
#include <stdlib.h>

/* A tournament holds whole scorecards for every pairing on every thread, so many opponents are played in batches. */
enum { BATCH_OPPONENTS = 32 };

typedef struct live_batch {
    gate_measurer *measurer;
    int32_t first, end; /* of the opponents */
    int32_t ais;
    tournament *games;
    pairing pairings[BATCH_OPPONENTS * GATE_AIS]; /* for each opponent, one for each AI */
    rbk_agent_spec specs[GATE_AIS + BATCH_OPPONENTS];
} live_batch;

/* A failure shows best on a seed where the baseline did better, in the session that was lost by the most damage. */
static void note_worse_session(live_seed *seed, const seed_scores candidate) {
    enum { DAMAGE_A_POINT = 1 << 24 };
    int32_t points_behind = seed->scores[BASELINE].points - seed->scores[CANDIDATE].points;
    seed->badness = INT64_MIN;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const scorecard *card = &candidate[side].cards[side];
        int64_t badness =
            (int64_t)(points_behind - scorecard_points(card)) * DAMAGE_A_POINT + card->taken - card->dealt;
        if (badness > seed->badness) {
            seed->badness = badness;
            seed->side = side;
        }
    }
}

static seed_score score_of(const gate_plan *plan, int64_t index, const seed_scores scores) {
    const scorecard *cards[RBK_SIDES];
    seed_score score = {.points = (int32_t)unit_measure(seed_unit(scores, 0, cards), WIN_RATE).amount};
    score.dealt = cards[0]->dealt + cards[1]->dealt;
    score.taken = cards[0]->taken + cards[1]->taken;
    if (index < digested_seeds(plan->has_damage))
        score.digest = (uint32_t)(rbk_random_stream(cards[0]->digest, cards[1]->digest).state >> 32);
    return score;
}

static void gather_seed(void *user, int64_t index, const seed_scores *scores) {
    const live_batch *batch = user;
    const gate_measurer *measurer = batch->measurer;
    int32_t ais = batch->ais;
    for (int32_t i = batch->first; i < batch->end; i++, scores += ais) {
        if (batch->pairings[(i - batch->first) * ais].paused)
            continue;
        live_seed *seed = &measurer->measured.opponents[i].seeds[index];
        for (int32_t ai = 0; ai < ais; ai++) {
            seed->scores[ai] = score_of(measurer->plan, index, scores[ai]);
            reason_sums_add(&measurer->measured.moves, i, ai, index, scores[ai]);
            seed->frames += (int64_t)scores[ai][0].cards[0].frames + scores[ai][1].cards[0].frames;
        }
        note_worse_session(seed, scores[CANDIDATE]);
    }
}

static void gather_retuned_seed(void *user, int64_t index, const seed_scores *scores) {
    const live_batch *batch = user;
    const gate_measurer *measurer = batch->measurer;
    for (int32_t i = batch->first; i < batch->end; i++, scores++)
        if (!measurer->plan->opponents[i].stale)
            measurer->measured.opponents[i].seeds[index].scores[RETUNED] = score_of(measurer->plan, index, *scores);
}

static int32_t batch_count(const gate_plan *plan) {
    return (plan->opponent_count + BATCH_OPPONENTS - 1) / BATCH_OPPONENTS;
}

static void show_progress(void *user, int64_t done, int64_t total) {
    const live_batch *batch = user;
    const gate_plan *plan = batch->measurer->plan;
    gate_show_progress(plan->config, batch->first / BATCH_OPPONENTS * total + done, batch_count(plan) * total);
}

/* `today` has the candidate alone play today's game and opponents. Close the batch whatever this returns. */
static rbk_status open_batch(gate_measurer *measurer, int32_t first, bool today, live_batch **opened,
                             rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    int32_t ais = today ? 1 : live_ais(plan->config), count = 0;
    live_batch *batch = *opened = malloc(sizeof *batch);
    if (!batch)
        return rbk_fail_memory(error);
    *batch = (live_batch){measurer, first, rbk_min(first + BATCH_OPPONENTS, plan->opponent_count), .ais = ais};

    for (; count < ais; count++)
        batch->specs[count] = plan->config->ais[count];
    for (int32_t i = 0; i < batch->end - first; i++) {
        const planned_opponent *opponent = &plan->opponents[first + i];
        for (int32_t ai = 0; ai < ais; ai++)
            batch->pairings[i * ais + ai] = (pairing){{ai, count}, .paused = opponent->stale != NULL};
        if (!opponent->stale)
            batch->specs[count++] = today ? opponent->today : opponent->spec;
    }
    tournament_config config = {.rules = plan->config->rules,
                                .agents = {batch->specs, count},
                                .pairings = batch->pairings,
                                .pairing_count = ais * (batch->end - first),
                                .gather = today ? gather_retuned_seed : gather_seed,
                                .user = batch};
    config.rules.progress = show_progress;
    config.rules.progress_user = batch;
    if (today)
        config.rules.game = plan->asked->rules.game;
    return tournament_open(&config, &batch->games, error);
}

void live_batch_close(live_batch *batch) {
    if (batch)
        tournament_close(batch->games);
    free(batch);
}

/* With a baseline file's scores on them. */
static rbk_status make_room(gate_measurer *measurer, int32_t opponent, int32_t seeds, rbk_error *error) {
    const planned_opponent *planned = &measurer->plan->opponents[opponent];
    live_results *results = &measurer->measured.opponents[opponent];
    /* The arena keeps each list that is outgrown, and few gates that pass the first look stop short of this. */
    int32_t usual = seeds > GATE_FIRST_LOOK ? rbk_min(GATE_EXACT_SEEDS, measurer->plan->config->max_seeds) : 0;
    RBK_TRY(live_results_reserve(results, rbk_max(seeds, usual), measurer->plan->findings.arena, error));
    for (int32_t seed = 0; seed < rbk_min(seeds, planned->stored_seeds); seed++)
        results->seeds[seed].scores[BASELINE] = planned->stored->seeds[seed];
    return RBK_OK;
}

/* An opponent that has missed a look stays paused. */
static rbk_status play_batch(live_batch *batch, int32_t seeds, const bool *paused, rbk_error *error) {
    gate_measurer *measurer = batch->measurer;
    bool may_pause = paused && seeds > REASON_MOST_SEEDS; /* reasons need every opponent on each of their seeds */
    for (int32_t i = batch->first; i < batch->end; i++) {
        pairing *pairings = &batch->pairings[(i - batch->first) * batch->ais];
        for (int32_t ai = 0; ai < batch->ais; ai++)
            pairings[ai].paused |=
                (may_pause && paused[i]) || measurer->measured.opponents[i].count < measurer->live_seeds;
        if (!pairings->paused)
            RBK_TRY(make_room(measurer, i, seeds, error));
    }

    tournament_skip_to(batch->games, measurer->live_seeds);
    rbk_status status = tournament_play(batch->games, seeds, seeds, error);
    for (int32_t i = batch->first; i < batch->end; i++)
        if (!batch->pairings[(i - batch->first) * batch->ais].paused)
            measurer->measured.opponents[i].count = status == RBK_OK ? seeds : (int32_t)tournament_seeds(batch->games);
    return status;
}

rbk_status measure_live(gate_measurer *measurer, int32_t seeds, const bool *paused, rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    assert(seeds <= plan->config->max_seeds);
    gate_begin_stage(plan->config, rbk_arena_print(plan->findings.arena, "live play, up to %d seeds", seeds));
    reason_sums_extend(&measurer->measured.moves, live_ais(plan->config), seeds);
    for (int32_t first = 0; first < plan->opponent_count; first += BATCH_OPPONENTS) {
        if (!measurer->live_batch)
            RBK_TRY(open_batch(measurer, first, false, &measurer->live_batch, error));
        RBK_TRY(play_batch(measurer->live_batch, seeds, paused, error));
        if (batch_count(plan) > 1) {
            live_batch_close(measurer->live_batch);
            measurer->live_batch = NULL;
        }
    }
    measurer->live_seeds = seeds;
    return RBK_OK;
}

rbk_status measure_retuned(gate_measurer *measurer, int32_t seeds, rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    gate_begin_stage(plan->config, "live play on today's data");
    for (int32_t i = 0; i < plan->opponent_count; i++)
        RBK_TRY(make_room(measurer, i, seeds, error));
    for (int32_t first = 0; first < plan->opponent_count; first += BATCH_OPPONENTS) {
        live_batch *batch = NULL;
        rbk_status status = open_batch(measurer, first, true, &batch, error);
        if (status == RBK_OK)
            status = tournament_play(batch->games, seeds, seeds, error);
        live_batch_close(batch);
        RBK_TRY(status);
    }
    measurer->measured.retuned_seeds = seeds;
    return RBK_OK;
}
