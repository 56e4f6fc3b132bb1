/* A game of instances that counts frames and the first side's presses, and draws their sum as one pixel. */
#pragma once

#include <runback/game.h>

enum { COUNTER_MATCH_FRAMES = 4000, COUNTER_SWING = 1, COUNTER_LEFT = 2 };

extern rbk_game_api counter_game;
extern rbk_instance_api counter_calls;
extern int32_t counter_steps;       /* by all instances */
extern int32_t counter_drifts_from; /* the frame on which it counts a press too many */
