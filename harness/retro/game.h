/* An emulated game: a profile, played as instances that each have a console. */
#pragma once

#include "retro/profile.h"

enum { RBK_RETRO_REVISION = 1 };

/* The game that the profile describes. Like a plugin's table, it lasts as long as the program. */
rbk_status rbk_retro_game(rbk_file profile, const rbk_game_api **api, rbk_error *error);
/* The same from a path, or from the name of a profile that ships or is in the data folder, which may be NULL. */
rbk_status rbk_retro_game_find(const char *name, const char *data_folder, const rbk_game_api **api, rbk_error *error);
/* Adds those names, each after a space. */
rbk_status rbk_retro_game_names(const char *data_folder, rbk_buffer *names, rbk_error *error);

/* An open game's rules. It opens without its ROM and its core, which only an instance needs. */
typedef struct rbk_retro_rules {
    const rbk_profile *profile;
    const char *core;
    int32_t choices[RBK_PROFILE_SETTINGS]; /* of each setting's values; RBK_NOBODY for `any` */
    rbk_controls controls;
    rbk_emulator_config machine;
    rbk_error unplayable; /* why `machine` can't be used; or RBK_OK */
    rbk_arena arena;
} rbk_retro_rules;
