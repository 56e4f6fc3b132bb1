/* Agents that are plumbing. */
#pragma once

#include "adapters/agent_spec.h"

#include <runback/agent.h>

extern const rbk_agent_api rbk_idle_agent, rbk_script_agent;

/* Only holds the name `plugin` among the kinds: the table that rbk_plugin_load finds takes its place. */
extern const rbk_agent_api rbk_plugin_agent;
/* The table lasts as long as the process. It may be shorter or longer than this build's. */
rbk_status rbk_plugin_load(const rbk_agent_spec *spec, const rbk_agent_api **api, rbk_error *error);

/* Whether the agent only predicts, in a game where that is enough to play. */
bool rbk_best_response_suits(const rbk_agent_api *api, const rbk_game *game);
/* Replaces an opened agent's table and pointer with those of a player that owns it. */
rbk_status rbk_best_response_wrap(rbk_agent_api *api, void **shared, const rbk_game *game, rbk_error *error);

/* Its path is the whole command. Once it has opened, rbk_exec_adopt fills in the child's name and calls. */
extern const rbk_agent_api rbk_exec_agent;
void rbk_exec_adopt(const void *shared, rbk_agent_api *api);
