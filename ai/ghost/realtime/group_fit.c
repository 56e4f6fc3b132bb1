/* Fits one group's trees: when to act, which action, and which buttons to hold. */
#include "ghost/realtime/rows.h"

#include <string.h>

enum {
    LEAST_PRESSES = 4, /* frames: a button that is held on fewer gets no decision */
    THREAT_WEIGHT = 8
};

/* What each tree of ratios is first parted by. A plain tree can't find what sets one player or one action apart, since
 * no single split shows a gain. */
typedef enum first_parting { BY_NOTHING, BY_PLAYER, BY_ACTION } first_parting;
static const first_parting action_trees[] = {BY_NOTHING, BY_PLAYER,  BY_NOTHING, BY_PLAYER,
                                             BY_ACTION,  BY_NOTHING, BY_PLAYER,  BY_PLAYER};

/* How many trees of ratios correct a chance. Every other one, from the first, is parted by player. */
enum { ACT_CORRECTIONS = 6, BUTTON_CORRECTIONS = 3 };

typedef struct sample_span {
    sample *items;
    int32_t count;
} sample_span;

typedef struct group_fitter {
    ghost_model *model;
    player_group *group;
    group_rows *rows;
    binned_rows table;
    tree_fitter *trees;
    int32_t *chances; /* for each row, by the trees so far */
    sample *spare;    /* room for a sample of each row */
    rbk_buffer nodes;
    rbk_arena arena;
} group_fitter;

static void keep_nodes(group_fitter *self, forest *trees) {
    trees->nodes = (const void *)rbk_arena_copy(&self->model->arena, self->nodes.data, self->nodes.size);
    trees->node_count = RBK_LENGTH(self->nodes, tree_node);
    self->model->arena.failed |= self->nodes.failed;
    rbk_buffer_cut(&self->nodes, 0);
}

/* Returns the value that it gives each sample, by row. */
static const int32_t *add_tree(group_fitter *self, tree_kind kind, int32_t forced, sample_span samples, forest *trees) {
    int32_t root = tree_fit(self->trees, &self->table, kind, forced, samples.items, samples.count,
                            (uint64_t)trees->tree_count, &self->nodes);
    trees->roots[trees->tree_count++] = root;
    return tree_fitted_values(self->trees);
}

/* A tree of chances, and then trees that each correct what those before have left. */
static rbk_status fit_chances(group_fitter *self, sample_span samples, int32_t corrections, forest *trees,
                              rbk_error *error) {
    enum { CHANCE_PER_EXPOSURE = RBK_ONE / EXPOSURE_ONE };
    const int32_t *values = add_tree(self, TREE_OF_CHANCES, RBK_NOBODY, samples, trees);
    RBK_TRY(rbk_buffer_check(&self->nodes, error));
    sample_span possible = {self->spare, 0};
    for (const sample *one = samples.items; one < samples.items + samples.count; one++) {
        self->chances[one->row] = values[one->row];
        if (self->chances[one->row] > 0)
            possible.items[possible.count++] = *one;
    }

    for (int32_t i = 0; i < corrections; i++) {
        for (sample *one = possible.items; one < possible.items + possible.count; one++)
            one->exposure =
                (uint16_t)rbk_max((self->chances[one->row] + CHANCE_PER_EXPOSURE / 2) / CHANCE_PER_EXPOSURE, 1);
        values = add_tree(self, TREE_OF_RATIOS, i % 2 == 0 ? FEATURE_PLAYER : RBK_NOBODY, possible, trees);
        RBK_TRY(rbk_buffer_check(&self->nodes, error));
        for (const sample *one = possible.items; one < possible.items + possible.count; one++)
            self->chances[one->row] = corrected_chance(self->chances[one->row], values[one->row]);
    }
    keep_nodes(self, trees);
    return RBK_OK;
}

/* Puts those that didn't happen first, and gives the two parts. Each keeps its order. */
static void part_by_outcome(const group_fitter *self, sample_span samples, sample_span parts[2]) {
    int32_t noes = 0, yeses = 0;
    for (const sample *one = samples.items; one < samples.items + samples.count; one++) {
        if (one->happened)
            self->spare[yeses++] = *one;
        else
            samples.items[noes++] = *one;
    }
    memcpy(samples.items + noes, self->spare, (size_t)yeses * sizeof(sample));
    parts[0] = (sample_span){samples.items, noes};
    parts[1] = (sample_span){samples.items + noes, yeses};
}

static ghost_move move_of(const group_fitter *self, sample one) {
    return RBK_ITEMS(self->rows->moves, ghost_move)[one.row];
}

/* The button that parts the samples most evenly, or RBK_NOBODY. Play under threat counts for more, so that whether to
 * guard is decided before how. `*usual` gets the buttons that are mostly held. */
static int32_t choose_button(const group_fitter *self, const sample *samples, int32_t count, rbk_input *usual) {
    int32_t presses[RBK_MAX_BUTTONS] = {0}, weights[RBK_MAX_BUTTONS] = {0}, total_weight = 0;
    const uint8_t *threats = self->table.columns + (size_t)FEATURE_THREAT * (size_t)self->table.row_count;
    for (const sample *one = samples; one < samples + count; one++) {
        bool is_threatened = threats[one->row];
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

static rbk_status fit_button(group_fitter *self, sample_span span, decision *made, rbk_error *error) {
    sample_span by_before[2];
    for (sample *one = span.items; one < span.items + span.count; one++)
        one->happened = (uint32_t)RBK_ITEMS(self->rows->held_before, rbk_input)[one->row] >> made->button & 1;
    part_by_outcome(self, span, by_before);

    for (sample *one = span.items; one < span.items + span.count; one++)
        one->happened ^= (uint32_t)move_of(self, *one).held >> made->button & 1;
    for (int32_t was_held = 0; was_held < 2; was_held++)
        RBK_TRY(fit_chances(self, by_before[was_held], BUTTON_CORRECTIONS, &made->change[was_held], error));
    return RBK_OK;
}

/* Breadth first, so that if there are too many inputs it is the rarest distinctions that are lost. */
static rbk_status fit_buttons(group_fitter *self, sample_span all, rbk_error *error) {
    player_group *group = self->group;
    sample_span spans[MAX_DECISIONS] = {all};
    group->decision_count = 1;
    for (int32_t index = 0; index < group->decision_count; index++) {
        decision *made = &group->decisions[index];
        sample_span span = spans[index];
        int32_t button = choose_button(self, span.items, span.count, &made->input);
        made->button = group->decision_count + 2 <= MAX_DECISIONS ? button : RBK_NOBODY;
        if (made->button == RBK_NOBODY)
            continue;
        RBK_TRY(fit_button(self, span, made, error));

        for (sample *one = span.items; one < span.items + span.count; one++)
            one->happened = (uint32_t)move_of(self, *one).held >> made->button & 1;
        part_by_outcome(self, span, &spans[group->decision_count]);
        made->next[0] = group->decision_count++;
        made->next[1] = group->decision_count++;
    }
    return RBK_OK;
}

static rbk_status fit_decisions(group_fitter *self, int32_t width, rbk_error *error) {
    int32_t count = RBK_LENGTH(self->rows->moves, ghost_move);
    sample_span all = {RBK_NEW(&self->arena, sample, count), count}, by_action[2];
    self->spare = RBK_NEW(&self->arena, sample, count);
    self->chances = RBK_NEW(&self->arena, int32_t, count);
    self->table.feature_count = width;
    self->table.row_count = count;
    RBK_TRY(rbk_arena_check(&self->arena, error));
    RBK_TRY(binned_rows_fill(&self->table, RBK_ITEMS(self->rows->features, int16_t), error));

    for (int32_t row = 0; row < count; row++)
        all.items[row] = (sample){row, move_of(self, (sample){.row = row}).action != RBK_NOBODY, 1};
    RBK_TRY(fit_chances(self, all, ACT_CORRECTIONS, &self->group->to_act, error));
    part_by_outcome(self, all, by_action);
    return fit_buttons(self, by_action[0], error);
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

static int32_t action_row_count(const group_fitter *self) {
    return RBK_LENGTH(self->rows->action_moves, ghost_move) * self->model->action_names.count;
}

/* Each tree corrects what those before it have left. */
static rbk_status fit_actions(group_fitter *self, int32_t situation_width, rbk_error *error) {
    int32_t count = action_row_count(self);
    int16_t *rows = RBK_ITEMS(self->rows->action_features, int16_t);
    size_t width = (size_t)situation_width + ACTION_FEATURES;
    sample *samples = RBK_NEW(&self->arena, sample, count);
    int32_t *weights = RBK_NEW(&self->arena, int32_t, count);
    self->table.feature_count = (int32_t)width;
    self->table.row_count = count;
    RBK_TRY(rbk_arena_check(&self->arena, error));

    for (int32_t row = 0; row < count; row++)
        weights[row] = rows[(size_t)row * width + (size_t)situation_width + ACTION_USUAL];
    RBK_TRY(binned_rows_fill(&self->table, rows, error));
    forest *trees = &self->group->action_ratios;
    const int32_t partings[] = {
        [BY_NOTHING] = RBK_NOBODY, [BY_PLAYER] = FEATURE_PLAYER, [BY_ACTION] = situation_width + ACTION_LABEL};
    while (trees->tree_count < RBK_COUNT(action_trees)) {
        int32_t forced = partings[action_trees[trees->tree_count]];
        sample_actions(self, weights, samples);
        const int32_t *ratios = add_tree(self, TREE_OF_RATIOS, forced, (sample_span){samples, count}, trees);
        RBK_TRY(rbk_buffer_check(&self->nodes, error));
        for (int32_t row = 0; row < count; row++)
            weights[row] = apply_ratio(weights[row], ratios[row]);
    }
    keep_nodes(self, trees);
    return RBK_OK;
}

static rbk_status fit_trees(group_fitter *self, rbk_error *error) {
    int32_t width = ((const realtime_model *)self->model->fitted)->feature_count;
    self->trees =
        tree_fitter_make(rbk_max(RBK_LENGTH(self->rows->moves, ghost_move), action_row_count(self)), &self->arena);
    self->group->inputs = self->rows->inputs;
    self->group->decisions = RBK_NEW(&self->model->arena, decision, MAX_DECISIONS);
    if (self->arena.failed || !self->group->decisions)
        return rbk_fail_memory(error);
    self->table.label_features = situation_labels(self->model);
    self->table.trusted_feature = FEATURE_PLAYER;
    RBK_TRY(fit_decisions(self, width, error));
    RBK_TRY(fit_actions(self, width, error));
    return rbk_arena_check(&self->model->arena, error);
}

rbk_status group_fit(ghost_model *model, group_rows *rows, player_group *group, rbk_error *error) {
    group_fitter self = {.model = model, .group = group, .rows = rows};
    rbk_status status = fit_trees(&self, error);
    rbk_buffer_free(&self.nodes);
    rbk_arena_free(&self.arena);
    return status;
}
