/* Agents that are plumbing. */
#ifndef RUNBACK_SEATS_H
#define RUNBACK_SEATS_H

#include <runback/agent.h>

extern const rbk_agent_api rbk_idle_agent, rbk_script_agent;

#endif
