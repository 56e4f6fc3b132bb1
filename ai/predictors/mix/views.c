#include "predictors/mix/views.h"

#include <runback/memory.h>

/* `./dev study predictors` tunes these four. Views of a kind start alike, and learning tells them apart. */
enum { BROAD_PERCENT = 30, NARROW_PERCENT = 8, RECENCY_PERCENT = 12, SLOWNESS = 256 };

enum { NEVER = 0, FAST = 8, SLOW = 32 }; /* fades */

static const mix_view views[] = {
    {0, 0, NEVER, BROAD_PERCENT},
    {MIX_CONTEXT, 0, NEVER, BROAD_PERCENT},

    {0, 1, SLOW, NARROW_PERCENT},
    {0, 4, SLOW, NARROW_PERCENT},
    {MIX_CONTEXT, 0, FAST, NARROW_PERCENT},
    {MIX_CONTEXT, 0, SLOW, NARROW_PERCENT},
    {MIX_CONTEXT, 1, SLOW, NARROW_PERCENT},
    {MIX_CONTEXT | MIX_OWN, 1, FAST, NARROW_PERCENT},
    {MIX_CONTEXT | MIX_LAST_CONTEXT, 1, SLOW, NARROW_PERCENT},
    {MIX_CONTEXT | MIX_LAST_CONTEXT, 2, SLOW, NARROW_PERCENT},

    {MIX_GAP, 0, SLOW, NARROW_PERCENT},
    {MIX_GAP, 1, SLOW, NARROW_PERCENT},
    {MIX_GAP | MIX_CONTEXT, 0, SLOW, NARROW_PERCENT},
    {MIX_FINE_GAP, 1, SLOW, NARROW_PERCENT},

    {MIX_BY_RECENCY, 0, FAST, RECENCY_PERCENT},
    {MIX_BY_RECENCY, 0, SLOW, RECENCY_PERCENT},
    {MIX_BY_RECENCY, 1, FAST, RECENCY_PERCENT},
    {MIX_BY_RECENCY, 1, SLOW, RECENCY_PERCENT},
    {MIX_BY_RECENCY, 2, SLOW, RECENCY_PERCENT},
    {MIX_BY_RECENCY, 3, SLOW, RECENCY_PERCENT},
};
_Static_assert(RBK_COUNT(views) <= MIX_MAX_VIEWS, "every view needs room for its weights");

const mix_release mix_release_2 = {
    .views = views,
    .view_count = RBK_COUNT(views),
    .slowness = SLOWNESS,
    .discounts_variety = true,
    .ignores_even_gaps = true,
    .scales_to_few_actions = true,
};

/* Recordings made with release 1 depend on every number here. */
static const mix_view release_1_views[] = {
    {0, 0, 0, 30},
    {MIX_FINE_GAP, 1, 32, 10},
    {0, 0, 4, 5},
    {MIX_CONTEXT, 0, 0, 30},
    {MIX_CONTEXT, 0, 8, 10},
    {MIX_GAP, 0, 0, 10},
    {MIX_CONTEXT | MIX_GAP, 0, 32, 10},
    {0, 1, 32, 5},
    {MIX_CONTEXT, 1, 16, 10},
    {MIX_GAP, 1, 32, 10},
    {MIX_CONTEXT | MIX_OWN, 1, 8, 10},
    {0, 2, 16, 0},
    {MIX_CONTEXT | MIX_LAST_CONTEXT, 2, 16, 10},
    {0, 4, 8, 10},
};

const mix_release mix_release_1 = {.views = release_1_views, .view_count = RBK_COUNT(release_1_views), .slowness = 256};
