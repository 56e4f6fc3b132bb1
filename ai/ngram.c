#include "ngram.h"

#include <runback/fixed.h>

#include <string.h>

enum {
    SEEN_ONCE = 256, /* counts are in fractions, so that they can fade */
    FADE = 16,       /* each time a situation recurs, its counts lose one part in this many */
    MAX_COUNT = SEEN_ONCE * FADE * 2,
    ALL_CONTEXTS = -1,
    NO_NODE = 0 /* node 0 is the root, which is nobody's child or sibling */
};

/* How much an occurrence in another context counts against one in this: an eighth for single actions, because range
 * decides much of what people throw; half for sequences, which run on from range to range. */
static int32_t borrowed(int32_t count, int32_t length) {
    return length == 0 ? count / 8 : count / 2;
}

/* How much weight an order leaves to the orders below it, for each different action that it has seen
 * (after Witten and Bell). */
static int64_t escape(int64_t variety, int32_t length) {
    return length == 0 ? variety / 2 : variety * 5;
}

/* The root's children are contexts. Below each, a path of actions is an n-gram, and its last node holds the count. */
typedef struct node {
    int32_t symbol, count;
    int32_t child, sibling;
} node;

static int32_t find_child(const node *nodes, int32_t parent, int32_t symbol) {
    int32_t at = nodes[parent].child;
    while (at != NO_NODE && nodes[at].symbol != symbol)
        at = nodes[at].sibling;
    return at;
}

/* The first of the actions that have followed the last `length` of the history in this context. */
static int32_t first_follower(const node *nodes, int32_t context, const ngram_history *history, int32_t length) {
    int32_t at = find_child(nodes, 0, context);
    for (int32_t i = history->length - length; at != NO_NODE && i < history->length; i++)
        at = find_child(nodes, at, history->actions[i]);
    return at == NO_NODE ? NO_NODE : nodes[at].child;
}

void ngram_history_add(ngram_history *history, int32_t action) {
    if (history->length == RBK_COUNT(history->actions))
        memmove(history->actions, history->actions + 1, (size_t)--history->length * sizeof action);
    history->actions[history->length++] = action;
}

void ngram_predict(const ngram_model *model, int32_t order, const ngram_history *history, int32_t context,
                   uint32_t *chances, int32_t action_count) {
    const node *nodes = RBK_ITEMS(model->nodes, node);
    int64_t left = NGRAM_CERTAIN;
    memset(chances, 0, (size_t)action_count * sizeof *chances);
    for (int32_t length = rbk_min(order - 1, history->length); model->nodes.size > 0 && length >= 0; length--) {
        int32_t here = first_follower(nodes, context, history, length),
                anywhere = first_follower(nodes, ALL_CONTEXTS, history, length);
        int64_t total = 0, variety = 0;
        for (int32_t at = here; at != NO_NODE; at = nodes[at].sibling)
            total += nodes[at].count;
        for (int32_t at = anywhere; at != NO_NODE; at = nodes[at].sibling) {
            total += borrowed(nodes[at].count, length);
            variety += rbk_min(nodes[at].count, SEEN_ONCE);
        }
        if (total == 0)
            continue;
        int64_t whole = total + escape(variety, length);
        for (int32_t at = here; at != NO_NODE; at = nodes[at].sibling)
            chances[nodes[at].symbol] += (uint32_t)(left * nodes[at].count / whole);
        for (int32_t at = anywhere; at != NO_NODE; at = nodes[at].sibling)
            chances[nodes[at].symbol] += (uint32_t)(left * borrowed(nodes[at].count, length) / whole);
        left = left * (whole - total) / whole;
    }
    uint32_t unseen = (uint32_t)(left / action_count) + 1;
    for (int32_t action = 0; action < action_count; action++)
        chances[action] += unseen;
}

/* Finds or adds a child. Out of memory, it gives the root, where no count is ever read. */
static int32_t reach_child(ngram_model *model, int32_t parent, int32_t symbol) {
    if (model->nodes.size == 0)
        rbk_buffer_add(&model->nodes, &(node){0}, sizeof(node));
    int32_t at = model->nodes.failed ? NO_NODE : find_child(RBK_ITEMS(model->nodes, node), parent, symbol);
    if (at != NO_NODE || !rbk_buffer_grow(&model->nodes, sizeof(node)))
        return at;
    node *nodes = RBK_ITEMS(model->nodes, node);
    at = RBK_LENGTH(model->nodes, node) - 1;
    nodes[at] = (node){.symbol = symbol, .sibling = nodes[parent].child};
    nodes[parent].child = at;
    return at;
}

static void count_gram(ngram_model *model, int32_t context, const ngram_history *history, int32_t length,
                       int32_t action) {
    int32_t situation = reach_child(model, 0, context);
    for (int32_t i = history->length - length; i < history->length; i++)
        situation = reach_child(model, situation, history->actions[i]);
    int32_t seen = reach_child(model, situation, action);
    if (model->nodes.failed)
        return;
    node *nodes = RBK_ITEMS(model->nodes, node);
    for (int32_t at = nodes[situation].child; at != NO_NODE; at = nodes[at].sibling)
        nodes[at].count -= nodes[at].count / FADE;
    nodes[seen].count += SEEN_ONCE;
}

void ngram_learn(ngram_model *model, int32_t order, const ngram_history *history, int32_t context, int32_t action) {
    for (int32_t length = 0; length < order && length <= history->length; length++) {
        count_gram(model, context, history, length, action);
        count_gram(model, ALL_CONTEXTS, history, length, action);
    }
}

/* Saved, a node is [symbol, count, children]. */
static void pack_children(const node *nodes, int32_t parent, rbk_buffer *out) {
    int32_t count = 0;
    for (int32_t at = nodes[parent].child; at != NO_NODE; at = nodes[at].sibling)
        count++;
    rbk_pack_array(out, count);
    for (int32_t at = nodes[parent].child; at != NO_NODE; at = nodes[at].sibling) {
        rbk_pack_array(out, 3);
        rbk_pack_int(out, nodes[at].symbol);
        rbk_pack_int(out, nodes[at].count);
        pack_children(nodes, at, out);
    }
}

void ngram_pack(const ngram_model *model, rbk_buffer *out) {
    pack_children(model->nodes.size > 0 ? RBK_ITEMS(model->nodes, node) : &(node){0}, 0, out);
}

static void unpack_children(ngram_model *model, memory_file *file, const rbk_value *saved, int32_t parent) {
    rbk_unpacked *in = &file->in;
    /* Backwards, because each child is added in front of its siblings. */
    for (int32_t i = rbk_get_count(in, saved, 0, RBK_MAX_ACTIONS + 1) - 1; i >= 0 && !in->fault; i--) {
        const rbk_value *entry = rbk_get_item(saved, i), *name = rbk_get_item(entry, 0);
        bool for_all = parent == 0 && rbk_get_int(in, name, ALL_CONTEXTS, INT32_MAX) == ALL_CONTEXTS;
        int32_t symbol = for_all       ? ALL_CONTEXTS
                         : parent == 0 ? memory_file_context(file, name)
                                       : memory_file_action(file, name);
        int32_t at = for_all || symbol != RBK_NOBODY ? reach_child(model, parent, symbol) : NO_NODE;
        if (at == NO_NODE)
            continue;
        RBK_ITEMS(model->nodes, node)[at].count = rbk_get_int(in, rbk_get_item(entry, 1), 0, MAX_COUNT);
        unpack_children(model, file, rbk_get_item(entry, 2), at);
    }
}

void ngram_unpack(ngram_model *model, memory_file *file, const rbk_value *saved) {
    rbk_buffer_cut(&model->nodes, 0);
    unpack_children(model, file, saved, 0);
}
