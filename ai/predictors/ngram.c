#include "predictors/ngram.h"

#include <runback/fixed.h>

#include <string.h>

enum {
    SEEN_ONCE = 256, /* counts are in fractions, so that they can fade */
    FADE = 16,       /* each time a situation recurs, its counts lose one part in this many */
    /* Fading remembers about FADE occurrences, which is too few to rank a vocabulary. A situation with more followers
     * than this is crowded: its counts are only halved, when one of them reaches MAX_COUNT. */
    CROWD = 64,
    MAX_COUNT = 1 << 24,
    ALL_CONTEXTS = -1,
    SMALL_SYMBOLS = 16, /* from ALL_CONTEXTS up */
    LAST_PLACE = 15,
    NO_NODE = 0 /* node 0 is the root, which is nobody's child */
};

/* How much an occurrence in another context counts against one in this: an eighth for single actions, because range
 * decides much of what people throw; half for sequences, which run on from range to range. */
static int32_t borrowed(int32_t count, int32_t length) {
    return count >> (length == 0 ? 3 : 1);
}

/* How much weight an order leaves to the orders below it, for each different action that it has seen
 * (after Witten and Bell). */
static int64_t escape(int64_t variety, int32_t length) {
    return length == 0 ? variety / 2 : variety * 5;
}

/* The root's children are contexts. Below each, a path of actions is an n-gram, and its last node holds the count.
 * A node's children lie side by side, oldest first, in a block whose size is a power of two. */
typedef struct node {
    int32_t symbol, count;
    int32_t first, children;
    uint64_t places; /* four bits for each small symbol: where that child is in the block, from 1; or 0 */
} node;

typedef struct span {
    const node *items;
    int32_t count;
} span;

static bool is_small(int32_t symbol) {
    return symbol >= ALL_CONTEXTS && symbol < ALL_CONTEXTS + SMALL_SYMBOLS;
}

static int32_t place_shift(int32_t symbol) {
    return 4 * (symbol - ALL_CONTEXTS);
}

/* A search is slow even among a few children, since nothing can predict where it ends. */
static inline int32_t find_child(const node *nodes, int32_t parent, int32_t symbol) {
    if (is_small(symbol) && nodes[parent].children <= LAST_PLACE) {
        int32_t place = (int32_t)(nodes[parent].places >> place_shift(symbol) & LAST_PLACE);
        return place > 0 ? nodes[parent].first + place - 1 : NO_NODE;
    }
    for (int32_t at = nodes[parent].first, end = at + nodes[parent].children; at < end; at++)
        if (nodes[at].symbol == symbol)
            return at;
    return NO_NODE;
}

/* The actions that have followed the last `length` of the history, below a context's node. */
static span followers(const node *nodes, int32_t at, const ngram_history *history, int32_t length) {
    for (int32_t i = history->length - length; at != NO_NODE && i < history->length; i++)
        at = find_child(nodes, at, history->actions[i]);
    return (span){nodes + nodes[at].first, at == NO_NODE ? 0 : nodes[at].children};
}

/* Shares out `left` by counts that are out of `whole`. A crowd is spared a division for each of its members. */
static inline void share_out(span seen, bool borrowing, int32_t length, int64_t left, int64_t whole,
                             uint32_t *chances) {
    enum { FRACTION_BITS = 32 };
    int64_t each = seen.count > CROWD ? (left << FRACTION_BITS) / whole : 0;
    for (const node *at = seen.items; at < seen.items + seen.count; at++) {
        int32_t count = borrowing ? borrowed(at->count, length) : at->count;
        chances[at->symbol] += (uint32_t)(seen.count > CROWD ? each * count >> FRACTION_BITS : left * count / whole);
    }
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
    bool is_blank = model->nodes.size == 0;
    int32_t this_context = is_blank ? NO_NODE : find_child(nodes, 0, context);
    int32_t all_contexts = is_blank ? NO_NODE : find_child(nodes, 0, ALL_CONTEXTS);
    for (int32_t length = rbk_min(order - 1, history->length); !is_blank && length >= 0; length--) {
        span here = followers(nodes, this_context, history, length);
        span anywhere = followers(nodes, all_contexts, history, length);
        int64_t total = 0, variety = 0;
        for (int32_t i = 0; i < here.count; i++)
            total += here.items[i].count;
        for (int32_t i = 0; i < anywhere.count; i++) {
            total += borrowed(anywhere.items[i].count, length);
            variety += rbk_min(anywhere.items[i].count, SEEN_ONCE);
        }
        if (total == 0)
            continue;
        int64_t whole = total + escape(variety, length);
        share_out(here, false, length, left, whole, chances);
        share_out(anywhere, true, length, left, whole, chances);
        left = left * (whole - total) / whole;
    }
    uint32_t unseen = (uint32_t)(left / action_count) + 1;
    for (int32_t action = 0; action < action_count; action++)
        chances[action] += unseen;
}

/* This may move its siblings. Out of memory, it gives the root, where no count is ever read. */
static int32_t add_child(ngram_model *model, int32_t parent, int32_t symbol) {
    int32_t children = RBK_ITEMS(model->nodes, node)[parent].children, end = RBK_LENGTH(model->nodes, node);
    bool full = (children & (children - 1)) == 0;
    if (full && !rbk_buffer_grow(&model->nodes, (size_t)rbk_max(2 * children, 1) * sizeof(node)))
        return NO_NODE;
    node *nodes = RBK_ITEMS(model->nodes, node);
    if (full) {
        memset(nodes + end, 0, model->nodes.size - (size_t)end * sizeof *nodes); /* snapshots copy the spare ones too */
        memcpy(nodes + end, nodes + nodes[parent].first, (size_t)children * sizeof *nodes);
        nodes[parent].first = end;
    }
    int32_t at = nodes[parent].first + nodes[parent].children++;
    nodes[at] = (node){.symbol = symbol};
    if (is_small(symbol) && nodes[parent].children <= LAST_PLACE)
        nodes[parent].places |= (uint64_t)nodes[parent].children << place_shift(symbol);
    return at;
}

/* Finds or adds a child. */
static inline int32_t reach_child(ngram_model *model, int32_t parent, int32_t symbol) {
    if (model->nodes.size == 0)
        rbk_buffer_add(&model->nodes, &(node){0}, sizeof(node));
    if (model->nodes.failed)
        return NO_NODE;
    int32_t at = find_child(RBK_ITEMS(model->nodes, node), parent, symbol);
    return at != NO_NODE ? at : add_child(model, parent, symbol);
}

static inline void fade(node *first, const node *end, uint32_t parts) {
    for (node *at = first; at < end; at++)
        at->count -= (int32_t)((uint32_t)at->count / parts);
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
    node *first = nodes + nodes[situation].first, *end = first + nodes[situation].children;
    if (nodes[situation].children <= CROWD)
        fade(first, end, FADE);
    else if (nodes[seen].count > MAX_COUNT - SEEN_ONCE)
        fade(first, end, 2);
    nodes[seen].count += SEEN_ONCE;
}

void ngram_learn(ngram_model *model, int32_t order, const ngram_history *history, int32_t context, int32_t action) {
    for (int32_t length = 0; length < order && length <= history->length; length++) {
        count_gram(model, context, history, length, action);
        count_gram(model, ALL_CONTEXTS, history, length, action);
    }
}

/* Saved, a node is [symbol, count, children], with the newest child first. */
static void pack_children(const node *nodes, int32_t parent, rbk_buffer *out) {
    rbk_pack_array(out, nodes[parent].children);
    for (int32_t at = nodes[parent].first + nodes[parent].children - 1; at >= nodes[parent].first; at--) {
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
    /* Backwards, so that the oldest child is added first. */
    for (int32_t i = rbk_get_count(in, saved, 0, RBK_MAX_ACTIONS + 1) - 1; i >= 0 && !in->fault; i--) {
        const rbk_value *entry = rbk_get_item(saved, i), *name = rbk_get_item(entry, 0);
        bool for_all = parent == 0 && rbk_get_int(in, name, ALL_CONTEXTS, INT32_MAX) == ALL_CONTEXTS;
        int32_t symbol = ALL_CONTEXTS;
        if (!for_all)
            symbol = parent == 0 ? memory_file_context(file, name) : memory_file_action(file, name);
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
