/* The duel: a bout in timed rounds, behind the game interface. */
#pragma once

#include "games/duel/bout.h"

enum { RBK_MAX_STAGES = 64, RBK_ROUNDS_TO_WIN = 2, RBK_MAX_ROUNDS = 3, RBK_ROUND_PAUSE = 70 /* frames */ };

/* The state's fields, in order. */
typedef struct rbk_duel_state {
    rbk_duellist duellists[RBK_SIDES];
    int32_t rounds_won[RBK_SIDES];
    int32_t match, round; /* from 1 */
    int32_t clock;        /* frames left in the round */
    int32_t pause;        /* frames left before the next round; 0 while they fight */
    int32_t stage;
    int32_t random;
} rbk_duel_state;

typedef struct rbk_duel_rules {
    rbk_arena arena;
    rbk_corner corners[RBK_SIDES];
    rbk_stage stages[RBK_MAX_STAGES];
    int32_t stage_count;
    int32_t round_time; /* frames */
    const char *action_names[RBK_DUEL_MAX_ACTIONS];
    int32_t action_categories[RBK_DUEL_MAX_ACTIONS], action_count;
    rbk_duel_facts facts;
} rbk_duel_rules;

extern const rbk_game_api rbk_duel;

rbk_status rbk_duel_open(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                         rbk_error *error);
void rbk_duel_close(void *rules);

/* Whether the round just ended is the last of its match. */
static inline bool rbk_duel_match_is_over(const rbk_duel_state *state) {
    return state->round >= RBK_MAX_ROUNDS || rbk_max(state->rounds_won[0], state->rounds_won[1]) >= RBK_ROUNDS_TO_WIN;
}
