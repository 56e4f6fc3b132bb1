#include "ghost/realtime/habits.h"

#include <runback/fixed.h>

#include <string.h>

enum {
    COUNT_ONE = 16,
    WEIGHT_ONE = 16,
    FADE = 8,                          /* each action fades its context's counts by one part in this many */
    DOUBT = 3 * COUNT_ONE * WEIGHT_ONE /* the weight of the order below */
};

static uint32_t next_key(uint32_t key, int32_t clue) {
    key = (key ^ (uint32_t)clue) * 0x9e3779b1U + 0x7f4a7c15U;
    return key ^ key >> 15;
}

static uint32_t slot_of(uint32_t key, int32_t action) {
    return next_key(key, action) * 0x85ebca6bU >> 19;
}

_Static_assert(HABIT_SLOTS == 1 << (32 - 19), "a slot is the top of a hash");

void habits_add(habits *table, habit_context context, int32_t action, int32_t actions, bool fades) {
    uint32_t key = 1;
    for (int32_t order = 0; order < HABIT_ORDERS; order++) {
        key = order == 0 ? key : next_key(key, context.clues[order - 1]);
        uint16_t *counted = &table->counts[slot_of(key, action)];
        bool is_full = *counted > UINT16_MAX - COUNT_ONE;
        for (int32_t other = 0; (fades || is_full) && other < actions; other++) {
            uint16_t *count = &table->counts[slot_of(key, other)];
            *count = (uint16_t)(*count * (FADE - 1) / FADE);
        }
        *counted = (uint16_t)(*counted + COUNT_ONE);
    }
}

static int32_t weighed_count(const usual_habits *usual, const habits *session, uint32_t slot, bool is_left_out) {
    if (!usual)
        return session->counts[slot] * WEIGHT_ONE;
    int32_t recorded = rbk_max(usual->recorded.counts[slot] - (is_left_out ? COUNT_ONE : 0), 0);
    return recorded * usual->recorded_weight + session->counts[slot] * usual->session_weight;
}

void habits_predict(const usual_habits *usual, const habits *session, habit_context context, int32_t actions,
                    int32_t left_out, int32_t *chances) {
    int64_t counts[GHOST_MAX_ACTIONS];
    for (int32_t action = 0; action < actions; action++)
        chances[action] = RBK_ONE / actions;

    uint32_t key = 1;
    for (int32_t order = 0; order < HABIT_ORDERS; order++) {
        key = order == 0 ? key : next_key(key, context.clues[order - 1]);
        int64_t total = 0;
        for (int32_t action = 0; action < actions; action++)
            total += counts[action] = weighed_count(usual, session, slot_of(key, action), action == left_out);
        if (total == 0)
            return;
        for (int32_t action = 0; action < actions; action++)
            chances[action] =
                (int32_t)((counts[action] * RBK_ONE + (int64_t)chances[action] * DOUBT) / (total + DOUBT));
    }
}

void habit_context_add(habit_context *context, int32_t action) {
    memmove(context->clues + 1, context->clues, sizeof context->clues - sizeof *context->clues);
    context->clues[0] = action + 1;
}
