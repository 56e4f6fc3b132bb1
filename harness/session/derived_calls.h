/* The calls that a game with controls leaves to the harness. */
#pragma once

#include <runback/controls.h>

/* Fills in what the table and the info lack, and wraps `*rules` to match. It does nothing to a game without controls.
 */
rbk_status rbk_derive_calls(rbk_game_api *api, rbk_game_info *info, const void **rules, rbk_arena *arena,
                            rbk_error *error);
