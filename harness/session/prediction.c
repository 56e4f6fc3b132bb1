#include "session/session_private.h"

#include <runback/fixed.h>

/* The greatest weight seen so far, and how many actions have it. */
typedef struct summit {
    uint32_t weight;
    int32_t count;
} summit;

static void climb(summit *top, uint32_t weight) {
    if (weight > top->weight)
        *top = (summit){weight, 0};
    top->count += weight == top->weight;
}

/* Weights that are all zero mean that every action is as likely. */
static int32_t chance_of(uint32_t weight, uint64_t total, int32_t count) {
    uint64_t part = total > 0 ? weight : 1, whole = total > 0 ? total : (uint64_t)count;
    return rbk_max((int32_t)((part * RBK_ONE + whole / 2) / whole), 1);
}

rbk_prediction rbk_prediction_score(const rbk_game_info *info, const uint32_t *weights, const rbk_event *event) {
    summit blind = {0}, narrowed = {0};
    uint64_t total = 0;
    int32_t guess = 0, count = info->actions.count;
    for (int32_t action = 0; action < count; action++) {
        total += weights[action];
        guess = weights[action] > weights[guess] ? action : guess;
        climb(&blind, weights[action]);
        if (info->action_categories[action] == info->action_categories[event->action])
            climb(&narrowed, weights[action]);
    }
    uint32_t given = weights[event->action];
    return (rbk_prediction){
        .frame = event->frame,
        .actor = event->actor,
        .action = event->action,
        .chance = chance_of(given, total, count),
        .guess = guess,
        .guess_chance = chance_of(blind.weight, total, count),
        .ties = given == blind.weight ? blind.count : 0,
        .ties_in_category = given == narrowed.weight ? narrowed.count : 0,
    };
}
