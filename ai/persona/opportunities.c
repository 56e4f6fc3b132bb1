/* What a persona does next: filters narrow the opportunities to one, after Drama Princess (Tale of Tales, 2006). */
#include "persona/persona.h"

enum {
    VERY_NEAR = 1200,     /* millimetres */
    INTIMACY_SPREAD = 35, /* how far an opportunity's intimacy may be from the heat */
    COOLING = 12,         /* heat lost each second apart */
    APART = 2,            /* the range from which it counts as apart */
    WAVERING = 15         /* percent of choices on which the attitude changes */
};

typedef uint32_t opportunity_set;

/* A duel has no allies, and an opponent who is down is busy. */
static int32_t distance_to(const persona_seat *now, int32_t which) {
    switch (which) {
    case THING_OPPONENT: return rbk_stance_is_down(now->seen.opponent_stance) ? RBK_NOBODY : now->seen.distance;
    case THING_WALL: return rbk_max(now->seen.wall, 0);
    case THING_CENTRE: return rbk_length(now->seen.x, now->seen.z);
    default: return RBK_NOBODY;
    }
}

/* Something very near keeps one opportunity, however choosy its `within`s are. */
static opportunity_set near_enough(const persona_design *design, const persona_seat *now) {
    opportunity_set kept = 0;
    for (int32_t which = 0; which < THING_COUNT; which++) {
        int32_t distance = distance_to(now, which), widest = RBK_NOBODY;
        for (int32_t i = 0; distance != RBK_NOBODY && i < design->opportunity_count; i++) {
            const opportunity *offer = &design->opportunities[i];
            if (offer->is_task || offer->thing != which)
                continue;
            kept |= distance <= offer->within ? 1U << i : 0;
            widest = widest == RBK_NOBODY || offer->within > design->opportunities[widest].within ? i : widest;
        }
        kept |= widest != RBK_NOBODY && distance < VERY_NEAR ? 1U << widest : 0;
    }
    return kept;
}

static opportunity_set holding(const persona_design *design, const persona_seat *now, opportunity_set offers) {
    for (int32_t i = 0; i < design->opportunity_count; i++)
        if (offers >> i & 1 && !persona_holds(now, &design->opportunities[i].when))
            offers &= ~(1U << i);
    return offers;
}

/* Those near the heat of the relationship; or, if none is, the nearest. */
static opportunity_set intimate_enough(const persona_design *design, const persona_seat *now, opportunity_set offers) {
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < design->opportunity_count; i++)
        if (offers >> i & 1)
            nearest = rbk_min(nearest, rbk_abs(design->opportunities[i].intimacy - now->heat));
    for (int32_t i = 0; i < design->opportunity_count; i++)
        if (rbk_abs(design->opportunities[i].intimacy - now->heat) > rbk_max(nearest, INTIMACY_SPREAD))
            offers &= ~(1U << i);
    return offers;
}

static opportunity_set tasks_of(const persona_design *design) {
    opportunity_set tasks = 0;
    for (int32_t i = 0; i < design->opportunity_count; i++)
        tasks |= design->opportunities[i].is_task ? 1U << i : 0;
    return tasks;
}

static int32_t pick_by_weight(persona *self, const persona_seat *now, opportunity_set offers) {
    const persona_design *design = self->design;
    int32_t weights[MAX_OPPORTUNITIES];
    for (int32_t i = 0; i < design->opportunity_count; i++) {
        const opportunity *offer = &design->opportunities[i];
        int32_t fondness = offer->is_task ? 100 : design->fondness[offer->thing];
        weights[i] = offers >> i & 1 ? offer->weight * fondness * (now->fascination[i] / RBK_DUEL_RATE + 1) : 0;
    }
    return rbk_random_pick(&self->random, weights, design->opportunity_count);
}

/* Catches up on the time since the last choice. */
static void let_time_pass(persona *self, persona_seat *now) {
    const persona_design *design = self->design;
    int32_t frames = rbk_clamp(now->frame - now->chosen_at, 0, FULL_FASCINATION);
    for (int32_t i = 0; i < design->opportunity_count; i++)
        now->fascination[i] = rbk_min(now->fascination[i] + frames * design->return_rate, FULL_FASCINATION);
    if (now->seen.range >= APART)
        now->heat = rbk_max(now->heat - frames * COOLING / RBK_DUEL_RATE, 0);
    if (rbk_random_percent(&self->random, WAVERING))
        now->attitude = design->attitude + rbk_random_below(&self->random, 13) - 6;
    bool breaks_up = rbk_random_below(&self->random, 40000) < (100 - design->enthusiasm) * now->heat;
    if (breaks_up) {
        now->heat = 0;
        now->attitude = design->attitude;
    }
}

void persona_choose(persona *self, persona_seat *now) {
    const persona_design *design = self->design;
    let_time_pass(self, now);
    opportunity_set offers = intimate_enough(design, now, holding(design, now, near_enough(design, now)));
    now->chosen = pick_by_weight(self, now, offers | holding(design, now, tasks_of(design)));
    now->chosen_at = now->frame;
    now->attacks = now->intent = 0;
    now->luck = rbk_random_below(&self->random, 100);
    if (now->threat == RBK_NOBODY)
        now->guess = rbk_random_below(&self->random, 2);
    if (now->chosen != RBK_NOBODY && !design->opportunities[now->chosen].is_task)
        now->fascination[now->chosen] = rbk_max(now->fascination[now->chosen] - design->tiring * RBK_DUEL_RATE, 0);
}
