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

static rbk_options settings_with_picks(play *self) {
    rbk_option picked[PICK_COUNT];
    for (int32_t i = 0; i < PICK_COUNT; i++)
        picked[i] = (rbk_option){pick_keys[i], self->picks[i].choices.items[self->picks[i].chosen]};
    return play_join_options(self, self->config->settings, picked, PICK_COUNT);
}

static rbk_status check_playable(const rbk_game *game, rbk_error *error) {
    const char *name = game->api->name;
    if (rbk_seat_count(game->info) != RBK_SIDES)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the game '%s' has %d seats, and `play` needs one a side; `runback record` "
                        "plays it between agents",
                        name, rbk_seat_count(game->info));
    if (!game->api->draw)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the game '%s' has no `draw`, so a person would see nothing to play by; give it one. "
                        "`runback record` and `runback watch` work without",
                        name);
    if (game->info->buttons.count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' has no buttons for a person to press", name);
    return RBK_OK;
}

rbk_status picks_apply(play *self, rbk_error *error) {
    rbk_session_destroy(self->backdrop);
    rbk_game_close(self->game);
    self->backdrop = NULL;
    self->game = NULL;

    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(self->config->catalog->data_folder, &data, error));
    if (self->is_duel) {
        RBK_TRY(rbk_game_open(&rbk_duel, settings_with_picks(self), data, &self->game, error));
    } else {
        RBK_TRY(rbk_game_open(self->config->game, self->config->settings, data, &self->game, error));
        RBK_TRY(check_playable(self->game, error));
    }
    return rbk_session_create(&(rbk_session_config){.game = self->game, .seed = fight_next_seed(self)}, &self->backdrop,
                              error);
}
