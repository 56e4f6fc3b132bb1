#include "recording/lean_states.h"

#include "session/session_private.h"

static bool is_just_before(const rbk_lean_player *player, int32_t first) {
    return player->instance && rbk_instance_frame(player->instance) == first - 1;
}

bool rbk_lean_can_start(const rbk_lean_player *player, int32_t first, bool has_saved) {
    return !player->game || !player->game->api->instances || first == 1 || is_just_before(player, first) ||
           (has_saved && rbk_game_can_save(player->game));
}

static rbk_status play_array(const rbk_game *game, const rbk_chunk *chunk, int32_t *state, rbk_error *error) {
    const int32_t *before = RBK_ITEMS(chunk->before, int32_t);
    const rbk_input *inputs = RBK_ITEMS(chunk->inputs, rbk_input);
    RBK_TRY(rbk_game_check_state(game, chunk->first - 1, before, error));
    for (int32_t row = 0; row < chunk->count; row++) {
        memcpy(state, before, chunk->before.size);
        game->api->step(game->rules, state, inputs, &(rbk_events){0});
        before = state;
        state += game->info->state.count;
        inputs += rbk_seat_count(game->info);
    }
    return RBK_OK;
}

static rbk_status move_instance(rbk_lean_player *player, const rbk_header *header, const rbk_chunk *chunk,
                                rbk_error *error) {
    rbk_instance_start start = rbk_header_start(header);
    if (!player->instance)
        RBK_TRY(rbk_instance_open(player->game, &start, &player->instance, error));
    if (is_just_before(player, chunk->first))
        return RBK_OK;
    if (chunk->first == 1)
        return rbk_instance_reset(player->instance, error);
    if (chunk->saved.size == 0 && rbk_game_can_save(player->game))
        return rbk_fail(error, RBK_ERROR_MISMATCH,
                        "this lean recording has no saved state to go on from after its gap");
    return rbk_instance_load(player->instance, chunk->first - 1, rbk_buffer_bytes(&chunk->saved), error);
}

static rbk_status play_instance(rbk_lean_player *player, const rbk_header *header, const rbk_chunk *chunk,
                                int32_t *state, rbk_error *error) {
    const rbk_input *inputs = RBK_ITEMS(chunk->inputs, rbk_input);
    RBK_TRY(move_instance(player, header, chunk, error));
    for (int32_t row = 0; row < chunk->count; row++) {
        RBK_TRY(rbk_instance_step(player->instance, inputs, NULL, error));
        memcpy(state, rbk_instance_state(player->instance), chunk->before.size);
        state += header->info.state.count;
        inputs += rbk_seat_count(&header->info);
    }
    return RBK_OK;
}

rbk_status rbk_lean_fill_states(rbk_lean_player *player, const rbk_header *header, rbk_chunk *chunk, rbk_error *error) {
    int32_t *state = rbk_buffer_grow(&chunk->states, (size_t)chunk->count * chunk->before.size);
    if (!state)
        return rbk_fail_memory(error);
    if (player->game->api->instances)
        RBK_TRY(play_instance(player, header, chunk, state, error));
    else
        RBK_TRY(play_array(player->game, chunk, state, error));

    uint64_t hash = chunk->hash_before;
    for (int32_t row = 0; row < chunk->count; row++, state += header->info.state.count)
        hash = rbk_state_hash(state, header->info.state.count, hash);
    if (hash != chunk->hash)
        return rbk_fail(error, RBK_ERROR_MISMATCH,
                        "this lean recording no longer replays between frames %d and %d (see `runback verify`)",
                        chunk->first, chunk->first + chunk->count - 1);
    return RBK_OK;
}
