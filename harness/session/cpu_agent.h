/* `cpu`: the game's own AI. The agent does nothing itself; it has the session start the instance at its level. */
#pragma once

#include <runback/session.h>

extern const rbk_agent_api rbk_cpu_agent;

/* 0 unless the agent is `cpu`. It may be NULL. */
int32_t rbk_cpu_level(const rbk_agent *agent);

/* A recording names it as `cpu:level=N`, however it was typed. The second gives 0 for any other text, or NULL. */
const char *rbk_cpu_spec(const rbk_agent *agent);
int32_t rbk_cpu_spec_level(const char *spec);

rbk_status rbk_cpu_check_level(const rbk_game *game, int32_t level, rbk_error *error);
