#include "ghost/realtime/rows.h"

typedef struct row_reader {
    group_rows *rows;
    ghost_model *model;
    player_knowledge player;
    experience *learned;
    situation *seats;
    rbk_arena arena;
} row_reader;

static realtime_model *fitted(const ghost_model *model) {
    return model->fitted;
}

static rbk_status begin(void *user, const ghost_translation *recorded, int32_t side, rbk_error *error) {
    row_reader *self = user;
    self->learned = RBK_NEW(&self->arena, experience, 1);
    self->seats = RBK_NEW(&self->arena, situation, recorded->game->info->seats[side]);
    return frame_data_make(recorded, side, &self->arena, &self->player.frames, error);
}

static void know_input(known_inputs *inputs, rbk_input input) {
    for (int32_t i = 0; i < inputs->count; i++)
        if (inputs->items[i] == input)
            return;
    if (inputs->count < MAX_KNOWN_INPUTS)
        inputs->items[inputs->count++] = input;
}

static void add_action_rows(row_reader *self, situation *now, ghost_move move) {
    group_rows *rows = self->rows;
    int32_t usual[GHOST_MAX_ACTIONS], actions = self->model->action_names.count;
    int32_t width = fitted(self->model)->feature_count;
    if (RBK_LENGTH(rows->action_moves, ghost_move) >= MOST_ACTION_ROWS / actions)
        return;
    /* An action is left out of the habits, or it would foretell itself. */
    habits_predict(self->player.usual, &self->learned->own_habits, now->own_actions, actions, move.action, usual);
    for (int32_t action = 0; action < actions; action++) {
        situation_weigh_action(now, self->learned, &self->player.frames, action, usual[action], now->features + width);
        rbk_buffer_add(&rows->action_features, now->features, (size_t)(width + ACTION_FEATURES) * sizeof(int16_t));
    }
    rbk_buffer_add(&rows->action_moves, &move, sizeof move);

    ghost_action *started = &self->model->actions[move.action];
    if (!started->buttons) /* the game has no `perform` to say */
        started->buttons = move.held;
}

static bool is_full(const group_rows *rows) {
    return RBK_LENGTH(rows->moves, ghost_move) >= MOST_ROWS;
}

static void observe(void *user, const ghost_view *view, ghost_move move, bool held_out) {
    row_reader *self = user;
    group_rows *rows = self->rows;
    situation *now = &self->seats[view->seat];
    if (!is_full(rows))
        situation_observe(now, self->learned, &self->player, view);
    if (move.action == RBK_NOBODY && (move.held != view->last_input || rows->inputs.count == 0))
        know_input(&rows->inputs, move.held);
    if (held_out || is_full(rows))
        return;

    rbk_buffer_add(&rows->features, now->features, (size_t)fitted(self->model)->feature_count * sizeof(int16_t));
    rbk_buffer_add(&rows->moves, &move, sizeof move);
    rbk_buffer_add(&rows->held_before, &now->held, sizeof now->held);
    if (move.action != RBK_NOBODY)
        add_action_rows(self, now, move);
}

static void notice(void *user, const rbk_notice *told, bool held_out) {
    (void)held_out;
    row_reader *self = user;
    if (!is_full(self->rows))
        situation_notice(&self->seats[told->seat], self->learned, &self->player.frames, told);
}

rbk_status rows_add_recording(group_rows *rows, ghost_model *model, const ghost_training *training,
                              const ghost_recording *recording, rbk_error *error) {
    const realtime_player *player = &fitted(model)->players[recording->player];
    row_reader self = {.rows = rows,
                       .model = model,
                       .player = {.inputs = &rows->inputs, .usual = &player->usual, .label = player->label}};
    rbk_status status = ghost_watch(model, training, recording, &(ghost_watcher){&self, begin, observe, notice}, error);
    rbk_arena_free(&self.arena);
    bool failed = rows->features.failed || rows->moves.failed || rows->held_before.failed ||
                  rows->action_features.failed || rows->action_moves.failed;
    return status == RBK_OK && failed ? rbk_fail_memory(error) : status;
}

static void for_each_buffer(group_rows *rows, void (*change)(rbk_buffer *buffer)) {
    rbk_buffer *buffers[] = {&rows->features, &rows->moves, &rows->held_before, &rows->action_features,
                             &rows->action_moves};
    for (int32_t i = 0; i < RBK_COUNT(buffers); i++)
        change(buffers[i]);
}

static void empty_buffer(rbk_buffer *buffer) {
    rbk_buffer_cut(buffer, 0);
}

void rows_clear(group_rows *rows) {
    for_each_buffer(rows, empty_buffer);
    rows->inputs = (known_inputs){0};
}

void rows_free(group_rows *rows) {
    for_each_buffer(rows, rbk_buffer_free);
}
