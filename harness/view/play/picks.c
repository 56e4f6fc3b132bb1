/* The fighters and the stage that the select screen offers, and the game that they make. */
#include "view/play/play.h"

static const char *const pick_keys[PICK_COUNT] = {"p1.fighter", "p2.fighter", "stage"};

/* The choices are the setting as it stands, then the other fixtures. */
static rbk_status prepare_pick(play *self, rbk_data *data, int32_t index, rbk_error *error) {
    rbk_names names = {0};
    RBK_TRY(rbk_data_list(data, index < RBK_SIDES ? RBK_FIGHTER_FILES : RBK_STAGE_FILES, &names, error));
    const char **choices = RBK_NEW(&self->arena, const char *, names.count + 1),
               *given = rbk_option_text(self->config->settings, pick_keys[index]);
    if (!choices)
        return rbk_fail_memory(error);
    int32_t count = 1;
    choices[0] = given ? given : rbk_option_text(rbk_duel.defaults, pick_keys[index]);
    for (int32_t i = 0; i < names.count; i++)
        if (!rbk_word_is(names.items[i], choices[0]))
            choices[count++] = rbk_arena_print(&self->arena, "%s", names.items[i]);
    self->picks[index] = (pick){{choices, count}, 0};
    return RBK_OK;
}

rbk_status picks_prepare(play *self, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_status status = rbk_data_open(self->config->catalog->data_folder, &data, error);
    for (int32_t i = 0; status == RBK_OK && i < PICK_COUNT; i++)
        status = prepare_pick(self, data, i, error);
    rbk_data_close(data);
    return status;
}

rbk_status picks_apply(play *self, rbk_error *error) {
    rbk_option picked[PICK_COUNT];
    for (int32_t i = 0; i < PICK_COUNT; i++)
        picked[i] = (rbk_option){pick_keys[i], self->picks[i].choices.items[self->picks[i].chosen]};
    rbk_session_destroy(self->backdrop);
    rbk_game_close(self->game);
    self->backdrop = NULL;
    self->game = NULL;
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(self->config->catalog->data_folder, &data, error));
    RBK_TRY(rbk_game_open(&rbk_duel, play_join_options(self, self->config->settings, picked, PICK_COUNT), data,
                          &self->game, error));
    return rbk_session_create(&(rbk_session_config){.game = self->game, .seed = fight_next_seed(self)}, &self->backdrop,
                              error);
}
