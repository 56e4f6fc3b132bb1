/* Counts a player's habits, and finds how far they keep to those, and how far to what they have just been doing. */
#include "ghost/realtime/realtime.h"

#include <string.h>

enum { MOST_WEIGHED = 2000 }; /* actions: plenty to choose two weights by */

typedef struct taken_action {
    habit_context context;
    int32_t action;
    bool starts_session, held_out;
} taken_action;

typedef struct action_reader {
    const ghost_model *model;
    usual_habits *usual;
    habit_context *seats;
    bool is_first;
    rbk_buffer taken; /* of taken_action */
    rbk_arena arena;
} action_reader;

static rbk_status begin(void *user, const ghost_translation *recorded, int32_t side, rbk_error *error) {
    action_reader *self = user;
    self->seats = RBK_NEW(&self->arena, habit_context, recorded->game->info->seats[side]);
    self->is_first = true;
    return rbk_arena_check(&self->arena, error);
}

static void notice(void *user, const rbk_notice *told, bool held_out) {
    action_reader *self = user;
    if (told->kind != RBK_NOTICE_OWN_ACTION || told->event.action == RBK_NOBODY)
        return;
    taken_action taken = {self->seats[told->seat], told->event.action, self->is_first, held_out};
    if (!held_out)
        habits_add(&self->usual->recorded, taken.context, taken.action, self->model->action_names.count, false);
    if (RBK_LENGTH(self->taken, taken_action) < MOST_WEIGHED)
        rbk_buffer_add(&self->taken, &taken, sizeof taken);
    habit_context_add(&self->seats[told->seat], taken.action);
    self->is_first = false;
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
    ghost_watcher watcher = {.user = self, .begin = begin, .notice = notice};
    for (int32_t i = 0; i < own->recording_count; i++)
        RBK_TRY(ghost_watch(self->model, own, &own->recordings[i], &watcher, error));
    habits *session = RBK_NEW(&self->arena, habits, 1);
    if (!session || self->taken.failed)
        return rbk_fail_memory(error);
    choose_weights(self, session);
    return RBK_OK;
}

rbk_status usual_habits_fit(const ghost_model *model, const ghost_training *own, usual_habits *usual,
                            rbk_error *error) {
    action_reader self = {.model = model, .usual = usual};
    rbk_status status = fit(&self, own, error);
    rbk_buffer_free(&self.taken);
    rbk_arena_free(&self.arena);
    return status;
}
