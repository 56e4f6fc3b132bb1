/* In a game with controls, a ghost sees and plays as if its opponent were always to the right; or, once it is past an
 * edge, as if the stage were. So what a player did on one side serves on both. */
#pragma once

#include <runback/controls.h>

/* These stand in for the observed fields that depend on the side. */
typedef enum mirror_field {
    MIRROR_ROOM_BEHIND, /* to the stage's edge */
    MIRROR_OPPONENT_ABOVE,
    MIRROR_FACES_OPPONENT,
    MIRROR_OPPONENT_FACES,
    MIRROR_OPPONENT_ROOM_BEHIND,
    MIRROR_FIELDS
} mirror_field;

/* Places in the observation: a fighter's own, and then its opponent's. RBK_NOBODY where the game has none. */
typedef struct mirror {
    const rbk_controls *controls; /* NULL if nothing is mirrored */
    int32_t opponent_on_right, x[2], y[2], facing[2];
} mirror;

mirror mirror_of(const rbk_game_info *info);

/* The field's description, or NULL if the game lacks what it is worked out from. */
const rbk_field *mirror_field_in(const mirror *self, mirror_field field);
/* Whether the observed field at this place depends on the side, so that a ghost must not go by it. */
bool mirror_replaces(const mirror *self, int32_t place);

/* Whether left and right change places for the seat that observes this. */
bool mirror_applies(const mirror *self, const int32_t *observation);
int32_t mirror_value(const mirror *self, mirror_field field, const int32_t *observation);
