/* Which attacks a player or a ghost throws, and from which ranges. */
#pragma once

#include <runback/game.h>

/* Counts by today's actions and ranges. An attack whose name has gone counts only in the total. */
typedef struct attack_mix {
    const rbk_game_info *today;
    int64_t *actions, *ranges;
    int64_t total;
} attack_mix;

/* The arena notes if memory runs out. */
attack_mix attack_mix_empty(const rbk_game_info *today, rbk_arena *arena);

static inline bool is_attack_by(const rbk_game_info *info, const rbk_event *event, int32_t side) {
    return event->kind == RBK_EVENT_ACTION && rbk_seat_side(info, event->actor) == side;
}

/* `info` is of the game that the attack was thrown in. */
void attack_mix_add(attack_mix *mix, const rbk_game_info *info, const rbk_event *attack);

/* One minus the total variation distance; or NAN if either is empty. */
double attack_mix_action_overlap(const attack_mix *first, const attack_mix *second);
double attack_mix_range_overlap(const attack_mix *first, const attack_mix *second);
