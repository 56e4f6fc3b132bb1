/* The trees and habits in a `.ghost` file. docs/internals/ghosts.md has the format. */
#include "ghost/realtime/realtime.h"

enum { MAX_NODES = 1 << 22 };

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

static void pack_group(const player_group *group, rbk_buffer *out) {
    rbk_pack_map(out, 3);
    rbk_pack_ints(rbk_pack_key(out, "inputs"), group->inputs.items, group->inputs.count);
    rbk_pack_array(rbk_pack_key(out, "decisions"), group->decision_count);
    for (const decision *step = group->decisions; step < group->decisions + group->decision_count; step++) {
        rbk_pack_array(out, 4);
        rbk_pack_int(out, step->input);
        rbk_pack_int(out, step->next[0]);
        rbk_pack_int(out, step->next[1]);
        pack_forest(&step->trees, out);
    }
    pack_forest(&group->action_ratios, rbk_pack_key(out, "action_ratios"));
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
    int32_t count = rbk_get_count(in, numbers, 0, 2 * MAX_NODES) / 2, waiting = RBK_NOBODY;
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

static void unpack_decisions(ghost_model *model, rbk_unpacked *in, const rbk_value *list, player_group *group) {
    int32_t count = group->decision_count = rbk_get_count(in, list, DECISION_TO_ACT + 2, MAX_DECISIONS);
    int32_t all_buttons = (int32_t)((1U << model->buttons.count) - 1);
    group->decisions = RBK_NEW(&model->arena, decision, count);
    for (int32_t i = 0; group->decisions && i < count; i++) {
        const rbk_value *item = rbk_get_item(list, i);
        decision *step = &group->decisions[i];
        step->input = int_at(in, item, 0, 0, all_buttons);
        unpack_forest(in, rbk_get_item(item, 3), &model->arena, &step->trees);
        for (int32_t answer = 0; step->trees.tree_count > 0 && answer < 2; answer++)
            step->next[answer] = int_at(in, item, 1 + answer, i + 1, count - 1);
        if (i == DECISION_TO_ACT && step->trees.tree_count == 0)
            rbk_unpacked_fault(in, "never decides to act");
    }
}

static void unpack_group(ghost_model *model, rbk_unpacked *in, const rbk_value *value, player_group *group) {
    const rbk_value *inputs = rbk_get(in, value, "inputs");
    group->inputs.count = rbk_get_count(in, inputs, 0, MAX_KNOWN_INPUTS);
    rbk_get_ints(in, inputs, group->inputs.items, group->inputs.count);
    unpack_decisions(model, in, rbk_get(in, value, "decisions"), group);
    unpack_forest(in, rbk_get(in, value, "action_ratios"), &model->arena, &group->action_ratios);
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
