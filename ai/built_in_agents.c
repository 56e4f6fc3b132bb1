#include "built_in_agents.h"

const rbk_agent_api *const built_in_agents[BUILT_IN_AGENT_COUNT] = {&adaptive_agent, &random_agent, &yomi_agent,
                                                                    &persona_agent,  &ghost_agent,  &frequent_agent,
                                                                    &repeat_agent,   &match_agent};
