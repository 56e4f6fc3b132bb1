/* Fits each group's decisions, and the trees that weigh its actions. */
#include "ghost/realtime/rows.h"

enum {
    DECISION_TREES = 2,
    LEAST_PRESSES = 4, /* frames: a button that is held on fewer gets no decision */
    THREAT_WEIGHT = 8
};

/* What each of the trees that weigh actions is first parted by. A plain tree can't find what sets one player or one
 * action apart, since no single split shows a gain. */
typedef enum first_parting { BY_NOTHING, BY_PLAYER, BY_ACTION } first_parting;
static const first_parting action_trees[] = {BY_NOTHING, BY_PLAYER,  BY_NOTHING, BY_PLAYER,
                                             BY_ACTION,  BY_NOTHING, BY_PLAYER,  BY_PLAYER};

typedef struct group_fitter {
    ghost_model *model;
    player_group *group;
    const group_rows *rows;
    binned_rows table;
    tree_fitter *trees;
    rbk_buffer nodes;
    rbk_arena arena;
} group_fitter;

static void keep_nodes(group_fitter *self, forest *trees) {
    trees->nodes = (const void *)rbk_arena_copy(&self->model->arena, self->nodes.data, self->nodes.size);
    trees->node_count = RBK_LENGTH(self->nodes, tree_node);
    self->model->arena.failed |= self->nodes.failed;
    rbk_buffer_cut(&self->nodes, 0);
}

static void fit_chances(group_fitter *self, sample *samples, int32_t count, forest *trees) {
    for (; trees->tree_count < DECISION_TREES; trees->tree_count++)
        trees->roots[trees->tree_count] = tree_fit(self->trees, &self->table, TREE_OF_CHANCES, RBK_NOBODY, samples,
                                                   count, (uint64_t)trees->tree_count, &self->nodes);
    keep_nodes(self, trees);
}

/* Puts those that didn't happen first, and returns how many they are. */
static int32_t part_by_outcome(sample *samples, int32_t count) {
    int32_t noes = 0;
    for (int32_t i = 0; i < count; i++) {
        sample one = samples[i];
        if (!one.happened) {
            samples[i] = samples[noes];
            samples[noes++] = one;
        }
    }
    return noes;
}

static ghost_move move_of(const group_fitter *self, sample one) {
    return RBK_ITEMS(self->rows->moves, ghost_move)[one.row];
}

/* The button that parts the samples most evenly, or RBK_NOBODY. Play under threat counts for more, so that whether to
 * guard is decided before how. `*usual` gets the buttons that are mostly held. */
static int32_t choose_button(const group_fitter *self, const sample *samples, int32_t count, rbk_input *usual) {
    int32_t presses[RBK_MAX_BUTTONS] = {0}, weights[RBK_MAX_BUTTONS] = {0}, total_weight = 0;
    for (const sample *one = samples; one < samples + count; one++) {
        bool is_threatened = self->table.bins[(size_t)one->row * (size_t)self->table.feature_count + FEATURE_THREAT];
        int32_t weight = is_threatened ? THREAT_WEIGHT : 1;
        total_weight += weight;
        for (uint32_t held = (uint32_t)move_of(self, *one).held; held; held &= held - 1) {
            presses[__builtin_ctz(held)]++;
            weights[__builtin_ctz(held)] += weight;
        }
    }

    int32_t best = RBK_NOBODY;
    for (int32_t button = 0, best_weight = 0; button < self->model->buttons.count; button++) {
        int32_t lesser_weight = rbk_min(weights[button], total_weight - weights[button]);
        *usual |= presses[button] > count / 2 ? 1 << button : 0;
        if (rbk_min(presses[button], count - presses[button]) >= LEAST_PRESSES && lesser_weight > best_weight) {
            best_weight = lesser_weight;
            best = button;
        }
    }
    return best;
}

typedef struct sample_span {
    sample *items;
    int32_t count;
} sample_span;

/* Breadth first, so that if there are too many inputs it is the rarest distinctions that are lost. */
static void fit_buttons(group_fitter *self, sample_span held) {
    player_group *group = self->group;
    sample_span spans[MAX_DECISIONS] = {[DECISION_TO_ACT + 1] = held};
    group->decision_count = DECISION_TO_ACT + 2;
    for (int32_t index = DECISION_TO_ACT + 1; index < group->decision_count; index++) {
        decision *made = &group->decisions[index];
        sample_span span = spans[index];
        int32_t button = choose_button(self, span.items, span.count, &made->input);
        if (button == RBK_NOBODY || group->decision_count + 2 > MAX_DECISIONS)
            continue;
        for (sample *one = span.items; one < span.items + span.count; one++)
            one->happened = (uint32_t)move_of(self, *one).held >> button & 1;
        fit_chances(self, span.items, span.count, &made->trees);

        int32_t noes = part_by_outcome(span.items, span.count);
        spans[made->next[0] = group->decision_count++] = (sample_span){span.items, noes};
        spans[made->next[1] = group->decision_count++] = (sample_span){span.items + noes, span.count - noes};
    }
}

static rbk_status fit_decisions(group_fitter *self, int32_t width, rbk_error *error) {
    int32_t count = RBK_LENGTH(self->rows->moves, ghost_move);
    sample *samples = RBK_NEW(&self->arena, sample, count);
    self->table.feature_count = width;
    binned_rows_fill(&self->table, RBK_ITEMS(self->rows->features, int16_t), count, &self->arena);
    RBK_TRY(rbk_arena_check(&self->arena, error));

    for (int32_t row = 0; row < count; row++)
        samples[row] = (sample){row, move_of(self, (sample){.row = row}).action != RBK_NOBODY, 1};
    decision *to_act = &self->group->decisions[DECISION_TO_ACT];
    fit_chances(self, samples, count, &to_act->trees);
    to_act->next[0] = to_act->next[1] = DECISION_TO_ACT + 1;
    fit_buttons(self, (sample_span){samples, part_by_outcome(samples, count)});
    return RBK_OK;
}

/* Each action's share of the weights is what is expected of it. */
static void sample_actions(const group_fitter *self, const int32_t *weights, sample *samples) {
    int32_t actions = self->model->action_names.count;
    for (int32_t i = 0; i < RBK_LENGTH(self->rows->action_moves, ghost_move); i++) {
        int32_t first = i * actions, taken = first + RBK_ITEMS(self->rows->action_moves, ghost_move)[i].action;
        int64_t total = 0;
        for (int32_t row = first; row < first + actions; row++)
            total += weights[row];
        for (int32_t row = first; row < first + actions; row++) {
            int64_t exposure = ((int64_t)weights[row] * EXPOSURE_ONE + total / 2) / total;
            samples[row] = (sample){row, row == taken, (uint16_t)(exposure > 0 ? exposure : 1)};
        }
    }
}

/* Each tree corrects what those before it have left. */
static rbk_status fit_actions(group_fitter *self, int32_t situation_width, rbk_error *error) {
    int32_t count = RBK_LENGTH(self->rows->action_moves, ghost_move) * self->model->action_names.count;
    const int16_t *rows = RBK_ITEMS(self->rows->action_features, int16_t);
    size_t width = (size_t)situation_width + ACTION_FEATURES;
    sample *samples = RBK_NEW(&self->arena, sample, count);
    int32_t *weights = RBK_NEW(&self->arena, int32_t, count);
    self->table.feature_count = (int32_t)width;
    binned_rows_fill(&self->table, rows, count, &self->arena);
    RBK_TRY(rbk_arena_check(&self->arena, error));

    for (int32_t row = 0; row < count; row++)
        weights[row] = rows[(size_t)row * width + (size_t)situation_width + ACTION_USUAL];
    forest *trees = &self->group->action_ratios;
    const int32_t partings[] = {
        [BY_NOTHING] = RBK_NOBODY, [BY_PLAYER] = FEATURE_PLAYER, [BY_ACTION] = situation_width + ACTION_LABEL};
    while (trees->tree_count < RBK_COUNT(action_trees)) {
        int32_t forced = partings[action_trees[trees->tree_count]];
        sample_actions(self, weights, samples);
        int32_t root = tree_fit(self->trees, &self->table, TREE_OF_RATIOS, forced, samples, count,
                                (uint64_t)trees->tree_count, &self->nodes);
        trees->roots[trees->tree_count++] = root;
        RBK_TRY(rbk_buffer_check(&self->nodes, error));
        for (int32_t row = 0; row < count; row++)
            weights[row] = apply_ratio(weights[row],
                                       tree_value(RBK_ITEMS(self->nodes, tree_node), root, rows + (size_t)row * width));
    }
    keep_nodes(self, trees);
    return RBK_OK;
}

static rbk_status fit_trees(group_fitter *self, rbk_error *error) {
    int32_t width = ((const realtime_model *)self->model->fitted)->feature_count;
    self->trees = tree_fitter_make(&self->arena);
    self->group->inputs = self->rows->inputs;
    self->group->decisions = RBK_NEW(&self->model->arena, decision, MAX_DECISIONS);
    if (!self->trees || !self->group->decisions)
        return rbk_fail_memory(error);
    self->table.label_features = situation_labels(self->model);
    self->table.trusted_feature = FEATURE_PLAYER;
    RBK_TRY(fit_decisions(self, width, error));
    RBK_TRY(fit_actions(self, width, error));
    return rbk_arena_check(&self->model->arena, error);
}

static rbk_status fit_group(ghost_model *model, group_rows *rows, rbk_error *error) {
    realtime_model *fitted = model->fitted;
    group_fitter self = {.model = model, .group = &fitted->groups[fitted->group_count++], .rows = rows};
    rbk_status status = fit_trees(&self, error);
    rbk_buffer_free(&self.nodes);
    rbk_arena_free(&self.arena);
    rows_free(rows);
    return status;
}

/* The recordings of the player whose first is this one. */
static ghost_training own_recordings(const ghost_training *all, int32_t first) {
    ghost_training own = {all->game, all->recordings + first, 1};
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
        RBK_TRY(rows_add_recording(rows, model, own->game, &own->recordings[i], error));
    return RBK_OK;
}

/* Groups are as near one size as may be. One closes early rather than leave a player too little room. */
static rbk_status fit_groups(ghost_model *model, const ghost_training *training, group_rows *rows, rbk_error *error) {
    int32_t groups = (model->player_count + MAX_GROUP - 1) / MAX_GROUP;
    int32_t group_size = (model->player_count + groups - 1) / groups;
    int64_t all_rows = 0;
    for (int32_t first = 0, members = 0; first < training->recording_count;) {
        ghost_training own = own_recordings(training, first);
        RBK_TRY(add_player(model, &own, members++, rows, error));
        first += own.recording_count;

        int32_t row_count = RBK_LENGTH(rows->moves, ghost_move);
        if (first == training->recording_count || members == group_size || row_count >= MOST_ROWS / 2) {
            RBK_TRY(fit_group(model, rows, error));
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
