/* A situation: what a player could perceive and remember on one frame, as numbers that can be compared quickly. It is
 * built from the game interface alone. */
#pragma once

#include <runback/agent.h>

enum { SITUATION_SLOTS = 16, RECALLED_ACTIONS = 3, RECALLED_CATEGORIES = 8 };

typedef struct situation {
    int16_t numbers[SITUATION_SLOTS]; /* scaled so that their differences add up */
    int16_t labels[SITUATION_SLOTS];
} situation;

/* Which of a game's observed fields go in which slot. */
typedef struct layout {
    int32_t number_count, label_count;
    int32_t number_fields[SITUATION_SLOTS], number_scales[SITUATION_SLOTS];
    int32_t label_fields[SITUATION_SLOTS];
    int16_t label_weights[SITUATION_SLOTS];
} layout;

/* What a player has been told lately. Actions are today's. Start from zeroes: each holds its value plus one. */
typedef struct recent_events {
    int32_t threat;                                        /* its category */
    int32_t news, news_frame;                              /* the latest notice that calls for a decision */
    int32_t own_actions[RECALLED_ACTIONS], own_results[2]; /* latest first */
    int32_t their_actions[RECALLED_CATEGORIES];            /* the latest of each category */
    int32_t their_action;
} recent_events;

/* `fields` are those to lay out; `observed` says where each of them is in an observation. */
layout layout_for(rbk_fields fields, rbk_fields observed);

/* `actions` turns the notice's action into today's, or is NULL if it is today's already. */
void recent_events_add(recent_events *recent, const rbk_notice *notice, int32_t frame, const int32_t *actions);

situation situation_of(const layout *shape, const int32_t *observation, const recent_events *recent, int32_t frame);

/* Situations with different keys are plainly different. `fresh` says that news has just come. */
uint32_t situation_key(const layout *shape, const situation *now, bool fresh);

/* 0 for the same situation, and about 1,000 for plainly another. */
static inline int32_t situation_gap(const layout *shape, const situation *a, const situation *b) {
    int32_t gap = 0;
    for (int32_t i = 0; i < SITUATION_SLOTS; i++) {
        int16_t apart = (int16_t)(a->numbers[i] - b->numbers[i]);
        int16_t size = (int16_t)(apart < 0 ? -apart : apart),
                unlike = (int16_t)(shape->label_weights[i] & -(a->labels[i] != b->labels[i]));
        gap += (int16_t)(size + unlike);
    }
    return gap;
}
