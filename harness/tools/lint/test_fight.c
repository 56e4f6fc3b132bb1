#include "tools/lint/test_fight.h"

#include <stdlib.h>

enum { MOST_SETTLING_FRAMES = 600, STILL_FRAMES = 4 };

rbk_status test_fight_open(test_fight *fight, const rbk_game *game, rbk_instance_start start, rbk_error *error) {
    *fight = (test_fight){.profile = ((const rbk_retro_rules *)rbk_game_own_rules(game))->profile};
    RBK_TRY(rbk_instance_open(game, &start, &fight->instance, error));
    fight->state = rbk_instance_state(fight->instance);
    return RBK_OK;
}

void test_fight_close(test_fight *fight) {
    rbk_instance_close(fight->instance);
    fight->instance = NULL;
}

rbk_status test_fight_step(test_fight *fight, rbk_input first, rbk_input second, rbk_error *error) {
    const int32_t *x = fight->state + fight->profile->x;
    rbk_input inputs[RBK_SIDES] = {first, second};
    int32_t on_right = x[1] >= x[0];
    inputs[on_right] = rbk_controls_mirror(&fight->profile->controls, inputs[on_right]);

    rbk_events events = {fight->events, 0, RBK_COUNT(fight->events)};
    rbk_status status = rbk_instance_step(fight->instance, inputs, &events, error);
    fight->event_count = events.count;
    return status;
}

static bool is_free(const test_fight *fight, int32_t side) {
    const rbk_profile *profile = fight->profile;
    bool airborne = profile->airborne >= 0 && fight->state[profile->airborne + side];
    return !fight->state[profile->busy + side] && !airborne;
}

rbk_status test_fight_settle(test_fight *fight, bool *settled, rbk_error *error) {
    int32_t still = 0;
    for (int32_t frame = 0; frame < MOST_SETTLING_FRAMES && still < STILL_FRAMES; frame++) {
        int64_t before = test_fight_distance(fight);
        RBK_TRY(test_fight_step(fight, 0, 0, error));
        still = is_free(fight, 0) && is_free(fight, 1) && test_fight_distance(fight) == before ? still + 1 : 0;
    }
    *settled = still == STILL_FRAMES;
    return RBK_OK;
}

int64_t test_fight_distance(const test_fight *fight) {
    const int32_t *x = fight->state + fight->profile->x;
    return llabs((int64_t)x[0] - x[1]);
}

const rbk_event *test_fight_event(const test_fight *fight, int32_t kind) {
    bool of_attack = kind == RBK_EVENT_ACTION || kind == RBK_EVENT_RESULT;
    for (const rbk_event *event = fight->events; event < fight->events + fight->event_count; event++)
        if (event->kind == kind && (!of_attack || event->actor == 0))
            return event;
    return NULL;
}
