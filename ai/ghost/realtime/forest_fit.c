/* Grows one tree: each split is the one that explains most, and must explain more than chance would. */
#include "ghost/realtime/forest.h"

#include <string.h>

enum { MAX_DEPTH = 32, LOG_TABLE_SIZE = 1 << 12 };

/* What a split must gain, in RBK_ONEs of a bit. */
enum {
    LEAST_CHANCE_GAIN = 5 * RBK_ONE,
    LEAST_RATIO_GAIN = 3 * RBK_ONE,
    LEAST_TRUSTED_GAIN = RBK_ONE,
    GAIN_PER_LABEL = RBK_ONE / 2
};

enum { HIDDEN_PERCENT = 15 }; /* of the features, at each split, so that trees differ */

/* Neither sum is ever negative or overflows, so the two can be added and subtracted as one. */
typedef union counts {
    struct {
        int32_t happened, exposure;
    };
    uint64_t both;
} counts;

/* With rows of a power of two, the same bin of every feature would compete for one place in the cache. */
enum { HISTOGRAM_WIDTH = FEATURE_VALUES + 8 };
typedef counts histogram[MAX_FEATURES][HISTOGRAM_WIDTH];

struct tree_fitter {
    const binned_rows *table;
    tree_kind kind;
    int32_t forced;
    rbk_random random;
    rbk_buffer *nodes;
    sample *samples, *spare_samples;
    int32_t *values;
    int32_t logs[LOG_TABLE_SIZE + 1];
    histogram histograms[MAX_DEPTH + 1];
};

typedef struct split {
    int32_t feature;
    uint64_t first_bins;
    int64_t gain; /* beyond its cost */
    counts first;
} split;

tree_fitter *tree_fitter_make(int32_t most_rows, rbk_arena *arena) {
    tree_fitter *self = RBK_NEW(arena, tree_fitter, 1);
    if (!self)
        return NULL;
    self->samples = RBK_NEW(arena, sample, most_rows);
    self->spare_samples = RBK_NEW(arena, sample, most_rows);
    self->values = RBK_NEW(arena, int32_t, most_rows);
    for (uint32_t i = 1; i <= LOG_TABLE_SIZE; i++)
        self->logs[i] = rbk_log2(i);
    return self;
}

/* Fine enough, in 2^-32 of a bit, that a count of millions times it is still right to a fraction of a bit. */
static int64_t fine_log(const tree_fitter *self, int32_t value) {
    if (value < LOG_TABLE_SIZE)
        return (int64_t)self->logs[value] * RBK_ONE;
    int32_t shift = 20 - __builtin_clz((uint32_t)value), index = value >> shift;
    int64_t step = (int64_t)(self->logs[index + 1] - self->logs[index]) * RBK_ONE;
    return ((int64_t)self->logs[index] + (int64_t)shift * RBK_ONE) * RBK_ONE +
           (step * (value - (index << shift)) >> shift);
}

static int64_t log_share(const tree_fitter *self, int32_t part, int32_t whole) {
    return part * (fine_log(self, part) - fine_log(self, whole)) / RBK_ONE;
}

/* Of the samples under a leaf's own value, but for terms that no split changes. */
static int64_t likelihood(const tree_fitter *self, counts sum) {
    int64_t of_yes = log_share(self, sum.happened, sum.exposure);
    return self->kind == TREE_OF_RATIOS ? of_yes : of_yes + log_share(self, sum.exposure - sum.happened, sum.exposure);
}

static counts minus(counts whole, counts part) {
    return (counts){.both = whole.both - part.both};
}

static bool is_rarer(counts a, counts b) {
    return (int64_t)a.happened * b.exposure < (int64_t)b.happened * a.exposure;
}

/* The bins that hold samples: numbers in their order, and labels by how often it happens. */
static int32_t order_bins(const counts *bins, bool is_label, uint8_t *order) {
    int32_t count = 0;
    for (int32_t bin = 0; bin < FEATURE_VALUES; bin++) {
        if (bins[bin].exposure == 0)
            continue;
        int32_t place = count++;
        for (; is_label && place > 0 && is_rarer(bins[bin], bins[order[place - 1]]); place--)
            order[place] = order[place - 1];
        order[place] = (uint8_t)bin;
    }
    return count;
}

/* The more ways there are to split, the more the best of them gains by chance. */
static int64_t least_gain(const tree_fitter *self, int32_t feature, int32_t values) {
    int32_t least = self->kind == TREE_OF_RATIOS ? LEAST_RATIO_GAIN : LEAST_CHANCE_GAIN;
    if (feature == self->table->trusted_feature)
        least = LEAST_TRUSTED_GAIN;
    bool is_label = self->table->label_features >> feature & 1;
    return least + (is_label ? values * GAIN_PER_LABEL : self->logs[values] / 2);
}

static void try_feature(const tree_fitter *self, const counts *bins, int32_t feature, counts total, split *best) {
    uint8_t order[FEATURE_VALUES];
    int32_t count = order_bins(bins, self->table->label_features >> feature & 1, order);
    int64_t cost = likelihood(self, total) + least_gain(self, feature, count);

    split trial = {.feature = feature};
    for (int32_t i = 0; i + 1 < count; i++) {
        trial.first.happened += bins[order[i]].happened;
        trial.first.exposure += bins[order[i]].exposure;
        trial.first_bins |= (uint64_t)1 << order[i];
        if (bins[order[i]].happened == 0 && bins[order[i + 1]].happened == 0)
            continue; /* the best split never parts two bins that are alike */
        trial.gain = likelihood(self, trial.first) + likelihood(self, minus(total, trial.first)) - cost;
        if (trial.gain > best->gain)
            *best = trial;
    }
}

static split best_split(tree_fitter *self, histogram bins, counts total) {
    split best = {.feature = -1}, best_hidden = best;
    for (int32_t feature = 0; feature < self->table->feature_count; feature++) {
        bool is_hidden = rbk_random_percent(&self->random, HIDDEN_PERCENT);
        try_feature(self, bins[feature], feature, total, is_hidden ? &best_hidden : &best);
    }
    return best.feature < 0 ? best_hidden : best;
}

/* Parts the forced label's values in two halves, if there are several. */
static split forced_split(const tree_fitter *self, const counts *bins) {
    uint8_t order[FEATURE_VALUES];
    int32_t count = order_bins(bins, false, order);
    split made = {.feature = count > 1 ? self->forced : -1};
    for (int32_t i = 0; i < count / 2; i++) {
        made.first.both += bins[order[i]].both;
        made.first_bins |= (uint64_t)1 << order[i];
    }
    return made;
}

static const uint8_t *column_of(const tree_fitter *self, int32_t feature) {
    return self->table->columns + (size_t)feature * (size_t)self->table->row_count;
}

static const uint8_t *bins_of(const tree_fitter *self, sample one) {
    return self->table->bins + (size_t)one.row * (size_t)self->table->feature_count;
}

static counts counts_of(sample one) {
    return (counts){.happened = one.happened, .exposure = one.exposure};
}

static void count_samples(const tree_fitter *self, const sample *samples, int32_t count, histogram bins) {
    enum { AHEAD = 8 }; /* samples whose rows are fetched early */
    int32_t features = self->table->feature_count;
    memset(bins, 0, (size_t)features * sizeof *bins);
    for (int32_t i = 0; i < count; i++) {
        const uint8_t *row = bins_of(self, samples[i]), *later = bins_of(self, samples[rbk_min(i + AHEAD, count - 1)]);
        __builtin_prefetch(later);
        __builtin_prefetch(later + features - 1);
        uint64_t added = counts_of(samples[i]).both;
#pragma GCC unroll 8
        for (int32_t feature = 0; feature < features; feature++)
            bins[feature][row[feature]].both += added;
    }
}

static void subtract_bins(counts *restrict bins, const counts *restrict part) {
    for (int32_t bin = 0; bin < FEATURE_VALUES; bin++)
        bins[bin].both -= part[bin].both;
}

/* Each part keeps its order. It has no branch, since nothing can predict which way a sample goes. */
static int32_t partition(const tree_fitter *self, sample *samples, int32_t count, const split *chosen) {
    const uint8_t *column = column_of(self, chosen->feature);
    sample *seconds = self->spare_samples;
    uint64_t first_bins = chosen->first_bins;
    int32_t firsts = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t goes_first = (int32_t)(first_bins >> column[samples[i].row] & 1);
        memcpy(&seconds[i - firsts], &samples[i], sizeof *samples);
        memmove(&samples[firsts], &samples[i], sizeof *samples);
        firsts += goes_first;
    }
    memcpy(samples + firsts, seconds, (size_t)(count - firsts) * sizeof *samples);
    return firsts;
}

/* A label that no sample has goes with the greater part. A number between the two parts goes with the nearer. */
static tree_node split_node(const tree_fitter *self, const counts *bins, const split *chosen, counts total) {
    tree_node node = {.feature = (int16_t)chosen->feature};
    if (self->table->label_features >> chosen->feature & 1) {
        node.labels = chosen->first_bins;
        for (int32_t bin = 0; chosen->first.exposure > total.exposure / 2 && bin < FEATURE_VALUES; bin++)
            node.labels |= (uint64_t)(bins[bin].exposure == 0) << bin;
        return node;
    }
    int32_t last = 63 - __builtin_clzll(chosen->first_bins), next = last + 1;
    while (bins[next].exposure == 0)
        next++;
    node.bound = self->table->bounds[chosen->feature][(last + next - 1) / 2];
    return node;
}

/* A chance is as it was counted: any smoothing would make a ghost slip on frames where its player never did. A ratio
 * leans toward its parent's by one expected event. */
static int32_t leaf_value(const tree_fitter *self, counts sum, int32_t parent) {
    int64_t happened = (int64_t)sum.happened * RBK_ONE;
    if (self->kind == TREE_OF_CHANCES)
        return (int32_t)(happened / rbk_max(sum.exposure, 1));
    int64_t ratio = (happened + parent) * EXPOSURE_ONE / (sum.exposure + EXPOSURE_ONE);
    return (int32_t)(ratio < MAX_RATIO ? ratio : MAX_RATIO);
}

typedef struct branch {
    sample *samples;
    int32_t count;
    counts total;
    int32_t depth, parent_value;
} branch;

static bool is_pure(branch here) {
    return here.total.happened == 0 || here.total.happened == here.count;
}

static void add_leaf(tree_fitter *self, branch here) {
    int32_t value = leaf_value(self, here.total, here.parent_value);
    rbk_buffer_add(self->nodes, &(tree_node){.feature = -1, .value = value}, sizeof(tree_node));
    for (const sample *one = here.samples; one < here.samples + here.count; one++)
        self->values[one->row] = value;
}

/* Returns the node's index. `bins` are those of the chosen feature. */
static int32_t add_split(tree_fitter *self, branch here, const split *chosen, const counts *bins, branch parts[2]) {
    int32_t index = RBK_LENGTH(*self->nodes, tree_node), value = leaf_value(self, here.total, here.parent_value);
    tree_node node = split_node(self, bins, chosen, here.total);
    rbk_buffer_add(self->nodes, &node, sizeof node);

    int32_t firsts = partition(self, here.samples, here.count, chosen);
    parts[0] = (branch){here.samples, firsts, chosen->first, here.depth + 1, value};
    parts[1] =
        (branch){here.samples + firsts, here.count - firsts, minus(here.total, chosen->first), here.depth + 1, value};
    return index;
}

static void begin_second_child(const tree_fitter *self, int32_t parent) {
    if (!self->nodes->failed)
        RBK_ITEMS(*self->nodes, tree_node)[parent].value = RBK_LENGTH(*self->nodes, tree_node);
}

/* Unless the branch is pure, `bins` holds its counts, and is used up. Those of greater depth are free. */
static void grow(tree_fitter *self, branch here, histogram bins) { // NOLINT(misc-no-recursion): MAX_DEPTH bounds it
    bool can_split = !is_pure(here) && here.depth < MAX_DEPTH;
    split chosen = can_split ? best_split(self, bins, here.total) : (split){.feature = -1};
    if (chosen.feature < 0) {
        add_leaf(self, here);
        return;
    }
    branch parts[2];
    int32_t index = add_split(self, here, &chosen, bins[chosen.feature], parts);

    /* Only the smaller part is counted; the rest is the difference. */
    int32_t smaller = parts[1].count < parts[0].count;
    counts(*spare)[HISTOGRAM_WIDTH] = self->histograms[here.depth + 1];
    if (!is_pure(parts[0]) || !is_pure(parts[1]))
        count_samples(self, parts[smaller].samples, parts[smaller].count, spare);
    for (int32_t feature = 0; !is_pure(parts[!smaller]) && feature < self->table->feature_count; feature++)
        subtract_bins(bins[feature], spare[feature]);

    grow(self, parts[0], smaller == 0 ? spare : bins);
    begin_second_child(self, index);
    grow(self, parts[1], smaller == 1 ? spare : bins);
}

/* The forced splits come first. They need no other feature, so those are counted only below them. */
static void grow_forced(tree_fitter *self, branch here) { // NOLINT(misc-no-recursion): each halves the label's values
    counts bins[FEATURE_VALUES] = {0};
    for (int32_t i = 0; self->forced >= 0 && i < here.count; i++)
        bins[column_of(self, self->forced)[here.samples[i].row]].both += counts_of(here.samples[i]).both;
    split chosen = forced_split(self, bins);
    if (chosen.feature < 0) {
        if (!is_pure(here))
            count_samples(self, here.samples, here.count, self->histograms[0]);
        grow(self, here, self->histograms[0]);
        return;
    }
    branch parts[2];
    int32_t index = add_split(self, here, &chosen, bins, parts);
    grow_forced(self, parts[0]);
    begin_second_child(self, index);
    grow_forced(self, parts[1]);
}

int32_t tree_fit(tree_fitter *self, const binned_rows *table, tree_kind kind, int32_t forced, const sample *samples,
                 int32_t count, uint64_t seed, rbk_buffer *nodes) {
    self->table = table;
    self->kind = kind;
    self->forced = forced;
    self->random = rbk_random_stream(seed, 0);
    self->nodes = nodes;
    branch all = {self->samples, count, .parent_value = kind == TREE_OF_RATIOS ? RBK_ONE : 0};
    for (int32_t i = 0; i < count; i++) {
        all.samples[i] = samples[i];
        all.total.both += counts_of(samples[i]).both;
    }

    int32_t root = RBK_LENGTH(*nodes, tree_node);
    grow_forced(self, all);
    return root;
}

const int32_t *tree_fitted_values(const tree_fitter *self) {
    return self->values;
}
