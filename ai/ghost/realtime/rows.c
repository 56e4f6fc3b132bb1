#include "ghost/realtime/rows.h"

#include <string.h>

typedef struct row_reader {
    group_rows *rows;
    ghost_model *model;
    int32_t player;
    frame_data known;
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
    return frame_data_make(recorded, side, &self->arena, &self->known, error);
}

static void know_input(known_inputs *inputs, rbk_input input) {
    for (int32_t i = 0; i < inputs->count; i++)
        if (inputs->items[i] == input)
            return;
    if (inputs->count < MAX_KNOWN_INPUTS)
        inputs->items[inputs->count++] = input;
}

static void add_action_rows(row_reader *self, situation *now, const row_move *move) {
    group_rows *rows = self->rows;
    int32_t lately[GHOST_MAX_ACTIONS], actions = self->model->action_names.count;
    int32_t width = fitted(self->model)->feature_count;
    if (RBK_LENGTH(rows->action_moves, row_move) >= MOST_ACTION_ROWS / actions)
        return;
    habits_predict(&self->learned->own_habits, now->own_actions, actions, RBK_NOBODY, lately);
    for (int32_t action = 0; action < actions; action++) {
        situation_weigh_action(now, self->learned, &self->known, action, lately[action], now->features + width);
        rbk_buffer_add(&rows->action_features, now->features, (size_t)(width + ACTION_FEATURES) * sizeof(int16_t));
    }
    rbk_buffer_add(&rows->action_moves, move, sizeof *move);
    habits_add(&fitted(self->model)->players[self->player].usual, now->own_actions, move->move.action, actions, false);

    ghost_action *started = &self->model->actions[move->move.action];
    if (!started->buttons) /* the game has no `perform` to say */
        started->buttons = move->move.held;
}

static void observe(void *user, const ghost_view *view, ghost_move move, bool held_out) {
    row_reader *self = user;
    group_rows *rows = self->rows;
    situation *now = &self->seats[view->seat];
    situation_observe(now, self->learned, &self->known, &rows->inputs, view);
    now->features[FEATURE_PLAYER] = (int16_t)fitted(self->model)->players[self->player].label;
    if (move.action == RBK_NOBODY && (move.held != now->held || rows->inputs.count == 0))
        know_input(&rows->inputs, move.held);
    if (held_out || RBK_LENGTH(rows->moves, row_move) >= MOST_ROWS)
        return;

    row_move made = {move, self->player, now->own_actions};
    rbk_buffer_add(&rows->features, now->features, (size_t)fitted(self->model)->feature_count * sizeof(int16_t));
    rbk_buffer_add(&rows->moves, &made, sizeof made);
    if (move.action != RBK_NOBODY)
        add_action_rows(self, now, &made);
}

static void notice(void *user, const rbk_notice *told, bool held_out) {
    (void)held_out;
    row_reader *self = user;
    situation_notice(&self->seats[told->seat], self->learned, &self->known, told);
}

rbk_status rows_add_recording(group_rows *rows, ghost_model *model, const rbk_game *today,
                              const ghost_recording *recording, rbk_error *error) {
    row_reader self = {.rows = rows, .model = model, .player = recording->player};
    rbk_status status = ghost_watch(model, today, recording, &(ghost_watcher){&self, begin, observe, notice}, error);
    rbk_arena_free(&self.arena);
    bool failed =
        rows->features.failed || rows->moves.failed || rows->action_features.failed || rows->action_moves.failed;
    return status == RBK_OK && failed ? rbk_fail_memory(error) : status;
}

static void predict_usual(const ghost_model *model, const row_move *move, int32_t left_out, int32_t *chances) {
    habits_predict(&fitted(model)->players[move->player].usual, move->own_actions, model->action_names.count, left_out,
                   chances);
}

static bool same_habit_context(const row_move *a, const row_move *b) {
    return a->player == b->player && memcmp(&a->own_actions, &b->own_actions, sizeof a->own_actions) == 0;
}

void rows_apply_habits(group_rows *rows, const ghost_model *model) {
    int32_t chances[GHOST_MAX_ACTIONS], actions = model->action_names.count, width = fitted(model)->feature_count;
    const row_move *moves = RBK_ITEMS(rows->moves, row_move);
    int16_t *row = RBK_ITEMS(rows->features, int16_t), usual_next = 0;
    for (int32_t i = 0; i < RBK_LENGTH(rows->moves, row_move); i++, row += width) {
        if (i == 0 || !same_habit_context(&moves[i], &moves[i - 1])) {
            predict_usual(model, &moves[i], RBK_NOBODY, chances);
            usual_next = likeliest_label(chances, actions);
        }
        row[FEATURE_USUAL_NEXT] = usual_next;
    }

    moves = RBK_ITEMS(rows->action_moves, row_move);
    row = RBK_ITEMS(rows->action_features, int16_t);
    for (int32_t i = 0; i < RBK_LENGTH(rows->action_moves, row_move); i++) {
        predict_usual(model, &moves[i], RBK_NOBODY, chances);
        usual_next = likeliest_label(chances, actions);
        /* An action must not foretell itself. */
        predict_usual(model, &moves[i], moves[i].move.action, chances);
        for (int32_t action = 0; action < actions; action++, row += width + ACTION_FEATURES) {
            row[FEATURE_USUAL_NEXT] = usual_next;
            row[width + ACTION_USUAL] = usual_feature(chances[action]);
        }
    }
}

void rows_free(group_rows *rows) {
    rbk_buffer_free(&rows->features);
    rbk_buffer_free(&rows->moves);
    rbk_buffer_free(&rows->action_features);
    rbk_buffer_free(&rows->action_moves);
    *rows = (group_rows){0};
}
