/* `--game exec:COMMAND`: a game in a child process. docs/guide/your-game-any-language.md has the protocol. */
#pragma once

#include <runback/game.h>

#define RBK_EXEC_GAME_PREFIX "exec:"

/* Runs the command and asks what game it is. `spec` starts with the prefix. */
rbk_status rbk_exec_game_load(const char *spec, const rbk_game_api **api, rbk_error *error);

/* Ends the child that waits for work. Call it once every game opened from the table has closed. It does nothing to NULL
 * or to another kind of table. */
void rbk_exec_game_unload(const rbk_game_api *api);
