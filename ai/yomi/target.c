/* An opponent decides how a level fight ends, so easing towards a level score misses the target. Each match is instead
 * drawn as one to win or to lose, and the lead is steered to a few percent on that side. */
#include "yomi/target.h"

#include <runback/fixed.h>

enum {
    MOST_SURPLUS = 500, /* hundredths of a match */
    LEAD_TO_WIN = 12,   /* percent of a round; wider, since a narrow win is harder to make sure of */
    LEAD_TO_LOSE = -8,
    ROUND_WORTH = 3,     /* percent less lead that it wants for each round that it is ahead */
    NEED_PER_LEAD = 20,  /* points of needed win rate for each further percent of lead */
    USUAL_EASING = 55,   /* percent of decisions, at the lead that it wants */
    EASING_PER_LEAD = 6, /* percent more for each percent beyond that lead */
    HANDICAP_STEP = 10,  /* hundredths of a percent, at each decision, for each percent beyond that lead */
    MOST_HANDICAP = 5000,
    /* How the match opens goes into the draw, so that opponents who are played on one seed don't share its luck. */
    ACTIONS_BEFORE_AIM = 3
};

/* The win rate that would use up its surplus in two matches. It can lie outside 0 to 100. */
static int32_t needed_percent(const target_state *target) {
    return target->percent - target->surplus / 2;
}

static int32_t wanted_lead(const target_state *target) {
    int32_t need = (needed_percent(target) - 50) / NEED_PER_LEAD;
    int32_t aimed = target->aim > 0 ? LEAD_TO_WIN : target->aim * -LEAD_TO_LOSE;
    return aimed - ROUND_WORTH * target->rounds_ahead + need;
}

bool target_eases(target_state *target, int32_t lead, rbk_random *random) {
    if (target->percent == NO_TARGET)
        return false;
    if (target->aim == 0 && target->actions_seen == ACTIONS_BEFORE_AIM) {
        rbk_random lot = rbk_random_stream(rbk_random_next(random), target->opening_hash);
        target->aim = rbk_random_percent(&lot, needed_percent(target)) ? 1 : -1;
    }

    int32_t excess = lead - wanted_lead(target);
    target->handicap = rbk_clamp(target->handicap + HANDICAP_STEP * excess, -MOST_HANDICAP, MOST_HANDICAP);
    return rbk_random_percent(random, USUAL_EASING + EASING_PER_LEAD * excess + target->handicap / 100);
}

bool target_eases_in_release_1(const target_state *target, int32_t lead, rbk_random *random) {
    if (target->percent == NO_TARGET)
        return false;
    int32_t owed = target->surplus + 50 - target->percent;
    return rbk_random_percent(random, 50 + 2 * lead + 10 * target->rounds_ahead + owed);
}

void target_notice(target_state *target, const rbk_notice *told, int32_t side) {
    bool is_action = told->kind == RBK_NOTICE_REVEAL || told->kind == RBK_NOTICE_OWN_ACTION;
    if (is_action && target->actions_seen < ACTIONS_BEFORE_AIM) {
        target->opening_hash =
            (target->opening_hash * 1021 + (uint32_t)told->event.frame) * 1021 + (uint32_t)told->event.action;
        target->actions_seen++;
    }

    int32_t outcome = 0;
    if (told->event.actor != RBK_NOBODY)
        outcome = told->event.actor == side ? 1 : -1;
    if (told->kind == RBK_NOTICE_ROUND_END)
        target->rounds_ahead += outcome;
    if (told->kind != RBK_NOTICE_MATCH_END)
        return;
    int32_t won = 50 + 50 * outcome;
    target->surplus = rbk_clamp(target->surplus + won - target->percent, -MOST_SURPLUS, MOST_SURPLUS);
    target->rounds_ahead = target->aim = target->actions_seen = 0;
}
