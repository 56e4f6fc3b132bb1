/* The AI thinks in the duel's terms. This translates a game with controls into those, and its wishes back into inputs.
 */
#pragma once

#include <runback/agent.h>
#include <runback/controls.h>
#include <runback/duel.h>

/* A wish is an input of the duel's, or one of the game's moves by number. */
enum { WISH_MOVE_SHIFT = 16 };

static inline rbk_input wish_for_move(int32_t action) {
    return (action + 1) << WISH_MOVE_SHIFT;
}

/* RBK_NOBODY if it is no move. */
static inline int32_t wished_move(rbk_input wish) {
    return (wish >> WISH_MOVE_SHIFT) - 1;
}

/* Places in the game's observation, or RBK_NOBODY. */
typedef struct observed_places {
    int32_t x, y, busy, airborne, facing, distance, range, opponent_on_right, opponent_y, opponent_airborne;
    int32_t health, opponent_health;
} observed_places;

/* The same for every session. */
typedef struct translation {
    const rbk_game *game;
    const rbk_controls *controls;
    observed_places places;
    rbk_duel_facts facts;
    int32_t longest_reach, usual_damage;
    bool contexts_are_ranges;
} translation;

/* What one fighter's reflexes go by. Nothing but 32-bit numbers. */
typedef struct reflexes {
    int32_t x, height, rise; /* `height` grows upward */
    int32_t busy, airborne, opponent_on_right, faces_away;
    int32_t climb; /* 1 if the opponent stands out of reach above, -1 if below */
    rbk_input last_input;
    rbk_input pressing; /* the wish for a move or a jump that the game has yet to answer */
    int32_t pressing_time, pressed_frames;
    rbk_input drift;        /* the direction of its jump */
    int32_t recovery_tries; /* since it last stood */
} reflexes;

/* translation.c */
/* Adds to `lack` what keeps the AI from playing the game; if that is nothing, it makes the translation. */
bool translation_make(const rbk_game *game, translation *made, rbk_buffer *lack);
void translation_see(const translation *self, reflexes *body, const rbk_view *view, rbk_duel_observation *seen);
/* The input that means the wish, with no regard to timing or the stage. */
rbk_input translation_input(const translation *self, int32_t seat, bool opponent_on_right, rbk_input wish);

/* reflexes.c */
/* What to hold on this frame for the wish, and to stay on the stage. */
rbk_input reflexes_input(const translation *self, reflexes *body, int32_t seat, rbk_input wish);
