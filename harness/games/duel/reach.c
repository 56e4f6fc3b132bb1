/* Plays single attacks through the real rules, to measure their reach and to lint them. */
#include "games/duel/bout.h"

enum { DISTANCE_STEP = 20, FARTHEST = 4000 };

int32_t rbk_bout_try(const rbk_corner corners[2], int32_t attack, int32_t distance, int32_t air_time,
                     rbk_input defence) {
    static const rbk_stage open_floor = {.half_width = RBK_MAX_STAGE_SIZE, .half_depth = RBK_MAX_STAGE_SIZE};
    rbk_duellist attacker = rbk_duellist_fresh(corners[0].fighter, 0, 0, 0);
    rbk_duellist defender = rbk_duellist_fresh(corners[1].fighter, distance, 0, RBK_TURN / 2);
    const rbk_bout bout = {&open_floor, corners, {&attacker, &defender}, {0, 1}};
    const rbk_attack *tried = &corners[0].fighter->attacks[attack];
    int32_t start = tried->category == RBK_DUEL_AIR ? air_time : 0;
    for (int32_t frame = 0; frame <= start + RBK_MAX_MOVE_FRAMES; frame++) {
        rbk_event items[4];
        rbk_events events = {items, 0, RBK_COUNT(items)};
        rbk_input inputs[2] = {0, defence};
        if (frame <= start)
            inputs[0] = frame < start ? RBK_DUEL_JUMP : tried->buttons;
        rbk_bout_step(&bout, inputs, &events);
        if (events.count > 0 && items[0].kind == RBK_EVENT_RESULT)
            return items[0].result;
    }
    return RBK_RESULT_NONE;
}

/* The last frame of a jump on which an attack can start. */
static int32_t latest_air_time(const rbk_fighter *fighter) {
    return (fighter->jump_speed - 1) / RBK_GRAVITY;
}

int32_t rbk_bout_reach(const rbk_corner corners[2], int32_t attack) {
    int32_t air_time = latest_air_time(corners[0].fighter);
    int32_t hits = 0, misses = (FARTHEST - RBK_MIN_DISTANCE) / DISTANCE_STEP; /* in steps */
    if (rbk_bout_try(corners, attack, RBK_MIN_DISTANCE, air_time, 0) != RBK_RESULT_HIT)
        return 0;
    while (misses - hits > 1) {
        int32_t middle = (hits + misses) / 2;
        bool hit =
            rbk_bout_try(corners, attack, RBK_MIN_DISTANCE + middle * DISTANCE_STEP, air_time, 0) == RBK_RESULT_HIT;
        *(hit ? &hits : &misses) = middle;
    }
    return RBK_MIN_DISTANCE + hits * DISTANCE_STEP;
}

/* The nearest distance at which the attack has this result against the guard, or 0. */
static int32_t first_with(const rbk_corner corners[2], int32_t attack, int32_t guard_height, int32_t result) {
    const rbk_fighter *fighter = corners[0].fighter;
    int32_t latest = fighter->attacks[attack].category == RBK_DUEL_AIR ? latest_air_time(fighter) : 1;
    rbk_input guard = RBK_DUEL_BLOCK | (guard_height == RBK_DUEL_LOW ? RBK_DUEL_DOWN : 0);
    for (int32_t distance = RBK_MIN_DISTANCE; distance < FARTHEST; distance += DISTANCE_STEP)
        for (int32_t air_time = 1; air_time <= latest; air_time++)
            if (rbk_bout_try(corners, attack, distance, air_time, guard) == result)
                return distance;
    return 0;
}

void rbk_fighter_lint(const rbk_fighter *fighter, const rbk_fighter *defender, rbk_buffer *faults) {
    static const char *const heights[] = {"high", "low"};
    const rbk_corner corners[2] = {{.fighter = fighter}, {.fighter = defender}};
    for (int32_t i = 0; i < fighter->attack_count; i++) {
        const rbk_attack *attack = &fighter->attacks[i];
        int32_t right = attack->height, wrong = !right;
        int32_t through = first_with(corners, i, right, RBK_RESULT_HIT),
                stopped = first_with(corners, i, wrong, RBK_RESULT_BLOCKED);
        bool lands = first_with(corners, i, wrong, RBK_RESULT_HIT) && rbk_bout_reach(corners, i);
        if (!through && !stopped && lands)
            continue;
        rbk_buffer_print(faults, "%s:%d: '%s' is declared %s, but ", fighter->file, attack->line, attack->name,
                         heights[right]);
        if (through)
            rbk_buffer_print(faults, "from %d mm it hits through %s's %s guard", through, defender->name,
                             heights[right]);
        else if (stopped)
            rbk_buffer_print(faults, "from %d mm %s's %s guard blocks it", stopped, defender->name, heights[wrong]);
        else
            rbk_buffer_print(faults, "it misses %s standing close, or always misses the %s guard", defender->name,
                             heights[wrong]);
        rbk_buffer_print(faults, "; change its height or its strike pose\n");
    }
}
