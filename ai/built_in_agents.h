/* The built-in AIs. They include only the public headers, and so get nothing that a plugin doesn't. */
#pragma once

#include <runback/session.h>

/* The catalogue. An entry names an rbk_agent_api, which holds all that the harness knows about that kind. */
#define BUILT_IN_AGENTS(ENTRY) \
    ENTRY(adaptive_agent)      \
    ENTRY(random_agent)        \
    ENTRY(yomi_agent)          \
    ENTRY(persona_agent)       \
    ENTRY(rival_agent)         \
    ENTRY(ghost_agent)         \
    ENTRY(frequent_agent)      \
    ENTRY(repeat_agent)        \
    ENTRY(match_agent)

#define DECLARE_AGENT(table) extern const rbk_agent_api table;
BUILT_IN_AGENTS(DECLARE_AGENT)

/* With no data folder. */
extern const rbk_catalog built_in_catalog;
