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

static const bool *air_moves(const ghost_translation *translation, rbk_arena *arena) {
    const rbk_controls *controls = translation->game->info->controls;
    int32_t count = translation->model->action_names.count;
    bool *in_air = RBK_NEW(arena, bool, count);
    for (int32_t action = 0; controls && in_air && action < count; action++) {
        int32_t in_game = translation->game_actions[action];
        in_air[action] = in_game != RBK_NOBODY && controls->moves[in_game].in_air;
    }
    return in_air;
}

rbk_status frame_data_make(const ghost_translation *translation, int32_t side, rbk_arena *arena, frame_data *made,
                           rbk_error *error) {
    *made = (frame_data){.model = translation->model,
                         .own = side_facts(translation, side, arena),
                         .theirs = side_facts(translation, !side, arena),
                         .in_air = air_moves(translation, arena),
                         .distance_field = ghost_find_field(translation->model->fields, "distance"),
                         .airborne_field = RBK_NOBODY};
    if (translation->game->info->controls)
        made->airborne_field = ghost_find_field(translation->model->fields, "airborne");
    return rbk_arena_check(arena, error);
}
