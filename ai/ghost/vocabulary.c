#include "ghost/vocabulary.h"

#include <runback/fixed.h>
#include <runback/recording.h>

#include <string.h>

enum { MAX_CATEGORIES = GHOST_MAX_ACTIONS };

typedef struct name_list {
    rbk_names *names;
    const char **items;
    int32_t room;
    const char *noun;
} name_list;

typedef struct vocabulary {
    ghost_model *model;
    name_list buttons, categories, actions;
    rbk_field *fields;
} vocabulary;

static name_list empty_list(rbk_names *names, int32_t room, const char *noun, rbk_arena *arena) {
    name_list list = {names, RBK_NEW(arena, const char *, room), room, noun};
    *names = (rbk_names){list.items, 0};
    return list;
}

static rbk_status add_names(const name_list *list, rbk_names more, rbk_arena *arena, rbk_error *error) {
    for (int32_t i = 0; i < more.count; i++) {
        if (rbk_names_find(*list->names, more.items[i]) >= 0)
            continue;
        if (list->names->count == list->room)
            return rbk_fail(error, RBK_ERROR_USAGE, "a ghost can know at most %d %s", list->room, list->noun);
        list->items[list->names->count++] = rbk_arena_print(arena, "%s", more.items[i]);
    }
    return rbk_arena_check(arena, error);
}

static const rbk_field *weightier(const ghost_model *model, const rbk_field *best, const rbk_field *field) {
    bool is_new = field && ghost_find_field(model->fields, field->name) == RBK_NOBODY;
    return is_new && (!best || field->scale > best->scale) ? field : best;
}

/* Those that the game says matter, the weightiest first if there are too many; or all, if it says so of none. */
static void choose_fields(vocabulary *self, const rbk_game_info *info) {
    ghost_model *model = self->model;
    rbk_fields observed = info->observation;
    mirror sides = mirror_of(info);
    int32_t least_scale = 0;
    for (int32_t i = 0; i < observed.count; i++)
        least_scale |= observed.items[i].scale > 0;

    while (model->fields.count < GHOST_MAX_FIELDS) {
        const rbk_field *best = NULL;
        for (int32_t i = 0; i < observed.count; i++)
            if (observed.items[i].scale >= least_scale && !mirror_replaces(&sides, i))
                best = weightier(model, best, &observed.items[i]);
        for (int32_t i = 0; i < MIRROR_FIELDS; i++)
            best = weightier(model, best, mirror_field_in(&sides, (mirror_field)i));
        if (!best)
            return;
        self->fields[model->fields.count++] =
            (rbk_field){rbk_arena_print(&model->arena, "%s", best->name), best->kind, best->scale};
    }
}

/* `game` is the recorded one, or today's if that can't be run. */
static void describe_actions(ghost_model *model, const rbk_game_info *recorded, const rbk_game *game, int32_t side) {
    int32_t places[RBK_MAX_BUTTONS];
    for (int32_t i = 0; i < game->info->buttons.count; i++)
        places[i] = rbk_names_find(model->buttons, game->info->buttons.items[i]);

    for (int32_t i = 0; i < recorded->actions.count; i++) {
        ghost_action *action = &model->actions[rbk_names_find(model->action_names, recorded->actions.items[i])];
        action->category =
            rbk_names_find(model->categories, recorded->categories.items[recorded->action_categories[i]]);
        int32_t in_game = rbk_names_find(game->info->actions, recorded->actions.items[i]);
        if (action->buttons || in_game < 0 || !game->api->perform)
            continue;
        rbk_input buttons = game->api->perform(game->rules, rbk_first_seat(game->info, side), in_game);
        action->buttons = ghost_move_buttons(buttons, places, game->info->buttons.count);
    }
}

static rbk_status add_recording(vocabulary *self, const rbk_header *header, const ghost_training *training,
                                const ghost_recording *recording, rbk_error *error) {
    ghost_model *model = self->model;
    RBK_TRY(add_names(&self->buttons, header->info.buttons, &model->arena, error));
    RBK_TRY(add_names(&self->categories, header->info.categories, &model->arena, error));
    RBK_TRY(add_names(&self->actions, header->info.actions, &model->arena, error));

    rbk_status status = rbk_header_reopen_game(header, training->game->api, training->recorded_game, error);
    if (status != RBK_OK && status != RBK_ERROR_VERSION)
        return status;
    const rbk_game *game = status == RBK_OK ? *training->recorded_game : training->game;
    choose_fields(self, game->info);
    describe_actions(model, &header->info, game, recording->source.side);
    ghost_player *player = &model->players[recording->player];
    player->delay = rbk_max(player->delay, game->delay[recording->source.side]);
    if (!model->game)
        model->game = rbk_arena_print(&model->arena, "%s", header->game);
    return rbk_arena_check(&model->arena, error);
}

rbk_status ghost_gather_vocabulary(ghost_model *model, const ghost_training *training, rbk_error *error) {
    rbk_arena *arena = &model->arena;
    vocabulary self = {.model = model,
                       .buttons = empty_list(&model->buttons, RBK_MAX_BUTTONS, "buttons", arena),
                       .categories = empty_list(&model->categories, MAX_CATEGORIES, "categories", arena),
                       .actions = empty_list(&model->action_names, GHOST_MAX_ACTIONS, "actions", arena),
                       .fields = RBK_NEW(arena, rbk_field, GHOST_MAX_FIELDS)};
    model->fields.items = self.fields;
    model->actions = RBK_NEW(arena, ghost_action, GHOST_MAX_ACTIONS);
    RBK_TRY(rbk_arena_check(arena, error));

    for (int32_t i = 0; i < training->recording_count; i++) {
        const ghost_recording *recording = &training->recordings[i];
        rbk_reader *reader = NULL;
        RBK_TRY(rbk_reader_open(recording->source.path, &reader, error));
        rbk_status status = add_recording(&self, rbk_reader_header(reader), training, recording, error);
        rbk_reader_close(reader);
        if (status != RBK_OK)
            return rbk_error_at(error, "%s", recording->source.path);
    }
    return RBK_OK;
}
