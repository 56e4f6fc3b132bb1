/* Learns from other players, one at a time. Each is predicted from those before, which sets the starting weights. */
#include "predictors/mix/mix.h"

#include <runback/actions.h>

typedef struct prior_trainer {
    mix_design *design;
    mix_model model;
    rbk_arena arena;
    int32_t *actions, *contexts; /* our number for each of the file's, or RBK_NOBODY */
} prior_trainer;

static int32_t *translate(rbk_names theirs, rbk_names ours, rbk_arena *arena) {
    int32_t *numbers = RBK_NEW(arena, int32_t, theirs.count);
    for (int32_t i = 0; numbers && i < theirs.count; i++)
        numbers[i] =
            i < ours.count && rbk_word_is(ours.items[i], theirs.items[i]) ? i : rbk_names_find(ours, theirs.items[i]);
    return numbers;
}

static rbk_status train_on_player(void *user, const rbk_action_list *list, rbk_error *error) {
    prior_trainer *self = user;
    if (list->first_in_file) {
        rbk_arena_free(&self->arena);
        self->actions = translate(list->info->actions, self->design->info->actions, &self->arena);
        self->contexts = translate(list->info->contexts, self->design->info->contexts, &self->arena);
        RBK_TRY(rbk_arena_check(&self->arena, error));
    }
    mix_history history = {0};
    for (int32_t i = 0; i < list->count; i++) {
        rbk_event event = list->events[i];
        if (event.action < 0 || event.action >= list->info->actions.count)
            continue;
        event.action = self->actions[event.action];
        event.context = event.context >= 0 && event.context < list->info->contexts.count ? self->contexts[event.context]
                                                                                         : RBK_NOBODY;
        if (event.actor == list->seat)
            mix_note(&self->model, self->design, &history, &event);
        else
            mix_note_own(&history, &event);
    }
    RBK_TRY(mix_check(&self->model, error));
    mix_add_to_prior(&self->model, self->design);
    RBK_TRY(rbk_buffer_check(&self->design->prior.slots, error));
    return rbk_buffer_check(&self->design->prior.tallies, error);
}

rbk_status mix_read_prior(mix_design *design, const char *path, rbk_error *error) {
    prior_trainer self = {.design = design};
    mix_forget(&self.model, design);
    rbk_status status = rbk_actions_read(path, train_on_player, &self, error);
    mix_free(&self.model);
    rbk_arena_free(&self.arena);
    if (status == RBK_OK && design->prior.situations == 0)
        return rbk_fail(
            error, RBK_ERROR_USAGE,
            "the prior '%s' has none of this game's actions; give recordings or a table that name them alike", path);
    return status;
}
