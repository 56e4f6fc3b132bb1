#include "session/cpu_agent.h"

#include <runback/words.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char spec_prefix[] = "cpu:level=";

typedef struct cpu {
    int32_t level;
    char spec[sizeof spec_prefix + sizeof "-2147483648"];
} cpu;

rbk_status rbk_cpu_check_level(const rbk_game *game, int32_t level, rbk_error *error) {
    const rbk_cpu *own = game->info->cpu;
    if (!own)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' has no AI of its own", game->api->name);
    if (level < 1 || level > own->levels)
        return rbk_fail(error, RBK_ERROR_USAGE, "the own AI of '%s' has levels from 1 to %d, not %d", game->api->name,
                        own->levels, level);
    return RBK_OK;
}

static rbk_status cpu_open(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    int32_t level = 1;
    RBK_TRY(rbk_cpu_check_level(config->game, level, error));
    RBK_TRY(rbk_option_number(config->options, "level", 1, config->game->info->cpu->levels, &level, error));

    cpu *self = *shared = malloc(sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    self->level = level;
    snprintf(self->spec, sizeof self->spec, "%s%d", spec_prefix, level);
    return RBK_OK;
}

/* The game replaces this input. */
static rbk_status cpu_act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)self, (void)seat, (void)error;
    *input = 0;
    return RBK_OK;
}

static const rbk_agent_traits traits = {
    .size = sizeof(rbk_agent_traits),
    .safe_options = "level",
};

const rbk_agent_api rbk_cpu_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_WITH_TRAITS,
    .user = (void *)&traits,
    .name = "cpu",
    .options = "level",
    .open = cpu_open,
    .close = free,
    .act = cpu_act,
};

int32_t rbk_cpu_level(const rbk_agent *agent) {
    return agent && agent->api.open == cpu_open ? ((const cpu *)agent->shared)->level : 0;
}

const char *rbk_cpu_spec(const rbk_agent *agent) {
    return ((const cpu *)agent->shared)->spec;
}

int32_t rbk_cpu_spec_level(const char *spec) {
    int64_t level = 0;
    if (spec && strncmp(spec, spec_prefix, strlen(spec_prefix)) == 0)
        rbk_word_number(spec + strlen(spec_prefix), "level", 1, INT32_MAX, &level, &(rbk_error){0});
    return (int32_t)level;
}
