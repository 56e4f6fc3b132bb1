#include "ghost/situation.h"

#include <runback/fixed.h>

#include <string.h>

enum {
    PLAINLY_OTHER = 1000,
    NUMBER_BOUND = 8000, /* keeps a slot's gap inside 16 bits */
    NEWS_MEMORY = 60,    /* frames after which older news is all the same */
    NEWS_AGE_SCALE = 20  /* for each frame */
};

/* The slots that come from the recent events, and what a difference in each weighs. The observation has the rest. */
enum {
    THREAT,
    NEWS,
    THEIR_ACTION,
    THEIR_LIKE_ACTION,
    OWN_RESULTS,
    OWN_ACTIONS = OWN_RESULTS + 2,
    RECALLED_LABELS = OWN_ACTIONS + RECALLED_ACTIONS
};
static const int16_t recalled_weights[RECALLED_LABELS] = {PLAINLY_OTHER, 300, 50, 700, 50, 30, 600, 300, 50};

static int32_t find_field(rbk_fields fields, const char *name) {
    for (int32_t i = 0; i < fields.count; i++)
        if (strcmp(fields.items[i].name, name) == 0)
            return i;
    return RBK_NOBODY;
}

layout layout_for(rbk_fields fields, rbk_fields observed) {
    layout shape = {.number_count = 1, .label_count = RECALLED_LABELS};
    memcpy(shape.label_weights, recalled_weights, sizeof recalled_weights);
    for (const rbk_field *field = fields.items; field < fields.items + fields.count; field++) {
        if (field->scale > 0 && field->kind == RBK_FIELD_LABEL && shape.label_count < SITUATION_SLOTS) {
            shape.label_fields[shape.label_count] = find_field(observed, field->name);
            shape.label_weights[shape.label_count++] = (int16_t)rbk_min(field->scale, NUMBER_BOUND);
        } else if (field->scale > 0 && field->kind == RBK_FIELD_NUMBER && shape.number_count < SITUATION_SLOTS) {
            shape.number_fields[shape.number_count] = find_field(observed, field->name);
            shape.number_scales[shape.number_count++] = field->scale;
        }
    }
    return shape;
}

static void push(int32_t *latest_first, size_t count, int32_t value) {
    memmove(latest_first + 1, latest_first, (count - 1) * sizeof value);
    latest_first[0] = value;
}

void recent_events_add(recent_events *recent, const rbk_notice *notice, int32_t frame, const int32_t *actions) {
    const rbk_event *event = &notice->event;
    bool names_action = notice->kind == RBK_NOTICE_OWN_ACTION || notice->kind == RBK_NOTICE_REVEAL;
    int32_t action = 1 + (names_action && actions ? actions[event->action] : event->action);
    switch (notice->kind) {
    case RBK_NOTICE_OWN_ACTION: push(recent->own_actions, RECALLED_ACTIONS, action); return;
    case RBK_NOTICE_REVEAL:
        recent->their_action = recent->their_actions[event->category % RECALLED_CATEGORIES] = action;
        return;
    case RBK_NOTICE_OWN_RESULT: push(recent->own_results, 2, 1 + (event->result == RBK_RESULT_HIT)); break;
    case RBK_NOTICE_THREAT: recent->threat = event->category + 1; break;
    default: recent->threat = 0; break;
    }
    recent->news = 1 + notice->kind * RBK_RESULT_COUNT + event->result;
    recent->news_frame = frame;
}

situation situation_of(const layout *shape, const int32_t *observation, const recent_events *recent, int32_t frame) {
    int32_t labels[SITUATION_SLOTS] = {
        [THREAT] = recent->threat,
        [NEWS] = recent->news,
        [THEIR_ACTION] = recent->their_action,
        [THEIR_LIKE_ACTION] =
            recent->threat > 0 ? recent->their_actions[(recent->threat - 1) % RECALLED_CATEGORIES] : 0};
    memcpy(&labels[OWN_RESULTS], recent->own_results, sizeof recent->own_results);
    memcpy(&labels[OWN_ACTIONS], recent->own_actions, sizeof recent->own_actions);
    for (int32_t i = RECALLED_LABELS; i < shape->label_count; i++)
        labels[i] = shape->label_fields[i] == RBK_NOBODY ? 0 : observation[shape->label_fields[i]];
    situation now = {.numbers = {(int16_t)(rbk_clamp(frame - recent->news_frame, 0, NEWS_MEMORY) * NEWS_AGE_SCALE)}};
    for (int32_t i = 0; i < SITUATION_SLOTS; i++)
        now.labels[i] = (int16_t)(labels[i] & INT16_MAX);
    for (int32_t i = 1; i < shape->number_count; i++) {
        int64_t scaled = shape->number_fields[i] == RBK_NOBODY
                             ? 0
                             : (int64_t)observation[shape->number_fields[i]] * shape->number_scales[i] / 1000;
        if (scaled < -NUMBER_BOUND)
            scaled = -NUMBER_BOUND;
        now.numbers[i] = (int16_t)(scaled > NUMBER_BOUND ? NUMBER_BOUND : scaled);
    }
    return now;
}

uint32_t situation_key(const layout *shape, const situation *now, bool fresh) {
    uint32_t key = fresh ? (uint16_t)now->labels[NEWS] : 0U;
    for (int32_t i = 0; i < shape->label_count; i++)
        if (shape->label_weights[i] >= PLAINLY_OTHER)
            key = key * 0x9e3779b1U + (uint16_t)now->labels[i];
    return key;
}
