/* Checks what a game says about itself and about what happens in it, so that a user's mistake is an error and not a
 * crash or a recording that can't be read. */
#include "session/session_private.h"

enum { MAX_FRAME_RATE = 1000, MAX_AMOUNT = 1 << 24 };

static bool is_index(int32_t index, int32_t count) {
    return index >= 0 && index < count;
}

static rbk_status check_count(const char *what, int32_t count, int32_t least, int32_t most, rbk_error *error) {
    if (count < least || count > most)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game's %s must be from %d to %d, not %d", what, least, most,
                        count);
    return RBK_OK;
}

static rbk_status check_names(const char *what, rbk_names names, int32_t least, int32_t most, rbk_error *error) {
    RBK_TRY(check_count(what, names.count, least, most, error));
    for (int32_t i = 0; i < names.count; i++)
        if (!names.items || !names.items[i])
            return rbk_fail(error, RBK_ERROR_USAGE, "the game's %s is %d, but name %d is NULL", what, names.count, i);
    return RBK_OK;
}

static rbk_status check_fields(const char *what, rbk_fields fields, rbk_error *error) {
    RBK_TRY(check_count(what, fields.count, 0, RBK_MAX_FIELDS, error));
    for (int32_t i = 0; i < fields.count; i++)
        if (!fields.items || !fields.items[i].name || !is_index(fields.items[i].kind, RBK_FIELD_FLOAT + 1))
            return rbk_fail(error, RBK_ERROR_USAGE, "the game's %s is %d, but field %d lacks a name or a kind", what,
                            fields.count, i);
    return RBK_OK;
}

rbk_status rbk_game_info_check(const rbk_game_info *info, rbk_error *error) {
    RBK_TRY(check_count("frame rate", info->frame_rate, 1, MAX_FRAME_RATE, error));
    for (int32_t side = 0; side < RBK_SIDES; side++)
        RBK_TRY(check_count("number of seats a side", info->seats[side], 1, RBK_MAX_SEATS / RBK_SIDES, error));
    RBK_TRY(check_fields("number of state fields", info->state, error));
    RBK_TRY(check_fields("number of observed fields", info->observation, error));
    RBK_TRY(check_names("number of buttons", info->buttons, 0, RBK_MAX_BUTTONS, error));
    RBK_TRY(check_names("number of contexts", info->contexts, 1, RBK_MAX_ACTIONS, error));
    RBK_TRY(check_names("number of categories", info->categories, 1, RBK_MAX_ACTIONS, error));
    RBK_TRY(check_names("number of actions", info->actions, 1, RBK_MAX_ACTIONS, error));
    for (int32_t i = 0; i < info->actions.count; i++)
        if (!info->action_categories || !is_index(info->action_categories[i], info->categories.count))
            return rbk_fail(error, RBK_ERROR_USAGE, "the game's action '%s' needs a category in `action_categories`",
                            info->actions.items[i]);
    return RBK_OK;
}

rbk_status rbk_game_need_playable(const rbk_game *game, rbk_error *error) {
    if (rbk_game_is_playable(game))
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' can't be played here: it has no `step`", game->api->name);
}

rbk_status rbk_game_check_state(const rbk_game *game, int32_t frame, const int32_t *state, rbk_error *error) {
    if (!state && game->info->state.count > 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "frame %d has no state; a lean recording gives its states after rbk_reader_simulate", frame);
    if (game->api->sound && !game->api->sound(game->rules, state))
        return rbk_fail(error, RBK_ERROR_FORMAT, "frame %d holds a state that the %s can't be in", frame,
                        game->api->name);
    return RBK_OK;
}

bool rbk_event_is_sound(const rbk_event *event, const rbk_game_info *info) {
    if (event->kind == RBK_EVENT_ROUND_END || event->kind == RBK_EVENT_MATCH_END)
        return event->actor == RBK_NOBODY || is_index(event->actor, RBK_SIDES);
    return (event->kind == RBK_EVENT_ACTION || event->kind == RBK_EVENT_RESULT) &&
           is_index(event->actor, rbk_seat_count(info)) && is_index(event->target, rbk_seat_count(info)) &&
           is_index(event->context, info->contexts.count) && is_index(event->action, info->actions.count) &&
           event->category == info->action_categories[event->action] && is_index(event->result, RBK_RESULT_COUNT) &&
           is_index(event->amount, MAX_AMOUNT);
}
