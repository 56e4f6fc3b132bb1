#include "run/ghosts/attack_mix.h"

#include <math.h>

attack_mix attack_mix_empty(const rbk_game_info *today, rbk_arena *arena) {
    return (attack_mix){today, RBK_NEW(arena, int64_t, today->actions.count),
                        RBK_NEW(arena, int64_t, today->contexts.count), 0};
}

void attack_mix_add(attack_mix *mix, const rbk_game_info *info, const rbk_event *attack) {
    int32_t action = rbk_names_find(mix->today->actions, info->actions.items[attack->action]);
    int32_t range = rbk_names_find(mix->today->contexts, info->contexts.items[attack->context]);
    mix->total++;
    if (action >= 0)
        mix->actions[action]++;
    if (range >= 0)
        mix->ranges[range]++;
}

static double overlap(const int64_t *first, int64_t first_total, const int64_t *second, int64_t second_total,
                      int32_t count) {
    if (first_total == 0 || second_total == 0)
        return NAN;
    double shared = 0;
    for (int32_t i = 0; i < count; i++)
        shared += fmin((double)first[i] / (double)first_total, (double)second[i] / (double)second_total);
    return shared;
}

double attack_mix_action_overlap(const attack_mix *first, const attack_mix *second) {
    return overlap(first->actions, first->total, second->actions, second->total, first->today->actions.count);
}

double attack_mix_range_overlap(const attack_mix *first, const attack_mix *second) {
    return overlap(first->ranges, first->total, second->ranges, second->total, first->today->contexts.count);
}
