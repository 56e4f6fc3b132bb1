/* The trees and habits in a `.ghost` file. docs/internals/ghosts.md has the format. */
#include "ghost/realtime/realtime.h"

enum { MAX_NODES = 1 << 22, DECISION_ITEMS = 5 };

/* Two numbers a node, in depth-first order. The first is -1 for a leaf, else twice the feature, plus 1 for a label. */
static void pack_forest(const forest *trees, rbk_buffer *out) {
    rbk_pack_array(out, 2 * trees->node_count);
    for (const tree_node *node = trees->nodes; node && node < trees->nodes + trees->node_count; node++) {
        rbk_pack_int(out, node->feature < 0 ? -1 : 2 * node->feature + (node->labels != 0));
        if (node->labels)
            rbk_pack_uint(out, node->labels);
        else
            rbk_pack_int(out, node->feature < 0 ? node->value : node->bound);
    }
}

static void pack_decision(const decision *step, rbk_buffer *out) {
    if (step->button == RBK_NOBODY) {
        rbk_pack_ints(out, &step->input, 1);
        return;
    }
    rbk_pack_array(out, DECISION_ITEMS);
    rbk_pack_int(out, step->button);
    for (int32_t held = 0; held < 2; held++) {
        rbk_pack_int(out, step->next[held]);
        pack_forest(&step->change[held], out);
    }
}

static void pack_group(const player_group *group, rbk_buffer *out) {
    rbk_pack_map(out, 4);
    rbk_pack_ints(rbk_pack_key(out, "inputs"), group->inputs.items, group->inputs.count);
    pack_forest(&group->to_act, rbk_pack_key(out, "to_act"));
    pack_forest(&group->action_ratios, rbk_pack_key(out, "action_ratios"));
    rbk_pack_array(rbk_pack_key(out, "decisions"), group->decision_count);
    for (int32_t i = 0; i < group->decision_count; i++)
        pack_decision(&group->decisions[i], out);
}

/* For each slot with a count: how many empty ones come before it, and the count. */
static void pack_habits(const habits *table, rbk_buffer *out) {
    int32_t used = 0;
    for (int32_t slot = 0; slot < HABIT_SLOTS; slot++)
        used += table->counts[slot] > 0;
    rbk_pack_array(out, 2 * used);
    for (int32_t slot = 0, next = 0; slot < HABIT_SLOTS; slot++)
        if (table->counts[slot] > 0) {
            rbk_pack_int(out, slot - next);
            rbk_pack_int(out, table->counts[slot]);
            next = slot + 1;
        }
}

void realtime_pack(const ghost_model *model, rbk_buffer *out) {
    const realtime_model *fitted = model->fitted;
    rbk_pack_map(out, 2);
    rbk_pack_array(rbk_pack_key(out, "groups"), fitted->group_count);
    for (int32_t i = 0; i < fitted->group_count; i++)
        pack_group(&fitted->groups[i], out);
    rbk_pack_array(rbk_pack_key(out, "players"), model->player_count);
    for (int32_t i = 0; i < model->player_count; i++) {
        rbk_pack_array(out, 5);
        rbk_pack_int(out, fitted->players[i].group);
        rbk_pack_int(out, fitted->players[i].label);
        rbk_pack_int(out, fitted->players[i].usual.recorded_weight);
        rbk_pack_int(out, fitted->players[i].usual.session_weight);
        pack_habits(&fitted->players[i].usual.recorded, out);
    }
}

static int32_t int_at(rbk_unpacked *in, const rbk_value *array, int32_t index, int32_t low, int32_t high) {
    return rbk_get_int(in, rbk_get_item(array, index), low, high);
}

static tree_node unpack_node(rbk_unpacked *in, const rbk_value *numbers, int32_t index) {
    int32_t code = int_at(in, numbers, 2 * index, -1, 2 * MAX_FEATURES - 1);
    if (code < 0)
        return (tree_node){.feature = -1, .value = int_at(in, numbers, 2 * index + 1, 0, MAX_RATIO)};
    tree_node node = {.feature = (int16_t)(code / 2)};
    if (code % 2)
        node.labels = rbk_get_uint(in, rbk_get_item(numbers, 2 * index + 1));
    else
        node.bound = (int16_t)int_at(in, numbers, 2 * index + 1, INT16_MIN, INT16_MAX);
    return node;
}

/* Splits that wait for their second child are chained through `value`. A node after a leaf is such a child, or a root.
 */
static void unpack_forest(rbk_unpacked *in, const rbk_value *numbers, rbk_arena *arena, forest *trees) {
    int32_t count = rbk_get_count(in, numbers, 2, 2 * MAX_NODES) / 2, waiting = RBK_NOBODY;
    tree_node *nodes = RBK_NEW(arena, tree_node, count);
    *trees = (forest){.nodes = nodes, .node_count = count};
    for (int32_t i = 0; nodes && i < count && !in->fault; i++) {
        bool follows_leaf = i == 0 || nodes[i - 1].feature < 0;
        if (follows_leaf && waiting != RBK_NOBODY) {
            tree_node *parent = &nodes[waiting];
            waiting = parent->value;
            parent->value = i;
        } else if (follows_leaf && trees->tree_count < MAX_TREES) {
            trees->roots[trees->tree_count++] = i;
        } else if (follows_leaf) {
            rbk_unpacked_fault(in, "has too many trees");
        }
        nodes[i] = unpack_node(in, numbers, i);
        if (nodes[i].feature >= 0) {
            nodes[i].value = waiting;
            waiting = i;
        }
    }
    if (waiting != RBK_NOBODY)
        rbk_unpacked_fault(in, "has a tree that is cut short");
}

static void unpack_decision(ghost_model *model, rbk_unpacked *in, const rbk_value *item, int32_t index,
                            player_group *group) {
    decision *step = &group->decisions[index];
    if (rbk_get_count(in, item, 1, DECISION_ITEMS) == 1) {
        step->button = RBK_NOBODY;
        step->input = int_at(in, item, 0, 0, (int32_t)((1U << model->buttons.count) - 1));
        return;
    }
    step->button = int_at(in, item, 0, 0, model->buttons.count - 1);
    for (int32_t held = 0; held < 2; held++) {
        step->next[held] = int_at(in, item, 1 + 2 * held, index + 1, group->decision_count - 1);
        unpack_forest(in, rbk_get_item(item, 2 + 2 * held), &model->arena, &step->change[held]);
    }
}

static void unpack_group(ghost_model *model, rbk_unpacked *in, const rbk_value *value, player_group *group) {
    const rbk_value *inputs = rbk_get(in, value, "inputs");
    group->inputs.count = rbk_get_count(in, inputs, 0, MAX_KNOWN_INPUTS);
    rbk_get_ints(in, inputs, group->inputs.items, group->inputs.count);
    unpack_forest(in, rbk_get(in, value, "to_act"), &model->arena, &group->to_act);
    unpack_forest(in, rbk_get(in, value, "action_ratios"), &model->arena, &group->action_ratios);

    const rbk_value *decisions = rbk_get(in, value, "decisions");
    group->decision_count = rbk_get_count(in, decisions, 1, MAX_DECISIONS);
    group->decisions = RBK_NEW(&model->arena, decision, group->decision_count);
    for (int32_t i = 0; group->decisions && i < group->decision_count && !in->fault; i++)
        unpack_decision(model, in, rbk_get_item(decisions, i), i, group);
}

static void unpack_habits(rbk_unpacked *in, const rbk_value *numbers, habits *table) {
    int32_t used = rbk_get_count(in, numbers, 0, 2 * HABIT_SLOTS) / 2;
    for (int32_t i = 0, next = 0; i < used; i++) {
        int32_t slot = next + int_at(in, numbers, 2 * i, 0, HABIT_SLOTS - 1 - next);
        if (in->fault)
            return;
        table->counts[slot] = (uint16_t)int_at(in, numbers, 2 * i + 1, 1, UINT16_MAX);
        next = slot + 1;
    }
}

void realtime_unpack(ghost_model *model, rbk_unpacked *in, const rbk_value *value) {
    realtime_model *fitted = model->fitted = RBK_NEW(&model->arena, realtime_model, 1);
    if (!fitted)
        return;
    const rbk_value *groups = rbk_get(in, value, "groups");
    fitted->feature_count = situation_feature_count(model);
    fitted->group_count = rbk_get_count(in, groups, 1, model->player_count);
    fitted->groups = RBK_NEW(&model->arena, player_group, fitted->group_count);
    for (int32_t i = 0; fitted->groups && i < fitted->group_count && !in->fault; i++)
        unpack_group(model, in, rbk_get_item(groups, i), &fitted->groups[i]);

    const rbk_value *players = rbk_get(in, value, "players");
    rbk_get_count(in, players, model->player_count, model->player_count);
    fitted->players = in->fault ? NULL : RBK_NEW(&model->arena, realtime_player, model->player_count);
    for (int32_t i = 0; fitted->players && i < model->player_count && !in->fault; i++) {
        const rbk_value *item = rbk_get_item(players, i);
        fitted->players[i].group = int_at(in, item, 0, 0, fitted->group_count - 1);
        fitted->players[i].label = int_at(in, item, 1, 0, MAX_GROUP - 1);
        fitted->players[i].usual.recorded_weight = int_at(in, item, 2, 0, MAX_HABIT_WEIGHT);
        fitted->players[i].usual.session_weight = int_at(in, item, 3, 0, MAX_HABIT_WEIGHT);
        unpack_habits(in, rbk_get_item(item, 4), &fitted->players[i].usual.recorded);
    }
}
