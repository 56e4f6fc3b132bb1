/* Tells from Melee's action states when a player starts an attack, and which. */
#include "import/slippi.h"

#include <string.h>

enum { BUTTON_B = 0x200, BOOST_GRAB_FRAMES = 3 };

/* A move that is repeated at once may keep its state, but its animation begins again. One that only passes between
 * the ground and the air changes state, and its animation goes on. */
static bool animation_restarts(const rbk_slippi_sample *before, const rbk_slippi_sample *now) {
    return now->state == before->state ? now->state_age < before->state_age : now->state_age <= before->state_age;
}

/* The attack that starts on this frame, or NULL. */
static const rbk_slippi_action *started_action(const rbk_slippi_sample *before, const rbk_slippi_sample *now) {
    rbk_slippi_move current = rbk_slippi_move_of(now), earlier = rbk_slippi_move_of(before);
    bool presses_b = now->buttons & ~before->buttons & BUTTON_B;
    if (!current.action)
        return presses_b ? rbk_slippi_guess_special(before, now) : NULL;

    bool starts = current.can_start || (current.action->is_special && presses_b);
    if (current.action == earlier.action) /* some specials come back to their first state by themselves */
        starts = current.can_start && animation_restarts(before, now) && (presses_b || !current.action->is_special);
    return starts ? current.action : NULL;
}

static bool is_named(const rbk_slippi_action *action, const char *name) {
    return action && strcmp(action->name, name) == 0;
}

/* Whether a dash attack that starts at this index is cancelled into a grab, or may be in frames that were lost. */
static bool starts_boost_grab(const rbk_slippi *game, int32_t player, int32_t index) {
    const rbk_slippi_frame *frames = RBK_ITEMS(game->frames, rbk_slippi_frame);
    for (int32_t later = index + 1; later <= index + BOOST_GRAB_FRAMES; later++) {
        if (later == RBK_LENGTH(game->frames, rbk_slippi_frame) || !frames[later].players[player].has_body)
            return !game->complete;
        const rbk_slippi_action *action = rbk_slippi_move_of(&frames[later].players[player]).action;
        if (!is_named(action, "dash"))
            return is_named(action, "dashgrab");
    }
    return false;
}

static int32_t range_between(const rbk_slippi_sample *a, const rbk_slippi_sample *b) {
    static const double limits[] = {15, 30, 50};
    double across = (double)a->x - (double)b->x, up = (double)a->y - (double)b->y;
    for (int32_t range = 0; range < RBK_COUNT(limits); range++)
        if (across * across + up * up < limits[range] * limits[range])
            return range;
    return RBK_COUNT(limits);
}

bool rbk_slippi_next_attack(const rbk_slippi *game, int32_t player, int32_t *cursor, rbk_slippi_attack *attack) {
    const rbk_slippi_frame *frames = RBK_ITEMS(game->frames, rbk_slippi_frame);
    while (++*cursor < RBK_LENGTH(game->frames, rbk_slippi_frame)) {
        const rbk_slippi_sample *now = &frames[*cursor].players[player], *before = &frames[*cursor - 1].players[player],
                                *opponent = &frames[*cursor - 1].players[!player];
        if (!now->has_controls || !now->has_body || !before->has_controls || !before->has_body || !opponent->has_body)
            continue;
        const rbk_slippi_action *action = started_action(before, now);
        if (!action || (is_named(action, "dash") && starts_boost_grab(game, player, *cursor)))
            continue;
        *attack = (rbk_slippi_attack){*cursor + RBK_SLIPPI_FIRST_FRAME, range_between(before, opponent), action};
        return true;
    }
    return false;
}
