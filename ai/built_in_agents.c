#include "built_in_agents.h"

#define ADDRESS_OF(table) &(table),
static const rbk_agent_api *const kinds[] = {BUILT_IN_AGENTS(ADDRESS_OF)};

const rbk_catalog built_in_catalog = {kinds, RBK_COUNT(kinds), NULL};

const rbk_catalog *rbk_catalog_built_in(void) {
    return &built_in_catalog;
}
