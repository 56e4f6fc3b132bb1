/* Imitation: a policy watches a recording from the player's seat, and what the player pressed labels each view. */
#include "env/policy_private.h"

#include <runback/dataset.h>

typedef struct watcher {
    rbk_policy *policy;
    rbk_decisions *decisions;
    const rbk_frame *frame; /* the one being followed */
    float *features;
    size_t *latest_rows; /* for each seat: 1 more than the index of its latest decision; or 0 */
    int32_t match;
} watcher;

static rbk_status add_decision(watcher *self, const rbk_view *view, rbk_error *error) {
    const rbk_policy_layout *layout = self->policy->layout;
    rbk_decisions *decisions = self->decisions;
    const rbk_decision_row row = {view->frame, view->seat, self->match, 0};
    rbk_buffer_add(&decisions->rows, &row, sizeof row);
    rbk_buffer_add(&decisions->observations, self->features, (size_t)layout->spaces.feature_count * sizeof(float));
    size_t inputs_size = (size_t)layout->frame_skip * sizeof(rbk_input);
    void *inputs = rbk_buffer_grow(&decisions->inputs, inputs_size);
    if (!inputs || decisions->rows.failed || decisions->observations.failed)
        return rbk_fail_memory(error);

    memset(inputs, 0, inputs_size);
    self->latest_rows[view->seat] = decisions->rows.size / sizeof row;
    return RBK_OK;
}

/* A player's attack may last a single frame between two decisions, so it outranks what was held before it. */
static void note_input(const watcher *self, size_t index, const rbk_view *view) {
    const rbk_policy_layout *layout = self->policy->layout;
    rbk_decision_row *row = &RBK_ITEMS(self->decisions->rows, rbk_decision_row)[index];
    int32_t age = view->frame - row->frame;
    if (age >= layout->frame_skip)
        return;

    rbk_input input = self->frame->inputs[view->seat];
    RBK_ITEMS(self->decisions->inputs, rbk_input)[index * (size_t)layout->frame_skip + (size_t)age] = input;
    int32_t action = rbk_policy_nearest_action(self->policy, view->seat, input);
    bool is_first_attack = action >= layout->input_count && row->action < layout->input_count;
    if (age == 0 || is_first_attack)
        row->action = action;
}

static rbk_status observe(void *user, const rbk_view *view, rbk_error *error) {
    watcher *self = user;
    if (rbk_policy_observe(self->policy, view, self->features))
        RBK_TRY(add_decision(self, view, error));
    if (self->latest_rows[view->seat] > 0)
        note_input(self, self->latest_rows[view->seat] - 1, view);
    return RBK_OK;
}

static rbk_status notice(void *user, const rbk_notice *told, rbk_error *error) {
    (void)error;
    watcher *self = user;
    rbk_policy_notice(self->policy, told);
    self->match += told->kind == RBK_NOTICE_MATCH_END;
    return RBK_OK;
}

static rbk_status follow(watcher *self, rbk_reader *reader, rbk_session *session, rbk_error *error) {
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader));) {
        if (stored->resumes && stored->frame.number > 1)
            break;
        if (stored->resumes)
            RBK_TRY(rbk_session_jump(session, 0, stored->before, error));
        self->frame = &stored->frame;
        RBK_TRY(rbk_session_follow(session, self->frame, error));
    }
    while (rbk_reader_next(reader))
        continue; /* so that the reader's ending speaks for the whole file */
    return RBK_OK;
}

static rbk_status watch(watcher *self, rbk_reader *reader, rbk_error *error) {
    const rbk_agent_api api = {
        .size = sizeof api, .version = RBK_AGENT_VERSION, .name = "policy", .observe = observe, .notice = notice};
    rbk_agent agent = {.spec = api.name, .api = api, .shared = self};
    rbk_session_config config = {
        .game = self->policy->layout->game, .seed = rbk_reader_header(reader)->seed, .watching = {true, true}};
    config.agents[self->policy->side] = &agent;

    rbk_session *session = NULL;
    RBK_TRY(rbk_session_create_follower(&config, &session, error));
    rbk_reader_simulate(reader, config.game);
    rbk_status status = follow(self, reader, session, error);
    rbk_session_destroy(session);
    return status;
}

rbk_status rbk_dataset_decisions(rbk_reader *reader, const rbk_game *game, int32_t side, int32_t frame_skip,
                                 rbk_decisions *decisions, rbk_error *error) {
    watcher self = {.decisions = decisions};
    RBK_TRY(rbk_policy_create(game, side, frame_skip, &self.policy, error));

    rbk_arena arena = {0};
    self.features = RBK_NEW(&arena, float, rbk_policy_spaces(self.policy)->feature_count);
    self.latest_rows = RBK_NEW(&arena, size_t, rbk_seat_count(game->info));
    rbk_status status = self.features && self.latest_rows ? watch(&self, reader, error) : rbk_fail_memory(error);
    rbk_arena_free(&arena);
    rbk_policy_destroy(self.policy);
    return status;
}
