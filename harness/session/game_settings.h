/* A game's local settings, which name files on this machine, and the values of float fields. */
#pragma once

#include <runback/game.h>

/* Reads the value as the bits of a float field. */
rbk_status rbk_float_setting(rbk_option setting, int32_t *field, rbk_error *error);

bool rbk_setting_is_local(const rbk_game_api *api, const char *key);

/* The settings without the local ones, as anything that was read from a stored file must be. */
rbk_options rbk_settings_without_local(const rbk_game_api *api, rbk_options settings, rbk_arena *arena);

/* A copy of the table in which the local ones among the settings are the defaults, so that they reach every `open`. */
void rbk_game_table_localise(const rbk_game_api *api, rbk_options settings, rbk_arena *arena, rbk_game_api *table);
