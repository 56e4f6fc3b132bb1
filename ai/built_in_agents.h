/* The built-in AIs. They include only the public headers, and so get nothing that a plugin doesn't. */
#ifndef RUNBACK_AI_BUILT_IN_AGENTS_H
#define RUNBACK_AI_BUILT_IN_AGENTS_H

#include <runback/agent.h>

extern const rbk_agent_api adaptive_agent, random_agent, persona_agent, ghost_agent, yomi_agent;
extern const rbk_agent_api frequent_agent, repeat_agent, match_agent;

#define PERSONA_FILES ((rbk_data_kind){"personas", ".persona"})

enum { BUILT_IN_AGENT_COUNT = 8 };
extern const rbk_agent_api *const built_in_agents[BUILT_IN_AGENT_COUNT];

#endif
