/* A duel stepped directly, without a session. */
#pragma once

#include "games/duel/duel.h"
#include "support.h"

typedef struct sparring {
    const rbk_duel_rules *rules;
    rbk_duel_state before, now;
    rbk_input inputs[RBK_SIDES];
    rbk_event events[16];
    int32_t event_count;
    rbk_random random;
} sparring;

static inline sparring sparring_start(const rbk_game *game, uint64_t seed) {
    sparring duel = {.rules = game->rules, .random = {seed}};
    must(rbk_game_start(game, seed, (int32_t *)&duel.now, &error));
    return duel;
}

static inline void sparring_step(sparring *duel, rbk_input first, rbk_input second) {
    rbk_events events = {duel->events, 0, RBK_COUNT(duel->events)};
    duel->before = duel->now;
    rbk_duel.step(duel->rules, (int32_t *)&duel->now, (rbk_input[]){first, second}, &events);
    duel->event_count = events.count;
}

/* Random buttons, each set held for a few frames, and leaning forward so that the fighters meet. */
static inline void sparring_mash(sparring *duel) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        if (!rbk_random_percent(&duel->random, 10))
            continue;
        duel->inputs[side] = rbk_random_percent(&duel->random, 60) ? RBK_DUEL_FORWARD : 0;
        for (rbk_input button = RBK_DUEL_BACK; button <= RBK_DUEL_HEAVY; button *= 2)
            duel->inputs[side] |= rbk_random_percent(&duel->random, 20) ? button : 0;
    }
    sparring_step(duel, duel->inputs[0], duel->inputs[1]);
}
