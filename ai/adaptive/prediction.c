/* What the AI expects the opponent to do. */
#include "adaptive/adaptive.h"

enum { IN_REACH_WEIGHT = 8 }; /* an attack that reaches counts this many times one that needs the gap to close */

void adaptive_predict(const adaptive *self, const adaptive_seat *seat, int32_t frame, int32_t context,
                      uint32_t *chances) {
    static const ngram_model blank = {0};
    const adaptive_design *design = self->design;
    if (design->mixes)
        mix_predict(&self->mix, &design->mix, &seat->recent, frame, context, chances);
    else
        ngram_predict(design->predicts ? &self->ngrams : &blank, design->order, &seat->history, context, chances,
                      design->info->actions.count);
}

/* The guard that should save the most damage. The likelier height is often the wrong one: the commonest attacks are
 * light, or fall short, or land before a guard is up. So each chance counts by damage, by reach, and by the startup
 * frames that it leaves to guard in. */
static int32_t safer_height(const adaptive *self, const adaptive_seat *seat, const uint32_t *chances) {
    int64_t at_stake[2] = {0, 0};
    for (int32_t action = 0; action < self->design->info->actions.count; action++) {
        const rbk_duel_attack *attack = &self->their_attacks[action];
        int64_t reach_weight = attack->reach >= seat->seen.distance ? IN_REACH_WEIGHT : 1;
        at_stake[attack->height] += reach_weight * chances[action] * attack->damage * attack->startup;
    }
    return at_stake[RBK_DUEL_LOW] > at_stake[RBK_DUEL_HIGH] ? RBK_DUEL_LOW : RBK_DUEL_HIGH;
}

/* Whether the predictor tells the attacks in question apart at all. The others have no chance. */
static bool has_favourite(const uint32_t *chances, int32_t count, uint32_t greatest) {
    for (int32_t action = 0; action < count; action++)
        if (chances[action] > 0 && chances[action] < greatest)
            return true;
    return false;
}

adaptive_threat adaptive_guess(adaptive *self, const adaptive_seat *seat, int32_t frame, int32_t context,
                               int32_t category) {
    const rbk_game_info *info = self->design->info;
    uint32_t chances[RBK_DUEL_MAX_ACTIONS];
    adaptive_predict(self, seat, frame, context, chances);
    adaptive_threat threat = {.active = true};
    int64_t by_height[2] = {0, 0};
    uint32_t greatest = 0;
    for (int32_t action = 0, ties = 0; action < info->actions.count; action++) {
        int32_t its_category = info->action_categories[action];
        if (!self->their_attacks[action].buttons ||
            (category == RBK_NOBODY ? adaptive_is_air_attack(self->design, action) : its_category != category)) {
            chances[action] = 0;
            continue;
        }
        by_height[self->their_attacks[action].height] += chances[action];
        if (chances[action] > greatest) {
            greatest = chances[action];
            ties = 0;
        }
        if (chances[action] == greatest && rbk_random_below(&self->random, ++ties) == 0)
            threat.attack = action;
    }
    int64_t total = by_height[RBK_DUEL_HIGH] + by_height[RBK_DUEL_LOW],
            lean = by_height[RBK_DUEL_LOW] - by_height[RBK_DUEL_HIGH];
    for (int32_t action = 0; total > 0 && action < info->actions.count; action++)
        threat.percents[action] = (int32_t)((100 * (int64_t)chances[action] + total / 2) / total);
    /* With nothing learned it goes by its guess: a fixed guard would give the opponent a habit to find. */
    if (!self->design->release_1 && has_favourite(chances, info->actions.count, greatest))
        threat.height = safer_height(self, seat, chances);
    else if (lean == 0 || self->design->even)
        threat.height = self->their_attacks[threat.attack].height;
    else
        threat.height = lean > 0 ? RBK_DUEL_LOW : RBK_DUEL_HIGH;
    return threat;
}
