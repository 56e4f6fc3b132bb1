/* Live sessions against the ghosts and the --vs opponents. */
#include "tools/gate/measure.h"

#include <assert.h>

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
    const gate_measurer *measurer = user;
    int32_t ais = live_ais(measurer->plan->config);
    for (int32_t i = 0; i < measurer->plan->opponent_count; i++, scores += ais) {
        if (measurer->pairings[i * ais].paused)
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
    const gate_measurer *measurer = user;
    for (int32_t i = 0; i < measurer->plan->opponent_count; i++)
        if (!measurer->plan->opponents[i].stale)
            measurer->measured.opponents[i].seeds[index].scores[RETUNED] = score_of(measurer->plan, index, scores[i]);
}

/* `today` has the candidate alone play today's game and opponents. */
static rbk_status open_tournament(gate_measurer *measurer, bool today, pairing **pairings, tournament **games,
                                  rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    int32_t ais = today ? 1 : live_ais(plan->config), count = 0;
    rbk_agent_spec *specs = RBK_NEW(plan->findings.arena, rbk_agent_spec, ais + plan->opponent_count);
    *pairings = RBK_NEW(plan->findings.arena, pairing, ais * plan->opponent_count);
    if (!specs || !*pairings)
        return rbk_fail_memory(error);

    for (; count < ais; count++)
        specs[count] = plan->config->ais[count];
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        const planned_opponent *opponent = &plan->opponents[i];
        for (int32_t ai = 0; ai < ais; ai++)
            (*pairings)[i * ais + ai] = (pairing){{ai, count}, .paused = opponent->stale != NULL};
        if (!opponent->stale)
            specs[count++] = today ? opponent->today : opponent->spec;
    }
    tournament_config config = {.rules = plan->config->rules,
                                .agents = {specs, count},
                                .pairings = *pairings,
                                .pairing_count = ais * plan->opponent_count,
                                .gather = today ? gather_retuned_seed : gather_seed,
                                .user = measurer};
    if (today)
        config.rules.game = plan->asked->rules.game;
    return tournament_open(&config, games, error);
}

rbk_status measure_live(gate_measurer *measurer, int32_t seeds, const bool *paused, rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    int32_t ais = live_ais(plan->config);
    assert(seeds <= plan->config->max_seeds);
    gate_begin_stage(plan->config, rbk_arena_print(plan->findings.arena, "live play, up to %d seeds", seeds));
    if (!measurer->games)
        RBK_TRY(open_tournament(measurer, false, &measurer->pairings, &measurer->games, error));

    bool may_pause = paused && seeds > REASON_MOST_SEEDS; /* reasons need every opponent on each of their seeds */
    for (int32_t i = 0; may_pause && i < ais * plan->opponent_count; i++)
        measurer->pairings[i].paused |= paused[i / ais];
    rbk_status status = tournament_play(measurer->games, seeds, seeds, error);
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (!measurer->pairings[i * ais].paused)
            measurer->measured.opponents[i].count =
                status == RBK_OK ? seeds : (int32_t)tournament_seeds(measurer->games);
    return status;
}

rbk_status measure_retuned(gate_measurer *measurer, int32_t seeds, rbk_error *error) {
    tournament *games = NULL;
    gate_begin_stage(measurer->plan->config, "live play on today's data");
    rbk_status status = open_tournament(measurer, true, &(pairing *){NULL}, &games, error);
    if (status == RBK_OK)
        status = tournament_play(games, seeds, seeds, error);
    tournament_close(games);
    measurer->measured.retuned_seeds = seeds;
    return status;
}
