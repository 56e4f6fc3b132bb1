#include "ghost/translation.h"

#include <string.h>

int32_t ghost_find_field(rbk_fields fields, const char *name) {
    for (int32_t i = 0; i < fields.count; i++)
        if (strcmp(fields.items[i].name, name) == 0)
            return i;
    return RBK_NOBODY;
}

rbk_status ghost_check_kinds(rbk_fields then, rbk_fields today, rbk_error *error) {
    for (const rbk_field *field = then.items; field < then.items + then.count; field++) {
        int32_t place = ghost_find_field(today, field->name);
        bool was_float = field->kind == RBK_FIELD_FLOAT;
        if (place != RBK_NOBODY && was_float != (today.items[place].kind == RBK_FIELD_FLOAT))
            return rbk_fail(error, RBK_ERROR_VERSION,
                            "the field '%s' %s; give it a new name in the game, or record the players again",
                            field->name, was_float ? "was a float and is not now" : "is a float now and was not");
    }
    return RBK_OK;
}

rbk_input ghost_move_buttons(rbk_input input, const int32_t *places, int32_t count) {
    rbk_input moved = 0;
    for (int32_t i = 0; i < count; i++)
        if ((uint32_t)input >> i & 1 && places[i] != RBK_NOBODY)
            moved |= 1 << places[i];
    return moved;
}

rbk_input ghost_input_from_game(const ghost_translation *self, rbk_input input) {
    return self->same_buttons ? input : ghost_move_buttons(input, self->model_buttons, self->game->info->buttons.count);
}

rbk_input ghost_input_to_game(const ghost_translation *self, rbk_input input) {
    return self->same_buttons ? input : ghost_move_buttons(input, self->game_buttons, self->model->buttons.count);
}

rbk_input ghost_input_mirror(const ghost_translation *self, rbk_input input, bool mirrored) {
    return mirrored ? rbk_controls_mirror(self->mirror.controls, input) : input;
}

static rbk_input perform(const rbk_game *game, int32_t seat, int32_t action) {
    return game->api->perform && action != RBK_NOBODY ? game->api->perform(game->rules, seat, action) : 0;
}

rbk_input ghost_action_input(const ghost_translation *self, int32_t seat, int32_t action) {
    rbk_input input = perform(self->game, seat, self->game_actions[action]);
    return input ? input : ghost_input_to_game(self, self->model->actions[action].buttons);
}

static void match_names(rbk_names from, rbk_names to, int32_t *places) {
    for (int32_t i = 0; i < from.count; i++)
        places[i] = i < to.count && rbk_word_is(from.items[i], to.items[i]) ? i : rbk_names_find(to, from.items[i]);
}

/* An action with a new name is known by its buttons and its category. */
static int32_t find_renamed(const ghost_translation *self, int32_t action) {
    const rbk_game_info *info = self->game->info;
    int32_t category = self->model_categories[info->action_categories[action]];
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        rbk_input buttons = ghost_input_from_game(self, perform(self->game, rbk_first_seat(info, side), action));
        for (int32_t i = 0; buttons && i < self->model->action_names.count; i++) {
            const ghost_action *known = &self->model->actions[i];
            if (self->game_actions[i] == RBK_NOBODY && known->buttons == buttons && known->category == category)
                return i;
        }
    }
    return RBK_NOBODY;
}

static void match_actions(ghost_translation *self) {
    rbk_names today = self->game->info->actions;
    match_names(today, self->model->action_names, self->model_actions);
    match_names(self->model->action_names, today, self->game_actions);
    for (int32_t action = 0; action < today.count; action++) {
        if (self->model_actions[action] != RBK_NOBODY)
            continue;
        int32_t known = self->model_actions[action] = find_renamed(self, action);
        if (known != RBK_NOBODY)
            self->game_actions[known] = action;
    }
}

static int32_t find_mirror_field(const mirror *in_game, const char *name) {
    for (int32_t i = 0; i < MIRROR_FIELDS; i++) {
        const rbk_field *field = mirror_field_in(in_game, (mirror_field)i);
        if (field && strcmp(field->name, name) == 0)
            return i;
    }
    return RBK_NOBODY;
}

rbk_status ghost_translation_make(const ghost_model *model, const rbk_game *game, rbk_arena *arena,
                                  ghost_translation *made, rbk_error *error) {
    const rbk_game_info *info = game->info;
    *made = (ghost_translation){.model = model,
                                .game = game,
                                .game_actions = RBK_NEW(arena, int32_t, model->action_names.count),
                                .model_actions = RBK_NEW(arena, int32_t, info->actions.count),
                                .model_categories = RBK_NEW(arena, int32_t, info->categories.count),
                                .same_buttons = info->buttons.count == model->buttons.count,
                                .mirror = mirror_of(info)};
    RBK_TRY(rbk_arena_check(arena, error));
    RBK_TRY(ghost_check_kinds(model->fields, info->observation, error));

    for (int32_t i = 0; i < model->fields.count; i++) {
        made->game_fields[i] = ghost_find_field(info->observation, model->fields.items[i].name);
        made->mirror_fields[i] = find_mirror_field(&made->mirror, model->fields.items[i].name);
    }
    match_names(model->buttons, info->buttons, made->game_buttons);
    match_names(info->buttons, model->buttons, made->model_buttons);
    for (int32_t i = 0; i < info->buttons.count; i++)
        made->same_buttons &= made->model_buttons[i] == i;
    match_names(info->categories, model->categories, made->model_categories);
    match_actions(made);
    return RBK_OK;
}

static int32_t seat_in_side(const rbk_game_info *info, int32_t seat) {
    return seat - rbk_first_seat(info, rbk_seat_side(info, seat));
}

void ghost_view_from_game(const ghost_translation *self, const rbk_view *seen, ghost_view *view) {
    *view = (ghost_view){.frame = seen->frame,
                         .seat = seat_in_side(self->game->info, seen->seat),
                         .mirrored = mirror_applies(&self->mirror, seen->observation)};
    view->last_input = ghost_input_from_game(self, ghost_input_mirror(self, seen->last_input, view->mirrored));
    for (int32_t i = 0, count = self->model->fields.count; i < count; i++) {
        if (self->mirror_fields[i] != RBK_NOBODY)
            view->fields[i] = mirror_value(&self->mirror, (mirror_field)self->mirror_fields[i], seen->observation);
        else if (self->game_fields[i] != RBK_NOBODY)
            view->fields[i] = seen->observation[self->game_fields[i]];
    }
}

rbk_notice ghost_notice_from_game(const ghost_translation *self, const rbk_notice *notice) {
    rbk_notice told = *notice;
    told.seat = seat_in_side(self->game->info, notice->seat);
    if (notice->kind == RBK_NOTICE_ROUND_END || notice->kind == RBK_NOTICE_MATCH_END)
        return told;
    told.event.category = self->model_categories[notice->event.category];
    if (notice->event.action != RBK_NOBODY)
        told.event.action = self->model_actions[notice->event.action];
    return told;
}
