#include "env/opponents.h"

enum { DRAW_STREAM = 0xff }; /* neither the game's nor an agent's */

rbk_status rbk_opponents_make(const rbk_env_config *config, rbk_arena *arena, rbk_opponents *opponents,
                              rbk_error *error) {
    *opponents = (rbk_opponents){.game = config->game};
    if (config->opponents.count == 0)
        return RBK_OK;
    if (!config->catalog)
        return rbk_fail(error, RBK_ERROR_USAGE, "opponents need a catalogue, such as rbk_catalog_built_in()");

    rbk_catalog catalog = *config->catalog;
    if (catalog.data_folder)
        catalog.data_folder = rbk_arena_print(arena, "%s", catalog.data_folder);
    RBK_TRY(rbk_opponent_specs_parse(&catalog, config->opponents, arena, &opponents->specs, error));
    opponents->agents = RBK_NEW(arena, rbk_agent *, (size_t)config->count * (size_t)opponents->specs.count);
    if (!opponents->agents)
        return rbk_fail_memory(error);
    opponents->env_count = config->count;
    return RBK_OK;
}

void rbk_opponents_close(rbk_opponents *opponents) {
    for (size_t i = 0; i < (size_t)opponents->env_count * (size_t)opponents->specs.count; i++)
        rbk_agent_close(opponents->agents[i]);
}

int32_t rbk_opponents_draw(const rbk_opponents *opponents, uint64_t seed) {
    rbk_random random = rbk_random_stream(seed, DRAW_STREAM);
    return rbk_random_below(&random, opponents->specs.count);
}

/* A child process, a plugin or a kind without `create` may count on playing one session at a time. */
static bool serves_all_environments(const rbk_agent_spec *spec) {
    return spec->source == RBK_SOURCE_CATALOG && spec->kind->create;
}

rbk_status rbk_opponents_open(rbk_opponents *opponents, int32_t env_index, int32_t number, rbk_agent **agent,
                              rbk_error *error) {
    const rbk_agent_spec *spec = &opponents->specs.items[number];
    size_t owner = serves_all_environments(spec) ? 0 : (size_t)env_index;
    rbk_agent **kept = &opponents->agents[owner * (size_t)opponents->specs.count + (size_t)number];
    if (!*kept)
        RBK_TRY(rbk_agent_spec_open(spec, opponents->game, kept, error));
    *agent = *kept;
    return RBK_OK;
}
