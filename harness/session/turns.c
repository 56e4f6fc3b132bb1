/* Games in which every frame is a turn. */
#include <runback/fixed.h>
#include <runback/game.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_PAYOFF = 1 << 20 }; /* keeps sums that are weighted by predictions inside 64 bits */

bool rbk_game_takes_turns(const rbk_game *game) {
    return game->api->perform && game->api->score && !game->api->busy && !game->info->controls &&
           rbk_seat_count(game->info) == RBK_SIDES;
}

rbk_status rbk_game_payoffs(const rbk_game *game, int32_t side, int32_t *payoffs, rbk_error *error) {
    const rbk_game_api *api = game->api;
    int32_t count = game->info->actions.count, *state = calloc((size_t)game->info->state.count + 1, sizeof *state);
    rbk_status status = state ? RBK_OK : rbk_fail_memory(error);
    for (int32_t i = 0; status == RBK_OK && i < count * count; i++) {
        rbk_input inputs[RBK_SIDES];
        inputs[side] = api->perform(game->rules, side, i / count);
        inputs[!side] = api->perform(game->rules, !side, i % count);
        status = rbk_game_start(game, 0, state, error);
        int32_t before = api->score(game->rules, state, side);
        api->step(game->rules, state, inputs, &(rbk_events){0});
        payoffs[i] = rbk_clamp(api->score(game->rules, state, side) - before, -MOST_PAYOFF, MOST_PAYOFF);
    }
    free(state);
    return status;
}

int32_t rbk_game_turn_context(const rbk_game *game, const int32_t *observation) {
    rbk_fields fields = game->info->observation;
    for (int32_t i = 0; i < fields.count; i++)
        if (strcmp(fields.items[i].name, "context") == 0)
            return rbk_clamp(observation[i], 0, game->info->contexts.count - 1);
    return 0;
}
