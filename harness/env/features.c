/* The flat observation: the game's observed fields, the held buttons, and what the notices have said. The two functions
 * at the end list them in the same order. */
#include "env/policy_private.h"

#include "games/duel/duel.h"

#include <assert.h>
#include <float.h>

enum { LONGEST_AGE = 120 /* frames */, MOST_ROUNDS = 9, DUEL_HEIGHT = 3000 /* millimetres */ };
enum { ACTION_FEATURES = 4, MATCH_FEATURES = 2 };

static rbk_feature number(const char *name, int32_t low, int32_t high) {
    return (rbk_feature){name, (float)low, (float)high, false};
}

static rbk_feature label(const char *name, int32_t low, int32_t high) {
    return (rbk_feature){name, (float)low, (float)high, true};
}

/* Of the duel that the game's seats fight; or NULL. */
static const rbk_duel_rules *duel_rules(const rbk_game *game) {
    const rbk_game *pair = game->info->encounter ? game->info->encounter : game;
    return pair->api->observe == rbk_duel.observe ? pair->rules : NULL;
}

static void bound_duel(const rbk_duel_rules *rules, rbk_feature *features) {
    int32_t size = 0, health = rbk_max(rules->corners[0].fighter->health, rules->corners[1].fighter->health);
    for (int32_t i = 0; i < rules->stage_count; i++)
        size = rbk_max(size, rbk_max(rules->stages[i].half_width, rules->stages[i].half_depth));

    const union {
        rbk_duel_observation named;
        int32_t fields[sizeof(rbk_duel_observation) / sizeof(int32_t)];
    } low = {{.x = -size, .z = -size, .action = RBK_NOBODY, .opponent_x = -size, .opponent_z = -size}},
      high = {{.fighting = 1,
               .time_left = rules->round_time,
               .x = size,
               .y = DUEL_HEIGHT,
               .z = size,
               .stance = RBK_STANCE_COUNT - 1,
               .stance_time = LONGEST_AGE,
               .action = rules->action_count - 1,
               .health = health,
               .wall = size,
               .distance = 3 * size,
               .range = RBK_DUEL_RANGES - 1,
               .opponent_x = size,
               .opponent_y = DUEL_HEIGHT,
               .opponent_z = size,
               .opponent_stance = RBK_STANCE_COUNT - 1,
               .opponent_stance_time = LONGEST_AGE,
               .opponent_health = health,
               .stage = rbk_max(rules->stage_count - 1, 1)}};
    for (int32_t i = 0; i < RBK_COUNT(low.fields); i++) {
        features[i].low = (float)low.fields[i];
        features[i].high = (float)high.fields[i];
    }
}

static rbk_feature describe_field(const rbk_field *field) {
    if (field->kind == RBK_FIELD_FLOAT)
        return (rbk_feature){field->name, -FLT_MAX, FLT_MAX, false};
    return (rbk_feature){field->name, (float)INT32_MIN, (float)INT32_MAX, field->kind == RBK_FIELD_LABEL};
}

/* What isn't a number is seen as 0. */
static float field_value(const rbk_field *field, int32_t value) {
    if (field->kind != RBK_FIELD_FLOAT)
        return (float)value;
    bool is_nan = (value & INT32_MAX) > 0x7f800000;
    float real = 0;
    if (!is_nan)
        memcpy(&real, &value, sizeof real);
    return real;
}

static rbk_feature *describe_action(const rbk_game_info *info, const char *whose, rbk_arena *arena, rbk_feature *next) {
    *next++ = label(rbk_arena_print(arena, "%s.category", whose), RBK_NOBODY, info->categories.count - 1);
    *next++ = label(rbk_arena_print(arena, "%s.action", whose), RBK_NOBODY, info->actions.count - 1);
    *next++ = label(rbk_arena_print(arena, "%s.result", whose), RBK_RESULT_NONE, RBK_RESULT_COUNT - 1);
    *next++ = number(rbk_arena_print(arena, "%s.age", whose), 0, LONGEST_AGE);
    return next;
}

static float *write_action(const rbk_known_action *known, int32_t frame, float *next) {
    *next++ = (float)known->category;
    *next++ = (float)known->action;
    *next++ = (float)known->result;
    *next++ = known->category == RBK_NOBODY ? LONGEST_AGE : (float)((int64_t)frame - known->frame);
    return next;
}

rbk_status rbk_features_describe(rbk_policy_layout *layout, rbk_arena *arena, rbk_error *error) {
    const rbk_game *game = layout->game;
    const rbk_game_info *info = game->info;
    int32_t count = info->observation.count + info->buttons.count + 2 * ACTION_FEATURES + MATCH_FEATURES +
                    (game->api->active != NULL);
    rbk_feature *features = RBK_NEW(arena, rbk_feature, count), *next = features;
    if (!features)
        return rbk_fail_memory(error);

    for (int32_t i = 0; i < info->observation.count; i++)
        *next++ = describe_field(&info->observation.items[i]);
    for (int32_t i = 0; i < info->buttons.count; i++)
        *next++ = number(rbk_arena_print(arena, "held.%s", info->buttons.items[i]), 0, 1);
    next = describe_action(info, "own", arena, next);
    next = describe_action(info, "threat", arena, next);
    *next++ = number("match.rounds_won", 0, MOST_ROUNDS);
    *next++ = number("match.rounds_lost", 0, MOST_ROUNDS);
    if (game->api->active)
        *next++ = number("seat.active", 0, 1);
    assert(next == features + count);

    if (duel_rules(game))
        bound_duel(duel_rules(game), features);
    layout->spaces.features = features;
    layout->spaces.feature_count = count;
    return rbk_arena_check(arena, error);
}

void rbk_features_write(const rbk_policy *policy, const rbk_view *view, float *features) {
    const rbk_game *game = policy->layout->game;
    const rbk_game_info *info = game->info;
    const rbk_policy_seat *seat = &policy->seats[view->seat - policy->first_seat];
    float *next = features;

    for (int32_t i = 0; i < info->observation.count; i++)
        *next++ = field_value(&info->observation.items[i], view->observation[i]);
    for (int32_t i = 0; i < info->buttons.count; i++)
        *next++ = (float)((uint32_t)view->last_input >> i & 1);
    next = write_action(&seat->own, view->frame, next);
    next = write_action(&seat->opponent, view->frame, next);
    *next++ = (float)policy->match.rounds_won;
    *next++ = (float)policy->match.rounds_lost;
    if (game->api->active)
        *next++ = 1;

    const rbk_feature *bounds = policy->layout->spaces.features;
    for (float *value = features; value < next; value++, bounds++) {
        float raised = *value > bounds->low ? *value : bounds->low;
        *value = raised < bounds->high ? raised : bounds->high;
    }
}
