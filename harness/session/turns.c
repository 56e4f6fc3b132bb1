/* Games in which every frame is a turn. */
#include <runback/fixed.h>
#include <runback/instance.h>

#include <string.h>

enum { MOST_PAYOFF = 1 << 20 }; /* keeps sums that are weighted by predictions inside 64 bits */

bool rbk_game_takes_turns(const rbk_game *game) {
    return game->api->perform && game->api->score && !game->api->busy && !game->info->controls &&
           rbk_seat_count(game->info) == RBK_SIDES;
}

static rbk_status play_turn(const rbk_game *game, rbk_instance *instance, int32_t side,
                            const int32_t actions[RBK_SIDES], int32_t *payoff, rbk_error *error) {
    const rbk_game_api *api = game->api;
    const int32_t *state = rbk_instance_state(instance);
    rbk_input inputs[RBK_SIDES];
    inputs[side] = api->perform(game->rules, side, actions[0]);
    inputs[!side] = api->perform(game->rules, !side, actions[1]);

    RBK_TRY(rbk_instance_reset(instance, error));
    int32_t before = api->score(game->rules, state, side);
    RBK_TRY(rbk_instance_step(instance, inputs, NULL, error));
    *payoff = rbk_clamp(api->score(game->rules, state, side) - before, -MOST_PAYOFF, MOST_PAYOFF);
    return RBK_OK;
}

rbk_status rbk_game_payoffs(const rbk_game *game, int32_t side, int32_t *payoffs, rbk_error *error) {
    int32_t count = game->info->actions.count;
    rbk_instance *instance = NULL;
    rbk_status status = rbk_instance_open(game, &(rbk_instance_start){0}, &instance, error);
    for (int32_t i = 0; status == RBK_OK && i < count * count; i++)
        status = play_turn(game, instance, side, (int32_t[]){i / count, i % count}, &payoffs[i], error);
    rbk_instance_close(instance);
    return status;
}

int32_t rbk_game_turn_context(const rbk_game *game, const int32_t *observation) {
    rbk_fields fields = game->info->observation;
    for (int32_t i = 0; i < fields.count; i++)
        if (strcmp(fields.items[i].name, "context") == 0)
            return rbk_clamp(observation[i], 0, game->info->contexts.count - 1);
    return 0;
}
