/* Tells whether two fights have parted, in any game.
 *
 * Unequal states don't show it, since a field may only remember an input. The fights have parted when their events
 * differ, or when the score or what a seat observes differs and goes on differing under the same inputs. A
 * game that runs as instances can't go on from fields, so there the first such difference counts. */
#pragma once

#include <runback/session.h>

/* Start from zeroes. */
typedef struct fight_comparer {
    const rbk_game *games[2];
    int32_t *states[2], *observation;
    rbk_input *inputs;
    rbk_events events[2];
} fight_comparer;

/* The two are the same game, perhaps with other data. The comparer lasts as long as the arena. */
rbk_status fight_comparer_open(fight_comparer *self, const rbk_game *first, const rbk_game *second, rbk_arena *arena,
                               rbk_error *error);

/* The frames have the same number. Unless both have a state, only their events count. */
bool fights_differ(fight_comparer *self, const rbk_frame *first, const rbk_frame *second);

/* Whether the fight would differ if, on the step from `before`, this one seat gave another input. Only an
 * array game can tell. */
bool input_changes_fight(fight_comparer *self, const int32_t *before, const rbk_input *inputs, int32_t seat,
                         rbk_input other);
