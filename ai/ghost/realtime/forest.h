/* Decision trees over rows of 16-bit features. */
#pragma once

#include <runback/fixed.h>
#include <runback/memory.h>
#include <runback/random.h>

enum {
    MAX_FEATURES = 64,
    FEATURE_VALUES = 64, /* a label is below this, and a number is cut into this many bins */
    MAX_TREES = 16,
    EXPOSURE_ONE = 1024,
    MAX_RATIO = 64 * RBK_ONE
};

/* A split's first child follows it. */
typedef struct tree_node {
    uint64_t labels; /* if any bit is set, the labels that go to the first child */
    int16_t feature; /* or -1 in a leaf */
    int16_t bound;   /* otherwise, the greatest number that goes there */
    int32_t value;   /* the second child; or a leaf's chance or ratio, in RBK_ONEs */
} tree_node;

typedef struct forest {
    const tree_node *nodes;
    int32_t node_count, tree_count;
    int32_t roots[MAX_TREES];
} forest;

static inline int32_t tree_value(const tree_node *nodes, int32_t root, const int16_t *features) {
    const tree_node *node = nodes + root;
    while (node->feature >= 0) {
        int32_t value = features[node->feature];
        bool goes_first = node->labels ? node->labels >> (value & (FEATURE_VALUES - 1)) & 1 : value <= node->bound;
        node = goes_first ? node + 1 : nodes + node->value;
    }
    return node->value;
}

static inline int32_t corrected_chance(int32_t chance, int32_t ratio) {
    int64_t product = (int64_t)chance * ratio / RBK_ONE;
    return (int32_t)(product < RBK_ONE ? product : RBK_ONE);
}

/* Yes or no, with the first tree's chance times the later ones' ratios. */
static inline bool forest_draw(const forest *trees, const int16_t *features, rbk_random *random) {
    int32_t chance = tree_value(trees->nodes, trees->roots[0], features);
    for (int32_t tree = 1; chance > 0 && tree < trees->tree_count; tree++)
        chance = corrected_chance(chance, tree_value(trees->nodes, trees->roots[tree], features));
    return rbk_random_below(random, RBK_ONE) < chance;
}

/* bins.c and forest_fit.c */

/* Rows whose features are cut into bins. */
typedef struct binned_rows {
    int32_t feature_count;
    uint64_t label_features; /* a bit for each */
    int32_t trusted_feature; /* one that is known to matter, so that a split on it needs less evidence */
    int32_t row_count;
    uint8_t *bins;                                /* row after row */
    uint8_t *columns;                             /* the same, feature after feature */
    int16_t bounds[MAX_FEATURES][FEATURE_VALUES]; /* the greatest number in each bin */
} binned_rows;

/* Set the first four members first. The rows are most of a fit's memory, so the table takes their place. */
rbk_status binned_rows_fill(binned_rows *table, int16_t *rows, rbk_error *error);

typedef struct sample {
    int32_t row;
    uint16_t happened; /* 0 or 1 */
    uint16_t exposure; /* 1 for a chance; for a ratio, the chance that it was given so far, in EXPOSURE_ONEs */
} sample;

typedef enum tree_kind {
    TREE_OF_CHANCES, /* how often it happens */
    TREE_OF_RATIOS   /* how many times more often than was expected */
} tree_kind;

typedef struct tree_fitter tree_fitter;

/* For tables of up to so many rows. It lasts as long as the arena, which the caller checks. */
tree_fitter *tree_fitter_make(int32_t most_rows, rbk_arena *arena);
/* Adds a tree to `nodes`, and returns its root. Samples in the order of their rows are the quickest to fit. Each seed
 * hides other features. The tree first parts all the values of the label `forced`, unless that is negative. */
int32_t tree_fit(tree_fitter *fitter, const binned_rows *table, tree_kind kind, int32_t forced, const sample *samples,
                 int32_t count, uint64_t seed, rbk_buffer *nodes);
/* By row: what the last tree gives each of its samples. */
const int32_t *tree_fitted_values(const tree_fitter *fitter);
