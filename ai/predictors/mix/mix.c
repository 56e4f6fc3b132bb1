/* A log-linear mix. Each expert gives an action the logarithm of a count; the weighted sum of these is the logarithm of
 * its chance; and after each action the weights take a step down the gradient of the surprise. */
#include "predictors/mix/mix.h"

#include "predictors/mix/recency.h"

#include <runback/fixed.h>

#include <string.h>

enum {
    BIT = 1 << 10, /* the unit of logarithms */
    MATCH_EXPERT = 2 * MIX_MAX_VIEWS,
    MATCH_WINDOW = 256, /* steps */
    MATCH_WEIGHT = 5,   /* percent */
    PRIOR_WEIGHT = 5,   /* percent, for each view that tells situations apart */
    VARIETY = 12,       /* a situation followed by this many different actions says about half as much */
    SHORTEST_GAP = 12,  /* frames; gaps double with every second class */
    MAX_WEIGHT = 4 * RBK_ONE
};

/* What an expert has to say: an action's evidence is `share` of the logarithm of 1 + `boost` times its count, less
 * `offset`. Actions that it has no tally for have none. */
typedef struct expert {
    mix_tallies seen;
    int32_t boost;
    int32_t share, offset; /* in BITs */
    int32_t weight;        /* its place among the weights */
} expert;

/* The experts that have something to say. */
typedef struct ensemble {
    expert experts[MIX_EXPERTS];
    int32_t count;
    mix_tally matched, ranked[MIX_EXPERTS][MIX_RANKS]; /* for the tallies that the counts don't hold */
} ensemble;

/* What each view makes of the moment before a step. */
typedef struct situations {
    uint64_t hashes[MIX_MAX_VIEWS];
    mix_ranking ranking;
} situations;

/* Of 1 + the count, in BITs. rbk_log2 is exact and too slow for this. A parabola between powers of two is within 0.01
 * bits. */
static int32_t log_of_count(uint64_t count) {
    uint64_t value = MIX_ONCE + count;
    int32_t whole = 63 - __builtin_clzll(value), part = (int32_t)(value * BIT >> whole) - BIT;
    return (whole - 8) * BIT + part + part * (BIT - part) * 11 / (32 * BIT);
}

static int32_t evidence(const expert *source, int32_t index) {
    uint64_t count = (uint64_t)source->seen.items[index].count * (uint64_t)source->boost;
    return log_of_count(count) * source->share / BIT - source->offset;
}

/* MIX_CERTAIN, halved for each BIT. */
static uint32_t halved(uint32_t bits) {
    uint32_t part = bits % BIT, scaled = BIT * BIT - part * BIT / 2 - part * (BIT - part) * 11 / 64;
    return bits / BIT < 24 ? scaled * (MIX_CERTAIN / BIT / BIT) >> bits / BIT : 0;
}

static uint64_t hashed(uint64_t hash, int32_t value) {
    hash = (hash + (uint32_t)value + 1) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

/* `latest` is the history's actions, or their ranks. */
static uint64_t situation_in(const mix_view *view, int32_t index, const mix_history *history, const int32_t *latest,
                             const mix_step *step) {
    uint64_t hash = hashed(0, index);
    if (view->parts & MIX_CONTEXT)
        hash = hashed(hash, step->context);
    if (view->parts & (MIX_GAP | MIX_FINE_GAP))
        hash = hashed(hash, view->parts & MIX_FINE_GAP ? step->gap : step->gap / 2);
    if (view->parts & MIX_OWN)
        hash = hashed(hash, step->own);
    if (view->parts & MIX_LAST_CONTEXT)
        hash = hashed(hash, history->context);
    for (int32_t i = 0; i < view->length && i < history->length; i++)
        hash = hashed(hash, latest[i]);
    return hash;
}

static void find_situations(const mix_release *release, const mix_history *history, const mix_step *step,
                            situations *found) {
    int32_t ranks[MIX_RECENT];
    found->ranking = mix_rank_run(history->actions, history->length, ranks);
    for (int32_t i = 0; i < release->view_count; i++) {
        const mix_view *view = &release->views[i];
        found->hashes[i] =
            situation_in(view, i, history, view->parts & MIX_BY_RECENCY ? ranks : history->actions, step);
    }
}

/* A rank can depend on any of the history, so only the highest order has them. */
static bool is_within_order(const mix_view *view, int32_t order) {
    return view->parts & MIX_BY_RECENCY ? order == MIX_MAX_ORDER : view->length < order;
}

static void count_step(mix_counts *counts, const mix_design *design, const situations *now, int32_t action) {
    int32_t rank = mix_rank_of(&now->ranking, action);
    for (int32_t i = 0; i < design->release->view_count; i++) {
        const mix_view *view = &design->release->views[i];
        if (is_within_order(view, design->order))
            mix_counts_add(counts, now->hashes[i], view->parts & MIX_BY_RECENCY ? rank : action,
                           counts == &design->prior ? 0 : view->fade);
    }
}

/* What followed the latest of the longest runs that are like the history. It counts for more the longer the run. */
static mix_tally longest_match(const mix_model *model, const mix_history *history, int32_t limit) {
    const mix_step *log = RBK_ITEMS(model->log, mix_step);
    int32_t end = RBK_LENGTH(model->log, mix_step), longest = 0, action = 0;
    for (int32_t next = end - 1; next >= 0 && next >= end - MATCH_WINDOW && longest < limit; next--) {
        int32_t length = 0;
        for (const mix_step *at = log + next; length < limit && at->back > 0; length++) {
            at -= at->back;
            if (at->action != history->actions[length])
                break;
        }
        if (length > longest && log[next].action != RBK_NOBODY) {
            longest = length;
            action = log[next].action;
        }
    }
    return (mix_tally){action, longest * longest * MIX_ONCE / 4};
}

/* Turns tallies of ranks into tallies of the actions that hold them now, set against an unranked action's. */
static void name_ranks(expert *source, const mix_ranking *ranking, int32_t actions, mix_tally *named) {
    int32_t counts[MIX_RANKS + 1] = {0}, unranked = actions - ranking->count;
    for (int32_t i = 0; i < source->seen.count; i++)
        counts[source->seen.items[i].action] = source->seen.items[i].count;
    for (int32_t rank = 0; rank < ranking->count; rank++)
        named[rank] = (mix_tally){ranking->actions[rank], counts[rank]};
    source->seen = (mix_tallies){named, ranking->count};
    source->boost = 1;
    source->offset = unranked > 0 ? log_of_count((uint64_t)(counts[MIX_UNRANKED] / unranked)) : 0;
}

static void add_expert(ensemble *all, const mix_design *design, const mix_view *view, const situations *now,
                       expert source) {
    if (source.seen.count == 0)
        return;
    source.share = BIT;
    if (view->parts & MIX_BY_RECENCY)
        name_ranks(&source, &now->ranking, design->info->actions.count, all->ranked[all->count]);
    else if (design->release->discounts_variety && view->fade > 0)
        source.share = BIT * (VARIETY + 1) / (VARIETY + rbk_min(source.seen.count, VARIETY));
    all->experts[all->count++] = source;
}

static void gather(const mix_model *model, const mix_design *design, const mix_history *history, const situations *now,
                   ensemble *all) {
    const mix_release *release = design->release;
    /* While every gap is alike, a view of time would only say again what another view says. */
    bool gaps_vary = (model->gaps_seen & (model->gaps_seen - 1)) != 0;
    int32_t silent_parts = release->ignores_even_gaps && !gaps_vary ? MIX_GAP | MIX_FINE_GAP : 0;

    all->count = 0;
    for (int32_t i = 0; i < release->view_count; i++) {
        const mix_view *view = &release->views[i];
        if (view->parts & silent_parts)
            continue;
        /* Among many actions, having occurred at all says more. */
        int32_t boost = rbk_clamp(design->info->actions.count / 4, 1, view->length == 0 ? RBK_ONE : 16);
        mix_tallies theirs = mix_counts_find(&model->counts, now->hashes[i]);
        mix_tallies others = mix_counts_find(&design->prior, now->hashes[i]);
        add_expert(all, design, view, now, (expert){.seen = theirs, .boost = boost, .weight = i});
        add_expert(all, design, view, now, (expert){.seen = others, .boost = 2, .weight = MIX_MAX_VIEWS + i});
    }

    all->matched = longest_match(
        model, history, design->order < MIX_MAX_ORDER ? rbk_min(design->order - 1, history->length) : history->length);
    if (all->matched.count > 0)
        all->experts[all->count++] =
            (expert){.seen = {&all->matched, 1}, .boost = 1, .share = BIT, .weight = MATCH_EXPERT};
}

static void blend(const ensemble *all, const int32_t *weights, uint32_t *chances, int32_t count) {
    int32_t *scores = (int32_t *)chances, top = INT32_MIN;
    memset(scores, 0, (size_t)count * sizeof *scores);
    for (int32_t i = 0; i < all->count; i++) {
        const expert *source = &all->experts[i];
        for (int32_t j = 0; j < source->seen.count; j++)
            scores[source->seen.items[j].action] += rbk_scale(evidence(source, j), weights[source->weight], RBK_ONE);
    }
    for (int32_t action = 0; action < count; action++)
        top = rbk_max(top, scores[action]);
    uint64_t total = 0;
    uint32_t unseen = halved((uint32_t)rbk_max(top, 0));
    for (int32_t action = 0; action < count; action++) {
        chances[action] = scores[action] == 0 ? unseen : halved((uint32_t)(top - scores[action]));
        total += chances[action];
    }
    /* One part in 256 is spread evenly, for anyone may do something new. */
    uint32_t spare = MIX_CERTAIN / 256, least = spare / (uint32_t)rbk_max(count, 1) + 1;
    uint64_t scale = ((uint64_t)(MIX_CERTAIN - spare) << 32) / (total + 1);
    for (int32_t action = 0; action < count; action++)
        chances[action] = (uint32_t)(chances[action] * scale >> 32) + least;
}

/* An expert gains by as much as it said more for the action taken than for the actions expected. */
static void reweigh(const ensemble *all, const mix_design *design, const uint32_t *chances, int32_t taken,
                    int32_t *weights) {
    for (int32_t i = 0; i < all->count; i++) {
        const expert *source = &all->experts[i];
        int64_t lead = 0;
        for (int32_t j = 0; j < source->seen.count; j++) {
            int32_t action = source->seen.items[j].action;
            lead += evidence(source, j) * ((action == taken ? MIX_CERTAIN : 0) - (int64_t)chances[action]);
        }
        int32_t change = (int32_t)(lead / ((int64_t)MIX_CERTAIN / RBK_ONE * BIT * design->slowness));
        weights[source->weight] = rbk_clamp(weights[source->weight] + change, -MAX_WEIGHT, MAX_WEIGHT);
    }
}

static void learn(mix_model *model, const mix_design *design, const mix_history *history, const mix_step *step) {
    int32_t count = design->info->actions.count;
    rbk_buffer_cut(&model->scratch, 0);
    uint32_t *chances = rbk_buffer_grow(&model->scratch, (size_t)count * sizeof *chances);
    if (chances && step->action != RBK_NOBODY) {
        situations now;
        ensemble all;
        find_situations(design->release, history, step, &now);
        gather(model, design, history, &now, &all);
        blend(&all, model->weights, chances, count);
        reweigh(&all, design, chances, step->action, model->weights);
        count_step(&model->counts, design, &now, step->action);
    }
    if (step->back > 0)
        model->gaps_seen |= 1U << step->gap;
    rbk_buffer_add(&model->log, step, sizeof *step);
}

/* An action is revealed late, so its own moves since that frame are passed over. */
static mix_step step_at(const mix_history *history, int32_t frame, int32_t context) {
    mix_step step = {.context = context, .own = RBK_NOBODY, .gap = history->length > 0 ? 0 : MIX_GAPS - 1};
    while (step.gap < MIX_GAPS - 1 &&
           (int64_t)frame - history->frame >= (SHORTEST_GAP + step.gap % 2 * SHORTEST_GAP / 2) << step.gap / 2)
        step.gap++;
    for (int32_t i = history->own_length - 1; i >= 0; i--)
        step.own = history->own_frames[i] < frame ? history->own_actions[i] : step.own;
    return step;
}

void mix_predict(const mix_model *model, const mix_design *design, const mix_history *history, int32_t frame,
                 int32_t context, uint32_t *chances) {
    mix_step step = step_at(history, frame, context);
    situations now;
    ensemble all;
    find_situations(design->release, history, &step, &now);
    gather(model, design, history, &now, &all);
    blend(&all, model->weights, chances, design->info->actions.count);
}

static int32_t push(int32_t *latest, int32_t length, int32_t room, int32_t value) {
    memmove(latest + 1, latest, (size_t)(room - 1) * sizeof *latest);
    latest[0] = value;
    return rbk_min(length + 1, room);
}

void mix_note_own(mix_history *history, const rbk_event *event) {
    push(history->own_frames, history->own_length, MIX_OWN_MOVES, event->frame);
    history->own_length = push(history->own_actions, history->own_length, MIX_OWN_MOVES, event->action);
}

void mix_note(mix_model *model, const mix_design *design, mix_history *history, const rbk_event *event) {
    if (model) {
        mix_step step = step_at(history, event->frame, event->context);
        int32_t place = RBK_LENGTH(model->log, mix_step) + 1;
        step.action = event->action;
        step.back = history->step > 0 && history->step < place ? place - history->step : 0;
        learn(model, design, history, &step);
        history->step = place;
    }
    history->length = push(history->actions, history->length, MIX_RECENT, event->action);
    history->frame = event->frame;
    history->context = event->context;
}

/* For a step that has this place in the log, or is about to. */
static mix_history history_before(const mix_model *model, int32_t place, int32_t back) {
    mix_history history = {0};
    while (back > 0 && history.length < MIX_RECENT) {
        place -= back;
        const mix_step *earlier = &RBK_ITEMS(model->log, mix_step)[place];
        history.context = history.length == 0 ? earlier->context : history.context;
        history.actions[history.length++] = earlier->action;
        back = earlier->back;
    }
    return history;
}

void mix_learn_logged(mix_model *model, const mix_design *design, mix_step step) {
    int32_t place = RBK_LENGTH(model->log, mix_step);
    step.back = step.back <= place ? step.back : 0;
    mix_history history = history_before(model, place, step.back);
    learn(model, design, &history, &step);
}

void mix_add_to_prior(mix_model *model, mix_design *design) {
    for (int32_t place = 0; place < RBK_LENGTH(model->log, mix_step); place++) {
        const mix_step *step = &RBK_ITEMS(model->log, mix_step)[place];
        mix_history history = history_before(model, place, step->back);
        situations now = {0};
        find_situations(design->release, &history, step, &now);
        if (step->action != RBK_NOBODY)
            count_step(&design->prior, design, &now, step->action);
    }
    design->gaps_seen = model->gaps_seen;
    /* Only part of the way, so that no one player sets the weights. */
    for (int32_t i = 0; i < MIX_EXPERTS; i++)
        design->weights[i] += (model->weights[i] - design->weights[i]) / 4;
    mix_forget(model, design);
}

/* In proportion to the bits that it takes to name an action, up to four. */
static int32_t scaled_to_actions(const mix_design *design, int32_t value) {
    enum { MOST_BITS = 4 };
    if (!design->release->scales_to_few_actions)
        return value;
    int32_t bits = rbk_log2((uint32_t)rbk_clamp(design->info->actions.count, 2, 1 << MOST_BITS));
    return rbk_scale(value, bits, MOST_BITS * RBK_ONE);
}

void mix_design_start(mix_design *design, const mix_release *release, const rbk_game_info *info, int32_t order) {
    *design = (mix_design){.info = info, .release = release, .order = order};
    /* Among many actions the errors are larger, and would shake the weights. */
    design->slowness = scaled_to_actions(design, release->slowness) * rbk_clamp(info->actions.count / 64, 1, 8);

    for (int32_t i = 0; i < release->view_count; i++) {
        const mix_view *view = &release->views[i];
        int32_t weight = view->percent * RBK_ONE / 100;
        int32_t prior_weight = view->parts || view->length ? PRIOR_WEIGHT * RBK_ONE / 100 : 0;
        if (view->fade == 0)
            weight = scaled_to_actions(design, weight);
        if (view->parts & MIX_BY_RECENCY) {
            /* Among many actions few have a rank, so ranks start with less say. */
            weight = rbk_scale(weight, MIX_RANKS - 1, rbk_max(info->actions.count, MIX_RANKS - 1));
            prior_weight = 0;
        }
        design->weights[i] = weight;
        design->weights[MIX_MAX_VIEWS + i] = prior_weight;
    }
    design->weights[MATCH_EXPERT] = MATCH_WEIGHT * RBK_ONE / 100;
}

void mix_forget(mix_model *model, const mix_design *design) {
    mix_counts_free(&model->counts);
    rbk_buffer_cut(&model->log, 0);
    model->gaps_seen = design->gaps_seen;
    memcpy(model->weights, design->weights, sizeof model->weights);
}

void mix_free(mix_model *model) {
    mix_counts_free(&model->counts);
    rbk_buffer_free(&model->log);
    rbk_buffer_free(&model->scratch);
}

rbk_status mix_check(const mix_model *model, rbk_error *error) {
    bool failed =
        model->counts.slots.failed || model->counts.tallies.failed || model->log.failed || model->scratch.failed;
    return failed ? rbk_fail_memory(error) : RBK_OK;
}
