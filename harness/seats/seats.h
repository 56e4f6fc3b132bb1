/* Agents that are plumbing. */
#ifndef RUNBACK_SEATS_H
#define RUNBACK_SEATS_H

#include <runback/agent.h>

extern const rbk_agent_api rbk_idle_agent, rbk_script_agent;

/* Only holds the name `plugin` among the kinds: the table that rbk_plugin_load finds takes its place. */
extern const rbk_agent_api rbk_plugin_agent;
/* The table lasts as long as the process. It may be shorter or longer than this build's. */
rbk_status rbk_plugin_load(const char *path, const rbk_agent_api **api, rbk_error *error);

#endif
