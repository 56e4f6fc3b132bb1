#include "ghost/realtime/frame_data.h"

#include <runback/fixed.h>

enum { MOST_FRAMES = 1 << 12, MOST_DAMAGE = 1 << 12 };

static rbk_action_facts ask_game(const ghost_translation *translation, int32_t side, int32_t action) {
    const rbk_game *game = translation->game;
    rbk_action_facts facts = {0};
    if (game->api->action_facts && translation->game_actions[action] != RBK_NOBODY)
        game->api->action_facts(game->rules, rbk_first_seat(game->info, side), translation->game_actions[action],
                                &facts);
    facts.startup = rbk_clamp(facts.startup, 0, MOST_FRAMES);
    facts.length = rbk_clamp(facts.length, 0, MOST_FRAMES);
    facts.damage = rbk_clamp(facts.damage, 0, MOST_DAMAGE);
    facts.guard = ghost_input_from_game(translation, facts.guard);
    return facts;
}

static const rbk_action_facts *side_facts(const ghost_translation *translation, int32_t side, rbk_arena *arena) {
    int32_t count = translation->model->action_names.count;
    rbk_action_facts *facts = RBK_NEW(arena, rbk_action_facts, count);
    rbk_input plainest = INT32_MAX;
    for (int32_t action = 0; facts && action < count; action++) {
        facts[action] = ask_game(translation, side, action);
        if (facts[action].guard)
            plainest = rbk_min(plainest, facts[action].guard);
    }
    for (int32_t action = 0; facts && action < count; action++)
        facts[action].guard = facts[action].guard > plainest;
    return facts;
}

rbk_status frame_data_make(const ghost_translation *translation, int32_t side, rbk_arena *arena, frame_data *made,
                           rbk_error *error) {
    *made = (frame_data){.model = translation->model,
                         .own = side_facts(translation, side, arena),
                         .theirs = side_facts(translation, !side, arena),
                         .distance_field = ghost_find_field(translation->model->fields, "distance")};
    return rbk_arena_check(arena, error);
}
