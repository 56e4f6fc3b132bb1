#include "session/session_private.h"

#include <runback/fixed.h>

/* The greatest weight, and how many actions have it. */
typedef struct max_weight {
    uint32_t weight;
    int32_t count;
} max_weight;

/* These loops have no branches, so that the compiler can vectorise them for a large alphabet. */
static max_weight find_max_weight(const uint32_t *weights, int32_t count) {
    max_weight top = {0};
    for (int32_t action = 0; action < count; action++)
        top.weight = weights[action] > top.weight ? weights[action] : top.weight;
    for (int32_t action = 0; action < count; action++)
        top.count += weights[action] == top.weight;
    return top;
}

static int32_t ties_in_category(const rbk_game_info *info, const uint32_t *weights, int32_t taken) {
    int32_t ties = 0, above = 0;
    for (int32_t action = 0; action < info->actions.count; action++) {
        int32_t same_category = info->action_categories[action] == info->action_categories[taken];
        ties += same_category & (weights[action] == weights[taken]);
        above += same_category & (weights[action] > weights[taken]);
    }
    return above > 0 ? 0 : ties;
}

static uint64_t total_of(const uint32_t *weights, int32_t count) {
    uint64_t total = 0;
    for (int32_t action = 0; action < count; action++)
        total += weights[action];
    return total;
}

/* Weights that are all zero mean that every action is as likely. */
static int32_t chance_of(uint32_t weight, uint64_t total, int32_t count) {
    uint64_t part = total > 0 ? weight : 1;
    uint64_t whole = total > 0 ? total : (uint64_t)count;
    return rbk_max((int32_t)((part * RBK_ONE + whole / 2) / whole), 1);
}

rbk_prediction rbk_prediction_score(const rbk_game_info *info, const uint32_t *weights, const rbk_event *event) {
    int32_t guess = 0, count = info->actions.count;
    max_weight top = find_max_weight(weights, count);
    uint64_t total = total_of(weights, count);
    while (weights[guess] != top.weight)
        guess++;
    uint32_t given = weights[event->action];
    return (rbk_prediction){
        .frame = event->frame,
        .actor = event->actor,
        .action = event->action,
        .chance = chance_of(given, total, count),
        .guess = guess,
        .guess_chance = chance_of(top.weight, total, count),
        .ties = given == top.weight ? top.count : 0,
        .ties_in_category = ties_in_category(info, weights, event->action),
    };
}

int32_t rbk_prediction_correction(const rbk_game_info *info, const uint32_t *weights, const rbk_prediction *made) {
    enum { SMALL_ALPHABET = 256, FINE_CHANCE = 256, FINEST_BITS = 24 };
    if (info->actions.count <= SMALL_ALPHABET || made->chance >= FINE_CHANCE)
        return 0;
    uint64_t total = total_of(weights, info->actions.count), part = total > 0 ? weights[made->action] : 1;
    uint64_t whole = total > 0 ? total : (uint64_t)info->actions.count;
    int32_t chance = rbk_max((int32_t)(((part << FINEST_BITS) + whole / 2) / whole), 1);
    return FINEST_BITS * RBK_ONE - rbk_log2((uint32_t)chance) - rbk_surprise(made->chance);
}
