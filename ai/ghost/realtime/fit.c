/* Deals the players into groups, and fits each group on its rows. */
#include "ghost/realtime/rows.h"

/* The recordings of the player whose first is this one. */
static ghost_training own_recordings(const ghost_training *all, int32_t first) {
    ghost_training own = {all->game, all->recordings + first, 1, all->recorded_game};
    while (first + own.recording_count < all->recording_count &&
           own.recordings[own.recording_count].player == own.recordings->player)
        own.recording_count++;
    return own;
}

static rbk_status add_player(ghost_model *model, const ghost_training *own, int32_t label, group_rows *rows,
                             rbk_error *error) {
    realtime_model *fitted = model->fitted;
    realtime_player *player = &fitted->players[own->recordings->player];
    player->group = fitted->group_count;
    player->label = label;
    RBK_TRY(usual_habits_fit(model, own, &player->usual, error));
    for (int32_t i = 0; i < own->recording_count; i++)
        RBK_TRY(rows_add_recording(rows, model, own, &own->recordings[i], error));
    return RBK_OK;
}

/* Groups are as near one size as may be. One closes early rather than leave a player too little room. */
static rbk_status fit_groups(ghost_model *model, const ghost_training *training, group_rows *rows, rbk_error *error) {
    realtime_model *fitted = model->fitted;
    int32_t groups = (model->player_count + MAX_GROUP - 1) / MAX_GROUP;
    int32_t group_size = (model->player_count + groups - 1) / groups;
    int64_t all_rows = 0;
    for (int32_t first = 0, members = 0; first < training->recording_count;) {
        ghost_training own = own_recordings(training, first);
        RBK_TRY(add_player(model, &own, members++, rows, error));
        first += own.recording_count;

        int32_t row_count = RBK_LENGTH(rows->moves, ghost_move);
        if (first == training->recording_count || members == group_size || row_count >= MOST_ROWS / 2) {
            RBK_TRY(group_fit(model, rows, &fitted->groups[fitted->group_count++], error));
            rows_clear(rows);
            all_rows += row_count;
            members = 0;
        }
    }
    return all_rows > 0 ? RBK_OK : rbk_fail(error, RBK_ERROR_USAGE, "the recordings hold no play to clone");
}

rbk_status realtime_fit(ghost_model *model, const ghost_training *training, rbk_error *error) {
    realtime_model *fitted = model->fitted = RBK_NEW(&model->arena, realtime_model, 1);
    if (!fitted)
        return rbk_fail_memory(error);
    *fitted = (realtime_model){.groups = RBK_NEW(&model->arena, player_group, model->player_count),
                               .feature_count = situation_feature_count(model),
                               .players = RBK_NEW(&model->arena, realtime_player, model->player_count)};
    RBK_TRY(rbk_arena_check(&model->arena, error));

    group_rows rows = {0};
    rbk_status status = fit_groups(model, training, &rows, error);
    rows_free(&rows);
    return status;
}
