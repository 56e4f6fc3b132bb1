#include "ghost/turns/payoffs.h"

#include <runback/fixed.h>

#include <string.h>

/* An action that neither side has an input for is what both do by holding nothing. */
static bool side_has(const rbk_game *game, int32_t side, int32_t action) {
    return game->api->perform(game->rules, side, action) || !game->api->perform(game->rules, !side, action);
}

/* Of the scores for the pairs of actions that can be played. */
typedef struct score_range {
    int64_t count, sum;
    int32_t least, most;
} score_range;

static score_range find_range(const rbk_game *game, int32_t side, const int32_t *scores) {
    int32_t count = game->info->actions.count;
    score_range range = {.least = INT32_MAX, .most = INT32_MIN};
    for (int32_t i = 0; i < count * count; i++)
        if (side_has(game, side, i / count) && side_has(game, !side, i % count))
            range = (score_range){range.count + 1, range.sum + scores[i], rbk_min(range.least, scores[i]),
                                  rbk_max(range.most, scores[i])};
    return range;
}

/* So that a ghost plays the same whatever the game's unit of score, and wherever its zero lies. */
static int16_t normalise(int32_t score, const score_range *range) {
    if (range->least >= range->most)
        return 0;
    int64_t above = range->most * range->count - range->sum, below = range->sum - range->least * range->count;
    int64_t from_mean = rbk_clamp(score, range->least, range->most) * range->count - range->sum;
    return (int16_t)(from_mean * TURN_UNIT / (above > below ? above : below));
}

static void fill_table(turn_payoffs *made, const ghost_translation *translation, int32_t side, const int32_t *scores) {
    const int32_t *in_game = translation->game_actions;
    int32_t count = made->action_count, game_count = translation->game->info->actions.count;
    score_range range = find_range(translation->game, side, scores);
    for (int32_t i = 0; i < count * count; i++) {
        int32_t own = in_game[i / count], other = in_game[i % count];
        if (own != RBK_NOBODY && other != RBK_NOBODY)
            made->table[i] = normalise(scores[own * game_count + other], &range);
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
    for (int32_t action = 0; action < count; action++) {
        int32_t in_game = translation->game_actions[action];
        if (in_game != RBK_NOBODY && side_has(game, side, in_game))
            made->offered[made->offered_count++] = action;
    }
    if (made->offered_count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "side %d of the game '%s' has no action that the ghost knows", side + 1,
                        game->api->name);

    RBK_TRY(rbk_game_payoffs(game, side, scores, error));
    fill_table(made, translation, side, scores);
    return RBK_OK;
}

bool turn_payoffs_equal(const turn_payoffs *a, const turn_payoffs *b) {
    size_t cells = (size_t)a->action_count * (size_t)a->action_count;
    return a->offered_count == b->offered_count &&
           memcmp(a->offered, b->offered, (size_t)a->offered_count * sizeof *a->offered) == 0 &&
           memcmp(a->table, b->table, cells * sizeof *a->table) == 0;
}

bool turn_payoffs_offer(const turn_payoffs *payoffs, int32_t action) {
    for (int32_t i = 0; i < payoffs->offered_count; i++)
        if (payoffs->offered[i] == action)
            return true;
    return false;
}
