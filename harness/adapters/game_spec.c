#include "adapters/game_spec.h"

#include "adapters/exec_game.h"
#include "retro/game.h"

#include <string.h>

static rbk_status find_by_name(const char *name, const char *data_folder, const rbk_game_api **api, rbk_error *error) {
    if (rbk_game_find(name, 0, api, error) == RBK_OK)
        return RBK_OK;
    rbk_buffer names = {0};
    rbk_buffer_print(&names, "%s", RBK_BUILT_IN_GAMES);
    rbk_status status = rbk_retro_game_names(data_folder, &names, error);
    if (status == RBK_OK)
        status = rbk_choices_pick(rbk_buffer_text(&names), "game", name, &(int32_t){0}, error);
    rbk_buffer_free(&names);
    return status == RBK_OK ? rbk_retro_game_find(name, data_folder, api, error) : status;
}

static rbk_status load_library(const char *path, const rbk_game_api **api, rbk_error *error) {
    rbk_status status = rbk_game_load(path, api, error);
    if (status == RBK_OK || strstr(path, ".so"))
        return status;
    rbk_error cause = *error;
    return rbk_fail(error, status,
                    "%s. It was taken for a shared library; give a program as --game 'exec:COMMAND', and a ROM as "
                    "--game FILE.retro --set rom=FILE",
                    cause.message);
}

rbk_status rbk_game_spec_find(const char *text, const char *data_folder, const rbk_game_api **api, rbk_error *error) {
    if (strncmp(text, RBK_EXEC_GAME_PREFIX, strlen(RBK_EXEC_GAME_PREFIX)) == 0)
        return rbk_exec_game_load(text, api, error);
    if (rbk_word_ends(text, ".retro"))
        return rbk_retro_game_find(text, data_folder, api, error);
    if (strpbrk(text, "./"))
        return load_library(text, api, error);
    return find_by_name(text, data_folder, api, error);
}

rbk_status rbk_game_open_text(const char *text, rbk_options settings, const char *data_folder, rbk_game **game,
                              rbk_error *error) {
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    RBK_TRY(rbk_game_spec_find(text, data_folder, &api, error));
    RBK_TRY(rbk_data_open(data_folder, &data, error));
    return rbk_game_open(api, settings, data, game, error);
}
