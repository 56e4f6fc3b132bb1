#include <runback/agent.h>

#include <string.h>

rbk_agent_traits rbk_agent_traits_of(const rbk_agent_api *api) {
    rbk_agent_traits traits = {0};
    const rbk_agent_traits *given = api->version == RBK_AGENT_WITH_TRAITS ? api->user : NULL;
    if (given)
        memcpy(&traits, given, given->size < sizeof traits ? given->size : sizeof traits);
    return traits;
}
