/* Makes a plugin of the built-in AI that the build names in PLUGIN_AGENT. */
#include "built_in_agents.h"

#ifndef PLUGIN_AGENT
#define PLUGIN_AGENT adaptive_agent
#endif

const rbk_agent_api *rbk_agent_plugin(void) {
    return &PLUGIN_AGENT;
}
