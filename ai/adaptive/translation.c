#include "adaptive/translation.h"

#include <runback/fixed.h>

enum { MOST_DISTANCE = 1 << 28, MOST_FRAMES = 1 << 12, MOST_DAMAGE = 1 << 20 };

static int32_t place_of(const rbk_game_info *info, const char *name) {
    for (int32_t i = 0; i < info->observation.count; i++)
        if (strcmp(info->observation.items[i].name, name) == 0)
            return i;
    return RBK_NOBODY;
}

static observed_places find_places(const rbk_game_info *info) {
    return (observed_places){.x = place_of(info, "x"),
                             .y = place_of(info, "y"),
                             .busy = place_of(info, "busy"),
                             .health = place_of(info, "health"),
                             .opponent_health = place_of(info, "opponent.health"),
                             .airborne = place_of(info, "airborne"),
                             .facing = place_of(info, "facing"),
                             .distance = place_of(info, "distance"),
                             .range = place_of(info, "range"),
                             .opponent_on_right = place_of(info, "opponent_on_right"),
                             .opponent_y = place_of(info, "opponent.y"),
                             .opponent_airborne = place_of(info, "opponent.airborne")};
}

static void need(bool is_there, const char *what, rbk_buffer *lack) {
    if (!is_there)
        rbk_buffer_print(lack, "%s%s", lack->size > 0 ? "; " : "", what);
}

static bool has_ground_move(const rbk_game *game, int32_t seat) {
    for (int32_t action = 0; action < game->info->actions.count; action++)
        if (game->api->perform(game->rules, seat, action) && !game->info->controls->moves[action].in_air)
            return true;
    return false;
}

static void list_lacks(const translation *self, rbk_buffer *lack) {
    const observed_places *places = &self->places;
    need(places->x != RBK_NOBODY, "the fields p1.x and p2.x, observed as 'x'", lack);
    need(places->busy != RBK_NOBODY, "the fields p1.busy and p2.busy, observed as 'busy'", lack);
    if (places->x != RBK_NOBODY) { /* only a game's own `observe` can leave these out */
        need(places->distance != RBK_NOBODY, "the observed field 'distance'", lack);
        need(places->range != RBK_NOBODY, "the observed field 'range'", lack);
        need(places->opponent_on_right != RBK_NOBODY, "the observed field 'opponent_on_right'", lack);
    }
    need(self->controls->left, "the input 'left' in the controls", lack);
    need(self->controls->right, "the input 'right' in the controls", lack);
    need(has_ground_move(self->game, 0) && has_ground_move(self->game, 1), "a move on the ground that has an input",
         lack);
    need(self->longest_reach > 0, "a move with a reach above 0", lack);
}

static rbk_duel_attack translate_move(const rbk_game *game, int32_t seat, int32_t action) {
    rbk_action_facts facts = {0};
    game->api->action_facts(game->rules, seat, action, &facts);
    int32_t startup = rbk_clamp(facts.startup, 0, MOST_FRAMES);
    return (rbk_duel_attack){.buttons = game->api->perform(game->rules, seat, action) ? wish_for_move(action) : 0,
                             .height = game->info->controls->moves[action].low ? RBK_DUEL_LOW : RBK_DUEL_HIGH,
                             .startup = startup,
                             .recovery = rbk_clamp(facts.length, startup, MOST_FRAMES) - startup,
                             .damage = rbk_clamp(facts.damage, 0, MOST_DAMAGE),
                             .reach = rbk_clamp(facts.reach, 0, MOST_DISTANCE)};
}

static void translate_moves(translation *self) {
    int32_t count = self->game->info->actions.count, total_damage = 0;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        for (int32_t action = 0; action < count; action++) {
            rbk_duel_attack attack = self->facts.attacks[side][action] = translate_move(self->game, side, action);
            self->longest_reach = rbk_max(self->longest_reach, attack.reach);
            total_damage += attack.damage;
        }
    self->usual_damage = total_damage / rbk_max(RBK_SIDES * count, 1);
}

bool translation_make(const rbk_game *game, translation *made, rbk_buffer *lack) {
    const rbk_game_info *info = game->info;
    if (!info->controls || !game->api->perform || !game->api->action_facts) {
        rbk_buffer_print(lack,
                         "`controls` in the game's info, which say how to move, guard and attack "
                         "(runback/controls.h); or else a game of turns, with `perform` and `score` and no `busy`");
        return false;
    }
    if (info->actions.count > RBK_DUEL_MAX_ACTIONS) {
        rbk_buffer_print(lack, "a game of at most %d actions, and this has %d", RBK_DUEL_MAX_ACTIONS,
                         info->actions.count);
        return false;
    }
    *made =
        (translation){.game = game,
                      .controls = info->controls,
                      .places = find_places(info),
                      .contexts_are_ranges = info->controls->range_ends[0] > 0 && info->contexts.count == RBK_RANGES};
    translate_moves(made);
    list_lacks(made, lack);
    return lack->size == 0 && !lack->failed;
}

static int32_t value_at(const rbk_view *view, int32_t place) {
    return place == RBK_NOBODY ? 0 : rbk_clamp(view->observation[place], -MOST_DISTANCE, MOST_DISTANCE);
}

static int32_t height_at(const translation *self, const rbk_view *view, int32_t place) {
    return self->controls->y_grows_down ? -value_at(view, place) : value_at(view, place);
}

static int32_t stance_of(const reflexes *body) {
    if (body->busy)
        return RBK_STANCE_STUN;
    if (body->airborne)
        return RBK_STANCE_JUMP;
    return body->pressing ? RBK_STANCE_ATTACK : RBK_STANCE_STAND;
}

void translation_see(const translation *self, reflexes *body, const rbk_view *view, rbk_duel_observation *seen) {
    const observed_places *places = &self->places;
    int32_t height = height_at(self, view, places->y);
    int32_t above = places->opponent_y == RBK_NOBODY ? 0 : height_at(self, view, places->opponent_y) - height;
    bool on_another_floor = rbk_abs(above) > self->longest_reach / 2 && !value_at(view, places->opponent_airborne);

    body->x = value_at(view, places->x);
    body->rise = height - body->height;
    body->height = height;
    body->busy = value_at(view, places->busy) != 0;
    body->airborne = value_at(view, places->airborne) != 0;
    body->opponent_on_right = value_at(view, places->opponent_on_right) != 0;
    body->faces_away = places->facing != RBK_NOBODY && (value_at(view, places->facing) > 0) != body->opponent_on_right;
    body->climb = on_another_floor && places->airborne != RBK_NOBODY ? rbk_clamp(above, -1, 1) : 0;
    body->last_input = view->last_input;
    if (!view->driving)
        body->pressing = 0;

    *seen = (rbk_duel_observation){.fighting = true,
                                   .stance = stance_of(body),
                                   .health = value_at(view, places->health),
                                   .opponent_health = value_at(view, places->opponent_health),
                                   .distance = rbk_max(value_at(view, places->distance), rbk_abs(above)),
                                   .range = rbk_clamp(value_at(view, places->range), 0, RBK_DUEL_RANGES - 1)};
    if (body->climb && !body->airborne)
        seen->distance = rbk_max(seen->distance, self->longest_reach + 1);
}

static rbk_input either(rbk_input first, rbk_input otherwise) {
    return first ? first : otherwise;
}

/* With the opponent to the right. A defence that the game lacks becomes a retreat. No game has a sidestep. */
static rbk_input input_to_the_right(const translation *self, int32_t seat, rbk_input wish) {
    const rbk_controls *controls = self->controls;
    if (wished_move(wish) != RBK_NOBODY)
        return self->game->api->perform(self->game->rules, seat, wished_move(wish));
    if (wish & RBK_DUEL_BLOCK)
        return either(wish & RBK_DUEL_DOWN ? controls->guard_low : 0, either(controls->guard, controls->left));
    if (wish & RBK_DUEL_DOWN)
        return either(controls->crouch, controls->left);

    rbk_input walk = (wish & RBK_DUEL_FORWARD ? controls->right : 0) | (wish & RBK_DUEL_BACK ? controls->left : 0);
    return wish & RBK_DUEL_JUMP ? either(controls->jump | walk, controls->left) : walk;
}

rbk_input translation_input(const translation *self, int32_t seat, bool opponent_on_right, rbk_input wish) {
    rbk_input input = input_to_the_right(self, seat, wish);
    return opponent_on_right ? input : rbk_controls_mirror(self->controls, input);
}
