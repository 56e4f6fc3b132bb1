#include "adapters/game_spec.h"

#include <string.h>

rbk_status rbk_game_spec_find(const char *text, const char *data_folder, const rbk_game_api **api, rbk_error *error) {
    (void)data_folder;
    if (strpbrk(text, "./"))
        return rbk_game_load(text, api, error);
    return rbk_game_find(text, 0, api, error);
}
