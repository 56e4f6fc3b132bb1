/* A fight of an emulated game in which the checks hold both pads. */
#pragma once

#include "retro/game.h"

#include <runback/instance.h>

typedef struct test_fight {
    const rbk_profile *profile;
    rbk_instance *instance;
    const int32_t *state;
    rbk_event events[16]; /* of the latest frame */
    int32_t event_count;
} test_fight;

rbk_status test_fight_open(test_fight *fight, const rbk_game *game, rbk_instance_start start, rbk_error *error);
void test_fight_close(test_fight *fight);
/* The inputs are as a profile writes them, for an opponent to the right. */
rbk_status test_fight_step(test_fight *fight, rbk_input first, rbk_input second, rbk_error *error);
/* Holds nothing until both fighters are free and still. `*settled` says whether that happened. */
rbk_status test_fight_settle(test_fight *fight, bool *settled, rbk_error *error);
int64_t test_fight_distance(const test_fight *fight);
/* The latest frame's event of this kind, or NULL. For an action or its result, it is side 1's. */
const rbk_event *test_fight_event(const test_fight *fight, int32_t kind);
