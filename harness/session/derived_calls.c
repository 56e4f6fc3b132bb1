/* A derived call needs more than the game's rules, so the rules are wrapped, and the game's own calls with them.
 * Instances and drawing go through the game's own table. */
#include "session/derived_calls.h"

#include "session/derived_observation.h"

#include <runback/fixed.h>

enum { USUAL_LIFE_DAMAGE = 200, MOST_DISTANCE = 1 << 28, MOST_FRAMES = 1 << 12, MOST_DAMAGE = 1 << 20 };
enum { MOST_SCORE = 1 << 29 };

typedef struct wrapped_rules {
    rbk_game_api own;
    const void *rules;
    const rbk_game_info *info;
    derived_observation observation;
    fighter_field health, damage, lives, busy;
} wrapped_rules;

static void observe(const void *rules, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation) {
    const wrapped_rules *self = rules;
    if (self->own.observe)
        self->own.observe(self->rules, now, past, seat, observation);
    else
        rbk_derived_observe(&self->observation, now, past, seat, observation);
}

/* In thousandths, whether it is a float or not. */
static int64_t amount(const wrapped_rules *self, fighter_field field, const int32_t *state, int32_t seat) {
    int64_t value = rbk_fighter_value(self->info->state, field, state, seat);
    bool is_float = fighter_field_exists(field) && self->info->state.items[field.at[seat]].kind == RBK_FIELD_FLOAT;
    return is_float ? value : 1000 * value;
}

static int64_t lead(const wrapped_rules *self, fighter_field field, const int32_t *state, int32_t side) {
    return (amount(self, field, state, side) - amount(self, field, state, !side)) / 1000;
}

static int32_t score(const void *rules, const int32_t *state, int32_t side) {
    const wrapped_rules *self = rules;
    if (self->own.score)
        return self->own.score(self->rules, state, side);
    int32_t life_damage = self->info->controls->life_damage;
    int64_t total = lead(self, self->lives, state, side) * (life_damage > 0 ? life_damage : USUAL_LIFE_DAMAGE);
    if (fighter_field_exists(self->health))
        total += lead(self, self->health, state, side);
    else
        total -= lead(self, self->damage, state, side);
    if (total > MOST_SCORE)
        return MOST_SCORE;
    return total < -MOST_SCORE ? -MOST_SCORE : (int32_t)total;
}

static bool busy(const void *rules, const int32_t *state, int32_t seat) {
    const wrapped_rules *self = rules;
    if (self->own.busy)
        return self->own.busy(self->rules, state, seat);
    return rbk_fighter_value(self->info->state, self->busy, state, seat) != 0;
}

static rbk_input perform(const void *rules, int32_t seat, int32_t action) {
    const wrapped_rules *self = rules;
    return self->own.perform ? self->own.perform(self->rules, seat, action) : self->info->controls->moves[action].input;
}

static void action_facts(const void *rules, int32_t seat, int32_t action, rbk_action_facts *facts) {
    const wrapped_rules *self = rules;
    if (self->own.action_facts) {
        self->own.action_facts(self->rules, seat, action, facts);
        return;
    }
    const rbk_controls *controls = self->info->controls;
    const rbk_move *move = &controls->moves[action];
    *facts = (rbk_action_facts){.reach = move->reach,
                                .startup = move->startup,
                                .length = move->length,
                                .damage = move->damage,
                                .guard = move->low ? controls->guard_low : controls->guard};
}

/* The rest are the game's own, or absent. */

static void start(const void *rules, uint64_t seed, int32_t *state) {
    const wrapped_rules *self = rules;
    self->own.start(self->rules, seed, state);
}

static void step(const void *rules, int32_t *state, const rbk_input *inputs, rbk_events *events) {
    const wrapped_rules *self = rules;
    self->own.step(self->rules, state, inputs, events);
}

static bool sound(const void *rules, const int32_t *state) {
    const wrapped_rules *self = rules;
    return self->own.sound(self->rules, state);
}

static void imagine(const void *rules, const int32_t *observation, int32_t seat, int32_t action, int32_t *state) {
    const wrapped_rules *self = rules;
    self->own.imagine(self->rules, observation, seat, action, state);
}

static bool active(const void *rules, const int32_t *state, int32_t seat) {
    const wrapped_rules *self = rules;
    return self->own.active(self->rules, state, seat);
}

static int32_t recovery(const void *rules, const int32_t *state, int32_t seat) {
    const wrapped_rules *self = rules;
    return self->own.recovery(self->rules, state, seat);
}

static void wrap_calls(const wrapped_rules *self, rbk_game_api *api) {
    bool can_score =
        fighter_field_exists(self->health) || fighter_field_exists(self->damage) || fighter_field_exists(self->lives);
    api->observe = observe;
    api->perform = perform;
    api->action_facts = action_facts;
    api->score = api->score || can_score ? score : NULL;
    api->busy = api->busy || fighter_field_exists(self->busy) ? busy : NULL;

    api->start = api->start ? start : NULL;
    api->step = api->step ? step : NULL;
    api->sound = api->sound ? sound : NULL;
    api->imagine = api->imagine ? imagine : NULL;
    api->active = api->active ? active : NULL;
    api->recovery = api->recovery ? recovery : NULL;
}

static bool is_within(int32_t value, int32_t most) {
    return value >= 0 && value <= most;
}

static bool is_input(const rbk_game_info *info, rbk_input input) {
    return (uint32_t)input >> info->buttons.count == 0;
}

static rbk_status check_move(const rbk_game_info *info, int32_t action, rbk_error *error) {
    const rbk_move *move = &info->controls->moves[action];
    const char *name = info->actions.items[action];
    if (!is_input(info, move->input))
        return rbk_fail(error, RBK_ERROR_USAGE, "the input of the move '%s' holds a button that the game lacks", name);
    if (!is_within(move->reach, MOST_DISTANCE) || !is_within(move->startup, MOST_FRAMES) ||
        !is_within(move->length, MOST_FRAMES) || !is_within(move->damage, MOST_DAMAGE))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the move '%s' needs a reach from 0 to %d, a startup and a length from 0 to %d, and a damage "
                        "from 0 to %d",
                        name, MOST_DISTANCE, MOST_FRAMES, MOST_DAMAGE);
    return RBK_OK;
}

static rbk_status check_controls(const rbk_game_info *info, rbk_error *error) {
    const rbk_controls *controls = info->controls;
    const int32_t *ends = controls->range_ends;
    if (rbk_seat_count(info) != RBK_SIDES)
        return rbk_fail(error, RBK_ERROR_USAGE, "controls are for a game of 2 seats, not %d", rbk_seat_count(info));
    if (!controls->moves)
        return rbk_fail(error, RBK_ERROR_USAGE, "the controls need `moves`, with one for each action");
    if (!is_input(info, controls->left | controls->right | controls->jump | controls->crouch | controls->guard |
                            controls->guard_low | controls->recover))
        return rbk_fail(error, RBK_ERROR_USAGE, "an input of the controls holds a button that the game lacks");
    if (controls->stage_left > controls->stage_right)
        return rbk_fail(error, RBK_ERROR_USAGE, "the stage's left edge, %d, is beyond its right edge, %d",
                        controls->stage_left, controls->stage_right);
    if ((ends[0] || ends[1] || ends[2]) && !(ends[0] > 0 && ends[0] < ends[1] && ends[1] < ends[2]))
        return rbk_fail(error, RBK_ERROR_USAGE, "the ranges' ends must be above 0 and rising, not %d, %d and %d",
                        ends[0], ends[1], ends[2]);
    if (!is_within(controls->life_damage, MOST_DAMAGE))
        return rbk_fail(error, RBK_ERROR_USAGE, "a life must count for a damage from 0 to %d, not %d", MOST_DAMAGE,
                        controls->life_damage);
    for (int32_t action = 0; action < info->actions.count; action++)
        RBK_TRY(check_move(info, action, error));
    return RBK_OK;
}

rbk_status rbk_derive_calls(rbk_game_api *api, rbk_game_info *info, const void **rules, rbk_arena *arena,
                            rbk_error *error) {
    if (!info->controls)
        return RBK_OK;
    RBK_TRY(check_controls(info, error));
    wrapped_rules *self = RBK_NEW(arena, wrapped_rules, 1);
    if (!self)
        return rbk_fail_memory(error);
    *self = (wrapped_rules){.own = *api,
                            .rules = *rules,
                            .info = info,
                            .health = rbk_fighter_field(info->state, "health"),
                            .damage = rbk_fighter_field(info->state, "damage"),
                            .lives = rbk_fighter_field(info->state, "lives"),
                            .busy = rbk_fighter_field(info->state, "busy")};
    if (!api->observe) {
        RBK_TRY(rbk_derived_observation_make(info, arena, &self->observation, error));
        info->observation = self->observation.fields;
    }
    wrap_calls(self, api);
    *rules = self;
    return RBK_OK;
}

const void *rbk_game_own_rules(const rbk_game *game) {
    return game->api->perform == perform ? ((const wrapped_rules *)game->rules)->rules : game->rules;
}
