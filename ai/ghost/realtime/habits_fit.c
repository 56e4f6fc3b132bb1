/* Counts a player's habits, and finds how far they keep to those, and how far to what they have just been doing. */
#include "ghost/realtime/realtime.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WEIGHED = 2000 };       /* actions: plenty to choose two weights by */
enum { MOST_SUMMARISED = 1 << 20 }; /* actions in all; later recordings are read again by each fit */

typedef struct taken_action {
    habit_context context;
    int32_t action;
    bool starts_session, held_out;
} taken_action;

typedef struct summarised_action {
    int32_t seat;
    int16_t action;
    uint8_t match; /* as `held_out` counts them */
} summarised_action;

typedef struct action_reader {
    ghost_model *model;
    usual_habits *usual;
    rbk_buffer taken; /* of taken_action */
    /* The recording that was read last. */
    const rbk_game *game;
    rbk_buffer actions; /* of summarised_action */
    int32_t seats;
    uint8_t match;
} action_reader;

static rbk_status begin(void *user, const ghost_translation *recorded, int32_t side, rbk_error *error) {
    (void)error;
    action_reader *self = user;
    rbk_buffer_cut(&self->actions, 0);
    self->game = recorded->game;
    self->seats = recorded->game->info->seats[side];
    self->match = 0;
    return RBK_OK;
}

static void notice(void *user, const rbk_notice *told, bool held_out) {
    (void)held_out;
    action_reader *self = user;
    if (told->kind == RBK_NOTICE_MATCH_END)
        self->match = (uint8_t)((self->match + 1) % 64);
    if (told->kind != RBK_NOTICE_OWN_ACTION || told->event.action == RBK_NOBODY)
        return;
    summarised_action one = {told->seat, (int16_t)told->event.action, self->match};
    rbk_buffer_add(&self->actions, &one, sizeof one);
}

static rbk_status count_actions(action_reader *self, const ghost_summary *summary, uint64_t held_out_matches,
                                rbk_error *error) {
    rbk_names names = self->model->action_names;
    habit_context *seats = calloc((size_t)summary->seats, sizeof *seats);
    if (!seats)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < summary->action_count; i++) {
        const summarised_action *one = &summary->actions[i];
        int32_t action = rbk_names_find(names, summary->action_names.items[one->action]);
        taken_action taken = {seats[one->seat], action, i == 0, held_out_matches >> one->match & 1};
        if (!taken.held_out)
            habits_add(&self->usual->recorded, taken.context, action, names.count, false);
        if (RBK_LENGTH(self->taken, taken_action) < MOST_WEIGHED)
            rbk_buffer_add(&self->taken, &taken, sizeof taken);
        habit_context_add(&seats[one->seat], action);
    }
    free(seats);
    return RBK_OK;
}

/* Where today's game stands in for the recorded one, another model may take an action for a different one. */
static void keep_actions(action_reader *self, const ghost_training *own, const ghost_summary *read,
                         ghost_summary *kept) {
    realtime_model *fitted = self->model->fitted;
    if (self->game == own->game || read->action_count > MOST_SUMMARISED - fitted->summarised_actions)
        return;
    fitted->summarised_actions += read->action_count;
    const void *actions = rbk_arena_copy(&self->model->arena, self->actions.data, self->actions.size);
    *kept = (ghost_summary){kept->start_hash, actions, read->action_count, read->seats, read->action_names};
}

static rbk_status add_recording(action_reader *self, const ghost_training *own, const ghost_recording *recording,
                                rbk_error *error) {
    if (recording->summary && recording->summary->actions)
        return count_actions(self, recording->summary, recording->source.held_out, error);

    RBK_TRY(ghost_watch(self->model, own, recording, &(ghost_watcher){self, begin, .notice = notice}, error));
    RBK_TRY(rbk_buffer_check(&self->actions, error));
    ghost_summary read = {.actions = RBK_ITEMS(self->actions, summarised_action),
                          .action_count = RBK_LENGTH(self->actions, summarised_action),
                          .seats = self->seats,
                          .action_names = self->model->action_names};
    if (recording->new_summary)
        keep_actions(self, own, &read, recording->new_summary);
    RBK_TRY(rbk_arena_check(&self->model->arena, error));
    return count_actions(self, &read, recording->source.held_out, error);
}

/* At the player's actions, each left out of the recorded counts in its turn. */
static int64_t total_surprise(const action_reader *self, habits *session) {
    int32_t chances[GHOST_MAX_ACTIONS], actions = self->model->action_names.count;
    int64_t surprise = 0;
    for (int32_t i = 0; i < RBK_LENGTH(self->taken, taken_action); i++) {
        const taken_action *taken = &RBK_ITEMS(self->taken, taken_action)[i];
        if (taken->starts_session)
            memset(session, 0, sizeof *session);
        if (!taken->held_out) {
            habits_predict(self->usual, session, taken->context, actions, taken->action, chances);
            surprise += rbk_surprise(rbk_max(chances[taken->action], 1));
        }
        habits_add(session, taken->context, taken->action, actions, true);
    }
    return surprise;
}

static void choose_weights(const action_reader *self, habits *session) {
    static const int32_t weights[][2] = {{4, 0},   {16, 0}, {64, 0}, {2, 4},   {8, 16},
                                         {32, 64}, {1, 16}, {4, 64}, {8, 255}, {1, 128}};
    int64_t least = INT64_MAX;
    int32_t best = 0;
    for (int32_t i = 0; i < RBK_COUNT(weights); i++) {
        self->usual->recorded_weight = weights[i][0];
        self->usual->session_weight = weights[i][1];
        int64_t surprise = total_surprise(self, session);
        if (surprise < least) {
            least = surprise;
            best = i;
        }
    }
    self->usual->recorded_weight = weights[best][0];
    self->usual->session_weight = weights[best][1];
}

static rbk_status fit(action_reader *self, const ghost_training *own, rbk_error *error) {
    for (int32_t i = 0; i < own->recording_count; i++)
        RBK_TRY(add_recording(self, own, &own->recordings[i], error));
    RBK_TRY(rbk_buffer_check(&self->taken, error));
    habits *session = calloc(1, sizeof *session);
    if (!session)
        return rbk_fail_memory(error);
    choose_weights(self, session);
    free(session);
    return RBK_OK;
}

rbk_status usual_habits_fit(ghost_model *model, const ghost_training *own, usual_habits *usual, rbk_error *error) {
    action_reader self = {.model = model, .usual = usual};
    rbk_status status = fit(&self, own, error);
    rbk_buffer_free(&self.taken);
    rbk_buffer_free(&self.actions);
    return status;
}
