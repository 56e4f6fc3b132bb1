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

static void gather_seed(void *user, int64_t index, const seed_scores *scores) {
    const gate_measurer *measurer = user;
    int32_t ais = ais_run(measurer->plan->config);
    for (int32_t i = 0; i < measurer->plan->opponent_count; i++, scores += ais) {
        if (measurer->pairings[i * ais].paused)
            continue;
        live_seed *seed = &measurer->measured.opponents[i].seeds[index];
        for (int32_t ai = 0; ai < ais; ai++) {
            const scorecard *cards[RBK_SIDES];
            seed->scores[ai].points = (int32_t)unit_measure(seed_unit(scores[ai], 0, cards), WIN_RATE).amount;
            seed->frames += (int64_t)cards[0]->frames + cards[1]->frames;
            if (index < GATE_FIRST_LOOK)
                seed->scores[ai].digest = (uint32_t)(rbk_random_stream(cards[0]->digest, cards[1]->digest).state >> 32);
        }
        note_worse_session(seed, scores[CANDIDATE]);
    }
}

static rbk_status open_tournament(gate_measurer *measurer, rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    int32_t ais = ais_run(plan->config), count = 0;
    rbk_agent_spec *specs = RBK_NEW(plan->findings.arena, rbk_agent_spec, ais + plan->opponent_count);
    measurer->pairings = RBK_NEW(plan->findings.arena, pairing, ais * plan->opponent_count);
    if (!specs || !measurer->pairings)
        return rbk_fail_memory(error);

    for (; count < ais; count++)
        specs[count] = plan->config->ais[count];
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        if (plan->opponents[i].stale)
            continue;
        for (int32_t ai = 0; ai < ais; ai++)
            measurer->pairings[i * ais + ai] = (pairing){.agents = {ai, count}};
        specs[count++] = plan->opponents[i].spec;
    }
    tournament_config config = {.rules = plan->config->rules,
                                .agents = {specs, count},
                                .pairings = measurer->pairings,
                                .pairing_count = ais * plan->opponent_count,
                                .gather = gather_seed,
                                .user = measurer};
    return tournament_open(&config, &measurer->games, error);
}

rbk_status measure_live(gate_measurer *measurer, int32_t seeds, const bool *paused, rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    int32_t ais = ais_run(plan->config);
    assert(seeds <= plan->config->max_seeds);
    if (!measurer->games)
        RBK_TRY(open_tournament(measurer, error));

    for (int32_t i = 0; i < ais * plan->opponent_count; i++)
        measurer->pairings[i].paused = plan->opponents[i / ais].stale || (paused && paused[i / ais]);
    RBK_TRY(tournament_play(measurer->games, seeds, seeds, error));
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (!measurer->pairings[i * ais].paused)
            measurer->measured.opponents[i].count = seeds;
    return RBK_OK;
}
