#include "ghost/turns/payoffs.h"

#include <runback/fixed.h>

#include <stdlib.h>
#include <string.h>

/* So that a ghost plays the same whatever the game's unit of score, and wherever its zero lies. */
static void normalise(int32_t *scores, int32_t count) {
    int64_t sum = 0, farthest = 1;
    for (int32_t i = 0; i < count; i++)
        sum += scores[i];
    for (int32_t i = 0; i < count; i++) {
        int64_t distance = llabs((int64_t)scores[i] * count - sum);
        farthest = distance > farthest ? distance : farthest;
    }
    for (int32_t i = 0; i < count; i++)
        scores[i] = (int32_t)(((int64_t)scores[i] * count - sum) * TURN_UNIT / farthest);
}

static void fill_table(turn_payoffs *made, const ghost_translation *translation, const int32_t *scores) {
    const int32_t *in_game = translation->game_actions;
    int32_t game_count = translation->game->info->actions.count;
    for (int32_t i = 0; i < made->offered_count; i++)
        for (int32_t j = 0; j < made->offered_count; j++) {
            int32_t own = made->offered[i], other = made->offered[j];
            made->table[own * made->action_count + other] = (int16_t)scores[in_game[own] * game_count + in_game[other]];
        }
}

rbk_status turn_payoffs_make(const ghost_translation *translation, int32_t side, rbk_arena *arena, turn_payoffs *made,
                             rbk_error *error) {
    const rbk_game *game = translation->game;
    int32_t count = translation->model->action_names.count, game_count = game->info->actions.count;
    if (!rbk_game_takes_turns(game))
        return rbk_fail(error, RBK_ERROR_USAGE, "the ghost is for a game of turns, and these rules of '%s' are not one",
                        game->api->name);
    if (game_count > GHOST_MAX_ACTIONS)
        return rbk_fail(error, RBK_ERROR_USAGE, "a ghost can know at most %d actions", GHOST_MAX_ACTIONS);

    *made = (turn_payoffs){count, RBK_NEW(arena, int32_t, count), 0, RBK_NEW(arena, int16_t, count * count)};
    int32_t *scores = RBK_NEW(arena, int32_t, game_count * game_count);
    if (!made->offered || !made->table || !scores)
        return rbk_fail_memory(error);
    for (int32_t action = 0; action < count; action++)
        if (translation->game_actions[action] != RBK_NOBODY)
            made->offered[made->offered_count++] = action;
    if (made->offered_count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' no longer has any action that the ghost knows",
                        game->api->name);

    RBK_TRY(rbk_game_payoffs(game, side, scores, error));
    normalise(scores, game_count * game_count);
    fill_table(made, translation, scores);
    return RBK_OK;
}

bool turn_payoffs_equal(const turn_payoffs *a, const turn_payoffs *b) {
    size_t cells = (size_t)a->action_count * (size_t)a->action_count;
    return a->offered_count == b->offered_count &&
           memcmp(a->offered, b->offered, (size_t)a->offered_count * sizeof *a->offered) == 0 &&
           memcmp(a->table, b->table, cells * sizeof *a->table) == 0;
}
