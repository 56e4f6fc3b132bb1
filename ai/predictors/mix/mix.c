/* A log-linear mix. Each expert gives an action the logarithm of a count; the weighted sum of these is the logarithm of
 * its chance; and after each action the weights take a step down the gradient of the surprise. */
#include "predictors/mix/mix.h"

#include <runback/fixed.h>

#include <string.h>

enum {
    BIT = 1 << 10, /* the unit of logarithms */
    MATCH_EXPERT = 2 * MIX_VIEWS,
    MATCH_WINDOW = 256, /* steps */
    MATCH_WEIGHT = 5,   /* percent */
    PRIOR_WEIGHT = 5,   /* percent, for each view that tells situations apart */
    SLOWNESS = 256,     /* a weight moves by one part in this many for each bit of error */
    SHORTEST_GAP = 12,  /* frames; gaps double with every second class */
    MAX_WEIGHT = 4 * RBK_ONE
};

enum { CONTEXT = 1, GAP = 2, OWN = 4, LAST_CONTEXT = 8, FINE_GAP = 16 };

/* One way to tell situations apart. */
typedef struct view {
    int32_t parts, length; /* `length` of their latest actions count too */
    int32_t fade;          /* it remembers about this many occurrences of a situation; 0 for all */
    int32_t percent;       /* its first weight */
} view;

static const view views[MIX_VIEWS] = {
    {0, 0, 0, 30},
    {FINE_GAP, 1, 32, 10},
    {0, 0, 4, 5},
    {CONTEXT, 0, 0, 30},
    {CONTEXT, 0, 8, 10},
    {GAP, 0, 0, 10},
    {CONTEXT | GAP, 0, 32, 10},
    {0, 1, 32, 5},
    {CONTEXT, 1, 16, 10},
    {GAP, 1, 32, 10},
    {CONTEXT | OWN, 1, 8, 10},
    {0, 2, 16, 0},
    {CONTEXT | LAST_CONTEXT, 2, 16, 10},
    {0, 4, 8, 10},
};

/* What an expert has to say: an action's evidence is the logarithm of 1 + `boost` times its count. */
typedef struct expert {
    mix_tallies seen;
    int32_t boost;
} expert;

typedef struct ensemble {
    expert experts[MIX_EXPERTS];
    mix_tally matched;
} ensemble;

/* rbk_log2 is exact and too slow for this. A parabola between powers of two is within 0.01 bits. */
static int32_t evidence(const expert *source, int32_t index) {
    uint64_t value = MIX_ONCE + (uint64_t)source->seen.items[index].count * (uint64_t)source->boost;
    int32_t whole = 63 - __builtin_clzll(value), part = (int32_t)(value * BIT >> whole) - BIT;
    return (whole - 8) * BIT + part + part * (BIT - part) * 11 / (32 * BIT);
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

static uint64_t situation_in(int32_t index, const mix_history *history, const mix_step *step) {
    const view *way = &views[index];
    uint64_t hash = hashed(0, index);
    hash = hashed(hash, way->parts & CONTEXT ? step->context : 0);
    int32_t coarse_gap = way->parts & GAP ? step->gap / 2 : 0;
    hash = hashed(hash, way->parts & FINE_GAP ? step->gap : coarse_gap);
    hash = hashed(hash, way->parts & OWN ? step->own : 0);
    hash = hashed(hash, way->parts & LAST_CONTEXT ? history->context : 0);
    for (int32_t i = 0; i < way->length && i < history->length; i++)
        hash = hashed(hash, history->actions[i]);
    return hash;
}

static void count_step(mix_counts *counts, const mix_design *design, const mix_history *history, const mix_step *step) {
    for (int32_t i = 0; i < MIX_VIEWS; i++)
        if (views[i].length < design->order)
            mix_counts_add(counts, situation_in(i, history, step), step->action,
                           counts == &design->prior ? 0 : views[i].fade);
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

static void gather(const mix_model *model, const mix_design *design, const mix_history *history, const mix_step *step,
                   ensemble *all) {
    /* Among many actions, having occurred at all says more. */
    int32_t actions = design->info->actions.count;
    for (int32_t i = 0; i < MIX_VIEWS; i++) {
        uint64_t situation = situation_in(i, history, step);
        int32_t boost = rbk_clamp(actions / 4, 1, views[i].length == 0 ? RBK_ONE : 16);
        all->experts[i] = (expert){mix_counts_find(&model->counts, situation), boost};
        all->experts[MIX_VIEWS + i] = (expert){mix_counts_find(&design->prior, situation), 2};
    }
    all->matched = longest_match(
        model, history, design->order < MIX_MAX_ORDER ? rbk_min(design->order - 1, history->length) : history->length);
    all->experts[MATCH_EXPERT] = (expert){{&all->matched, all->matched.count > 0}, 1};
}

static void blend(const ensemble *all, const int32_t *weights, uint32_t *chances, int32_t count) {
    int32_t *scores = (int32_t *)chances, top = INT32_MIN;
    memset(scores, 0, (size_t)count * sizeof *scores);
    for (int32_t i = 0; i < MIX_EXPERTS; i++) {
        const expert *source = &all->experts[i];
        for (int32_t j = 0; j < source->seen.count; j++)
            scores[source->seen.items[j].action] += rbk_scale(evidence(source, j), weights[i], RBK_ONE);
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
static void reweigh(const ensemble *all, const uint32_t *chances, int32_t count, int32_t taken, int32_t *weights) {
    /* Among many actions the errors are larger, and would shake the weights. */
    int64_t slowness = (int64_t)SLOWNESS * rbk_clamp(count / 64, 1, 8);
    for (int32_t i = 0; i < MIX_EXPERTS; i++) {
        const expert *source = &all->experts[i];
        int64_t lead = 0;
        for (int32_t j = 0; j < source->seen.count; j++) {
            int32_t action = source->seen.items[j].action;
            lead += evidence(source, j) * ((action == taken ? MIX_CERTAIN : 0) - (int64_t)chances[action]);
        }
        int32_t change = (int32_t)(lead / ((int64_t)MIX_CERTAIN / RBK_ONE * BIT * slowness));
        weights[i] = rbk_clamp(weights[i] + change, -MAX_WEIGHT, MAX_WEIGHT);
    }
}

static void learn(mix_model *model, const mix_design *design, const mix_history *history, const mix_step *step) {
    int32_t count = design->info->actions.count;
    rbk_buffer_cut(&model->scratch, 0);
    uint32_t *chances = rbk_buffer_grow(&model->scratch, (size_t)count * sizeof *chances);
    if (chances && step->action != RBK_NOBODY) {
        ensemble all;
        gather(model, design, history, step, &all);
        blend(&all, model->weights, chances, count);
        reweigh(&all, chances, count, step->action, model->weights);
        count_step(&model->counts, design, history, step);
    }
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
    ensemble all;
    gather(model, design, history, &step, &all);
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
        if (step->action != RBK_NOBODY)
            count_step(&design->prior, design, &history, step);
    }
    /* Only part of the way, so that no one player sets the weights. */
    for (int32_t i = 0; i < MIX_EXPERTS; i++)
        design->weights[i] += (model->weights[i] - design->weights[i]) / 4;
    mix_forget(model, design);
}

void mix_design_start(mix_design *design, const rbk_game_info *info, int32_t order) {
    *design = (mix_design){.info = info, .order = order};
    for (int32_t i = 0; i < MIX_VIEWS; i++) {
        design->weights[i] = views[i].percent * RBK_ONE / 100;
        design->weights[MIX_VIEWS + i] = views[i].parts || views[i].length ? PRIOR_WEIGHT * RBK_ONE / 100 : 0;
    }
    design->weights[MATCH_EXPERT] = MATCH_WEIGHT * RBK_ONE / 100;
}

void mix_forget(mix_model *model, const mix_design *design) {
    mix_counts_free(&model->counts);
    rbk_buffer_cut(&model->log, 0);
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
