/* Games, sessions and agents, for tests that call the library. */
#include "support.h"

#include "built_in_agents.h"

#include <string.h>

const rbk_game *open_game(const char *name, const char *settings) {
    rbk_option items[16];
    int32_t count = 0;
    for (char *word = strtok((char *)text_of("%s", settings), " "); word; word = strtok(NULL, " "))
        must(rbk_option_parse(word, &test_arena, &items[count++], &error));
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_game_find(name, 0, &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(api, (rbk_options){items, count}, data, &game, &error));
    return keep_reachable(game);
}

const rbk_game *open_duel(const char *settings) {
    return open_game("duel", settings);
}

rbk_session *open_session(const rbk_game *game, const char *first, const char *second, uint64_t seed) {
    rbk_session_config config = {.game = game, .seed = seed};
    const char *specs[] = {first, second};
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (specs[side]) {
            must(rbk_agent_open(&built_in_catalog, specs[side], game, &config.agents[side], &error));
            keep_reachable(config.agents[side]);
        }
    rbk_session *session = NULL;
    must(rbk_session_create(&config, &session, &error));
    return keep_reachable(session);
}

void play_frames(rbk_session *session, int32_t frames) {
    for (int32_t i = 0; i < frames; i++)
        must(rbk_session_step(session, NULL, &error));
}

uint64_t frame_digest(const rbk_game_info *info, const rbk_frame *frame, uint64_t seed) {
    uint64_t digest = rbk_state_hash(frame->state, info->state.count, seed);
    digest = rbk_state_hash(frame->inputs, rbk_seat_count(info), digest);
    return rbk_bytes_hash((rbk_bytes){frame->events, (size_t)frame->event_count * sizeof(rbk_event)}, digest);
}

rbk_agent *open_agent(const char *spec) {
    rbk_agent *agent = NULL;
    must(rbk_agent_open(&built_in_catalog, spec, open_duel(""), &agent, &error));
    return keep_reachable(agent);
}

void *new_mind(const rbk_agent *agent) {
    void *mind = NULL;
    must(agent->api.create(agent->shared, &(rbk_agent_start){.random = {1}}, &mind, &error));
    return keep_reachable(mind);
}

rbk_bytes saved_mind(const rbk_agent *agent, const void *mind, rbk_save_kind kind) {
    rbk_buffer saved = {0};
    must(agent->api.save(mind, kind, &saved, &error));
    return (rbk_bytes){keep_reachable(saved.data), saved.size};
}

bool minds_alike(const rbk_agent *agent, const void *first, const void *second, rbk_save_kind kind) {
    rbk_bytes a = saved_mind(agent, first, kind), b = saved_mind(agent, second, kind);
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}
